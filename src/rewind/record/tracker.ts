/** `ChangeTracker`: what edits and Points tell the history, and ask of it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { randomUUID } from "node:crypto"
import { Caller } from "../../ports/Caller.ts"
import type { ChangeTrackerService, PlannedWrite } from "../../ports/ChangeTracker.ts"
import { Files } from "../../ports/Files.ts"
import type { StoredTurn, ToolWrite } from "../../ports/stores/SnapshotStore.ts"
import { pathWithin } from "../../text/pathWithin.ts"
import { netSteps } from "../describe.ts"
import { copyableEntry, entryAt } from "../entries.ts"
import { isOwnedBy } from "../restore/selection.ts"
import { type Recorder, sessionOfCaller } from "./Recorder.ts"

export const makeTracker = ({
  store,
  history,
  recover,
  withSnapshot,
  tidy,
  turnOfCaller,
}: Recorder): ChangeTrackerService => {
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
      const writes = planned.flatMap(({ file, ...versions }): Array<ToolWrite> => {
        const path = pathWithin(folder.key, file.key)
        const known = path === undefined ? undefined : entryAt(snapshot, path)
        if (path === undefined || known?.kind === "ignored") return []
        const [before, after] = [versions.before, versions.after].map((bytes) =>
          bytes ? copyableEntry(path, bytes) : null,
        )
        if (before === undefined || after === undefined) return []
        if (before && before.id !== known?.id) contents.set(before.id, versions.before!)
        if (after) contents.set(after.id, versions.after!)
        return [{ id: randomUUID(), path, before, after, time, by, done: false }]
      })
      if (writes.length > 0)
        yield* store.save(root, { contents, writes: new Map(writes.map((write) => [write.id, write])) })
      return writes
    },
    Effect.catchCause(() => Effect.succeed([])),
  )

  const settle = Effect.fnUntraced(
    function* (writes: ReadonlyArray<ToolWrite>, done: boolean) {
      const settled = new Map(writes.map((write) => [write.id, done ? { ...write, done } : null]))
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
              keepFor: (point: string) => Effect.ignoreCause(store.save(root, { pins: new Map([[point, seq]]) })),
            }
          }),
        ),
      Effect.catchCause(() => Effect.undefined),
    ),
  }
}
