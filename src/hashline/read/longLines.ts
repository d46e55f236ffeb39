/** Lines too long for a row. A read of that one line gives it whole, or in pages if it is over the cap on a result. */
import { CR, type Document, LF } from "../../text/Document.ts"
import { CONTINUES, isCut, MAX_LINE_CHARS } from "../anchors/rows.ts"
import type { Span } from "../ledger/View.ts"

/** With its anchor and footer, a page stays under the 50,000 bytes past which DSH cuts a result. */
export const PAGE_BYTES = 48_000

/** A stretch of one line, in bytes of UTF-8. */
export interface Page extends Span {
  readonly lineBytes: number
}

/** The bytes of `line`, without its ending. */
export const bytesOfLine = (document: Document, line: number): Buffer => {
  const bytes = document.slice(line, line + 1)
  return bytes.at(-1) !== LF ? bytes : bytes.subarray(0, bytes.at(-2) === CR ? -2 : -1)
}

const isInsideCharacter = (byte = 0): boolean => (byte & 0xc0) === 0x80

/** The page that starts `skip` bytes into a line. `rest` has the line from there, or more than a page of it. */
export const pageOf = (rest: Buffer, skip: number, lineBytes: number, room: number): { text: string; page: Page } => {
  let [start, end] = [0, Math.min(rest.length, PAGE_BYTES, room)]
  while (isInsideCharacter(rest[start])) start++
  while (end > start && isInsideCharacter(rest[end])) end--
  const text = rest.toString("utf8", start, end) + (skip + end < lineBytes ? CONTINUES : "")
  return { text, page: { start: skip + start, end: skip + end, lineBytes } }
}

/** Takes in a line piece by piece, and keeps only what `pageOf` needs. */
export class PageCollector {
  lineBytes = 0
  readonly #skip: number
  readonly #kept: Array<Buffer> = []
  #endsInCr = false

  constructor(skip: number) {
    this.#skip = skip
  }

  add(piece: string, endsLine: boolean): void {
    const [bytes, from] = [Buffer.from(piece), this.#skip - this.lineBytes]
    if (from < bytes.length && from + PAGE_BYTES >= 0) this.#kept.push(bytes.subarray(Math.max(0, from)))
    if (piece !== "") this.#endsInCr = piece.endsWith("\r")
    this.lineBytes += bytes.length - (endsLine && this.#endsInCr ? 1 : 0)
  }

  get rest(): Buffer {
    return Buffer.concat(this.#kept).subarray(0, Math.max(0, this.lineBytes - this.#skip))
  }
}

/** The lines of `span` that a row cuts. */
export const longLinesIn = function* (document: Document, { start, end }: Span): Generator<number> {
  const bytes = document.slice(start, end)
  for (let from = 0; from + MAX_LINE_CHARS < bytes.length;) {
    const lastBreak = bytes.lastIndexOf(LF, from + MAX_LINE_CHARS)
    if (lastBreak >= from) {
      from = lastBreak + 1
      continue
    }
    const line = document.lineAt(document.offset(start) + from)
    if (isCut(document.lineStarts(line, line + 1, MAX_LINE_CHARS)[0]!)) yield line
    from = document.offset(line + 1) - document.offset(start)
  }
}

/** How far into each long line, by its anchor, somebody has read without leaving anything out. */
export class PagesRead {
  readonly #upTo = new Map<number, number>()

  /** Earlier pages do not count if the line `wasReformatted` since. */
  add(anchor: number, { start, end, lineBytes }: Page, wasReformatted: boolean): void {
    if (wasReformatted) this.forget(anchor)
    const upTo = this.#upTo.get(anchor) ?? 0
    if (start <= upTo && end > upTo) this.#upTo.set(anchor, end === lineBytes ? Infinity : end)
  }

  hasAll(anchor: number): boolean {
    return this.#upTo.get(anchor) === Infinity
  }

  forget(anchor: number): void {
    this.#upTo.delete(anchor)
  }
}
