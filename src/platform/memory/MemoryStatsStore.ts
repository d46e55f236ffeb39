import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { StatsStore } from "../../ports/stores/StatsStore.ts"
import { Tally } from "../../stats/Tally.ts"

export const layer: Layer.Layer<StatsStore> = Layer.sync(StatsStore, () => {
  const tally = new Tally()
  return { add: (batch) => Effect.sync(() => tally.addAll(batch)), list: Effect.sync(() => tally.list().reverse()) }
})
