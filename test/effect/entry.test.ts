import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { globSync } from "node:fs"
import { join } from "node:path"
import * as Belay from "../../adapters/effect/index.ts"
import { folderWith, textOf } from "../files/support.ts"
import { PROJECT } from "../support/dshProcess.ts"

const { ByteLru, Caller, Editor, Files, MemoryFiles, Points, Projection, ReadCache, ReadingMap } = Belay

const SOURCE = "export function walk() {}\n"
const LOG = [{ type: "user", content: "Hello" }]

const perCall = Layer.merge(MemoryFiles.layer({ "a.ts": SOURCE }), Layer.succeed(Caller, { agent: "main", root: "/" }))
const file = Effect.flatMap(Files, ({ resolve }) => resolve("a.ts"))
const settings = () => Belay.Settings.layer({ home: folderWith() })

const alone = (service, layer, use) => Effect.flatMap(service, use).pipe(Effect.provide([layer, perCall]))

it("exports every service and error", () => {
  const sources = globSync("src/**/*.ts", { cwd: PROJECT }).map((path) => textOf(join(PROJECT, path)))
  const declared = sources.join("").match(/(?<=^export class )\w+(?= extends (Context\.Service|Schema\.TaggedError))/gm)
  expect(declared).toContain("Editor")
  expect(declared.filter((name) => !(name in Belay))).toEqual([])
})

it.live("runs each part on only the layers that it names", () =>
  Effect.gen(function* () {
    const { VersionTokens, Outlines } = Belay
    const stamp = yield* alone(VersionTokens, VersionTokens.layer, (tokens) => Effect.flatMap(file, tokens.stamp))
    expect(stamp.size).toBe(SOURCE.length)

    const limits = { maxEntries: 1, maxBytes: 100, maxEntryBytes: 100 }
    expect(yield* alone(ByteLru, ByteLru.layer(limits), ({ usage }) => usage)).toMatchObject(limits)

    const cached = yield* alone(ReadCache, Layer.provide(ReadCache.layer, settings()), (cache) =>
      Effect.gen(function* () {
        const slot = { file: yield* file, key: "length" }
        yield* cache.through(slot, () => Effect.succeed("first"))
        return yield* cache.through(slot, () => Effect.succeed("second"))
      }),
    )
    expect(cached.value).toBe("first")

    const mapLayer = Layer.provide(ReadingMap.layer, [Outlines.layer, settings()])
    expect((yield* alone(ReadingMap, mapLayer, ({ map }) => map({ path: "." }))).files).toMatchObject([
      { path: "a.ts" },
    ])

    expect((yield* alone(Projection, Projection.layer, ({ project }) => project(LOG))).events).toMatchObject(LOG)
    expect((yield* alone(Points, Layer.provide(Points.layer, settings()), ({ stash }) => stash(LOG))).title).toBe(
      "Hello",
    )

    const refusal = yield* alone(Editor, Belay.layer({ home: folderWith() }), ({ undo }) => Effect.flip(undo("a.ts")))
    expect(refusal).toBeInstanceOf(Belay.EditRefused)
  }),
)
