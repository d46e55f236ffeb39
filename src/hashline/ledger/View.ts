/** What one agent knows of one file: a version of it, and for each line of that version a cell of anchor and marks. */
import type { Document } from "../../text/Document.ts"
import { sharedEnds } from "../../text/sharedEnds.ts"
import { dialectOf } from "../tracking/dialects.ts"
import { followLines, type Run } from "../tracking/follow.ts"
import { indentationOf, MAX_INDENTATION } from "../tracking/indentation.ts"
import { lineKeys } from "../tracking/lineKeys.ts"
import { confirmedRuns } from "../tracking/neighbours.ts"
import { Nesting } from "../tracking/Nesting.ts"

/** The whole line was shown under its anchor. */
export const SHOWN = 1
/** The agent wrote the line, or was shown as much of it as a row holds. `sight.ts` tells the two apart. */
export const KNOWN = 2
/** Somebody else put the line here, or it could not be followed. */
export const CHANGED = 4
/** Somebody else removed lines just above. The cell past the last line holds this mark for the end of the file. */
export const GAP_ABOVE = 8
/** Somebody else changed only whitespace that means nothing. */
export const REFORMATTED = 16
export const UNSEEN_CHANGE = CHANGED | GAP_ABOVE | REFORMATTED

const MARK_BITS = 5

/** -1 for a line with no anchor. */
export const anchorIn = (cell: number): number => (cell >>> MARK_BITS) - 1
export const cellOf = (anchor: number, marks: number): number => ((anchor + 1) << MARK_BITS) | marks

/** Lines from `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number
  readonly end: number
}

export interface Marks {
  readonly cells: Int32Array
  /** The latest anchors whose lines are gone, oldest first, each with where its line would be now. */
  readonly gone: Map<number, number>
  /** By anchor, for lines that were indented anew: what the agent last saw. It counts while the line is `REFORMATTED`. */
  shownIndentation: Map<number, number>
}

export interface View extends Marks {
  readonly key: string
  readonly document: Document
  /** Whether the agent has yet to be told anything about this file. */
  unread?: boolean
  /** The version token that the document was read under, and whether that token can stand for it. */
  version?: string | undefined
  trusted?: boolean
  /** The window of the last read, if text was left out of it. */
  shortened?: Span | undefined
}

const MAX_GONE = 2048

export const emptyMarks = (lineCount: number): Marks => ({
  cells: new Int32Array(lineCount + 1),
  gone: new Map(),
  shownIndentation: new Map(),
})

/** Where `line` is after a change; for a line that did not survive, the nearest place among what replaced it. */
const placeAfter = (runs: ReadonlyArray<Run>, line: number, lineCount: number): number => {
  let low = 0
  for (let high = runs.length; low < high;) {
    const middle = (low + high) >>> 1
    if (runs[middle]!.from <= line) low = middle + 1
    else high = middle
  }
  const { from, to, length } = runs[low - 1] ?? { from: 0, to: 0, length: 0 }
  return line < from + length ? to + line - from : Math.min(to + line - from, runs[low]?.to ?? lineCount)
}

/** The cells that `runs` leave behind, as line, cell, line, cell... `runs` are in the order of `from`. */
export const cellsOutside = (cells: Int32Array, runs: ReadonlyArray<Run>): Array<number> => {
  const pairs: Array<number> = []
  let line = 0
  for (const { from, length } of [...runs, { from: cells.length - 1, length: 0 }]) {
    for (; line < from; line++) if (cells[line] !== 0) pairs.push(line, cells[line]!)
    line = from + length
  }
  return pairs
}

/** The view of `document` in which the lines in `runs` keep their cells, and every other line has only `marks`. */
export const carry = (
  old: Marks & { readonly key: string },
  document: Document,
  runs: ReadonlyArray<Run>,
  marks: number,
): View => {
  const { lineCount } = document
  const cells = new Int32Array(lineCount + 1).fill(marks)
  for (const { from, to, length } of runs) cells.set(old.cells.subarray(from, from + length), to)
  cells[lineCount] = old.cells.at(-1)!

  const lost = cellsOutside(old.cells, runs)
  const gone = [...old.gone]
  for (let at = 0; at < lost.length; at += 2)
    if (anchorIn(lost[at + 1]!) >= 0) gone.push([anchorIn(lost[at + 1]!), lost[at]!])
  const moved = gone.slice(-MAX_GONE).map(([anchor, line]) => [anchor, placeAfter(runs, line, lineCount)] as const)
  return { key: old.key, document, cells, gone: new Map(moved), shownIndentation: old.shownIndentation }
}

