/** `ChangeTracker`: what edits and Points tell the history, and ask of it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { LRUCache } from "lru-cache"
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

const REMEMBERED_COPIES = 256

interface Noted {
  readonly writes: ReadonlyArray<ToolWrite>
  /** The copies that are to be saved after the reply. */
  readonly lateContents?: ReadonlyMap<string, Buffer> | undefined
}

const NOTHING: Noted = { writes: [] }

export const makeTracker = ({
  store,
  history,
  workspace,
  recover,
  withSnapshot,
  tidy,
  turnOfCaller,
  lateSaves,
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

  /** By turn and content id. An open turn's copies are never swept, so the next edit of a file need not make one again. */
  const copied = new LRUCache<string, true>({ max: REMEMBERED_COPIES })

  /** With no turn open there is nobody whose change a write could be taken for, and nothing is noted. */
  const note = Effect.fnUntraced(
    function* (planned: ReadonlyArray<PlannedWrite>): Effect.fn.Return<Noted, unknown, Files | Caller> {
      const { root, lifetime } = yield* Caller
      const open = planned.length > 0 ? yield* store.turns(root, "unfinished") : []
      if (open.length === 0) return NOTHING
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
        const [before, after] = [versions.before, versions.after].map((version) =>
          version ? (copyableEntry(path, version.raw, () => version.digest) ?? WITHHELD) : null,
        ) as [Entry | null, Entry | null]
        if (before?.kind === "file" && before.id !== known?.id && !copied.has(`${by.turn} ${before.id}`))
          contents.set(before.id, versions.before!.raw)
        if (after?.kind === "file") contents.set(after.id, versions.after!.raw)
        writes.push({ id: randomUUID(), path, before: yield* asOnDisk(path, before), after, time, by, done: false })
      }
      if (writes.length === 0) return NOTHING
      // Who writes must be on record first. The copies can follow the reply, in a process that stays: the turn's
      // snapshot has the file as it began, and undo has it as it was just now.
      const mayWait = lifetime === "resident" && open.every(({ state }) => state !== "starting")
      yield* store.save(root, {
        writes: new Map(writes.map((write) => [write.id, write])),
        ...(!mayWait && { contents }),
      })
      return { writes, lateContents: mayWait ? contents : undefined }
    },
    Effect.catchCause(() => Effect.succeed(NOTHING)),
  )

  const settle = Effect.fnUntraced(
    function* ({ writes, lateContents: contents }: Noted, done: boolean) {
      const { root } = yield* Caller
      const settled = new Map<string, ToolWrite | null>()
      for (const write of writes)
        settled.set(write.id, done ? { ...write, after: yield* asOnDisk(write.path, write.after), done } : null)
      if (!done || !contents) return settled.size > 0 ? yield* store.save(root, { writes: settled }) : undefined
      yield* lateSaves.add(
        Effect.map(store.save(root, { contents, writes: settled }), () => {
          const { turn } = writes[0]!.by
          if (turn) for (const id of contents.keys()) copied.set(`${turn} ${id}`, true)
        }),
      )
    },
    (effect) => Effect.ignoreCause(effect),
  )

  return {
    writing: (planned, write) =>
      Effect.acquireUseRelease(
        note(planned),
        () => write,
        (noted, exit) => settle(noted, exit._tag === "Success"),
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
