/** A change as a unified diff, in plain data, for a host to check or draw. Nothing in it is cut. */
import type { Document } from "../../text/Document.ts"
import { sharedEnds } from "../../text/sharedEnds.ts"
import { type HunkInTurn, wholeHunk, withLateHunks } from "../../text/unifiedHunks.ts"
import type { Span } from "../ledger/View.ts"
import { boundedDiff, WORK_LIMIT } from "../tracking/alignment.ts"
import { lineKeys } from "../tracking/lineKeys.ts"
import { joinedRanges, linesIn, type List, Ranges } from "../tracking/Ranges.ts"

export interface DiffHunk {
  /** Counts from 1. On a side with no lines, it is the number that the first would have. */
  readonly oldStart: number
  readonly oldLines: number
  readonly newStart: number
  readonly newLines: number
  /**
   * Each starts with " ", "-" or "+", and lacks its LF, though not a CR before that. `\ No newline at end of file`
   * follows a line that had no LF.
   */
  readonly lines: ReadonlyArray<string>
}

export interface FileDiff {
  readonly path: string
  readonly status: "created" | "modified" | "deleted"
  readonly added: number
  readonly removed: number
  /** Those of a large diff are worked out when this is first read. */
  readonly hunks: ReadonlyArray<DiffHunk>
  /** A byte order mark belongs to no line. */
  readonly bom?: "added" | "removed"
}

interface HasDiffs {
  readonly diffs: ReadonlyArray<FileDiff>
}

export interface HasSizes extends HasDiffs {
  /** The sizes of the lines that were replaced and of those that took their place, known without making the diffs. */
  readonly changedBytes?: { readonly removed: number; readonly added: number }
}

interface Range {
  readonly before: Span
  readonly after: Span
}

/** Two versions of a file, whose lines are the same outside `ranges`. */
export interface Versions extends Pick<FileDiff, "path" | "status"> {
  readonly before: Document
  readonly after: Document
  readonly ranges: List<Range>
}

const CONTEXT_LINES = 3
/** Up to this many lines go straight to the diff: a call may have thousands of such ranges. */
const SHORT_RANGE = 16
const MANY_LINES = 20_000
const LINES_PER_STEP = 1024
const NO_NEWLINE = "\\ No newline at end of file"

const spanning = (first: Range, last: Range): Range => ({
  before: { start: first.before.start, end: last.before.end },
  after: { start: first.after.start, end: last.after.end },
})

/** Moves the start of both sides up by `above` lines, and their end down by `below`. */
const widened = ({ before, after }: Range, above: number, below: number): Range => ({
  before: { start: before.start - above, end: before.end + below },
  after: { start: after.start - above, end: after.end + below },
})

/** Groups of `ranges`, by their places in the list, within which at most `gap` lines lie between one and the next. */
function* grouped(ranges: List<Range>, gap: number): Generator<Span> {
  for (let start = 0, end = 1; end <= ranges.length; end++) {
    if (end < ranges.length && ranges.at(end)!.before.start - ranges.at(end - 1)!.before.end <= gap) continue
    yield { start, end }
    start = end
  }
}

/** Without the mark of a move, which to a diff is a change like any other. */
function* plain(ranges: Iterable<Range>): Generator<Range> {
  for (const { before, after } of ranges) yield { before, after }
}

/** The ranges in which lines may differ. A change at the end of a file can give or take the LF of the line above it. */
function* suspectRanges({ before: { lineCount }, ranges }: Versions): Generator<Range> {
  for (const range of joinedRanges(plain(ranges))) {
    yield range.before.end < lineCount || range.before.start === 0 ? range : widened(range, 1, 0)
  }
}

