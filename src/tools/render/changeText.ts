/** The text that answers a change or refuses it, with as many of its rows as fit. */
import { anchorText } from "../../hashline/anchors/anchors.ts"
import { formatRows, linesOf, type RowBlock } from "../../hashline/anchors/rows.ts"
import type { ChangedFile, Committed } from "../../hashline/edit/commit.ts"
import { withDiffsOf } from "../../hashline/edit/diffs.ts"
import type { EditRefused } from "../../hashline/edit/edits.ts"
import { type Excerpt, MAX_REPORT_BYTES, rowBytes } from "../../hashline/edit/excerpts.ts"
import type { Shown } from "../../hashline/ledger/Delivery.ts"
import { unseenBesides } from "../../hashline/ledger/sight.ts"
import type { Span } from "../../hashline/ledger/View.ts"
import { readCall } from "../../hashline/read/readCall.ts"
import { describeLines, describeUnseen, type Rendered } from "./rendered.ts"

/** New lines that follow one another. */
export interface NewRows {
  readonly path: string
  /** The first of them, counting from 1. */
  readonly offset: number
  readonly anchors: ReadonlyArray<string>
}

/** What `edit`, `write` and `undo_last_edit` give. */
export interface ChangeResult extends Pick<Committed, "path" | "changed" | "paths" | "diffs"> {
  /** The model's text. */
  readonly report: string
  /** The anchors of the new lines that the report shows. */
  readonly newRows: ReadonlyArray<NewRows>
}

const HEADING_BYTES = 30

class Report implements Shown {
  readonly rows: Array<RowBlock> = []
  readonly notices: Array<string> = []
  readonly newRows: Array<NewRows> = []
  readonly #lines: Array<string> = []
  #room = MAX_REPORT_BYTES

  get text(): string {
    return this.#lines.join("\n")
  }

  say(line: string): void {
    this.notices.push(line)
    this.#lines.push(line)
    this.#room -= Buffer.byteLength(line) + 1
  }

  /** Adds as many rows of an excerpt as fit, and gives the line that they end at. */
  #add({ start, rows }: Excerpt, sign: (line: number) => string = () => ""): number {
    if (!rows || (rows.count > 0 && this.#room <= 0)) return start
    const lines = linesOf(rows)
    let count = 0
    while (count < lines.length && this.#room > 0) this.#room -= rowBytes(lines[count++]!)
    const fitted = { ...rows, count, text: lines.slice(0, count).join("\n"), anchors: rows.anchors.subarray(0, count) }
    this.rows.push(fitted)
    formatRows(fitted)
      .split("\n", count)
      .forEach((row, index) => this.#lines.push(sign(start + index) + row))
    return start + count
  }

  /** The rows of `excerpts`, or the read that gives those that do not fit. */
  current(path: string, excerpts: ReadonlyArray<Excerpt>): void {
    for (const excerpt of excerpts) {
      if (excerpt.end === 0) this.say(`${path} is now empty.`)
      else if (this.#room > 0) this.say(`Now at ${describeLines(excerpt)} of ${path}:`)
      const end = this.#add(excerpt)
      if (end < excerpt.end) return this.say(`For the rest, ${readCall(path, end)}`)
    }
  }

  /** As `#add`, for an excerpt in which the lines of `added` are new. */
  #addChanged(path: string, excerpt: Excerpt, added: Span, signed: boolean): number {
    const end = this.#add(excerpt, (line) => (!signed ? "" : line >= added.start && line < added.end ? "+" : " "))
    const [from, to] = [Math.max(excerpt.start, added.start), Math.min(end, added.end)]
    if (from < to) {
      const anchors = Array.from(excerpt.rows!.anchors.subarray(from - excerpt.start, to - excerpt.start), anchorText)
      this.newRows.push({ path, offset: from + 1, anchors })
    }
    return end
  }

  changes({ path, places }: ChangedFile, signed: boolean): void {
    for (const [index, { before, after, moved, head, tail }] of places.entries()) {
      if (this.#room <= HEADING_BYTES) {
        return this.say(`${places.length - index} more places changed; to see them, ${readCall(path, after.start)}`)
      }
      if (signed) this.say(`@@ line ${after.start + 1}: -${before.end - before.start} +${after.end - after.start}`)
      let end = this.#addChanged(path, head, after, signed)
      if (tail && end === head.end) {
        const between = describeLines({ start: head.end, end: tail.start })
        this.say(`[${between} ${moved ? "kept their anchors" : "not shown; read them for anchors"}]`)
        end = this.#addChanged(path, tail, after, signed)
      }
      if (end < (tail ?? head).end) return this.say(`For the rest, ${readCall(path, end)}`)
    }
  }
}

const VERBS = { edit: "Edited", write: "Wrote", undo: "Undid the last edit of" }
const ENDINGS_KEPT = " Its line endings and BOM are kept; convert them with a shell command."

/** `rowsOnly` is for a host that says in its own words what was written. */
export const renderChange = (committed: Committed, { rowsOnly = false } = {}): Rendered<ChangeResult> => {
  const { kind, path, changed, paths, files, remarks, keptEndings } = committed
  const report = new Report()
  if (!changed) {
    const what = kind === "write" ? "content" : "text"
    report.say(`No change (no-op): ${path} already has that ${what}.${keptEndings ? ENDINGS_KEPT : ""}`)
  } else if (files.length === 0) report.say(`Undid the creation of ${path}; it is removed.`)
  for (const file of files) {
    const { created, syntax, changeMarks } = file
    const firstBlock = report.rows.length
    if (!rowsOnly) report.say(`${created ? "Created" : VERBS[kind]} ${file.path}`)
    report.changes(file, kind !== "write")
    if (syntax && "notChecked" in syntax) report.say(`Syntax not checked: ${syntax.notChecked}.`)
    else if (syntax) {
      report.say(`The ${kind} was made, but added a syntax error: ${syntax.message}`)
      report.current(file.path, syntax.excerpts)
    }
    const unseen = unseenBesides(changeMarks, report.rows.slice(firstBlock))
    if (unseen.length > 0) report.say(describeUnseen(unseen))
  }
  for (const remark of remarks) report.say(remark)
  const { text, newRows } = report
  return { value: withDiffsOf({ path, changed, paths, report: text, newRows }, committed), text, shown: report }
}

export const renderRefusal = ({ code, explanation, files = [] }: EditRefused): { text: string; shown: Shown } => {
  const report = new Report()
  report.say(
    files.length > 0 && code !== "E_BATCH_ABORT" ? `${explanation} Try again with the rows below.` : explanation,
  )
  for (const { path, excerpts } of files) report.current(path, excerpts)
  return { text: report.text, shown: report }
}
