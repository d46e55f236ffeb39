import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { LRUCache } from "lru-cache"
import { MapIndexStore } from "../../ports/stores/MapIndexStore.ts"

export const layer: Layer.Layer<MapIndexStore> = Layer.sync(MapIndexStore, () => {
  const indexes = new LRUCache<string, Buffer>({ max: 8 })
  return {
    load: (folder) => Effect.sync(() => indexes.get(folder)),
    save: (folder, pieces) => Effect.sync(() => void indexes.set(folder, Buffer.concat([...pieces]))),
  }
})
