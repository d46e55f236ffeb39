/** The text that answers a change or refuses it, with as many of its rows as fit. */
import type { FileDiff } from "../../hashline/edit/diffs.ts"
import { anchorText } from "../../hashline/anchors/anchors.ts"
import { formatRows, linesOf, type RowBlock } from "../../hashline/anchors/rows.ts"
import type { LateFinding, SyntaxFinding } from "../../hashline/edit/checks/syntaxFinding.ts"
import type { ChangedFile, Committed } from "../../hashline/edit/commit.ts"
import { withDiffsOf } from "../../hashline/edit/diffs.ts"
import type { EditRefused } from "../../hashline/edit/edits.ts"
import {
  areFewPlaces,
  ELLIPSIS,
  type Excerpt,
  MAX_REPORT_BYTES,
  type NewLines,
  rowBytes,
} from "../../hashline/edit/excerpts.ts"
import type { Shown } from "../../hashline/ledger/Delivery.ts"
import { unseenBesides } from "../../hashline/ledger/sight.ts"
import { linesIn } from "../../hashline/tracking/Ranges.ts"
import { readCall } from "../../hashline/read/readCall.ts"
import { tokenCost } from "../../text/tokenCost.ts"
import { greatest } from "./readingMapBudget.ts"
import { describeFileSummaries } from "./fileSummaryText.ts"
import { counted, describeLines, describeUnseen, type Rendered } from "./rendered.ts"

/** New lines that follow one another. */
export interface NewRows {
  readonly path: string
  /** The first of them, counting from 1. */
  readonly offset: number
  readonly anchors: ReadonlyArray<string>
}

/** What `edit`, `write` and `undo_last_edit` give. */
export interface ChangeResult {
  /** The file that the call named. */
  readonly path: string
  readonly changed: boolean
  /** Every file that was written or removed. */
  readonly paths: ReadonlyArray<string>
  /** One for each of `paths`. A large one is worked out when this is first read. */
  readonly diffs: ReadonlyArray<FileDiff>
  /** The model's text. */
  readonly report: string
  /** The anchors of the new lines that the report shows. */
  readonly newRows: ReadonlyArray<NewRows>
  /** Set if the change added any. */
  readonly syntaxErrors?: ReadonlyArray<{ readonly path: string; readonly message: string }>
}

/** Enough of a line that the agent wrote to tell which one it is. */
const ECHO = { tokens: 11, neighbourTokens: 5, chars: 60 }
/** Rows are added while there is any room, so the last one runs over. */
const LAST_ROW_AND_NOTES_BYTES = 7000
const MAX_FILES_NAMED = 5
const BETWEEN = { anchors: "kept their anchors", text: "as you wrote them", unseen: "not shown" }

const abridged = (line: string, tokens: number): string => {
  const text = line.trimStart()
  if (text.length <= ECHO.chars && tokenCost(text) <= tokens + 1) return line
  const characters = Array.from(text.slice(0, ECHO.chars + 1))
  const start = (count: number): string => characters.slice(0, count).join("")
  const count = greatest(characters.length - 1, (most) => tokenCost(start(most)) <= tokens)
  return line.slice(0, line.length - text.length) + start(count) + ELLIPSIS
}

const describeCounts = (files: ReadonlyArray<ChangedFile>): string => {
  const places = files.reduce((sum, file) => sum + file.places.length, 0)
  const lines = (side: "before" | "after"): number => files.reduce((sum, file) => sum + linesIn(file.places, side), 0)
  return `${counted(places, "place")}, -${lines("before")} +${lines("after")} lines`
}

class Report implements Shown {
  readonly rows: Array<RowBlock> = []
  readonly notices: Array<string> = []
  readonly newRows: Array<NewRows> = []
  readonly #lines: Array<string> = []
  #room: number

  constructor(maxBytes: number) {
    this.#room = Math.min(MAX_REPORT_BYTES, maxBytes - LAST_ROW_AND_NOTES_BYTES)
  }

  get text(): string {
    return this.#lines.join("\n")
  }

  say(line: string): void {
    this.notices.push(line)
    this.#lines.push(line)
    this.#room -= Buffer.byteLength(line) + 1
  }

