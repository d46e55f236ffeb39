import { expect, it } from "vitest"
import { chat, tempPoints, toolUse } from "./support.ts"

const callIn = (text: string, name: string) => JSON.parse(new RegExp(`${name} (\\{.*?\\})`).exec(text)?.[1] ?? "null")

it("reads an ancestor, and refuses a sibling in the words that it has for an unknown id", async () => {
  await using points = tempPoints()
  const root = await points.session("first").stash([...chat("Start"), ...toolUse("bash", '{"command":"ls"}', "a.txt")])
  const [left, right] = [points.session("left"), points.session("right")]
  await Promise.all([left.continueFrom(root.id), right.continueFrom(root.id)])
  const sibling = await right.stash(chat("A secret"))

  expect((await left.read({ point_id: root.id })).text).toBe(
    `Point ${root.id}: Start\n4 events. This is a record; read a file again before editing it.\n\n#1 user\nStart\n\n` +
      "#2 assistant\nDone.\n\n#3 assistant\n[call bash]\ncommand: ls\n\n#4 result of bash\na.txt\n\n(End of Point)",
  )
  const refusal = await left.read({ point_id: sibling.id })
  expect(refusal.text).toMatch(/^\[E_NOT_IN_ANCESTRY\]/)
  for (const point_id of ["0123456789abcdef", "", "%", "' or 1 --"])
    expect(await left.read({ point_id })).toEqual(refusal)
  expect(await points.session("stranger").read({ point_id: root.id })).toEqual(refusal)
  expect((await left.search({ query: "secret" })).value.hits).toEqual([])
  expect((await right.search({ query: "secret" })).value.hits).toHaveLength(1)
})

it("outlines the answers as well as the requests", async () => {
  await using points = tempPoints()
  const session = points.session("main")
  const log = [
    ...chat("First", "We agreed on X."),
    { type: "user", content: "Second" },
    ...toolUse("bash", {}, "x".repeat(40_000)),
  ]
  const { id } = await session.stash([...log, { type: "assistant", content: "All done." }])
  expect((await session.read({ point_id: id })).text).toContain(
    "Outline:\n#1 First\n#2 Answer: We agreed on X.\n#3 Second\n#6 Answer: All done.",
  )
})

it("pages a large Point under DSH's cap, outline first, and loses no character", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  const texts = [
    "😀中".repeat(30_000),
    '"\\\n\u0001'.repeat(20_000),
    ...Array.from({ length: 900 }, (_, i) => `请求 ${i}`),
  ]
  const { id } = await main.stash(texts.map((content) => ({ type: "user", content })))
  const seen = texts.map(() => "")
  for (let args = { point_id: id }, first = true; args; first = false) {
    const { text, value } = await main.read(args)
    expect(Math.max(Buffer.byteLength(text), Buffer.byteLength(JSON.stringify(value, null, 2)))).toBeLessThan(50_000)
    expect(text.isWellFormed()).toBe(true)
    expect(text.includes("\n\nOutline:\n#1 😀中")).toBe(first)
    for (const entry of value.entries) seen[entry.event - 1] += entry.text
    args = callIn(text, "More: point_read")
  }
  expect(seen).toEqual(texts)
  expect((await main.read({ point_id: id, from: "903" })).text).toMatch(/^\[E_PAST_THE_END\].*event 902/)
})

it("finds Chinese words, parts of names and punctuation, and says where to read", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  const long = `${"filler ".repeat(20_000)}the NEEDLE is here`
  await main.stash([...chat("请修复缓存的问题", 'Use getUserName("a.*b") ΟΔΟΣ'), ...toolUse("bash", {}, long)])
  for (const query of ["缓存", "缓", "修复缓存", "username", '("a.*b")', "e(", "οδοσ"]) {
    expect((await main.search({ query })).value.hits, query).toHaveLength(1)
  }
  for (const query of ["存缓", "a.*c", "NOT cache", '"']) {
    expect((await main.search({ query: `${query}!` })).text).toMatch(/^No match/)
  }
  const escaped = points.session("escaped")
  await escaped.stash(toolUse("write", String.raw`{"content":"\u6b7b\u9501 \"50%\"\nПривет"}`))
  for (const query of ["死锁", '"50%"\nпривет', "[call write]", "call write", "content: 死"]) {
    expect((await escaped.search({ query })).value.hits, query).toHaveLength(1)
  }
  const { text } = await main.search({ query: "needle" })
  expect(text).toContain("the NEEDLE is here")
  expect((await main.read(callIn(text, "point_read"))).text).toContain("the NEEDLE is here")
})

