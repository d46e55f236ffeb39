import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Belay from "../../adapters/effect/index.ts"
import { folderWith } from "../files/support.ts"

const { ByteLru, Caller, Files, Git, MemoryFiles, NodeFiles, Outlines, Parser, Points, ReadCache, VersionTokens } =
  Belay

const caller = Layer.succeed(Caller, { agent: "main", root: "/" })
const settings = () => Belay.Settings.layer({ home: folderWith() })

const cacheTwice = Effect.gen(function* () {
  const cache = yield* ReadCache
  const slot = { file: yield* (yield* Files).resolve("a.ts"), key: "" }
  yield* cache.through(slot, Effect.succeed("first"))
  return (yield* cache.through(slot, Effect.succeed("second"))).value
}).pipe(Effect.provide([MemoryFiles.layer({ "a.ts": "text" }), caller]))

const distrustful = Layer.succeed(VersionTokens, {
  stamp: () => Effect.succeed({ type: "file", size: 4, version: "1", settled: false }),
  confirm: () => Effect.succeed(false),
})

it.live.each([
  ["ReadCache.layer", () => Layer.provide(ReadCache.layer, settings())],
  ["layer()", () => Belay.layer({ home: folderWith() })],
])("%s caches with the VersionTokens and the ByteLru that it is given", ([, layer]) =>
  Effect.gen(function* () {
    const tiny = ByteLru.layer({ maxEntries: 1, maxBytes: 1, maxEntryBytes: 1 })
    expect(yield* Effect.provide(cacheTwice, layer())).toBe("first")
    expect(yield* Effect.provide(cacheTwice, Layer.provide(layer(), distrustful))).toBe("second")
    expect(yield* Effect.provide(cacheTwice, Layer.provide(layer(), tiny))).toBe("second")
  }),
)

it.live("outlines with the Parser that it is given", () =>
  Effect.gen(function* () {
    expect(yield* (yield* Outlines).definitions("a.ts", "function walk() {}")).toEqual([])
  }).pipe(Effect.provide(Layer.provide(Outlines.layer, Layer.succeed(Parser, { ask: () => Effect.succeed([]) })))),
)

it.live("takes a Point's commit from the Git that it is given", () => {
  const commit = "a".repeat(40)
  const git = Layer.mock(Git, { head: () => Effect.succeed(commit) })
  return Effect.gen(function* () {
    expect((yield* (yield* Points).stash([{ type: "user", content: "Hello" }])).commit).toBe(commit)
  }).pipe(
    Effect.provide([
      Layer.provide(Points.layer, [git, settings()]),
      NodeFiles.layer({ roots: [folderWith()] }),
      caller,
    ]),
  )
})
