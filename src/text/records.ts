/**
 * Byte strings packed into one, under a checksum. SQLite does not notice damage inside a value, and a damaged line
 * number would aim an anchor at the wrong line. Layout, little-endian: CRC-32, then each part's length and bytes.
 */
import { crc32 } from "node:zlib"

const WORD = 4

export const pack = (parts: ReadonlyArray<ArrayBufferView | string>): Buffer => {
  const pieces = parts.flatMap((part) => {
    const bytes =
      typeof part === "string" ? Buffer.from(part) : new Uint8Array(part.buffer, part.byteOffset, part.byteLength)
    const length = Buffer.allocUnsafe(WORD)
    length.writeUInt32LE(bytes.length)
    return [length, bytes]
  })
  const record = Buffer.concat([Buffer.alloc(WORD), ...pieces])
  record.writeUInt32LE(crc32(record.subarray(WORD)))
  return record
}

/** The parts, or `undefined` for a record that is damaged or cut short. */
export const unpack = (stored: unknown): Array<Buffer> | undefined => {
  if (!(stored instanceof Uint8Array) || stored.length < 2 * WORD) return undefined
  const record = Buffer.from(stored.buffer, stored.byteOffset, stored.byteLength)
  if (record.readUInt32LE(0) !== crc32(record.subarray(WORD))) return undefined
  const parts: Array<Buffer> = []
  for (let at = WORD; at < record.length;) {
    const end = at + WORD + record.readUInt32LE(at)
    parts.push(record.subarray(at + WORD, end))
    at = end
  }
  return parts
}

/** A copy, because a part need not be aligned. */
export const toInts = (part: Uint8Array | undefined): Int32Array => new Int32Array(new Uint8Array(part ?? []).buffer)
