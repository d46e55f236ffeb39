/**
 * A text file's bytes, addressed by line. Lines count from 0 and end at LF or CRLF; a lone CR is text, and a BOM
 * belongs to no line. Nothing is kept for each line, so a window of a large file costs one quick pass over its bytes.
 */
import { hash } from "node:crypto"

export const LF = 0x0a
export const CR = 0x0d

const BLOCK = 512

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)

export const digestOf = (bytes: Uint8Array): string => hash("sha256", bytes, "base64url")

/** For each block, how many LFs come before it; last, how many there are in all. */
const countBreaks = (bytes: Buffer): Int32Array => {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  const whole = Math.floor(bytes.length / BLOCK)
  const before = new Int32Array(whole + 2)
  let total = 0
  for (let block = 0; block < whole; block++) {
    // Four bytes at a time: each byte of `lanes` counts the LFs in its own column.
    let lanes = 0
    for (let at = block * BLOCK, end = at + BLOCK; at < end; at += 4) {
      const word = words.getInt32(at, true) ^ 0x0a0a0a0a
      lanes = (lanes + ((~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & 0x01010101)) | 0
    }
    total += (lanes & 0xff) + ((lanes >>> 8) & 0xff) + ((lanes >>> 16) & 0xff) + (lanes >>> 24)
    before[block + 1] = total
  }
  for (let at = whole * BLOCK; at < bytes.length; at++) if (bytes[at] === LF) total++
  before[whole + 1] = total
  return before
}

/** The lines of `text` without their endings. A final line break starts no further line. */
export const splitLines = (text: string): Array<string> => {
  const lines = text.includes("\r") ? text.split(/\r?\n/) : text.split("\n")
  if (lines.at(-1) === "") lines.pop()
  return lines
}

export class Document {
  /** The text in UTF-8, BOM included. */
  readonly bytes: Buffer
  /** What is on disk. The same as `bytes` unless there is an `encoding`. */
  readonly raw: Buffer
  readonly encoding: string | undefined
  /** Where the first line starts: past the BOM. */
  readonly start: number
  readonly lineCount: number
  readonly #breaksBefore: Int32Array
  #digest: string | undefined
  /** The last answers of `offset` and `lineAt`. A walk down the file goes on from them, not from a block's start. */
  #lastLine = 0
  #lastLineStart = 0
  #lastOffset = 0
  #lastOffsetLine = 0

  constructor(bytes: Buffer, stored?: { readonly raw: Buffer; readonly encoding: string }) {
    this.bytes = bytes
    this.raw = stored?.raw ?? bytes
    this.encoding = stored?.encoding
    this.start = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0
    this.#breaksBefore = countBreaks(bytes)
    this.lineCount = this.#breaksBefore.at(-1)! + (this.endsOpen ? 1 : 0)
  }

  /** Whether the last line has no line break. */
  get endsOpen(): boolean {
    return this.bytes.length > this.start && this.bytes.at(-1) !== LF
  }

  get digest(): string {
    return (this.#digest ??= digestOf(this.raw))
  }

  get memory(): number {
    return this.bytes.length + (this.encoding ? this.raw.length : 0) + this.#breaksBefore.byteLength
  }

  /** The byte at which `line` starts; past the last line, the length. */
  offset(line: number): number {
    if (line <= 0) return this.start
    if (line >= this.lineCount) return this.bytes.length
    const { bytes } = this
    const before = this.#breaksBefore
    let [at, breaks] = [this.#lastLineStart, this.#lastLine]
    const isNear = line >= breaks && line <= (before[Math.floor(at / BLOCK) + 2] ?? Infinity)
    if (!isNear) {
      let low = 0
      for (let high = before.length - 1; high - low > 1;) {
        const middle = (low + high) >>> 1
        if (before[middle]! < line) low = middle
        else high = middle
      }
      at = low * BLOCK
      breaks = before[low]!
    }
    for (; breaks < line; at++) if (bytes[at] === LF) breaks++
    this.#lastLine = line
    return (this.#lastLineStart = at)
  }

  /** How many line breaks come before `offset`, which is the line that holds it. */
  lineAt(offset: number): number {
    const { bytes } = this
    const block = Math.floor(offset / BLOCK)
    const isNear = this.#lastOffset <= offset && this.#lastOffset > block * BLOCK
    let line = isNear ? this.#lastOffsetLine : this.#breaksBefore[block]!
    for (let at = isNear ? this.#lastOffset : block * BLOCK; at < offset; at++) if (bytes[at] === LF) line++
    this.#lastOffset = offset
    return (this.#lastOffsetLine = line)
  }

  /** The bytes of lines `from` up to, but not including, `to`. */
  slice(from: number, to: number): Buffer {
    return this.bytes.subarray(this.offset(from), this.offset(to))
  }

  text(from = 0, to = this.lineCount): string {
    return this.slice(from, to).toString()
  }

  lines(from: number, to: number): Array<string> {
    return splitLines(this.text(from, to))
  }

  /** The same, but a line of over `maxChars` characters may come with little more than that decoded. */
  lineStarts(from: number, to: number, maxChars: number): Array<string> {
    const [count, maxBytes] = [Math.min(to, this.lineCount) - from, 4 * (maxChars + 1)]
    if (this.slice(from, to).length <= count * maxBytes) return this.lines(from, to)
    return Array.from({ length: count }, (_, index) => {
      const bytes = this.slice(from + index, from + index + 1)
      return splitLines(bytes.toString("utf8", 0, maxBytes))[0] ?? ""
    })
  }

  line(line: number): string {
    return this.lines(line, line + 1)[0] ?? ""
  }

  /** The ending of `line`, or of the nearest line above that has one. */
  ending(line: number): "\n" | "\r\n" {
    const ended = Math.min(line, this.lineCount - (this.endsOpen ? 2 : 1))
    return ended >= 0 && this.bytes[this.offset(ended + 1) - 2] === CR ? "\r\n" : "\n"
  }
}
