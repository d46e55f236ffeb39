/**
 * Byte strings packed into one, under a checksum. SQLite does not notice damage inside a value, and a damaged line
 * number would aim an anchor at the wrong line. Layout, little-endian: CRC-32, then each part's length and bytes.
 */
import { crc32 } from "node:zlib"

/** The bytes of a checksum, and of a length. */
export const WORD = 4

/** `pieces`, joined, after their checksum. A `seed` makes what was sealed with any other look damaged. */
export const seal = (pieces: ReadonlyArray<Uint8Array>, seed = 0): Buffer => {
  const record = Buffer.concat([Buffer.alloc(WORD), ...pieces])
  record.writeUInt32LE(crc32(record.subarray(WORD), seed))
  return record
}

/** What was sealed, or `undefined` for a record that is damaged or cut short. */
export const unseal = (stored: unknown, seed = 0): Buffer | undefined => {
  if (!(stored instanceof Uint8Array) || stored.length <= WORD) return undefined
  const record = Buffer.from(stored.buffer, stored.byteOffset, stored.byteLength)
  const body = record.subarray(WORD)
  return record.readUInt32LE(0) === crc32(body, seed) ? body : undefined
}

export const lengthOf = (bytes: Uint8Array): Buffer => {
  const length = Buffer.allocUnsafe(WORD)
  length.writeUInt32LE(bytes.length)
  return length
}

export const pack = (parts: ReadonlyArray<ArrayBufferView | string>): Buffer =>
  seal(
    parts.flatMap((part) => {
      const bytes =
        typeof part === "string" ? Buffer.from(part) : new Uint8Array(part.buffer, part.byteOffset, part.byteLength)
      return [lengthOf(bytes), bytes]
    }),
  )

/** The parts, or `undefined` for a record that is damaged or cut short. */
export const unpack = (stored: unknown): Array<Buffer> | undefined => {
  const body = unseal(stored)
  if (!body || body.length < WORD) return undefined
  const parts: Array<Buffer> = []
  for (let at = 0; at < body.length;) {
    const end = at + WORD + body.readUInt32LE(at)
    parts.push(body.subarray(at + WORD, end))
    at = end
  }
  return parts
}

/** A copy, because a part need not be aligned. */
export const toInts = (part: Uint8Array | undefined): Int32Array => new Int32Array(new Uint8Array(part ?? []).buffer)
