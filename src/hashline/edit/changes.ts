/** A change to one file, worked out in full before anything is written: from hunks, from new content, or from undo. */
import * as Effect from "effect/Effect"
import { Document } from "../../text/Document.ts"
import { decodeDocument, encodeLike } from "../../text/encodings.ts"
import { type FileRef, Files } from "../../ports/Files.ts"
import { EditRefused } from "./edits.ts"
import type { Run } from "../tracking/follow.ts"
import { type List, Ranges } from "../tracking/Ranges.ts"
import { makePatch, type Patch, reversed, runsIn, sharedBytes } from "../undo/patch.ts"
import { savedLike } from "./savedLike.ts"
import { type Hunk, splice, type ChangedRange } from "./splice.ts"
import type { UndoStep } from "../undo/UndoLog.ts"
import {
  anchorIn,
  carry,
  cellOf,
  cellsOutside,
  emptyMarks,
  GAP_ABOVE,
  KNOWN,
  markReformatted,
  SHOWN,
  type Span,
  survivors,
  type View,
} from "../ledger/View.ts"

export interface Change {
  readonly file: FileRef
  readonly before: Document
  readonly after: Document
  readonly ranges: List<ChangedRange>
  /** The version being replaced; `undefined` for a new file. */
  readonly expected: string | undefined
  /** The agent's view once the change is made. */
  readonly view: View
  readonly patch: () => Patch
  readonly lineRuns: ReadonlyArray<Run>
  readonly replacedCells: ReadonlyArray<number>
  /** Whether the file goes. `after` is then empty. */
  readonly removes?: boolean
  /** The permissions of a file that goes, or of one that comes in its place or comes back. */
  readonly mode?: number | undefined
  /** For a file that is new only by name: the change to its lines, under the old name. */
  readonly renamed?: Change
  /** How many replacements `every` makes. */
  readonly replaced?: number | undefined
  /** Whether the agent is shown no rows of it. */
  readonly isQuiet?: boolean | undefined
}

/** `sharedRuns` are the stretches of UTF-8 that both versions have, where a splice has said so. */
const changeTo = (
  file: FileRef,
  old: View,
  after: Document,
  { lineRuns, ranges }: Pick<Change, "lineRuns" | "ranges">,
  sharedRuns?: () => Iterable<Run>,
): Change => {
  const before = old.document
  let patch: Patch | undefined
  const shared = (): Iterable<Run> =>
    sharedRuns && !before.encoding ? sharedRuns() : sharedBytes(before.raw, after.raw)
  return {
    file,
    before,
    after,
    ranges,
    lineRuns,
    expected: old.version,
    view: { ...carry(old, after, lineRuns, KNOWN), ...(old.unread && { unread: true }) },
    patch: () => (patch ??= makePatch(before, after, shared())),
    replacedCells: cellsOutside(old.cells, lineRuns),
  }
}

/** Whether somebody else removed lines just above one of these. */
export const hasGap = (cells: Int32Array, { start, end }: Span): boolean => {
  for (let line = start; line < end; line++) if (cells[line]! & GAP_ABOVE) return true
  return false
}

/** A removal by somebody else is marked on the line below it. The mark must outlive that line. */
const keepGaps = (old: View, { view, ranges }: Change): void => {
  if (view.document.lineCount === 0) return void view.cells.fill(0)
  for (const { before, after } of ranges) if (hasGap(old.cells, before)) view.cells[after.start]! |= GAP_ABOVE
}

export const fromHunks = Effect.fnUntraced(function* (file: FileRef, old: View, hunks: Iterable<Hunk>) {
  const spliced = splice(old.document, hunks)
  const after = yield* encodeLike(file.path, old.document, spliced.bytes)
  if (after.lineCount !== spliced.lineCount) {
    const explanation = `${file.path} would hold nothing but U+FEFF, which is a byte order mark. Nothing was written.`
    return yield* new EditRefused({ code: "E_BAD_TEXT", explanation })
  }
  const { lineRuns, ranges, byteRuns } = spliced
  const change = changeTo(file, old, after, { lineRuns, ranges }, () => runsIn(byteRuns))
  let index = 0
  for (const { hasUnseenText, withOldText } of hunks) {
    const { start, end } = ranges.at(index++)!.after
    if (!hasUnseenText) continue
    if (!withOldText) change.view.cells.fill(0, start, end)
    else for (const line of withOldText) if (start + line < end) change.view.cells[start + line] = 0
  }
  keepGaps(old, change)
  return change
})

