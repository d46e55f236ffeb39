/**
 * Records what each turn changes in the workspace, and takes turns back. The session is `Caller.agent`, or the agent
 * that it works for. Recording never fails a host. A rewind writes all that it previewed, or nothing.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Caller } from "../ports/Caller.ts"
import { ChangeTracker, noTracking } from "../ports/ChangeTracker.ts"
import type { FileLocks } from "../ports/FileLocks.ts"
import type { FileError, Files } from "../ports/Files.ts"
import { PointStore } from "../ports/stores/PointStore.ts"
import type { SnapshotStore } from "../ports/stores/SnapshotStore.ts"
import type { StoreError } from "../ports/stores/StoreError.ts"
import type { WorkspaceDisk } from "../ports/WorkspaceDisk.ts"
import type { Settings } from "../settings/Settings.ts"
import { changesByTurn, describePlan, describeTurns, diffsOfChanges, noticeOf } from "./describe.ts"
import { type RewindUnavailable, StaleRewind, UnknownTurn } from "./errors.ts"
import { pinnedPoint } from "./record/pins.ts"
import { makeRecorder, sessionOfCaller } from "./record/Recorder.ts"
import { makeTracker } from "./record/tracker.ts"
import { type BegunTurn, makeTurns } from "./record/turns.ts"
import { applyPlan } from "./restore/apply.ts"
import { Contents } from "./restore/Contents.ts"
import { planRewind } from "./restore/plan.ts"
import { type Selection, selectSincePoint, selectTurns } from "./restore/selection.ts"
import type { RewindPreview, RewindResult, RewindTarget, SnapshotDiff, Turn, TurnOptions } from "./types.ts"

export type RewindError = RewindUnavailable | UnknownTurn | StaleRewind | FileError | StoreError

type Call<A, E = never> = Effect.Effect<A, E, Files | Caller>

export interface RewindService {
  /**
   * Opens a turn and starts its snapshot, without waiting for it. Belay's own tools never need to wait. Any other tool
   * that may write waits for `ready`, as `beforeTool` does. A subagent joins its parent's turn.
   */
  readonly beginTurn: (label: string, options?: TurnOptions) => Call<BegunTurn>
  /** Takes the turn's last snapshot, and gives the reason if it could not. With no turn open it does nothing. */
  readonly endTurn: Call<string | undefined>
  /** Around each tool of the host's that may write. What changes between the two is the caller's. */
  readonly beforeTool: Call<void>
  readonly afterTool: Call<void>
  /** Oldest first, rewinds included. */
  readonly turns: (options?: { readonly allSessions?: boolean }) => Call<ReadonlyArray<Turn>, StoreError>
  /** What one turn changed. */
  readonly diffs: (turn: string) => Call<ReadonlyArray<SnapshotDiff>, UnknownTurn | StoreError>
  readonly preview: (target: RewindTarget) => Call<RewindPreview, RewindError>
  /** With a preview's `fingerprint`, it writes exactly what was previewed or fails with `StaleRewind`. */
  readonly apply: (
    target: RewindTarget,
    options?: { readonly fingerprint?: string | undefined },
  ) => Call<RewindResult, RewindError>
  /** The line that tells the model what was taken back since it was last told. Each is given once. */
  readonly takeNotice: Call<string | undefined>
  /** The ids of the Points that have files to restore. */
  readonly restorablePoints: Effect.Effect<ReadonlyArray<string>, StoreError, Caller>
}

/** How often a rewind that was not previewed is planned again, when a file changes before it gets the locks. */
const RETRIES = 2

