/** The ports of rewind, with nothing on disk. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Change, Head, KnownFile, StoredTurn, ToolWrite } from "../../ports/stores/SnapshotStore.ts"
import { type Batch, isUnfinished, SnapshotStore } from "../../ports/stores/SnapshotStore.ts"
import { WorkspaceDisk } from "../../ports/WorkspaceDisk.ts"

class History {
  head: Head | undefined
  lastSeq = 0
  readonly contents = new Map<string, Buffer>()
  readonly files = new Map<string, KnownFile>()
  readonly changes = new Map<number, Change>()
  readonly writes = new Map<string, ToolWrite>()
  readonly turns = new Map<string, StoredTurn>()
  readonly aliveAt = new Map<string, number>()
  readonly pins = new Map<string, number>()

  save(batch: Batch): void {
    this.head = batch.head ?? this.head
    for (const [hash, bytes] of batch.contents ?? []) this.contents.set(hash, Buffer.from(bytes))
    for (const change of batch.newChanges ?? []) this.changes.set(++this.lastSeq, change)
    update(this.files, batch.files)
    update(this.changes, batch.changes)
    update(
      this.writes,
      [...(batch.writes ?? [])].filter(([id, write]) => !write?.done || this.writes.has(id)),
    )
    update(this.turns, batch.turns)
    update(this.aliveAt, batch.aliveAt)
    update(this.pins, batch.pins)
  }
}

const update = <K, V>(map: Map<K, V>, updates: Iterable<readonly [K, V | null]> = []): void => {
  for (const [key, value] of updates) {
    if (value === null) map.delete(key)
    else map.set(key, value)
  }
}

const after = <K extends string | number, V>(map: Map<K, V>, start: K): Array<[K, V]> =>
  [...map].filter(([key]) => key > start).sort(([a], [b]) => (a < b ? -1 : 1))

const TURNS = { all: () => true, unfinished: isUnfinished, untold: ({ notice }: StoredTurn) => notice !== undefined }

export const store: Layer.Layer<SnapshotStore> = Layer.sync(SnapshotStore, () => {
  const histories = new Map<string, History>()
  const ask =
    <Args extends Array<unknown>, A>(answer: (history: History, ...args: Args) => A) =>
    (root: string, ...args: Args): Effect.Effect<A> =>
      Effect.sync(() => answer(histories.get(root) ?? histories.set(root, new History()).get(root)!, ...args))

  return {
    save: ask((history, batch: Batch) => history.save(batch)),
    head: ask(({ head }) => head),
    files: ask(({ files }, path: string) => after(files, path)),
    changes: ask(({ changes }, start: number) => after(changes, start).map(([seq, change]) => ({ ...change, seq }))),
    lastSeq: ask(({ lastSeq }) => lastSeq),
    writes: ask(({ writes }) => [...writes.values()]),
    turns: ask(({ turns, aliveAt }, which: keyof typeof TURNS) =>
      [...turns.values()]
        .filter(TURNS[which])
        .map((turn) => ({ ...turn, aliveAt: aliveAt.get(turn.id) ?? turn.startedAt })),
    ),
    pins: ask(({ pins }) => new Map(pins)),
    content: ask(({ contents }, hash: string) => contents.get(hash)),
    contents: ask(({ contents }, start: string) =>
      after(contents, start).map(([hash, { length }]) => ({ hash, size: length })),
    ),
    removeContents: ask(({ contents, writes }, hashes: ReadonlyArray<string>) => {
      const named = new Set([...writes.values()].flatMap(({ before, after }) => [before?.id, after?.id]))
      for (const hash of hashes) if (!named.has(hash)) contents.delete(hash)
    }),
    bytes: ask(({ contents }) => [...contents.values()].reduce((sum, { length }) => sum + length, 0)),
  }
})

export const disk: Layer.Layer<WorkspaceDisk> = Layer.succeed(WorkspaceDisk, {
  open: () => Effect.undefined,
  holdsHome: () => false,
  realPath: (path) => path,
  process: "memory",
  isRunning: () => true,
})
