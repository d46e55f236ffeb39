import * as Effect from "effect/Effect"
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, test } from "vitest"
import { layerMemory } from "../../src/layers/index.ts"
import { MAX_MODELS, StatsStore } from "../../src/ports/stores/StatsStore.ts"
import { Stats } from "../../src/stats/Stats.ts"
import { numbered, openBelay } from "../support/belay.ts"

const report = Stats.use((stats) => stats.report)
const fileOf = ({ home }) => join(home, "stats.sqlite")
const netOf = async (belay) => (await belay.run(report)).models[0].net.tokens

test.each(["SQLite", "memory"])("the store in %s adds up, and forgets the model used longest ago", async (kind) => {
  await using belay = openBelay()
  const one = (model, since) => ({ model, since, counts: new Map([["n", 1.5]]) })
  const job = Effect.gen(function* () {
    const store = yield* StatsStore
    yield* store.add(Array.from({ length: MAX_MODELS }, (_, i) => one(`m${i}`, 1)))
    yield* store.add([one("m0", 2), one("new", 2)])
    yield* store.add([one("m1", 3)])
    return yield* store.list
  })
  const models = await (kind === "memory" ? Effect.runPromise(Effect.provide(job, layerMemory())) : belay.run(job))
  expect(models).toHaveLength(MAX_MODELS)
  expect(models.slice(0, 3)).toEqual([one("m1", 3), one("new", 2), { ...one("m0", 1), counts: new Map([["n", 3]]) }])
})

test("counts survive a restart, and hold no path or text", async () => {
  await using belay = openBelay({ "zebra.txt": numbered(10, "giraffe") })
  await belay.read("zebra.txt")
  await belay.restart()
  await belay.read("zebra.txt")
  expect(await netOf(belay)).toBe(-20)
  await belay.call("edit", { file_path: "zebra.txt", old_string: "giraffe", new_string: "okapi" })
  await belay.restart()
  expect(readFileSync(fileOf(belay), "latin1")).toContain("E_AMBIGUOUS_MATCH")
  expect(readFileSync(fileOf(belay), "latin1")).not.toMatch(/zebra|giraffe|okapi|workspace/)
})

test("counts reach the store by themselves, a little after the call", async () => {
  await using belay = openBelay({ "a.txt": numbered(10) })
  await belay.read("a.txt")
  await expect.poll(() => belay.run(StatsStore.use(({ list }) => list)), { timeout: 60_000 }).toHaveLength(1)
})

test("a store that cannot be used fails no call, and gets the counts once it can", async () => {
  await using belay = openBelay({ "a.txt": numbered(10) })
  mkdirSync(belay.home, { recursive: true })
  using newer = new DatabaseSync(fileOf(belay))
  newer.exec("pragma user_version = 99")
  expect((await belay.read("a.txt")).isError).toBe(false)
  await expect(belay.run(report)).rejects.toMatchObject({ reason: "Newer" })
  newer.exec("pragma user_version = 0")
  await belay.read("a.txt")
  expect(await netOf(belay)).toBe(-20)
})

test("a damaged store is made again, and a locked one does not keep Belay from closing", async () => {
  await using belay = openBelay({ "a.txt": numbered(10) })
  await belay.restart(() => (mkdirSync(belay.home, { recursive: true }), writeFileSync(fileOf(belay), numbered(900))))
  await belay.read("a.txt")
  expect(await netOf(belay)).toBe(-10)
  using other = new DatabaseSync(fileOf(belay))
  other.exec("begin immediate")
  expect((await belay.read("a.txt")).isError).toBe(false)
  await belay.restart(() => other.exec("rollback"))
  expect(await netOf(belay)).toBe(-10)
})

test("a store in format 1 opens whole", async () => {
  await using belay = openBelay()
  mkdirSync(belay.home, { recursive: true })
  copyFileSync(join(import.meta.dirname, "fixtures", "stats-1.sqlite"), fileOf(belay))
  expect((await belay.run(report)).models).toMatchObject([
    {
      model: "模型-1",
      requests: 2,
      spared: [
        { source: "rereads", tokens: 800, billed: 408 },
        { source: "arguments", tokens: 200, billed: 302 },
        { source: "folding", tokens: 1000, billed: -470 },
        { source: "anchors", tokens: -100, billed: -51 },
        { source: "changeRows", tokens: -100, billed: -51 },
        { source: "standing", tokens: -600, billed: -306 },
        { source: "recalls", tokens: -200, billed: -102 },
      ],
      edits: [{ form: "replace", tried: 2, firstTry: 1 }],
      refusals: [{ code: "E_RANGE_STALE", count: 1 }],
    },
  ])
})