const make = Effect.gen(function* () {
  const recorder = yield* makeRecorder
  const { store, settings, history, withSnapshot } = recorder
  const { begin, end, beforeTool, afterTool } = yield* makeTurns(recorder)
  const withPoints = Effect.provideService(PointStore, yield* PointStore)

  const plan = (target: RewindTarget) =>
    withSnapshot(
      undefined,
      Effect.fnUntraced(function* (current, workspace) {
        const session = yield* sessionOfCaller
        const selection: Selection =
          typeof target === "string"
            ? yield* selectTurns(current, session, target)
            : yield* withPoints(selectSincePoint(current, session, target.point))
        return { workspace, ...(yield* planRewind(current, workspace, selection)) }
      }),
    )

  const applyOnce = Effect.fnUntraced(function* (target: RewindTarget, fingerprint: string | undefined) {
    const planned = yield* plan(target)
    if (fingerprint !== undefined && fingerprint !== planned.fingerprint) return yield* new StaleRewind()
    const { workspace, steps, selection } = planned
    const preview = yield* describePlan(planned)
    const record = { agent: yield* sessionOfCaller, notice: noticeOf(selection, preview) }
    const paths = steps.map(({ path }) => path)
    return {
      id: yield* recorder.locked(workspace, paths, (current) =>
        applyPlan(recorder, current, workspace, planned, record),
      ),
      ...preview,
    }
  })

  /** The changes of a turn that has not ended are in the log only up to the latest snapshot. */
  const listTurns = Effect.fnUntraced(function* (allSessions?: boolean) {
    const [{ root }, session] = [yield* Caller, yield* sessionOfCaller]
    if ((yield* store.turns(root, "unfinished")).length > 0)
      yield* Effect.ignore(withSnapshot(undefined, () => Effect.void))
    return (yield* store.turns(root, "all")).filter(
      ({ agent, state }) => state !== "applying" && (allSessions || agent === session),
    )
  })

  const takeNotice = Effect.gen(function* () {
    const { root, agent } = yield* Caller
    const untold = (yield* store.turns(root, "untold")).filter((turn) => turn.agent === agent)
    if (untold.length === 0) return undefined
    yield* store.save(root, { turns: new Map(untold.map((turn) => [turn.id, { ...turn, notice: undefined }])) })
    return untold.map(({ notice }) => notice).join(" Then: ")
  })

  const rewind = Rewind.of({
    beginTurn: Effect.fn("Rewind.beginTurn")((label, options = {}) => begin(label, options)),
    endTurn: Effect.withSpan(end, "Rewind.endTurn"),
    beforeTool: Effect.withSpan(beforeTool, "Rewind.beforeTool"),
    afterTool: Effect.withSpan(afterTool, "Rewind.afterTool"),
    turns: Effect.fn("Rewind.turns")(function* ({ allSessions } = {}) {
      const turns = yield* listTurns(allSessions)
      return turns.length === 0 ? [] : describeTurns(turns, yield* (yield* history).changesAfter(turns[0]!.since))
    }),
    diffs: Effect.fn("Rewind.diffs")(function* (id) {
      const [turn, current] = [(yield* listTurns()).find((known) => known.id === id), yield* history]
      if (!turn) return yield* new UnknownTurn({ id })
      return yield* diffsOfChanges(
        new Contents(current),
        changesByTurn([turn], yield* current.changesAfter(turn.since))(id),
      )
    }),
    preview: Effect.fn("Rewind.preview")((target) => Effect.flatMap(plan(target), describePlan)),
    apply: Effect.fn("Rewind.apply")((target, { fingerprint } = {}) =>
      Effect.retry(applyOnce(target, fingerprint), {
        times: RETRIES,
        while: ({ _tag }) => _tag === "StaleRewind" && fingerprint === undefined,
      }),
    ),
    takeNotice: Effect.orElseSucceed(takeNotice, () => undefined),
    restorablePoints: Effect.flatMap(Caller, ({ root }) =>
      Effect.map(store.pins(root), (pins) =>
        settings.rewind ? [...pins.keys()].map((pin) => pinnedPoint(root, pin).point) : [],
      ),
    ),
  })
  return Context.make(Rewind, rewind).pipe(
    Context.add(ChangeTracker, settings.rewind ? makeTracker(recorder) : noTracking),
  )
})

export class Rewind extends Context.Service<Rewind, RewindService>()("dsh-belay/rewind/Rewind") {
  /** Build `Editor` and `Points` over this, so that they find its `ChangeTracker`. */
  static readonly layer: Layer.Layer<
    Rewind | ChangeTracker,
    never,
    Settings | SnapshotStore | WorkspaceDisk | FileLocks | PointStore
  > = Layer.effectContext(make)
}