/** The view of a file that is about to be created. */
export const viewOfNothing = (file: FileRef): View => ({
  key: file.key,
  document: new Document(Buffer.of()),
  ...emptyMarks(0),
})

const wholeFile = (before: Document, after: Document): Pick<Change, "lineRuns" | "ranges"> => ({
  lineRuns: [],
  ranges: [{ before: { start: 0, end: before.lineCount }, after: { start: 0, end: after.lineCount }, moved: false }],
})

export const removalOf = Effect.fnUntraced(function* (file: FileRef, old: View) {
  const { document: nothing } = viewOfNothing(file)
  const change = changeTo(file, old, nothing, wholeFile(old.document, nothing), () => [])
  const replacedCells = old.unread ? [] : [...change.replacedCells, old.document.lineCount, old.cells.at(-1)!]
  const mode = (yield* (yield* Files).stat(file))?.mode
  return { ...change, replacedCells, removes: true, isQuiet: true, mode } satisfies Change
})

/** Creates `file` with the lines, and the anchors, that `renamed` leaves. */
export const creationFrom = (file: FileRef, renamed: Change, mode: number | undefined): Change => {
  const { after, view, replaced, ranges } = renamed
  const nothing = viewOfNothing(file)
  const creation = changeTo(file, nothing, after, wholeFile(nothing.document, after), () => [])
  const isQuiet = renamed.isQuiet || ranges.length === 0
  return { ...creation, view: { ...view, key: file.key }, mode, renamed, replaced, isQuiet }
}

export const fromContent = Effect.fnUntraced(function* (file: FileRef, old: View, content: string) {
  const after = yield* encodeLike(file.path, old.document, savedLike(old.document, content))
  const { ranges } = wholeFile(old.document, after)
  const change = changeTo(file, old, after, { lineRuns: survivors(file.key, old.document, after), ranges })
  // A fork that began before this write still has the old indentation.
  markReformatted(change.view, old.document, change.lineRuns)
  // The agent has just written every line, so no outside change is left for it to see.
  const { cells } = change.view
  for (let line = 0; line < after.lineCount; line++) {
    cells[line] = cellOf(anchorIn(cells[line]!), anchorIn(cells[line]!) >= 0 ? SHOWN : KNOWN)
  }
  cells[after.lineCount] = 0
  return change
})

/** The change that takes `step` back. `raw` is what the file held before it. */
export const fromUndo = Effect.fnUntraced(function* (
  file: FileRef,
  old: View,
  step: UndoStep,
  raw: Buffer,
  salt: number,
) {
  const after = yield* decodeDocument(file.path, raw, step.encoding)
  const lineRuns = [...reversed(step.lineRuns)].sort((a, b) => a.from - b.from)
  const ranges = new Ranges()
  for (const range of step.spots) ranges.push({ before: range.after, after: range.before })
  const change = changeTo(file, old, after, { lineRuns, ranges }, () => reversed(runsIn(step.patch.shared)))
  markReformatted(change.view, old.document, lineRuns)
  const { cells, gone } = change.view
  // The agent did not write the lines that come back, so it knows of them only what it did before.
  for (const { after: back } of ranges) {
    for (let line = back.start; line < back.end; line++) if (cells[line] === KNOWN) cells[line] = 0
  }
  // After a kill, the ledger may have followed one of these anchors to another line.
  const returning = new Set<number>()
  for (let at = 1; at < step.replacedCells.length; at += 2) returning.add(anchorIn(step.replacedCells[at]!))
  for (const cell of cells) if (anchorIn(cell) >= 0) returning.delete(anchorIn(cell))
  for (let at = 0; at < step.replacedCells.length && step.salt === salt; at += 2) {
    const cell = step.replacedCells[at + 1]!
    if (!returning.has(anchorIn(cell))) continue
    cells[step.replacedCells[at]!] = cell
    gone.delete(anchorIn(cell))
  }
  keepGaps(old, change)
  if (step.removed) change.view.unread = step.replacedCells.length === 0
  const { mode, replaced, isQuiet } = step
  return { ...change, mode, replaced, isQuiet } satisfies Change
})
