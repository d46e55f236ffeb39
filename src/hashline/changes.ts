/** A change to one file, worked out in full before anything is written: from hunks, from new content, or from undo. */
import * as Effect from "effect/Effect"
import { Document } from "../files/Document.ts"
import { decodeDocument, encodeLike } from "../files/encodings.ts"
import type { FileRef } from "../files/Files.ts"
import type { Run } from "./follow.ts"
import { makePatch, type Patch, sharedBytes } from "./patch.ts"
import type { Difference } from "./report.ts"
import { type Hunk, splice } from "./splice.ts"
import type { UndoStep } from "./UndoLog.ts"
import { anchorIn, carry, cellOf, cellsOutside, emptyMarks, KNOWN, SHOWN, survivors, type View } from "./View.ts"

export interface Change extends Difference {
  /** The version being replaced; `undefined` for a new file. */
  readonly expected: string | undefined
  /** The agent's view once the change is made. */
  readonly view: View
  readonly patch: () => Patch
  readonly lineRuns: ReadonlyArray<Run>
  readonly replacedCells: ReadonlyArray<number>
}

/** `sharedRuns` are the stretches of UTF-8 that both versions have, where a splice has said so. */
const changeTo = (
  file: FileRef,
  old: View,
  after: Document,
  { lineRuns, spots }: Pick<Change, "lineRuns" | "spots">,
  sharedRuns?: ReadonlyArray<Run>,
): Change => {
  const before = old.document
  let patch: Patch | undefined
  const shared = (): ReadonlyArray<Run> =>
    sharedRuns && !before.encoding ? sharedRuns : sharedBytes(before.raw, after.raw)
  return {
    file,
    before,
    after,
    spots,
    lineRuns,
    expected: old.version,
    view: carry(old, after, lineRuns, KNOWN),
    patch: () => (patch ??= makePatch(before, after, shared())),
    replacedCells: cellsOutside(old.cells, lineRuns),
  }
}

export const fromHunks = Effect.fnUntraced(function* (file: FileRef, old: View, hunks: ReadonlyArray<Hunk>) {
  const spliced = splice(old.document, hunks)
  const after = yield* encodeLike(file.path, old.document, spliced.bytes)
  if (after.lineCount !== spliced.lineCount)
    return yield* Effect.die(new Error("the new text is only a byte order mark"))
  return changeTo(file, old, after, spliced, spliced.byteRuns)
})

/** The view of a file that is about to be created. */
export const viewOfNothing = (file: FileRef): View => ({
  key: file.key,
  document: new Document(Buffer.of()),
  ...emptyMarks(0),
})

export const fromContent = Effect.fnUntraced(function* (file: FileRef, old: View, content: string) {
  const after = yield* encodeLike(file.path, old.document, Buffer.from(content))
  const spot = {
    before: { start: 0, end: old.document.lineCount },
    after: { start: 0, end: after.lineCount },
    moved: false,
  }
  const change = changeTo(file, old, after, { lineRuns: survivors(file.key, old.document, after), spots: [spot] })
  // The agent has just written every line, so no outside change is left for it to see.
  const { cells } = change.view
  cells.forEach(
    (cell, line) => (cells[line] = line < after.lineCount ? cellOf(anchorIn(cell), cell & SHOWN || KNOWN) : 0),
  )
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
  const lineRuns = step.lineRuns
    .map(({ from, to, length }) => ({ from: to, to: from, length }))
    .sort((a, b) => a.from - b.from)
  const spots = step.spots.map((spot) => ({ before: spot.after, after: spot.before, moved: false }))
  const shared = step.patch.shared.map(({ from, to, length }) => ({ from: to, to: from, length }))
  const change = changeTo(file, old, after, { lineRuns, spots }, shared)
  if (step.salt !== salt) return change

  const { cells, gone } = change.view
  const returning = new Map<number, number>()
  for (let at = 0; at < step.replacedCells.length; at += 2) returning.set(anchorIn(step.replacedCells[at + 1]!), at)
  // After a kill, the ledger may have followed one of these anchors to another line.
  for (const cell of cells) if (cell !== 0) returning.delete(anchorIn(cell))
  for (const [anchor, at] of returning) {
    cells[step.replacedCells[at]!] = step.replacedCells[at + 1]!
    gone.delete(anchor)
  }
  return change
})
