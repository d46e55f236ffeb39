/** Takes snapshots in turn with every other process, and keeps track of which turns are open. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { LRUCache } from "lru-cache"
import { Caller } from "../../ports/Caller.ts"
import { FileLocks } from "../../ports/FileLocks.ts"
import type { FileRef } from "../../ports/Files.ts"
import { PointStore } from "../../ports/stores/PointStore.ts"
import { type LiveTurn, SnapshotStore, type StoredTurn } from "../../ports/stores/SnapshotStore.ts"
import { WorkspaceDisk } from "../../ports/WorkspaceDisk.ts"
import { expiry } from "../../settings/expiry.ts"
import { Settings } from "../../settings/Settings.ts"
import { pathWithin } from "../../text/pathWithin.ts"
import { RewindUnavailable } from "../errors.ts"
import { Contents } from "../restore/Contents.ts"
import { refOf, undoSteps } from "../restore/writes.ts"
import { capture } from "./capture.ts"
import { History } from "./History.ts"
import { makeLateSaves } from "./lateSaves.ts"
import { pinnedPoint } from "./pins.ts"
import { sweep } from "./sweep.ts"
import { openWorkspace, type Workspace } from "./workspace.ts"

/** How often a process says that its turns are still running, and so how closely the time of its death is known. */
export const HEARTBEAT_MS = 1000
/** A detached turn has no process to ask about. It is over once it has been silent for this long. */
const DETACHED_MS = 3_600_000
const MAX_WORKSPACES = 8

export type TurnUpdate = (turn: LiveTurn) => Partial<StoredTurn>

