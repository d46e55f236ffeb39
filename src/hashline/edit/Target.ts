/** A file that a call is about to change: finds the lines that its anchors name, or says why they cannot be used. */
import { splitLines } from "../../text/Document.ts"
import type { FileRef } from "../../ports/Files.ts"
import type { AgentLedger } from "../ledger/AgentLedger.ts"
import { parseAnchor } from "../anchors/anchors.ts"
import type { EditCode } from "./edits.ts"
import { longLinesIn } from "../read/longLines.ts"
import { readCall } from "../read/readCall.ts"
import { ResultText } from "./checks/resultText.ts"
import { BAR, CUT_NOTICE } from "../anchors/rows.ts"
import { hasSight, isKnownWhole } from "../ledger/sight.ts"
import { warningsAbout } from "./checks/textWarnings.ts"
import { anchorIn, CHANGED, changesWithin, type Span, spansWhere, unseenChanges, type View } from "../ledger/View.ts"

/** Why one edit cannot be made. Thrown by the pure code that plans a call, and caught there for each edit. */
export class EditProblem extends Error {
  readonly code: EditCode
  readonly target: Target
  /** The lines that would let the agent try again. */
  readonly lines: ReadonlyArray<Span>

  constructor(code: EditCode, message: string, target: Target, lines: ReadonlyArray<Span> = []) {
    super(message)
    this.code = code
    this.target = target
    this.lines = lines
  }
}

const REFERENCE = /^[+\- ]{0,2}([A-Za-z0-9]+)(?:\s*[│|:]|\s|$)([^\n]*)/
const HIT_NUMBER = /^(?:Line )?\d+: (?=\w+│)/
/** A range of up to this many lines is shown whole when it is refused. */
const SMALL_RANGE = 40
const SEARCHES_BEFORE_INDEX = 8

const squeeze = (text: string): string => text.replace(/\s+/g, "")
const quoted = (text: string): string => JSON.stringify(text.slice(0, 60))

export class Target {
  readonly file: FileRef
  /** The file as whoever makes the call has seen it. */
  readonly view: View
  /** The ledger's own view, which showing rows or making a change starts from. */
  readonly stored: View
  readonly #ledger: AgentLedger
  #resultText: ResultText | undefined
  #searches = 0
  #index: Map<number, number> | undefined

  constructor(file: FileRef, view: View, ledger: AgentLedger) {
    this.file = file
    this.view = ledger.asSeenByCaller(view)
    this.stored = view
    this.#ledger = ledger
  }

