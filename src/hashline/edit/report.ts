/** The text that answers a change or refuses it. A row is made, and so counts as shown, only if it fits in the text. */
import type { FileRef } from "../../ports/Files.ts"
import type { AgentLedger } from "../ledger/AgentLedger.ts"
import { EditRefused } from "./edits.ts"
import { Delivery } from "../ledger/Delivery.ts"
import { readCall } from "../read/readCall.ts"
import { cutLine, formatRows, type Lines, MAX_LINE_CHARS } from "../anchors/rows.ts"
import type { ChangedRange } from "./splice.ts"
import type { EditProblem } from "./Target.ts"
import type { Span, View } from "../ledger/View.ts"

/** Well under the 50,000 bytes past which DSH cuts a result. */
const MAX_REPORT_BYTES = 30_000
const ROW_OVERHEAD = 10
const HEADING_BYTES = 30
const LINES_PER_STEP = 128
/** Of more new lines than this in one place, only both ends are shown: the agent has just written them. */
const MAX_NEW_ROWS = 60
const END_ROWS = 3
const REFUSAL_CONTEXT = 2
const MAX_PROBLEMS = 10

const NO_LINES = { start: 0, count: 0, text: "" }

const describeLines = ({ start, end }: Span): string =>
  end - start === 1 ? `line ${end}` : `lines ${start + 1}-${end}`

export { readCall }

/** Where others changed the file, or nothing. */
export const describeUnseen = ([first, ...others]: ReadonlyArray<Span>): string => {
  const more = others.length > 0 ? ` and ${others.length} more places` : ""
  return first ? `Changed on disk since you read it: ${describeLines(first)}${more}.` : ""
}

/** Ranges that touch read as one. */
const joined = (ranges: ReadonlyArray<ChangedRange>): Array<ChangedRange> => {
  const result: Array<ChangedRange> = []
  for (const range of ranges) {
    const last = result.at(-1)
    if (!last || last.moved || range.moved || last.before.end !== range.before.start) result.push(range)
    else {
      const [before, after] = [
        { ...last.before, end: range.before.end },
        { ...last.after, end: range.after.end },
      ]
      result[result.length - 1] = { before, after, moved: false }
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
    else if (start < end) result.push({ start, end })
  }
  return result
}

export class Report {
  readonly #ledger: AgentLedger
  readonly #lines: Array<string> = []
  #room = MAX_REPORT_BYTES

  constructor(ledger: AgentLedger) {
    this.#ledger = ledger
  }

  toString(): string {
    return this.#lines.join("\n")
  }

  say(line: string): void {
    this.#ledger.tell(line)
    this.#lines.push(line)
    this.#room -= Buffer.byteLength(line) + 1
  }

  #show(view: View, lines: Lines): string {
    const delivery = new Delivery(this.#ledger)
    return formatRows(delivery.send(delivery.rowsOf(view, lines), undefined))
  }

  /** Adds as many rows of `span` as fit, and gives the line that they end at. */
  #rows(view: View, { start, end }: Span, sign: (line: number) => string = () => ""): number {
    const lines: Array<string> = []
    for (let from = start; from < end && this.#room > 0; from += LINES_PER_STEP) {
      for (const line of view.document.lineStarts(from, Math.min(end, from + LINES_PER_STEP), MAX_LINE_CHARS)) {
        if (this.#room > 0) lines.push(line)
        this.#room -= Buffer.byteLength(cutLine(line)) + ROW_OVERHEAD
      }
    }
    if (lines.length === 0) return start
    const rows = this.#show(view, { start, count: lines.length, text: lines.join("\n") })
    rows.split("\n").forEach((row, index) => this.#lines.push(sign(start + index) + row))
    return start + lines.length
  }

  /** The current rows of `spans`, or the read that gives those that do not fit. */
  current(file: FileRef, view: View, spans: ReadonlyArray<Span>, context = REFUSAL_CONTEXT): void {
    if (spans.length > 0 && view.document.lineCount === 0) {
      this.#show(view, NO_LINES)
      return this.say(`${file.path} is now empty.`)
    }
    for (const span of merged(spans, context, view.document.lineCount)) {
      if (this.#room > 0) this.say(`Now at ${describeLines(span)} of ${file.path}:`)
      const end = this.#rows(view, span)
      if (end < span.end) return this.say(`For the rest, ${readCall(file.path, end)}`)
    }
  }

  /** The new rows at each range, with a row of context. */
  changes(file: FileRef, view: View, changed: ReadonlyArray<ChangedRange>, signed: boolean): void {
    const ranges = joined(changed)
    const { lineCount } = view.document
    if (lineCount === 0) this.#show(view, NO_LINES)
    let shownTo = 0
    for (const [index, { before, after, moved }] of ranges.entries()) {
      if (this.#room <= HEADING_BYTES) {
        return this.say(
          `${ranges.length - index} more places changed; to see them, ${readCall(file.path, after.start)}`,
        )
      }
      const added = after.end - after.start
      if (signed) this.say(`@@ line ${after.start + 1}: -${before.end - before.start} +${added}`)
      const sign = (line: number): string => (!signed ? "" : line >= after.start && line < after.end ? "+" : " ")
      const start = Math.max(shownTo, after.start - 1)
      const end = Math.min(after.end + 1, ranges[index + 1]?.after.start ?? lineCount)
      const skipped = added > (moved ? 2 * END_ROWS + 2 : MAX_NEW_ROWS) && {
        start: after.start + END_ROWS,
        end: after.end - END_ROWS,
      }
      shownTo = this.#rows(view, { start, end: skipped ? skipped.start : end }, sign)
      if (skipped && shownTo === skipped.start) {
        this.say(`[${describeLines(skipped)} ${moved ? "kept their anchors" : "not shown; read them for anchors"}]`)
        shownTo = this.#rows(view, { start: skipped.end, end }, sign)
      }
      if (shownTo < end) return this.say(`For the rest, ${readCall(file.path, shownTo)}`)
    }
  }
}

/** The refusal of a call with `total` edits. */
export const refusal = (
  ledger: AgentLedger,
  problems: ReadonlyMap<number, EditProblem>,
  total: number,
): EditRefused => {
  const report = new Report(ledger)
  const all = [...problems].sort(([a], [b]) => a - b)
  if (total > 1) {
    report.say(
      `Nothing was written: ${all.length} of ${total} edits cannot be made. Fix them and send all ${total} again.`,
    )
    for (const [place, { code, message }] of all.slice(0, MAX_PROBLEMS))
      report.say(`Edit ${place + 1}: [${code}] ${message}`)
    if (all.length > MAX_PROBLEMS) report.say(`And ${all.length - MAX_PROBLEMS} more.`)
  } else {
    const { message, lines } = all[0]![1]
    report.say(`${message} Nothing was written.${lines.length > 0 ? " Try again with the rows below." : ""}`)
  }
  for (const [{ file, stored }, group] of Map.groupBy(problems.values(), ({ target }) => target)) {
    report.current(
      file,
      stored,
      group.flatMap(({ lines }) => lines),
    )
  }
  return new EditRefused({ code: total > 1 ? "E_BATCH_ABORT" : all[0]![1].code, explanation: report.toString() })
}