/** `range` without the whole lines that its sides share at their ends. Comparing bytes is far cheaper than a diff. */
const trimmed = ({ before, after }: Versions, range: Range): Range => {
  const { start, end } = range.before
  if (end - start <= SHORT_RANGE) return range
  const old = before.slice(start, end)
  const [head, tail] = sharedEnds(old, after.slice(range.after.start, range.after.end))
  if (head + tail === 0) return range
  const lineOf = (offset: number): number => before.lineAt(before.offset(start) + offset)
  return widened(range, start - lineOf(head), Math.min(0, lineOf(old.length - tail) + 1 - end))
}

const linesWithEndings = (document: Document, { start, end }: Span): Array<string> =>
  document.text(start, end).match(/[^\n]*\n|[^\n]+/g) ?? []

/** The parts of `range` whose lines do differ. */
const differences = ({ before, after }: Versions, range: Range): Array<Range> => {
  if (range.before.start === range.before.end || range.after.start === range.after.end) {
    return range.before.start < range.before.end || range.after.start < range.after.end ? [range] : []
  }
  const script = boundedDiff(linesWithEndings(before, range.before), linesWithEndings(after, range.after), WORK_LIMIT)
  let [from, to] = [range.before.start, range.after.start]
  return script.flatMap(({ _tag, items: { length } }) => {
    const old = { start: from, end: (from += _tag === "Insert" ? 0 : length) }
    const now = { start: to, end: (to += _tag === "Delete" ? 0 : length) }
    return _tag === "Equal" ? [] : [{ before: old, after: now }]
  })
}

/** Whether any line of one side may also be on the other, going by the lines' keys. */
const sharesKey = (oldKeys: Float64Array, newKeys: Float64Array, { before, after }: Range): boolean => {
  if (before.end - before.start <= SHORT_RANGE) {
    for (let old = before.start; old < before.end; old++)
      for (let now = after.start; now < after.end; now++) if (oldKeys[old] === newKeys[now]) return true
    return false
  }
  const [old, now] = [
    oldKeys.subarray(before.start, before.end).sort(),
    newKeys.subarray(after.start, after.end).sort(),
  ]
  for (let [i, j] = [0, 0]; i < old.length && j < now.length; old[i]! < now[j]! ? i++ : j++) {
    if (old[i] === now[j]) return true
  }
  return false
}

/** Asks for the start first, since a document finds lines fastest on its way down. */
const bytesIn = (document: Document, { start, end }: Span): number => -document.offset(start) + document.offset(end)

/** Where much of a long file was replaced, a key for each line shows most ranges to differ throughout, with no diff. */
function* allDifferences(versions: Versions): Generator<Range> {
  const { before, after, ranges } = versions
  const areMany = linesIn(ranges, "before") >= Math.max(MANY_LINES, before.lineCount / 20)
  let keys: [Float64Array, Float64Array] | undefined
  const differsThroughout = (range: Range): boolean => {
    const [oldLines, newLines] = [range.before.end - range.before.start, range.after.end - range.after.start]
    if (oldLines === 1 && newLines === 1 && bytesIn(before, range.before) !== bytesIn(after, range.after)) return true
    keys ??= [lineKeys(before, undefined), lineKeys(after, undefined)]
    return oldLines > 0 && !sharesKey(keys[0], keys[1], range)
  }
  for (const range of ranges) {
    if (areMany && differsThroughout(range)) yield range
    else yield* differences(versions, range)
  }
}

function* signedLines(sign: string, document: Document, start: number, end: number): Generator<string> {
  for (let from = start; from < end; from += LINES_PER_STEP) {
    const to = Math.min(end, from + LINES_PER_STEP)
    for (const line of document.text(from, to).split("\n", to - from)) yield sign + line
  }
  if (start < end && end === document.lineCount && document.endsOpen) yield NO_NEWLINE
}

function* linesOfHunk({ before, after, ranges }: Versions, group: Span, whole: Span): Generator<string> {
  let next = whole.start
  for (let index = group.start; index < group.end; index++) {
    const range = ranges.at(index)!
    yield* signedLines(" ", before, next, range.before.start)
    yield* signedLines("-", before, range.before.start, range.before.end)
    yield* signedLines("+", after, range.after.start, range.after.end)
    next = range.before.end
  }
  yield* signedLines(" ", before, next, whole.end)
}

