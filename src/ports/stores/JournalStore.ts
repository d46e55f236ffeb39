/** Keeps an entry for each write to several files that is under way, where a later process finds it after a crash. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { StoreError } from "./StoreError.ts"

export interface JournalStoreService {
  /** Gives the entry's id, once the entry is safely stored. */
  readonly add: (root: string, record: Uint8Array) => Effect.Effect<string, StoreError>
  /** The ids of a workspace's entries. This is asked before each edit, and is nearly always empty. */
  readonly list: (root: string) => Effect.Effect<ReadonlyArray<string>, StoreError>
  /** The record is cut short if its writer is still adding it, or died while it did. */
  readonly get: (id: string) => Effect.Effect<{ record: Uint8Array; time: number } | undefined, StoreError>
  readonly remove: (id: string) => Effect.Effect<void, StoreError>
}

export class JournalStore extends Context.Service<JournalStore, JournalStoreService>()(
  "dsh-belay/ports/JournalStore",
) {}
