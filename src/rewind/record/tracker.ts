/** `ChangeTracker`: what edits and Points tell the history, and ask of it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { randomUUID } from "node:crypto"
import { Caller } from "../../ports/Caller.ts"
import type { ChangeTrackerService, PlannedWrite } from "../../ports/ChangeTracker.ts"
import { Files } from "../../ports/Files.ts"
import type { Entry, StoredTurn, ToolWrite } from "../../ports/stores/SnapshotStore.ts"
import { pathWithin } from "../../text/pathWithin.ts"
import { netSteps } from "../describe.ts"
import { copyableEntry, entryAt, isWithheld } from "../entries.ts"
import { isOwnedBy } from "../restore/selection.ts"
import { pinName } from "./pins.ts"
import { readEntry } from "./readEntry.ts"
import { type Recorder, sessionOfCaller } from "./Recorder.ts"
import { statOne } from "./workspace.ts"

/** Stands for content that may not be copied, until it is on disk and has a version to be known by. */
const WITHHELD: Entry = { kind: "secret", id: "" }

export const makeTracker = ({
  store,
  history,
  workspace,
  recover,
  withSnapshot,
  tidy,
  turnOfCaller,
}: Recorder): ChangeTrackerService => {
  /** Gives `WITHHELD` the kind and the id that a snapshot would find at `path` now. */
  const asOnDisk = Effect.fnUntraced(
    function* (path: string, entry: Entry | null) {
      if (entry !== WITHHELD) return entry
      const opened = yield* workspace
      const found = (yield* readEntry(opened, path, yield* statOne(opened, path))).entry
      return isWithheld(found) ? found : entry
    },
    Effect.orElseSucceed(() => WITHHELD),
  )

  /** With no turn open there is nobody whose change a write could be taken for, and nothing is noted. */
  const note = Effect.fnUntraced(
    function* (planned: ReadonlyArray<PlannedWrite>) {
      const { root } = yield* Caller
      const open = planned.length > 0 ? yield* store.turns(root, "unfinished") : []
      if (open.length === 0) return []
      const turn = yield* turnOfCaller(open)
      const by = { agent: turn?.agent ?? (yield* sessionOfCaller), turn: turn?.id }
      const [folder, time, { snapshot }] = [
        yield* (yield* Files).resolve("."),
        yield* Clock.currentTimeMillis,
        yield* history,
      ]
      const contents = new Map<string, Buffer>()
      const writes: Array<ToolWrite> = []
      for (const { file, ...versions } of planned) {
        const path = pathWithin(folder.key, file.key)
        const known = path === undefined ? undefined : entryAt(snapshot, path)
        if (path === undefined || known?.kind === "ignored") continue
        const [before, after] = [versions.before, versions.after].map((bytes) =>
          bytes ? (copyableEntry(path, bytes) ?? WITHHELD) : null,
        ) as [Entry | null, Entry | null]
        if (before?.kind === "file" && before.id !== known?.id) contents.set(before.id, versions.before!)
        if (after?.kind === "file") contents.set(after.id, versions.after!)
        writes.push({ id: randomUUID(), path, before: yield* asOnDisk(path, before), after, time, by, done: false })
      }
      if (writes.length > 0)
        yield* store.save(root, { contents, writes: new Map(writes.map((write) => [write.id, write])) })
      return writes
    },
    Effect.catchCause(() => Effect.succeed([])),
  )

  const settle = Effect.fnUntraced(
    function* (writes: ReadonlyArray<ToolWrite>, done: boolean) {
      const settled = new Map<string, ToolWrite | null>()
      for (const write of writes)
        settled.set(write.id, done ? { ...write, after: yield* asOnDisk(write.path, write.after), done } : null)
      if (settled.size > 0) yield* store.save((yield* Caller).root, { writes: settled })
    },
    (effect) => Effect.ignoreCause(effect),
  )

  return {
    writing: (planned, write) =>
      Effect.acquireUseRelease(
        note(planned),
        () => write,
        (writes, exit) => settle(writes, exit._tag === "Success"),
      ),
    recover: Effect.ignoreCause(recover),
    checkpoint: Effect.fn("ChangeTracker.checkpoint")(
      (sinceMs) =>
        withSnapshot(
          undefined,
          Effect.fnUntraced(function* (current) {
            const { root } = current
            const [session, seq] = [yield* sessionOfCaller, yield* store.lastSeq(root)]
            const turns = (yield* store.turns(root, "all")).filter(({ agent }) => agent === session)
            const byId = new Map<string | undefined, StoredTurn>(turns.map((turn) => [turn.id, turn]))
            const log = yield* current.changesAfter(
              turns.findLast(({ startedAt }) => startedAt < sinceMs)?.since ?? turns[0]?.since ?? seq,
            )
            const own = log.filter((change) => change.time > sinceMs && isOwnedBy(change, byId))
            yield* tidy(current)
            return {
              changedPaths: netSteps(own).map(({ path }) => path),
              keepFor: (point: string, pointsRoot: string) =>
                Effect.ignoreCause(store.save(root, { pins: new Map([[pinName(root, { point, pointsRoot }), seq]]) })),
            }
          }),
        ),
      Effect.catchCause(() => Effect.undefined),
    ),
  }
}
