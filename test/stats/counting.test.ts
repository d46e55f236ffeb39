import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { ReadCache } from "../../src/cache/ReadCache.ts"
import { Fold } from "../../src/fold/Fold.ts"
import { Stats } from "../../src/stats/Stats.ts"
import { handleOf } from "../../src/text/foldedText.ts"
import { anchorsOf, numbered, openBelay } from "../support/belay.ts"

const modelsOf = async (belay) => (await belay.run(Stats.use(({ report }) => report))).models
const spared = ({ spared }, name) => spared.find(({ source }) => source === name)
const WIDE = `${"w".repeat(39)}\n`

test("a read that spares nothing is a loss, of about a token for each row", async () => {
  await using belay = openBelay({ "a.txt": numbered(100) })
  await belay.read("a.txt")
  expect(await modelsOf(belay)).toMatchObject([{ model: "unknown", requests: 0, net: { tokens: -100, billed: -100 } }])
})

test("a short re-read spares its text, and a hit adds a whole anchor", async () => {
  await using belay = openBelay({ "a.txt": WIDE.repeat(100) })
  const results = []
  const agent = belay.agent("one", { results, context: () => results })
  await agent.read("a.txt")
  await agent.read("a.txt")
  await agent.call("grep", { pattern: "w" })
  const [model] = await modelsOf(belay)
  expect(spared(model, "rereads").tokens).toBeGreaterThan(1150)
  expect(spared(model, "rereads").tokens).toBeLessThan(1210)
  expect(spared(model, "anchors").tokens).toBe(-410)
})

test("anchors spare the old text, at the price of typing it, and an edit by old text spares nothing", async () => {
  await using belay = openBelay({ "a.txt": `${WIDE.repeat(20)}tail\nend\n` })
  const anchors = anchorsOf(await belay.read("a.txt"))
  await belay.edit("a.txt", [anchors[0], anchors[9], "new\n"])
  await belay.call("edit", { file_path: "a.txt", old_string: "tail", new_string: "TAIL" })
  const [model] = await modelsOf(belay)
  expect(spared(model, "arguments")).toMatchObject({ tokens: 94, billed: 3 * 94 })
  expect(spared(model, "changeRows").tokens).toBeLessThan(0)
})

test("an edit after a refusal of its file is no first try, and each refusal counts by its code", async () => {
  await using belay = openBelay({ "a.txt": numbered(9), "b.txt": numbered(9) })
  const [a, b] = [anchorsOf(await belay.read("a.txt")), anchorsOf(await belay.read("b.txt"))]
  await belay.call("edit", { file_path: "a.txt", old_string: "absent", new_string: "x" })
  await belay.edit("b.txt", [b[0], b[0], "first try"], ["after", b[4], "mixed"])
  await belay.call("edit", { file_path: "a.txt", old_string: "missing", new_string: "x" })
  await belay.edit("a.txt", [a[0], a[0], "third try"])
  await belay.edit("a.txt", [a[1], a[1], "first try"])
  await belay.call("edit", "nonsense")
  await belay.read("nowhere.txt")
  const [{ edits, refusals }] = await modelsOf(belay)
  expect(edits).toEqual([
    { form: "malformed", tried: 1, firstTry: 0 },
    { form: "mixed", tried: 1, firstTry: 1 },
    { form: "replace", tried: 1, firstTry: 1 },
    { form: "string", tried: 1, firstTry: 0 },
  ])
  expect(refusals).toEqual([
    { code: "E_NO_MATCH", count: 2 },
    { code: "E_BAD_ARGUMENTS", count: 1 },
    { code: "E_NOT_FOUND", count: 1 },
  ])
})

test("edits of one message are all first tries", async () => {
  await using belay = openBelay({ "a.txt": numbered(9) })
  const agent = belay.agent("one", { batch: "message" })
  await agent.read("a.txt")
  await agent.call("edit", { file_path: "a.txt", old_string: "absent", new_string: "x" })
  await agent.call("edit", { file_path: "a.txt", old_string: "line 3", new_string: "x" })
  expect((await modelsOf(belay))[0].edits).toEqual([{ form: "string", tried: 2, firstTry: 1 }])
})

test("tokens count in each request that has them: fresh once, then cached, until compaction", async () => {
  await using belay = openBelay({ "a.txt": numbered(100) }, { config: { fold_cached_price: 0.1 } })
  const by = { root: belay.root, agent: "main", model: "m" }
  const request = () => belay.run(Stats.use((stats) => stats.request(by, 300)))
  await request()
  await belay.read("a.txt")
  for (let i = 0; i < 3; i++) await request()
  await belay.run(Stats.use((stats) => stats.compacted(by)))
  await request()
  const [model, other] = await modelsOf(belay)
  expect(other).toBeUndefined()
  expect(model).toMatchObject({ model: "m", requests: 5, net: { tokens: -1800, billed: -540 } })
  expect(spared(model, "anchors")).toMatchObject({ tokens: -300, billed: -120 })
})

test("a fold that made more fresh than it has yet spared is a loss, and a recall is paid for", async () => {
  await using belay = openBelay({}, { config: { fold_cached_price: 0.1 } })
  const by = { root: belay.root, agent: "main" }
  const folding = { sparedTokens: 1000, refreshedTokens: 500 }
  await belay.run(Stats.use((stats) => Effect.andThen(stats.fold(by, folding), stats.request(by, 0))))
  const text = WIDE.repeat(10)
  await belay.agent("main", { transcript: () => [text] }).read(handleOf(text))
  const [model] = await modelsOf(belay)
  expect(spared(model, "folding")).toMatchObject({ tokens: 1000, billed: 100 - 450 })
  expect(spared(model, "recalls").tokens).toBe(-100)
})

test("what Fold takes out of a request is what is counted for it", async () => {
  await using belay = openBelay()
  const events = Array.from({ length: 80 }, (_, i) => [
    { type: "assistant", content: [{ type: "tool-call", id: `c${i}`, name: "bash", arguments: { command: "make" } }] },
    { type: "tool-result", callId: `c${i}`, content: numbered(900, `run ${i}`) },
  ]).flat()
  const { sparedTokens } = await belay.run(Fold.use(({ fold }) => fold(events)))
  await belay.run(Stats.use((stats) => stats.request({ root: belay.root, agent: "main" }, 0)))
  expect(sparedTokens).toBeGreaterThan(0)
  expect(spared((await modelsOf(belay))[0], "folding").tokens).toBe(sparedTokens)
})

test("the host's own calls are not counted, and a model's name is cut to one short line", async () => {
  await using belay = openBelay({ "a.txt": numbered(9) })
  await belay.agent("host", { byHost: true }).read("a.txt")
  await belay.agent("one", { model: `a\u001b[2J\n\u202e${"b".repeat(500)}` }).read("a.txt")
  expect((await modelsOf(belay)).map(({ model }) => model)).toEqual([`a [2J  ${"b".repeat(93)}`])
})

test("the cache counts only the text that it serves", async () => {
  await using belay = openBelay({ "a.txt": "one\ntwo\n" })
  const stats = () => belay.run(ReadCache.use((cache) => cache.stats))
  // A file is cached only once it is older than a tick of its clock.
  await expect.poll(async () => (await belay.read("a.txt"), (await stats()).hits), { timeout: 20_000 }).toBe(1)
  expect((await stats()).savedChars).toBe("one\ntwo".length)
})