const follow = (key: string, before: Document, after: Document): Array<Run> => {
  const dialect = dialectOf(key)
  const [old, now] = [lineKeys(before, dialect), lineKeys(after, dialect)]
  // A change that opens or closes a string alters the keys of every line below it, though those lines are untouched.
  const [, tail] = sharedEnds(before.bytes, after.bytes)
  const untouched = before.lineCount - before.lineAt(before.bytes.length - tail) - 1
  if (untouched > 0) now.set(old.subarray(-untouched), now.length - untouched)
  return confirmedRuns(
    { keys: old, nesting: new Nesting(key, before) },
    { keys: now, nesting: new Nesting(key, after) },
    followLines(old, now),
  )
}

/** The lines of `before` that are surely still in `after`. */
export const survivors = (key: string, before: Document, after: Document): Array<Run> => {
  try {
    return before.lineCount === 0 ? [] : follow(key, before, after)
  } catch {
    // Every later call would compare the same two versions and fail too. Losing the anchors costs only a read.
    return []
  }
}

/** Marks the lines in `runs` whose whitespace is not as it was in `before`. */
export const markReformatted = (view: View, before: Document, runs: ReadonlyArray<Run>): void => {
  const { cells, document: after } = view
  const changed = runs.filter(
    ({ from, to, length }) => !before.slice(from, from + length).equals(after.slice(to, to + length)),
  )
  if (changed.length === 0) return
  const [old, now] = [lineKeys(before, undefined), lineKeys(after, undefined)]
  const shown = (view.shownIndentation = new Map(view.shownIndentation))
  const depthOf = (document: Document, line: number): number =>
    indentationOf(document.lineStarts(line, line + 1, MAX_INDENTATION)[0]!)
  for (const { from, to, length } of changed) {
    for (let line = from, place = to; line < from + length; line++, place++) {
      if (old[line] === now[place]) continue
      const [cell, anchor] = [cells[place]!, anchorIn(cells[place]!)]
      cells[place] = cell | REFORMATTED
      if (anchor < 0 || (cell & REFORMATTED && shown.has(anchor))) continue
      const depth = depthOf(before, line)
      if (shown.has(anchor) || depth !== depthOf(after, place)) shown.set(anchor, depth)
    }
  }
}

/** The view after somebody else turned `baseline` into `document`. Without the baseline, no line can be followed. */
export const afterOutsideChange = (
  old: Marks & { readonly key: string },
  baseline: Document | undefined,
  document: Document,
): View => {
  const runs = baseline ? survivors(old.key, baseline, document) : []
  const view = carry(old, document, runs, CHANGED)
  if (baseline) markReformatted(view, baseline, runs)
  let [oldEnd, newEnd] = [0, 0]
  for (const { from, to, length } of [...runs, { from: old.cells.length - 1, to: document.lineCount, length: 0 }]) {
    if (from > oldEnd && to === newEnd) view.cells[to]! |= GAP_ABOVE
    ;[oldEnd, newEnd] = [from + length, to + length]
  }
  return view
}

/** The lines to show so that no cell in `within` that passes `test` is left, joined where they touch. */
export const spansWhere = (cells: Int32Array, within: Span, test: (cell: number) => boolean): Array<Span> => {
  const spans: Array<{ start: number; end: number }> = []
  for (let line = within.start; line < within.end; line++) {
    if (!test(cells[line]!)) continue
    const start = Math.max(0, cells[line]! & GAP_ABOVE ? line - 1 : line)
    const end = Math.min(line + 1, cells.length - 1)
    const last = spans.at(-1)
    if (last && last.end >= start) last.end = end
    else spans.push({ start, end })
  }
  return spans
}

/** Where somebody else changed, added or removed lines inside `span`, unseen. A removal just above it is outside. */
export const changesWithin = (cells: Int32Array, span: Span): Array<Span> => [
  ...spansWhere(cells, span, (cell) => (cell & CHANGED) !== 0),
  ...spansWhere(cells, { start: span.start + 1, end: span.end }, (cell) => (cell & GAP_ABOVE) !== 0),
]

/** Where somebody else changed the file and the agent has not been shown it. */
export const unseenChanges = ({ cells }: Pick<Marks, "cells">): Array<Span> => {
  let first = 0
  while (first < cells.length && (cells[first]! & UNSEEN_CHANGE) === 0) first++
  return spansWhere(cells, { start: first, end: cells.length }, (cell) => (cell & UNSEEN_CHANGE) !== 0)
}