  /** The line that `anchor` names now, or -1. */
  #find(anchor: number): number {
    const { cells } = this.view
    if (this.#searches++ < SEARCHES_BEFORE_INDEX) {
      for (let line = 0; line < cells.length; line++) if (anchorIn(cells[line]!) === anchor) return line
      return -1
    }
    if (!this.#index) {
      this.#index = new Map()
      for (let line = 0; line < cells.length; line++)
        if (cells[line] !== 0) this.#index.set(anchorIn(cells[line]!), line)
    }
    return this.#index.get(anchor) ?? -1
  }

  /** The line at `line`, with the stretch of outside changes that it is in. */
  #changedAround(line: number): Span {
    const { cells } = this.view
    let [start, end] = [line, line + 1]
    while (start > 0 && line - start < SMALL_RANGE / 2 && cells[start - 1]! & CHANGED) start--
    while (end - line < SMALL_RANGE / 2 && (cells[end] ?? 0) & CHANGED) end++
    return { start, end }
  }

  /** Where the anchor in `reference` is, or would be if its line were not gone. */
  #locate(reference: string): { readonly line: number; readonly name: string; readonly gone: boolean } {
    const { document, gone, unread } = this.view
    const { path } = this.file
    const [, name = "", rowStart = ""] = REFERENCE.exec(reference.replace(HIT_NUMBER, "")) ?? []
    const anchor = parseAnchor(name)
    const smallFile = document.lineCount <= SMALL_RANGE ? [{ start: 0, end: document.lineCount }] : []
    if (anchor === undefined) {
      const message = `${quoted(reference)} is not an anchor. Use the characters before ${BAR} in a row of ${path}, not a line number.`
      throw new EditProblem("E_BAD_ANCHOR", message, this, smallFile)
    }
    if (reference.trimEnd().includes("\n")) {
      const message = `${quoted(reference)} is several lines. Name a range by its first anchor and its last.`
      throw new EditProblem("E_BAD_ANCHOR", message, this)
    }
    const line = this.#find(anchor)
    if (line < 0 && gone.has(anchor)) return { line: gone.get(anchor)!, name, gone: true }
    if (line < 0 && unread) {
      throw new EditProblem("E_RANGE_UNSERVED", `You have no anchors for ${path}. Read it first.`, this)
    }
    if (line < 0) {
      const given = this.#ledger.pool.has(anchor)
      const why = given ? "it is from another file, or its line is gone" : "you were never shown it"
      const message = `${name} is not an anchor in ${path}: ${why}. Read the lines that you want to change.`
      throw new EditProblem(given ? "E_RANGE_STALE" : "E_RANGE_UNSERVED", message, this, smallFile)
    }
    if (
      rowStart !== "" &&
      !squeeze(document.line(line)).startsWith(
        squeeze(
          rowStart
            .replace(CUT_NOTICE, "")
            .trimEnd()
            .replace(/(\.\.\.|…)$/, ""),
        ),
      )
    ) {
      const message = `The row ${name} does not start with ${quoted(rowStart)}. Check which row you meant.`
      throw new EditProblem("E_ANCHOR_MISMATCH", message, this, [{ start: line, end: line + 1 }])
    }
    return { line, name, gone: false }
  }

  /** The lines of `span` that fail `isSeen`, or whose rows had not reached the model. */
  #unseen(span: Span, isSeen: (cell: number) => boolean): Array<Span> {
    return spansWhere(this.view.cells, span, (cell) => !isSeen(cell) || !this.#ledger.reached(cell))
  }

  /** The refusal for `unseen` lines. Rows do not help with a long one, so it says what does. */
  #unserved(message: string, unseen: ReadonlyArray<Span>, rows: ReadonlyArray<Span>): EditProblem {
    const { path } = this.file
    for (const span of unseen) {
      for (const line of longLinesIn(this.view.document, span)) {
        const advice = `Line ${line + 1} is too long for a row. See all of it with ${readCall(path, line, 1)}, or change part of it with edit's "in" or old_string. edit can move or delete it as it is.`
        const lacksRows = unseen.some((lines) => this.#unseen(lines, hasSight).length > 0)
        return new EditProblem("E_RANGE_UNSERVED", `${message} ${advice}`, this, lacksRows ? rows : [])
      }
    }
    return new EditProblem("E_RANGE_UNSERVED", message, this, rows)
  }

  /** Whether the caller has seen or written every character of these lines. */
  knowsWhole(span: Span): boolean {
    return this.#unseen(span, isKnownWhole).length === 0
  }

  /**
   * The lines from one anchor to the other. `partly` is for an edit that need not have seen the whole of a line, and
   * `endsOnly` for one that need not have seen the lines between, so long as nobody else has changed them.
   */
  range(from: string, to: string, partly = false, endsOnly = false): Span {
    const { cells, document } = this.view
    const { path } = this.file
    if (from === "" && to === "" && document.lineCount === 0) return { start: 0, end: 0 }
    const first = this.#locate(from)
    const last = to === from ? first : this.#locate(to)
    const span = { start: Math.min(first.line, last.line), end: Math.max(first.line, last.line) + 1 }
    // Lines that the agent wrote count as seen, unless this range was chosen before they were there.
    const needsAnchor = this.#ledger.changedInBatch(this.view.key)
    const isSeen = partly ? hasSight : isKnownWhole
    const needed = endsOnly && !needsAnchor ? [first, last].map(({ line }) => ({ start: line, end: line + 1 })) : [span]
    const unseen = needed.flatMap((lines) =>
      this.#unseen(lines, (cell) => isSeen(cell) && (!needsAnchor || anchorIn(cell) >= 0)),
    )
    const outside = changesWithin(cells, span)
    const lost = [first, last].filter(({ gone }) => gone)
    if (lost.length + outside.length + unseen.length === 0) return span

    const ends = [first, last].map(({ line }) => this.#changedAround(line))
    const lines = span.end - span.start <= SMALL_RANGE ? [span, ...ends] : [...ends, ...unseen, ...outside]
    if (lost.length > 0) {
      const message = `The line ${lost[0]!.name} of ${path} has since been changed or removed, or cannot be told from an identical one.`
      throw new EditProblem("E_RANGE_STALE", message, this, lines)
    }
    const range = first === last ? first.name : `${first.name} to ${last.name}`
    if (outside.length > 0) throw new EditProblem("E_RANGE_STALE", `${path} has changed within ${range}.`, this, lines)
    throw this.#unserved(`You have not been shown every line of ${range} in ${path}.`, unseen, lines)
  }

  /** Refuses to overwrite a file that has anything in it which the agent has not seen. */
  checkSeenWhole(): void {
    const { document, unread } = this.view
    const { path } = this.file
    if (unread && document.lineCount > 0) {
      throw new EditProblem("E_NOT_READ", `${path} exists. Read it before you overwrite it.`, this)
    }
    const outside = unseenChanges(this.view)
    if (outside.length > 0)
      throw new EditProblem("E_RANGE_STALE", `${path} has changed since you saw it.`, this, outside)
    const unseen = this.#unseen({ start: 0, end: document.lineCount }, isKnownWhole)
    if (unseen.length > 0) throw this.#unserved(`You have not seen all of ${path}.`, unseen, unseen)
  }

  /**
   * Refuses text that would not read back as it was sent, or that has parts of a result in it, and gives any warnings.
   * `replaced` is the lines or the quoted text that it takes the place of.
   */
  checkText(text: string, replaced: Span | string): Array<string> {
    if (!text.isWellFormed() || text.includes("\0")) {
      throw new EditProblem(
        "E_BAD_TEXT",
        "The text has a NUL or half of a surrogate pair. Write it as an escape.",
        this,
      )
    }
    const { document, gone } = this.view
    const isQuote = typeof replaced === "string"
    const replacedLines = isQuote ? splitLines(replaced).length : replaced.end - replaced.start
    this.#resultText ??= new ResultText(this.file.path, this.view, this.#ledger)
    const found = this.#resultText.find(text, replacedLines, (anchor) => gone.has(anchor) || this.#find(anchor) >= 0)
    if (found) throw new EditProblem(found.code, found.message, this)
    return warningsAbout(text, document, () => (isQuote ? replaced : document.text(replaced.start, replaced.end)))
  }
}
