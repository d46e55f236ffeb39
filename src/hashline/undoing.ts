/** Taking back one recorded change, in every file that still has it. */
import * as Effect from "effect/Effect"
import type { NotText } from "../files/encodings.ts"
import { type FileError, type FileRef, Files } from "../files/Files.ts"
import type { StoreError } from "../store/database.ts"
import type { AgentLedger } from "./AgentLedger.ts"
import { fromUndo } from "./changes.ts"
import type { ChangeResult, Commit } from "./commit.ts"
import { refuse } from "./edits.ts"
import { revert } from "./patch.ts"
import type { UndoLogService, UndoStep } from "./UndoLog.ts"
import type { View } from "./View.ts"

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
  if (!entry) return yield* refuse("E_NOTHING_TO_UNDO", `You have no edit of ${path} left to undo. ${BY_HAND}`)
  if (!entry.steps)
    return yield* refuse("E_UNDO_STALE", `The record of your last edit of ${path} is damaged. ${BY_HAND}`)
  return { id: entry.id, steps: entry.steps }
})

/** What it takes to undo `step`: nothing if the file is already as it was before, as after a kill or a checkout. */
export const toRevert = Effect.fnUntraced(function* <R>(
  file: FileRef,
  step: UndoStep,
  open: Effect.Effect<View, FileError | NotText | StoreError, R>,
) {
  const stale = refuse(
    "E_UNDO_STALE",
    `${file.path} has changed since that edit, and undo would lose the change. Nothing was written. ${BY_HAND}`,
  )
  const view = yield* open.pipe(
    Effect.catchTag("NotText", () => stale),
    Effect.catchIf(
      ({ code }) => code === "E_NOT_FOUND",
      () => Effect.undefined,
    ),
  )
  const digest = view?.document.digest
  const raw = view && digest === step.patch.afterDigest ? revert(step.patch, view.document.raw) : undefined
  if (view && raw) return [{ file, step, view, raw } satisfies Reversal]
  return digest === (step.created ? undefined : step.patch.beforeDigest) ? [] : yield* stale
})

/** `forget` removes the record, once there is nothing left in it to undo. */
export const revertAll = Effect.fnUntraced(function* <R>(
  ledger: AgentLedger,
  path: string,
  reversals: ReadonlyArray<Reversal>,
  commit: Commit,
  forget: Effect.Effect<void, never, R>,
) {
  const [first] = reversals
  if (!first) {
    yield* forget
    const next = "Undo again to take back the edit before it."
    return yield* refuse("E_UNDO_STALE", `${path} is already as it was before that edit. Nothing was written. ${next}`)
  }
  if (first.step.created) {
    const { remove } = yield* Files
    if (!remove) {
      return yield* refuse(
        "E_NOTHING_TO_UNDO",
        `That write created ${path}, which this host cannot remove. Use a shell command.`,
      )
    }
    yield* Effect.andThen(remove(first.file, first.view.version!), forget)
    const report = `Undid the creation of ${path}; it is removed.`
    return { path, changed: true, paths: [path], report, diffs: [] } satisfies ChangeResult
  }
  const changes = yield* Effect.forEach(reversals, ({ file, view, step, raw }) =>
    fromUndo(file, view, step, raw, ledger.pool.salt),
  )
  return yield* Effect.tap(commit(ledger, changes, { kind: "undo", path, verb: "Undid the last edit of" }), forget)
}, Effect.uninterruptible)