/** The lines of `versions.ranges` do differ. */
function* hunksOf(versions: Versions): Generator<HunkInTurn> {
  const room = (lines: number): number => Math.min(CONTEXT_LINES, lines)
  for (const group of grouped(versions.ranges, 2 * CONTEXT_LINES)) {
    const changed = spanning(versions.ranges.at(group.start)!, versions.ranges.at(group.end - 1)!)
    const whole = widened(changed, room(changed.before.start), room(versions.before.lineCount - changed.before.end))
    yield {
      oldStart: whole.before.start + 1,
      oldLines: whole.before.end - whole.before.start,
      newStart: whole.after.start + 1,
      newLines: whole.after.end - whole.after.start,
      lines: linesOfHunk(versions, group, whole.before),
    }
  }
}

const narrowed = (versions: Versions): Versions => {
  const ranges = new Ranges()
  for (const range of joinedRanges(suspectRanges(versions))) ranges.push(trimmed(versions, range))
  return { ...versions, ranges }
}

const diffOf = (versions: Versions): FileDiff => {
  const { path, status, before, after } = versions
  const ranges = Ranges.from(joinedRanges(allDifferences(versions)))
  const bom = before.start !== after.start && ({ bom: after.start > 0 ? "added" : "removed" } as const)
  const diff = { path, status, added: linesIn(ranges, "after"), removed: linesIn(ranges, "before"), ...bom }
  const differing = { ...versions, ranges }
  return diff.added + diff.removed > MANY_LINES
    ? withLateHunks(diff, hunksOf.bind(undefined, differing))
    : { ...diff, hunks: Array.from(hunksOf(differing), wholeHunk) }
}

export const diffsOf = (files: ReadonlyArray<Versions>): Array<FileDiff> => files.map(narrowed).map(diffOf)

/** Gives `to` the diffs of `from`, without asking for them. */
export const withDiffsOf = <A extends object>(to: A, from: HasDiffs): A & HasDiffs =>
  Object.defineProperty(to, "diffs", Object.getOwnPropertyDescriptor(from, "diffs")!) as A & HasDiffs

/** A diff of up to this many lines, or of up to this share of its files' lines, costs little beside writing them. */
const CHEAP = { lines: 200, share: 1 / 50 }

/** Apart from `withDiffs`, so that the getter holds on to nothing else, and to `files` only until it is used. */
const withLateDiffs = <A>(result: A, files: ReadonlyArray<Versions>): A & HasDiffs => {
  let diffs: Array<FileDiff> | undefined
  return {
    ...result,
    get diffs() {
      diffs ??= files.map(diffOf)
      files = []
      return diffs
    },
  }
}

/**
 * `result` with `diffs`. A large diff is made only when it is first asked for, since most hosts never ask. A small one
 * is made at once, so that a result which a host keeps does not keep two versions of a large file in memory.
 */
export const withDiffs = <A>(result: A, changed: ReadonlyArray<Versions>): A & HasSizes => {
  const files = changed.map(narrowed)
  let [diffLines, fileLines] = [0, 0]
  const changedBytes = { removed: 0, added: 0 }
  for (const { before, after, ranges } of files) {
    fileLines += before.lineCount + after.lineCount
    for (const { before: old, after: now } of ranges) {
      diffLines += old.end - old.start + now.end - now.start + 2 * CONTEXT_LINES
      changedBytes.removed += bytesIn(before, old)
      changedBytes.added += bytesIn(after, now)
    }
  }
  const sized = { ...result, changedBytes }
  const isCheap = diffLines <= Math.max(CHEAP.lines, CHEAP.share * fileLines)
  return isCheap ? { ...sized, diffs: files.map(diffOf) } : withLateDiffs(sized, files)
}
