/** Plans taking back one recorded change, in every file that still has it. */
import * as Effect from "effect/Effect"
import type { NotText } from "../../text/encodings.ts"
import { type FileError, type FileRef, Files } from "../../ports/Files.ts"
import { describeNearMisses } from "../read/nearMisses.ts"
import type { StoreError } from "../../ports/stores/StoreError.ts"
import { type Change, fromUndo, removalOf, viewOfNothing } from "../edit/changes.ts"
import { type Plan, toWrite } from "../edit/plan.ts"
import { refuse } from "../edit/edits.ts"
import { revert } from "./patch.ts"
import type { UndoLogService, UndoStep } from "./UndoLog.ts"
import type { View } from "../ledger/View.ts"

const BY_HAND = "Read it, and edit it back."

interface Reversal {
  readonly file: FileRef
  readonly step: UndoStep
  readonly view: View
  /** What the file held before the step. */
  readonly raw: Buffer
}

export const lastChange = Effect.fnUntraced(function* (undoLog: UndoLogService, key: string, path: string) {
  const entry = yield* undoLog.latest(key)
  if (!entry) {
    const files = yield* Files
    const info = yield* files.stat({ key, path })
    if (info?.type === "directory") {
      const advice = "Name any one file that the edit changed: that undoes it in all of them."
      return yield* refuse("E_NOTHING_TO_UNDO", `${path || "."} is a folder. ${advice}`)
    }
    const next = info ? BY_HAND : `It does not exist. ${(yield* describeNearMisses(files, path)) || "Check the path."}`
    return yield* refuse("E_NOTHING_TO_UNDO", `You have no edit of ${path} left to undo. ${next}`)
  }
  if (!entry.steps)
    return yield* refuse("E_UNDO_STALE", `The record of your last edit of ${path} is damaged. ${BY_HAND}`)
  return { id: entry.id, steps: entry.steps }
})

/** The change that is being undone, and the file by which the agent named it. */
export interface Undoing {
  readonly undoLog: UndoLogService
  readonly id: string
  readonly named: FileRef
}

/** Why `file`, which now has `digest` or is gone, stands in the way, and what can be done about it. */
const describeConflict = Effect.fnUntraced(function* (
  { undoLog, id, named }: Undoing,
  file: FileRef,
  step: UndoStep,
  digest: string | undefined,
) {
  const isOther = file.key !== named.key
  const subject = isOther ? `That edit also changed ${file.path}, which` : file.path
  if (digest === undefined) {
    const byHand = isOther ? `edit ${named.path} back` : "write it anew"
    return `${subject} has since been removed or renamed. Put it back as that edit left it and undo again, or ${byHand}.`
  }
  if (step.removed) return `${subject} exists again, and undo would overwrite it. Move it out of the way first.`
  const latest = yield* undoLog.latest(file.key)
  const isOwn =
    latest?.id !== id && latest?.steps?.some(({ key, patch }) => key === file.key && patch.afterDigest === digest)
  if (isOwn) {
    const first = `undo_last_edit(file_path=${JSON.stringify(file.path)})`
    return `${subject} you have edited again since. Take that back first with ${first}, or edit ${named.path} back.`
  }
  const next = step.created
    ? "That write created it; if it should go, remove it with a shell command."
    : isOther
      ? "Edit the files back."
      : BY_HAND
  return `${subject} has changed since${isOther ? "" : " that edit"}, and undo would lose the change. ${next}`
})

const stale = (why: string) => refuse("E_UNDO_STALE", `${why} Nothing was written.`)

/** What it takes to undo `step`: nothing if the file is already as it was before, as after a kill or a checkout. */
export const toRevert = Effect.fnUntraced(function* <R>(
  undoing: Undoing,
  file: FileRef,
  step: UndoStep,
  open: Effect.Effect<View, FileError | NotText | StoreError, R>,
) {
  const view = yield* open.pipe(
    Effect.catchTag("NotText", ({ message }) => stale(`${file.path} has changed since that edit. ${message}`)),
    Effect.catchIf(
      ({ code }) => code === "E_NOT_FOUND",
      () => Effect.undefined,
    ),
  )
  const digest = view?.document.digest
  const left = step.removed ? !view && viewOfNothing(file) : view
  const raw = left && left.document.digest === step.patch.afterDigest && revert(step.patch, left.document.raw)
  if (raw) return [{ file, step, view: left, raw } satisfies Reversal]
  if (digest === (step.created ? undefined : step.patch.beforeDigest)) return []
  return yield* stale(yield* describeConflict(undoing, file, step, digest))
})

/** `salt` is that of the agent's ledger. */
export const planUndo = Effect.fnUntraced(function* (
  { id: undoes, named: { path } }: Undoing,
  reversals: ReadonlyArray<Reversal>,
  salt: number,
) {
  const [first] = reversals
  if (!first) {
    const message = `${path} is already as it was before that edit. Nothing was written. Undo again to take back the edit before it, if there is one.`
    return { _tag: "AlreadyUndone", undoes, refusal: refuse("E_UNDO_STALE", message) } satisfies Plan
  }
  const { remove } = yield* Files
  const staying = remove ? [] : reversals.filter(({ step }) => step.created).map(({ file }) => file.path)
  if (staying.length === reversals.length) {
    const message = `That write created ${staying.join(", ")}, which this host cannot remove. Use a shell command.`
    return yield* refuse("E_NOTHING_TO_UNDO", message)
  }
  const changes: Array<Change> = []
  for (const { file, view, step, raw } of reversals) {
    changes.push(step.created && remove ? yield* removalOf(file, view) : yield* fromUndo(file, view, step, raw, salt))
  }
  const remarks = staying.map((left) => `This host cannot remove ${left}, so it is left empty. Use a shell command.`)
  return yield* toWrite({ kind: "undo", path, changes, remarks, undoes })
})
