/** Makes a plan's steps, all or nothing. The steps are saved first, so that after a kill the next call can undo them. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { FileError } from "../../ports/Files.ts"
import type { StoredTurn } from "../../ports/stores/SnapshotStore.ts"
import { sameEntry } from "../entries.ts"
import { StaleRewind } from "../errors.ts"
import type { History } from "../record/History.ts"
import type { Recorder } from "../record/Recorder.ts"
import { newTurnId } from "../record/turns.ts"
import type { Workspace } from "../record/workspace.ts"
import type { Plan } from "./plan.ts"
import { entryOnDisk, makeSteps } from "./writes.ts"

/** The caller holds the locks of the history and of every step. Gives the id of the rewind. */
export const applyPlan = Effect.fnUntraced(function* (
  { rollBack }: Recorder,
  history: History,
  workspace: Workspace,
  { selection, steps, contents }: Plan,
  { agent, notice }: Pick<StoredTurn, "agent" | "notice">,
) {
  // The locks were free for a moment after the plan was made.
  for (const { path, before } of steps) {
    const places = [history.snapshot.get(path)?.entry ?? null, yield* entryOnDisk(workspace, path)]
    if (!places.every((entry) => sameEntry(entry, before))) return yield* new StaleRewind()
    yield* workspace.pace
  }
  const [id, time] = [newTurnId(), yield* Clock.currentTimeMillis]
  const turn: StoredTurn = {
    id,
    agent,
    label: "",
    startedAt: time,
    since: yield* history.store.lastSeq(history.root),
    state: "ended",
    rewinds: { turns: selection.turns.map((taken) => taken.id), point: selection.point },
  }
  const journal: StoredTurn = { ...turn, state: "applying", steps }
  const commit = Effect.suspend(() =>
    history.save({
      turns: new Map([[id, { ...turn, notice }]]),
      files: new Map(steps.map(({ path, after }) => [path, after && { entry: after }])),
      newChanges: steps.map((step) => ({ ...step, time, by: [{ agent, turn: id }] })),
    }),
  )
  const undo = Effect.fnUntraced(function* <E extends { message: string }>(failure: E) {
    const left = yield* Effect.orElseSucceed(rollBack(history, workspace, journal), () => [])
    if (left.length === 0) return yield* Effect.fail(failure)
    const detail = `The rewind failed: ${failure.message}\nBelay's next call undoes what it left. That failed too: ${left[0]}`
    return yield* new FileError({ reason: "Io", path: "The workspace", detail })
  })
  yield* history
    .save({ contents: contents.merged, turns: new Map([[id, journal]]) })
    .pipe(
      Effect.andThen(
        makeSteps(workspace, contents, steps, (write) => write).pipe(Effect.andThen(commit), Effect.catch(undo)),
      ),
      Effect.uninterruptible,
    )
  return id
})
