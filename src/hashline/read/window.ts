/**
 * The part of a file that one read returns, under the same caps as DSH's own `read`.
 * `room` is a further cap, on the bytes of the rows with their anchors.
 */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { asBuffer, type Document } from "../../text/Document.ts"
import { looksBinary, namesUtf8, NotText, notUtf8, SNIFFED_BYTES } from "../../text/encodings.ts"
import { type FileRef, Files } from "../../ports/Files.ts"
import { bytesOfLine, PageCollector, pageOf } from "./longLines.ts"
import { cutLine, hasCutLine, isCut, type Lines, MAX_LINE_CHARS } from "../anchors/rows.ts"

export const MAX_LINES = 2000
export const MAX_BYTES = 50 * 1024

/** The most that an anchor, or a line number, and a line break add to a line. */
const ROW_BYTES = { anchored: 9, numbered: 13 }
const LINES_PER_STEP = 128
/** Enough of a line to tell that it is too long, even once a CR has been taken off its end. */
const KEPT_CHARS = MAX_LINE_CHARS + 2

export class OffsetPastEnd extends Schema.TaggedError<OffsetPastEnd>()("OffsetPastEnd", {
  path: Schema.String,
  offset: Schema.Number,
  totalLines: Schema.Number,
  /** Given when the line is there, but is shorter than what was to be skipped of it. */
  lineBytes: Schema.optional(Schema.Number),
}) {
  readonly code = "E_OFFSET"
  override get message(): string {
    if (this.lineBytes !== undefined) {
      return `skip_bytes is out of range: line ${this.offset} of ${this.path} has ${this.lineBytes} bytes. Skip fewer.`
    }
    return `offset ${this.offset} is out of range: ${this.path} has ${this.totalLines} lines. Use a smaller offset.`
  }
}

/** Plain JSON, so that the cache can keep it. */
export interface Window extends Lines {
  readonly totalLines: number
}

class Filler {
  readonly lines: Array<string> = []
  full = false
  #bytes = -1
  #room: number
  readonly #limit: number
  readonly #rowBytes: number

  constructor(limit: number, room: number, rowBytes: number) {
    this.#room = room
    this.#rowBytes = rowBytes
    this.#limit = Math.min(limit, MAX_LINES)
  }

  add(line: string): void {
    if (this.full) return
    const bytes = Buffer.byteLength(cutLine(line))
    this.#bytes += bytes + 1
    this.#room -= bytes + this.#rowBytes
    const fits = this.#bytes <= MAX_BYTES && this.#room >= 0
    if (fits) this.lines.push(isCut(line) ? line.slice(0, MAX_LINE_CHARS + 1) : line)
    this.full = !fits || this.lines.length === this.#limit
  }
}

const finish = (file: FileRef, start: number, lines: Array<string>, totalLines: number) =>
  start > 0 && start >= totalLines
    ? Effect.fail(new OffsetPastEnd({ path: file.path, offset: start + 1, totalLines }))
    : Effect.succeed<Window>({ start, count: lines.length, text: lines.join("\n"), totalLines })

/** A window of one line, with a page of that line in place of its cut start. `rest` has the line after `skip` bytes. */
const paged = (file: FileRef, window: Window, skip: number, rest: Buffer, lineBytes: number, room: number) => {
  if (skip === 0 && !isCut(window.text)) return Effect.succeed(window)
  if (skip < lineBytes) return Effect.succeed<Window>({ ...window, ...pageOf(rest, skip, lineBytes, room) })
  const { start, totalLines } = window
  return Effect.fail(new OffsetPastEnd({ path: file.path, offset: start + 1, totalLines, lineBytes }))
}

/** What a read of only `line` gives: all of it, or the page that starts after `skip` bytes. */
export const windowOfLine = (file: FileRef, document: Document, line: number, skip: number, room: number) =>
  Effect.flatMap(windowOf(file, document, line, 1, room), (window) => {
    const bytes = bytesOfLine(document, line)
    return paged(file, window, skip, bytes.subarray(skip), bytes.length, room)
  })

export const windowOf = (
  file: FileRef,
  document: Document,
  start: number,
  limit: number,
  room: number,
): Effect.Effect<Window, OffsetPastEnd> => {
  const end = Math.min(start + Math.min(limit, MAX_LINES), document.lineCount)
  const maxBytes = Math.min(MAX_BYTES, room - (end - start) * ROW_BYTES.anchored)
  if (start < end && document.slice(start, end).length <= maxBytes) {
    const text = document.text(start, end)
    // Most windows are already what they have to be, and need not be taken apart.
    if (!text.includes("\r") && !hasCutLine(text)) {
      const joined = text.endsWith("\n") ? text.slice(0, -1) : text
      return Effect.succeed({ start, count: end - start, text: joined, totalLines: document.lineCount })
    }
  }
  const filler = new Filler(limit, room, ROW_BYTES.anchored)
  for (let from = start; from < end && !filler.full; from += LINES_PER_STEP) {
    for (const line of document.lineStarts(from, Math.min(end, from + LINES_PER_STEP), MAX_LINE_CHARS)) filler.add(line)
  }
  return finish(file, start, filler.lines, document.lineCount)
}

/** The same window of a file of any size, in constant memory. */
export const streamedWindow = Effect.fnUntraced(function* (
  file: FileRef,
  start: number,
  limit: number,
  named: string | undefined,
  skip: number,
  room: number,
) {
  const { path } = file
  const encoding = named === undefined || namesUtf8(named) ? undefined : named
  const decoder = yield* Effect.try({
    try: () => new TextDecoder(encoding, { fatal: true }),
    catch: () => new NotText({ reason: "UnknownEncoding", path, encoding }),
  })
  const filler = new Filler(limit, room, ROW_BYTES.numbered)
  const page = limit === 1 ? new PageCollector(skip) : undefined
  let head: Buffer | undefined
  let totalLines = 0
  let unfinished = ""

  const take = (chunk?: Uint8Array): void => {
    if (chunk && !head) {
      head = Buffer.from(asBuffer(chunk).subarray(0, SNIFFED_BYTES))
      if (encoding === undefined && looksBinary(head)) throw new TypeError("binary")
    }
    const text = decoder.decode(chunk, { stream: chunk !== undefined })
    let from = 0
    for (let end = text.indexOf("\n"); end >= 0; from = end + 1, end = text.indexOf("\n", from)) {
      if (totalLines === start) page?.add(text.slice(from, end), true)
      if (totalLines++ >= start && !filler.full) filler.add((unfinished + text.slice(from, end)).replace(/\r$/, ""))
      unfinished = ""
    }
    if (totalLines === start) page?.add(text.slice(from), false)
    unfinished = (unfinished + text.slice(from, from + KEPT_CHARS)).slice(0, KEPT_CHARS)
  }
  const step = (chunk?: Uint8Array): Effect.Effect<void, NotText> =>
    Effect.try({
      try: () => take(chunk),
      catch: () => notUtf8(path, head ?? Buffer.of(), encoding),
    })

  yield* Stream.runForEach((yield* Files).stream(file), step)
  yield* step()
  if (unfinished !== "" && totalLines++ >= start) filler.add(unfinished)
  const window = yield* finish(file, start, filler.lines, totalLines)
  return page ? yield* paged(file, window, skip, page.rest, page.lineBytes, room) : window
})
