/** Keeps each agent's changes for undo. A change has a checksummed record for each file, and is forgotten whole. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Owner } from "../Caller.ts"
import type { StoreError } from "./StoreError.ts"

export interface StoredChange {
  readonly id: string
  readonly time: number
  readonly steps: ReadonlyArray<{ readonly key: string; readonly record: Uint8Array }>
}

export interface UndoStoreService {
  /** Also forgets all but the agent's latest `depth` changes to each of these files. */
  readonly add: (owner: Owner, change: StoredChange, depth: number) => Effect.Effect<void, StoreError>
  /** The agent's latest change to the file `key`, if it was made at `since` or later. */
  readonly latest: (owner: Owner, key: string, since: number) => Effect.Effect<StoredChange | undefined, StoreError>
  readonly remove: (owner: Owner, id: string) => Effect.Effect<void, StoreError>
}

export class UndoStore extends Context.Service<UndoStore, UndoStoreService>()("dsh-belay/ports/UndoStore") {}
