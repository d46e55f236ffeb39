/** Keeps Belay's counts for each model, for a whole home. It holds names and numbers, and never a path or a file's text. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { StoreError } from "./StoreError.ts"

/** Beyond this many, the model that was used longest ago is forgotten. */
export const MAX_MODELS = 100

export interface ModelCounts {
  readonly model: string
  /** When the first of these was counted, in milliseconds. */
  readonly since: number
  readonly counts: ReadonlyMap<string, number>
}

export interface StatsStoreService {
  /** Adds all of `batch` to what is there, or none of it. A model keeps its first `since`, and the last is the latest used. */
  readonly add: (batch: ReadonlyArray<ModelCounts>) => Effect.Effect<void, StoreError>
  /** The latest used first. */
  readonly list: Effect.Effect<ReadonlyArray<ModelCounts>, StoreError>
}

export class StatsStore extends Context.Service<StatsStore, StatsStoreService>()("dsh-belay/ports/StatsStore") {}
