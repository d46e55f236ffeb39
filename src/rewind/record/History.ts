/** One workspace's store, with its latest snapshot kept in memory. Whoever changes the snapshot holds the lock. */
import * as Effect from "effect/Effect"
import { randomUUID } from "node:crypto"
import type { Batch, KnownFile, LoggedChange, SnapshotStoreService } from "../../ports/stores/SnapshotStore.ts"
import type { StoreError } from "../../ports/stores/StoreError.ts"
import { makePace } from "../../walk/pace.ts"
import type { Listings } from "./scan.ts"

/** Joins the pages of a list, and rests between them. */
export const allPages = Effect.fnUntraced(function* <A>(
  pageAfter: (last: A | undefined) => Effect.Effect<ReadonlyArray<A>, StoreError>,
) {
  const [all, pace] = [[] as Array<A>, makePace()]
  for (let page; (page = yield* pageAfter(all.at(-1))).length > 0; yield* pace) for (const item of page) all.push(item)
  return all
})

export class History {
  readonly root: string
  readonly store: SnapshotStoreService
  snapshot = new Map<string, KnownFile>()
  listings: Listings = new Map()
  takenAt = 0
  #revision: string | undefined

  constructor(root: string, store: SnapshotStoreService) {
    this.root = root
    this.store = store
  }

  /** Catches up with what other processes saved. */
  readonly load: Effect.Effect<void, StoreError> = Effect.gen({ self: this }, function* () {
    const head = yield* this.store.head(this.root)
    this.takenAt = head?.takenAt ?? 0
    if (head?.revision === this.#revision) return
    const [snapshot, pace] = [new Map<string, KnownFile>(), makePace()]
    for (let page, last = ""; (page = yield* this.store.files(this.root, last)).length > 0; yield* pace) {
      for (const [path, known] of page) snapshot.set((last = path), known)
    }
    this.snapshot = snapshot
    this.#revision = head?.revision
  })

  save(batch: Batch, takenAt?: number): Effect.Effect<void, StoreError> {
    const revision = batch.files?.size || !this.#revision ? randomUUID() : this.#revision
    const head = batch.files || takenAt ? { revision, takenAt: takenAt ?? this.takenAt } : undefined
    return Effect.map(this.store.save(this.root, { ...batch, head, follows: this.#revision }), () => {
      for (const [path, known] of batch.files ?? []) {
        if (known) this.snapshot.set(path, known)
        else this.snapshot.delete(path)
      }
      if (head) [this.#revision, this.takenAt] = [head.revision, head.takenAt]
    })
  }

  changesAfter(seq: number): Effect.Effect<Array<LoggedChange>, StoreError> {
    return allPages<LoggedChange>((last) => this.store.changes(this.root, last?.seq ?? seq))
  }
}
