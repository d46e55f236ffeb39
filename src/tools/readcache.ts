import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type CacheStats, ReadCache } from "../cache/ReadCache.ts"
import { defineTool } from "./Tool.ts"

export const readcacheTool = defineTool({
  name: "readcache",
  description: "Diagnose the read cache. Reads are never stale.",
  readOnly: true,
  input: Schema.Struct({ action: Schema.Literals(["stats", "clear"]) }),
  example: { action: "stats" },
  repair: (args) => ({ action: "stats", ...args }),
  handle: Effect.fnUntraced(function* ({ action }) {
    const cache = yield* ReadCache
    if (action === "clear") yield* cache.clear
    return yield* cache.stats
  }),
  render: (stats: CacheStats) => JSON.stringify(stats),
})
