/** For files of many megabytes, with millions of matches. An object or a native call for each would be the whole cost. */
import * as zlib from "node:zlib"

/** A list of integers, at four bytes each and outside the garbage collector's heap. */
export class IntList {
  length = 0
  #room = new Int32Array(16)

  get ints(): Int32Array {
    return this.#room.subarray(0, this.length)
  }

  get(index: number): number {
    return this.#room[index]!
  }

  push(value: number): this {
    if (this.length === this.#room.length) {
      const larger = new Int32Array(2 * this.length)
      larger.set(this.#room)
      this.#room = larger
    }
    this.#room[this.length++] = value
    return this
  }
}

/** Up to this many bytes, a loop is quicker than a call to `copy`. */
const SHORT_COPY = 48

/** Copies `source` from `start` up to `end` into `target` at `at`, and gives the place after it. */
export const copyBytes = (source: Buffer, start: number, end: number, target: Buffer, at: number): number => {
  if (end - start > SHORT_COPY) return at + source.copy(target, at, start, end)
  for (; start < end; start++) target[at++] = source[start]!
  return at
}

/**
 * Where `needle` starts in `bytes`, from `from` on. The search goes on `step` bytes after a match, and one byte after a
 * place that `accepts` turns down.
 */
export const occurrences = (
  bytes: Buffer,
  needle: Buffer,
  from: number,
  step: number,
  accepts?: (at: number) => boolean,
): Int32Array => {
  const found = new IntList()
  for (let at = needle.length === 0 ? -1 : bytes.indexOf(needle, from); at >= 0;) {
    const isMatch = !accepts || accepts(at)
    if (isMatch) found.push(at)
    at = bytes.indexOf(needle, at + (isMatch ? step : 1))
  }
  return found.ints
}

/** On its way into a database a value is copied several times, so from this size on it pays to compress it first. */
const COMPRESSED_FROM_BYTES = 4 * 1024 * 1024

/** `bytes` as they are stored: compressed, and so shorter, or else as they are. */
export const shrunk = (bytes: Uint8Array): Uint8Array => {
  if (bytes.length < COMPRESSED_FROM_BYTES) return bytes
  // With room for all the output in one chunk, nothing has to be joined. Pages that stay empty cost no memory.
  const options = { params: { [zlib.constants.ZSTD_c_compressionLevel]: 1 }, chunkSize: bytes.length }
  const compressed = zlib.zstdCompressSync(bytes, options)
  return compressed.length < bytes.length ? compressed : bytes
}

/** The `length` bytes that were `shrunk`. Throws if they are damaged. */
export const unshrunk = (stored: Buffer, length: number): Buffer =>
  stored.length === length
    ? stored
    : zlib.zstdDecompressSync(stored, { chunkSize: length + 1, maxOutputLength: length })
