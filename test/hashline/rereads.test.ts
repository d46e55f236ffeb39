import { encode } from "gpt-tokenizer/encoding/o200k_base"
import { expect, it } from "vitest"
import { anchorOf, anchorsOf, numbered, openBelay, rowsOf } from "../support/belay.ts"

/** An agent whose host reports `results` as what the model has. */
const setUp = (content = numbered(300), config = {}) => {
  const belay = openBelay({ f: content }, { config })
  const results = []
  return { ...belay, ...belay.agent("main", { results, context: () => results }), results }
}

const textsOf = (result) => rowsOf(result.text).map((row) => row.text)

it("answers a re-read in a few tokens, and the next one in full", async () => {
  await using belay = setUp()
  const full = await belay.read("f")
  const at = anchorsOf(full)
  const short = await belay.read("f")
  expect(short.value.rows).toBe(`[lines 1-300 unchanged, ${at[0]} to ${at[299]} still valid]`)
  expect(encode(short.text).length).toBeLessThanOrEqual(60)
  expect((await belay.read("f")).text).toBe(full.text)
  const { value } = await belay.call("readcache", { action: "stats" })
  expect(value).toMatchObject({ shortRereads: 1, rereadSavedChars: full.value.rows.length - short.value.rows.length })
})

it("sends only the changed row and its neighbours, among twin blocks too", async () => {
  const blocks = Array(100).fill("if (x) {\n  go()\n}\n")
  await using belay = setUp(blocks.join(""))
  await belay.read("f")
  belay.put("f", blocks.with(50, "if (x) {\n  stop()\n}\n").join(""))
  const again = await belay.read("f")
  expect(textsOf(again)).toEqual(["if (x) {", "  stop()", "}"])
  expect(encode(again.text).length).toBeLessThanOrEqual(120)
})

it("keeps a few rows that were seen before among many new ones, and leaves out a long run of them", async () => {
  await using belay = setUp()
  await belay.read("f", { offset: 20, limit: 12 })
  expect(textsOf(await belay.read("f", { offset: 1, limit: 50 }))).toHaveLength(50)
  expect((await belay.read("f")).value.rows).toMatch(/^\[lines 1-50 unchanged, .*\n\w{3}│line 51\n/)
})

it("shows where lines were removed", async () => {
  await using belay = setUp()
  await belay.read("f")
  belay.put("f", numbered(300).replace("line 100\n", "").replace("line 300\n", ""))
  expect(textsOf(await belay.read("f"))).toEqual(expect.arrayContaining(["line 99", "line 101", "line 299"]))
})

it("sends only what is new of an overlapping window, and a short window whole", async () => {
  await using belay = setUp()
  await belay.read("f", { limit: 100 })
  const overlapping = await belay.read("f", { offset: 51, limit: 100 })
  expect(overlapping.value.rows).toMatch(/^\[lines 51-100 unchanged/)
  expect(textsOf(overlapping)).toEqual(numbered(150).split("\n").slice(100, 150))
  expect(overlapping.value.note).toContain("offset=151")
  expect(textsOf(await belay.read("f", { limit: 20 }))).toHaveLength(20)
})

it("counts the rows in an edit's result as held", async () => {
  await using belay = setUp()
  const anchor = anchorOf(await belay.read("f"), "line 7")
  await belay.edit("f", [anchor, anchor, "new"])
  expect(textsOf(await belay.read("f"))).toEqual([])
})

it("sends again whatever the model no longer has, and the anchors still hold", async () => {
  await using belay = setUp()
  const at = anchorsOf(await belay.read("f"))
  belay.results[0] = belay.results[0].replace(/ 101\n[^]* 200\n/, "[pruned]\n")
  expect(textsOf(await belay.read("f"))).toEqual(numbered(200).split("\n").slice(100, 200))
  belay.results.length = 0
  await belay.edit("f", [at[0], at[1], ""])
  expect(anchorsOf(await belay.read("f"))).toEqual(at.slice(2))
})

it("always sends the text where the host proves nothing, or the setting is off", async () => {
  await using belay = setUp(numbered(300), { short_rereads: false })
  for (const agent of [belay, belay.agent("unproven")])
    expect((await agent.read("f")).text).toBe((await agent.read("f")).text)
})
