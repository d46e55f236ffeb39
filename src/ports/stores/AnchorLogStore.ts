/**
 * Logs of anchors, shared by all workspaces. A log is ASCII text that several processes may append to at once. One that
 * is missing is empty, and one that nobody has added to for `store_max_age_s` may be removed.
 */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { StoreError } from "./StoreError.ts"

export interface StoredLog {
  readonly length: Effect.Effect<number, StoreError>
  readonly slice: (start: number, end: number) => Effect.Effect<string, StoreError>
  readonly append: (text: string) => Effect.Effect<void, StoreError>
  readonly clear: Effect.Effect<void, StoreError>
}

export interface AnchorLogStoreService {
  readonly logOf: (kind: "agent" | "family", name: string) => StoredLog
}

export class AnchorLogStore extends Context.Service<AnchorLogStore, AnchorLogStoreService>()(
  "dsh-belay/ports/AnchorLogStore",
) {}
