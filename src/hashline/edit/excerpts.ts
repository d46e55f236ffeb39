/** Picks the rows that come with a change or a refusal. Good anchors run out, so only as many as a result can hold get one. */
import { cutLine, MAX_LINE_CHARS, type RowBlock } from "../anchors/rows.ts"
import type { Delivery } from "../ledger/Delivery.ts"
import { isKnownWhole } from "../ledger/sight.ts"
import { anchorIn, REFORMATTED, type Span, type View } from "../ledger/View.ts"
import { type ChangedRange, joinedRanges, type List, Ranges } from "../tracking/Ranges.ts"

/** Well under the 50,000 bytes past which DSH cuts a result. */
export const MAX_REPORT_BYTES = 30_000
const ROW_OVERHEAD = 10
const LINES_PER_STEP = 128
/** Of more new lines than this in one place, only the first and the last are shown: the agent has just written them. */
const MAX_NEW_ROWS = 3
/** A call that changes more places than this gets no rows for them. */
const MAX_PLACES_SHOWN = 4
/** Ends the row of a line that the agent has just written, and needs only to recognise. */
export const ELLIPSIS = "…"

export const rowBytes = (line: string): number => Buffer.byteLength(cutLine(line)) + ROW_OVERHEAD

/** Lines that the agent should see. An empty file has one excerpt, of no lines. */
export interface Excerpt extends Span {
  /** From `start` on. They stop short, or are missing, where no result could hold more. */
  readonly rows: RowBlock | undefined
}

export interface NewLines extends Excerpt {
  readonly rows: (RowBlock & { readonly isolated: true }) | undefined
  /** For each line, whether the agent knows all of it already, so that the start of its row is enough. */
  readonly known: ReadonlyArray<boolean>
}

export interface ChangedPlace extends ChangedRange {
  /** The new lines; or, with a `tail`, only the first. A deletion has its two neighbours; a place among many, nothing. */
  readonly head?: NewLines
  /** The last new line, and what the agent has of those before it. */
  readonly tail?: NewLines & { readonly between: "anchors" | "text" | "unseen" }
}

/** Ranges that touch read as one. */
export const joined = (ranges: List<ChangedRange>): List<ChangedRange> => Ranges.from(joinedRanges(ranges))

export const areFewPlaces = (files: ReadonlyArray<List<ChangedRange>>): boolean =>
  files.reduce((count, places) => count + places.length, 0) <= MAX_PLACES_SHOWN

const merged = (spans: ReadonlyArray<Span>, context: number, lineCount: number): Array<Span> => {
  const result: Array<{ start: number; end: number }> = []
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const [start, end] = [Math.max(0, span.start - context), Math.min(lineCount, span.end + context)]
    const last = result.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else if (start < end || lineCount === 0) result.push({ start, end })
  }
  return result
}

/** The excerpts of one result, to be asked for in the order that they will stand in it. */
export class Excerpts {
  readonly #delivery: Delivery
  #room = MAX_REPORT_BYTES

  constructor(delivery: Delivery) {
    this.#delivery = delivery
  }

  #of(view: View, start: number, end: number): Excerpt {
    const lines: Array<string> = []
    for (let from = start; from < end && this.#room > 0; from += LINES_PER_STEP) {
      for (const line of view.document.lineStarts(from, Math.min(end, from + LINES_PER_STEP), MAX_LINE_CHARS)) {
        if (this.#room > 0) lines.push(line)
        this.#room -= rowBytes(line)
      }
    }
    const hasRows = lines.length > 0 || view.document.lineCount === 0
    const block = { start, count: lines.length, text: lines.join("\n") }
    return { start, end, rows: hasRows ? this.#delivery.rowsOf(view, block) : undefined }
  }

  /** `spans`, each with `context` lines on both sides. */
  around(view: View, spans: ReadonlyArray<Span>, context: number): Array<Excerpt> {
    return merged(spans, context, view.document.lineCount).map(({ start, end }) => this.#of(view, start, end))
  }

  /** `places` with their rows. `reached` says whether a line's earlier row got to the model. */
  ofChanges(view: View, places: List<ChangedRange>, reached: (cell: number) => boolean): Array<ChangedPlace> {
    const isKnown = (cell: number): boolean => isKnownWhole(cell) && !(cell & REFORMATTED) && reached(cell)
    const newLines = (start: number, end: number): NewLines => {
      const { rows } = this.#of(view, start, end)
      const known = Array.from(view.cells.subarray(start, end), isKnown)
      return { start, end, rows: rows && { ...rows, isolated: true }, known }
    }
    return Array.from(places, (place) => {
      const { start, end } = place.after
      if (start === end)
        return { ...place, head: newLines(Math.max(0, start - 1), Math.min(end + 1, view.document.lineCount)) }
      if (end - start <= MAX_NEW_ROWS) return { ...place, head: newLines(start, end) }
      const inner = view.cells.subarray(start + 1, end - 1)
      const between = !inner.every(isKnown) ? "unseen" : inner.every((cell) => anchorIn(cell) >= 0) ? "anchors" : "text"
      return { ...place, head: newLines(start, start + 1), tail: { ...newLines(end - 1, end), between } }
    })
  }
}
