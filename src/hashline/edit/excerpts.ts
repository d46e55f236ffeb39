/** Picks the rows that come with a change or a refusal. Good anchors run out, so only as many as a result can hold get one. */
import { cutLine, MAX_LINE_CHARS, type RowBlock } from "../anchors/rows.ts"
import type { Delivery } from "../ledger/Delivery.ts"
import type { Span, View } from "../ledger/View.ts"
import type { ChangedRange } from "./splice.ts"

/** Well under the 50,000 bytes past which DSH cuts a result. */
export const MAX_REPORT_BYTES = 30_000
const ROW_OVERHEAD = 10
const LINES_PER_STEP = 128
/** Of more new lines than this in one place, only both ends are shown: the agent has just written them. */
const MAX_NEW_ROWS = 60
const END_ROWS = 3

export const rowBytes = (line: string): number => Buffer.byteLength(cutLine(line)) + ROW_OVERHEAD

/** Lines that the agent should see. An empty file has one excerpt, of no lines. */
export interface Excerpt extends Span {
  /** From `start` on. They stop short, or are missing, where no result could hold more. */
  readonly rows: RowBlock | undefined
}

export interface ChangedPlace extends ChangedRange {
  /** The new lines, with a line of context on each side; or, with a `tail`, only their start. */
  readonly head: Excerpt
  readonly tail?: Excerpt
}

/** Ranges that touch read as one. */
const joined = (ranges: ReadonlyArray<ChangedRange>): Array<ChangedRange> => {
  const result: Array<ChangedRange> = []
  for (const range of ranges) {
    const last = result.at(-1)
    if (!last || last.moved || range.moved || last.before.end !== range.before.start) result.push(range)
    else {
      const before = { ...last.before, end: range.before.end }
      result[result.length - 1] = { before, after: { ...last.after, end: range.after.end }, moved: false }
    }
  }
  return result
}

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

  ofChanges(view: View, changed: ReadonlyArray<ChangedRange>): Array<ChangedPlace> {
    let end = 0
    return joined(changed).map((range, index, ranges) => {
      const { after, moved } = range
      const start = Math.max(end, after.start - 1)
      end = Math.min(after.end + 1, ranges[index + 1]?.after.start ?? view.document.lineCount)
      if (after.end - after.start <= (moved ? 2 * END_ROWS + 2 : MAX_NEW_ROWS)) {
        return { ...range, head: this.#of(view, start, end) }
      }
      const head = this.#of(view, start, after.start + END_ROWS)
      return { ...range, head, tail: this.#of(view, after.end - END_ROWS, end) }
    })
  }
}