it("finds text in the calls that a program made", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  const [asked, answered] = toolUse("run_code", {}, "outer")
  const inner = [{ name: "write", arguments: String.raw`{"content":"\u6b7b\u9501"}`, content: "written" }]
  await main.stash([asked, { ...answered, inner }])
  for (const query of ["死锁", "call write", "written\nouter"]) {
    expect((await main.search({ query })).value.hits, query).toMatchObject([{ from: 2 }])
  }
})

it("gives many matches a page at a time, the newest Point first", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  const log = Array.from({ length: 15 }, (_, i) => chat(`match ${i}`)).flat()
  const [older, newer] = [await main.stash(log), await main.stash([...log, ...log])]
  const first = await main.search({ query: "match" })
  const second = await main.search(callIn(first.text, "point_search"))
  expect([...first.value.hits, ...second.value.hits].map(({ point }) => point)).toEqual([
    ...Array(15).fill(newer.id),
    ...Array(15).fill(older.id),
  ])
  expect(second.value.more).toBe(false)
})

it("answers malformed arguments with an example", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  for (const args of [{}, "{", [], { point_id: 7 }, { point_id: "a", from: -1 }, { point_id: "a", offset: "x" }]) {
    expect((await main.read(args)).text).toMatch(/^\[E_BAD_ARGUMENTS\][^]*Call point_read like this/)
  }
  for (const args of [{}, { query: " " }, { query: ["a"] }, { query: "a".repeat(2000) }, { query: "a", skip: 0.5 }]) {
    expect((await main.search(args)).text).toMatch(/^\[E_BAD_ARGUMENTS\][^]*Call point_search like this/)
  }
})

it("shows no old anchor, in rows, markers, a program's output or an edit's arguments, and stores them all", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  const edits = [
    ["ve7", "3ab", "new"],
    ["file", "b.ts"],
    ["in", "k42", "old", "new"],
    ["move", "ve7", "3ab", "after", "k42"],
    { from: "ve7", text: "x" },
  ]
  const log = [
    ...toolUse("read", {}, "ve7│one\n3ab│two\n[lines 3-9 unchanged, k42 to 3ab still valid]"),
    ...toolUse("grep", {}, "Line 1: ve7│one"),
    ...toolUse("run_code", {}, JSON.stringify({ rows: "ve7│one\n3ab│two" })),
    ...toolUse("edit", JSON.stringify({ edits }), "-ve7│one\n+k42│new"),
    ...chat("Why\nve7│one", "Because of\n3ab│two"),
  ]
  const { id } = await main.stash(log)
  const shown = [await main.read({ point_id: id }), await main.search({ query: "one\ntwo" }), await points.digest(id)]
  expect(JSON.stringify(shown).replaceAll(id, "")).not.toMatch(/ve7|3ab|k42|│/)
  expect(shown[0].text).toContain(
    'edits: [["…","…","new"],["file","b.ts"],["in","…","old","new"],["move","…","…","after","…"]',
  )
  expect(shown[1].value.hits).toHaveLength(1)
  expect((await points.events(id)).map(({ content }) => content)).toEqual(log.map(({ content }) => content))
})

it("keeps a word that only looks like an anchor, and drops one of letters alone from a read", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  const { id } = await main.stash([
    ...toolUse("bash", {}, "name│count\n 120│apples"),
    ...toolUse("read", {}, 'Qzx│print("size│bytes")'),
    ...chat("Explain\nuser│role", "A table."),
  ])
  const { text } = await main.read({ point_id: id })
  for (const kept of ["\nname│count\n 120│apples", '\nprint("size│bytes")', "\nuser│role"]) expect(text).toContain(kept)
  expect((await main.search({ query: "name│count" })).value.hits).toHaveLength(1)
})