export const makeRecorder = Effect.gen(function* () {
  const { home, values: settings } = yield* Settings
  const [store, disk, locks] = [yield* SnapshotStore, yield* WorkspaceDisk, yield* FileLocks]
  const points = yield* PointStore
  const histories = new LRUCache<string, History>({
    max: MAX_WORKSPACES,
    memoMethod: (root) => new History(root, store),
  })
  /** Turns of this process whose end could not be saved, with its time. */
  const unsavedEnds = new Map<string, number>()

  const lateSaves = yield* makeLateSaves

  const history = Effect.map(Caller, ({ root }) => histories.memo(root))
  const workspace = settings.rewind
    ? Effect.provideService(openWorkspace, WorkspaceDisk, disk)
    : Effect.fail(new RewindUnavailable({ reason: "SwitchedOff" }))

  /** Holds the history's lock, and those of `paths`. Locks are taken in one go, since they are not re-entrant. */
  const locked = Effect.fnUntraced(function* <A, E, R>(
    opened: Workspace,
    paths: ReadonlyArray<string>,
    body: (history: History) => Effect.Effect<A, E, R>,
  ) {
    const refs: Array<FileRef> = [{ key: `rewind:${opened.folder.key}`, path: "The workspace's history" }]
    // A link that leads outside, or a name that is not UTF-8, is no file that a tool could be writing.
    for (const path of paths)
      yield* Effect.ignore(Effect.map(refOf(opened, path), (file) => refs.push(file))).pipe(Effect.andThen(opened.pace))
    const current = yield* history
    yield* lateSaves.settled
    return yield* locks.withLocks(refs)(Effect.andThen(current.load, () => body(current)))
  })

  /** Undoes a rewind that was not finished, and forgets it. Gives what could not be put back. */
  const rollBack = Effect.fnUntraced(function* (current: History, opened: Workspace, { id, steps = [] }: StoredTurn) {
    const failures = yield* undoSteps(opened, new Contents(current), steps)
    if (failures.length === 0) yield* current.save({ turns: new Map([[id, null]]) })
    return failures
  }, Effect.uninterruptible)

  const halfDone = Effect.flatMap(Caller, ({ root }) =>
    Effect.map(store.turns(root, "unfinished"), (turns) => turns.filter(({ state }) => state === "applying")),
  )

  /** A rewind holds its locks throughout, so whoever gets them and still finds it unfinished knows that it is dead. */
  const recover = Effect.gen(function* () {
    for (const { id, steps = [] } of yield* halfDone) {
      const opened = yield* workspace
      // What is put back directly passes no sandbox, so a caller that may not write leaves this to one that may.
      const mayWrite = Effect.flatMap(refOf(opened, ".belay-rewind.tmp"), opened.files.checkWritable)
      if (!(yield* Effect.isSuccess(mayWrite))) return
      yield* locked(
        opened,
        steps.map(({ path }) => path),
        (current) =>
          Effect.flatMap(halfDone, (left) =>
            Effect.forEach(
              left.filter((turn) => turn.id === id),
              (turn) => rollBack(current, opened, turn),
            ),
          ),
      )
    }
  })

  const diedAt = ({ id, process, aliveAt }: LiveTurn, now: number): number | undefined => {
    if (unsavedEnds.has(id)) return unsavedEnds.get(id)
    if (process === null) return aliveAt
    const isAlive = process === undefined ? now - aliveAt < DETACHED_MS : disk.isRunning(process, aliveAt)
    return isAlive ? undefined : aliveAt + HEARTBEAT_MS
  }

  /**
   * Takes a snapshot, for a caller that holds the lock. `own` is a turn that is known to be running, whatever became of
   * the process that began it, and how it is to change. Turns whose process is gone are closed.
   */
  const captureLocked = Effect.fnUntraced(function* (
    current: History,
    opened: Workspace,
    own?: { id: string; update: TurnUpdate },
  ) {
    const now = yield* Clock.currentTimeMillis
    const unfinished = yield* store.turns(current.root, "unfinished")
    const turns = unfinished
      .filter(({ state }) => state !== "applying")
      .map((turn) => ({ turn, until: turn.id === own?.id ? undefined : diedAt(turn, now) }))
    yield* capture(current, opened, {
      open: turns.filter(({ turn }) => turn.state === "open"),
      frozen: new Set(unfinished.flatMap(({ steps = [] }) => steps.map(({ path }) => path))),
      home: opened.files.local ? pathWithin(opened.folder.key, disk.realPath(home)) : undefined,
      maxBytes: settings.rewind_max_bytes,
    })
    const updated = new Map<string, StoredTurn>()
    for (const { turn, until } of turns) {
      if (turn.id === own?.id) updated.set(turn.id, { ...turn, ...own.update(turn) })
      else if (until !== undefined)
        updated.set(turn.id, { ...turn, state: unsavedEnds.has(turn.id) ? "ended" : "interrupted" })
    }
    if (updated.size > 0)
      yield* current.save({ files: new Map(), turns: updated, aliveAt: new Map(own && [[own.id, now]]) })
    for (const id of updated.keys()) unsavedEnds.delete(id)
  })

  /** Takes a snapshot, and runs `then` before any other is taken. */
  const withSnapshot = Effect.fnUntraced(function* <A, E, R>(
    own: Parameters<typeof captureLocked>[2],
    then: (history: History, workspace: Workspace) => Effect.Effect<A, E, R>,
  ) {
    const opened = yield* workspace
    yield* recover
    return yield* locked(opened, [], (current) =>
      Effect.andThen(captureLocked(current, opened, own), () => then(current, opened)),
    )
  })

  /** For a caller that holds the lock. A sweep that fails is tried again after the next turn. */
  const tidy = Effect.fnUntraced(function* (current: History) {
    const oldest = expiry(yield* Clock.currentTimeMillis, settings.rewind_max_age_s)
    const pointExists = (pin: string) => {
      const { point, pointsRoot } = pinnedPoint(current.root, pin)
      return Effect.match(points.find(pointsRoot, point), {
        onSuccess: ({ length }) => length > 0,
        onFailure: () => true,
      })
    }
    yield* Effect.ignore(sweep(current, { oldest, maxBytes: settings.rewind_max_bytes, pointExists }))
  })

  /** The open turn that the caller's work belongs to: its own, or that of the agent it works for. */
  const turnOfCaller = Effect.fnUntraced(function* (turns?: ReadonlyArray<LiveTurn>) {
    const { root, agent, worksFor, parent } = yield* Caller
    const open = (turns ?? (yield* store.turns(root, "unfinished"))).filter(
      ({ id, state }) => state !== "applying" && !unsavedEnds.has(id),
    )
    const of = (name: string | undefined) => open.findLast((turn) => turn.agent === name)
    return worksFor === undefined ? (of(agent) ?? of(parent)) : of(worksFor)
  })

  return {
    store,
    disk,
    settings,
    history,
    workspace,
    unsavedEnds,
    lateSaves,
    locked,
    rollBack,
    recover,
    withSnapshot,
    tidy,
    turnOfCaller,
  }
})

export type Recorder = Effect.Success<typeof makeRecorder>

/** The session whose turns the caller sees. */
export const sessionOfCaller: Effect.Effect<string, never, Caller> = Effect.map(
  Caller,
  ({ agent, worksFor }) => worksFor ?? agent,
)