  /** Adds as many rows of an excerpt as fit, and gives the line that they end at. */
  #add({ start, rows }: Excerpt, sign = "", known: ReadonlyArray<boolean> = []): number {
    if (!rows || (rows.count > 0 && this.#room <= 0)) return start
    const lines = linesOf(rows)
    let count = 0
    while (count < lines.length && this.#room > 0) this.#room -= rowBytes(lines[count++]!)
    const fitted = { ...rows, count, text: lines.slice(0, count).join("\n"), anchors: rows.anchors.subarray(0, count) }
    this.rows.push(fitted)
    const tokens = sign === " " ? ECHO.neighbourTokens : ECHO.tokens
    const texts = lines.slice(0, count).map((line, index) => (known[index] ? abridged(line, tokens) : line))
    this.notices.push(...texts.filter((text, index) => text !== lines[index]).map((text) => text.trim()))
    for (const row of formatRows({ ...fitted, text: texts.join("\n") }).split("\n", count)) this.#lines.push(sign + row)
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

  syntax(path: string, finding: SyntaxFinding, subject: string): void {
    if ("notChecked" in finding) return this.say(`Syntax not checked: ${finding.notChecked}.`)
    this.say(`${subject} added a syntax error: ${finding.message}`)
    this.current(path, finding.excerpts)
  }

  #addNew(path: string, lines: NewLines, signed: boolean): void {
    const count = this.#add(lines, signed ? "+" : "", lines.known) - lines.start
    const anchors = Array.from(lines.rows?.anchors.subarray(0, count) ?? [], anchorText)
    if (count > 0) this.newRows.push({ path, offset: lines.start + 1, anchors })
    if (lines.start + count < lines.end) this.say(`For the rest, ${readCall(path, lines.start + count)}`)
  }

  changes({ path, places }: ChangedFile, signed: boolean): void {
    for (const { before, after, head, tail } of places) {
      if (signed) this.say(`@@ line ${after.start + 1}: -${before.end - before.start} +${after.end - after.start}`)
      if (head && after.start === after.end) this.#add(head, " ", head.known)
      else if (head) this.#addNew(path, head, signed)
      if (!tail) continue
      this.say(`[${describeLines({ start: after.start + 1, end: tail.start })} ${BETWEEN[tail.between]}]`)
      this.#addNew(path, tail, signed)
    }
  }
}

const VERBS = { edit: "Edited", write: "Wrote", undo: "Undid the last edit of" }
const ENDINGS_KEPT = " Its line endings and BOM are kept; convert them with a shell command."

/** `rowsOnly` is for a host that says in its own words what was written. */
export const renderChange = (
  committed: Committed,
  { rowsOnly = false, maxBytes = Infinity } = {},
): Rendered<ChangeResult> => {
  const { kind, path, changed, paths, files, remarks, keptEndings } = committed
  const report = new Report(maxBytes)
  if (!changed) {
    const what = kind === "write" ? "content" : "text"
    report.say(`No change (no-op): ${path} already has that ${what}.${keptEndings ? ENDINGS_KEPT : ""}`)
  }
  for (const line of describeFileSummaries(committed)) report.say(line)
  const showsRows = areFewPlaces(files.map(({ places }) => places))
  const placed = files.filter(({ isQuiet }) => !isQuiet)
  const namesFiles = placed.length <= MAX_FILES_NAMED
  if (!namesFiles) report.say(`${VERBS[kind]} ${placed.length} files: ${describeCounts(placed)}`)
  for (const file of files) {
    const { created, syntax, changeMarks } = file
    const firstBlock = report.rows.length
    const heading = `${created ? "Created" : VERBS[kind]} ${file.path}`
    if (showsRows && !file.isQuiet) {
      if (!rowsOnly) report.say(heading)
      report.changes(file, kind !== "write")
    } else if (namesFiles && !file.isQuiet) report.say(`${heading}: ${describeCounts([file])}`)
    else if (syntax || unseenBesides(changeMarks, []).length > 0) report.say(`In ${file.path}:`)
    if (syntax) report.syntax(file.path, syntax, `The ${kind} was made, but`)
    const unseen = unseenBesides(changeMarks, report.rows.slice(firstBlock))
    if (unseen.length > 0) report.say(describeUnseen(unseen))
  }
  for (const remark of remarks) report.say(remark)
  const { text, newRows } = report
  const syntaxErrors = files.flatMap(({ path, syntax }) =>
    syntax && "message" in syntax ? [{ path, message: syntax.message }] : [],
  )
  const result = { path, changed, paths, report: text, newRows, ...(syntaxErrors.length > 0 && { syntaxErrors }) }
  return { value: withDiffsOf(result, committed), text, shown: report }
}

export const renderLateFindings = (findings: ReadonlyArray<LateFinding>, maxBytes: number): Rendered<undefined> => {
  const report = new Report(maxBytes)
  for (const { path, syntax } of findings) {
    if ("notChecked" in syntax) report.say(`In ${path}:`)
    report.syntax(path, syntax, `Your change to ${path}`)
  }
  return { value: undefined, text: report.text, shown: report }
}

export const renderRefusal = (
  { code, explanation, advice, files = [] }: EditRefused,
  maxBytes: number,
): { text: string; shown: Shown } => {
  const report = new Report(maxBytes)
  const next = advice ?? (files.length > 0 && code !== "E_BATCH_ABORT" && "Try again with the rows below.")
  report.say(next ? `${explanation} ${next}` : explanation)
  for (const { path, excerpts } of files) report.current(path, excerpts)
  return { text: report.text, shown: report }
}
