import { readdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it, onTestFinished, vi } from "vitest"
import { BelayError, createBelay } from "../../adapters/promise/index.ts"
import { folderWith, textOf } from "../files/support.ts"
import { anchorOf, anchorsOf, numbered } from "../support/belay.ts"

const open = (root, options = {}) => createBelay({ root, home: folderWith(), ...options })
const FILE = { file_path: "a.txt" }
const replace = (from, to, text) => ({ ...FILE, edits: [[from, to, text]] })

const CONVERSATION = [
  { type: "user", content: "Why does the walrus retry?" },
  { type: "assistant", content: [{ type: "tool-call", id: "1", name: "read", arguments: FILE }] },
  { type: "tool-result", callId: "1", content: "one" },
  { type: "assistant", content: "Because of the limit." },
]

it("has a typed method for each tool, and keeps an agent's anchors and undo across a restart", async () => {
  const [root, home] = [folderWith({ "a.txt": "one\ntwo\n" }), folderWith()]
  await using before = await createBelay({ root, home })
  const anchor = anchorOf(await before.agent("main").read(FILE), "two")
  await before.close()

  await using belay = await createBelay({ root, home })
  const agent = belay.agent("main")
  expect((await belay.agent("other").edit(replace(anchor, anchor, "2"))).isError).toBe(true)
  expect((await agent.edit(replace(anchor, anchor, "2"))).value).toMatchObject({ changed: true, paths: ["a.txt"] })
  expect((await agent.grep({ pattern: "2" })).value.hits).toMatchObject([{ path: "a.txt", line: 2 }])
  await agent.release()
  await agent.undoLastEdit(FILE)
  expect(textOf(root, "a.txt")).toBe("one\ntwo\n")
  await agent.write({ file_path: "src/b.ts", content: "export const b = 1\n" })
  expect((await agent.readingMap({ path: "src" })).value.files).toMatchObject([{ path: "b.ts" }])
  expect((await agent.readcache({ action: "clear" })).value.entries).toBe(0)
})

it("describes its tools with only the schema keywords that OpenAI, Anthropic and Gemini share", async () => {
  await using belay = await open(folderWith())
  const agent = belay.agent("main")
  await agent.stash(CONVERSATION)
  const check = ({ type, properties = {}, items, ...others }) => {
    expect(["object", "array", "string", "integer", "boolean"]).toContain(type)
    expect(["description", "required", "enum", "minimum", "minLength"]).toEqual(
      expect.arrayContaining(Object.keys(others)),
    )
    if (type === "array") check(items)
    if (type === "object") expect(Object.keys(properties)).not.toEqual([])
    Object.values(properties).forEach(check)
  }
  const tools = await agent.tools()
  expect(tools.map(({ name }) => name).join(" ")).toBe(
    "read edit write undo_last_edit grep reading_map readcache point_read point_search",
  )
  for (const { inputSchema } of tools) check(inputSchema)
})

it("shortens a re-read only for a host that reports compaction, and only while the model has the rows", async () => {
  const root = folderWith({ "a.txt": numbered(100) })
  const rows = async (agent) => anchorsOf(await agent.call("read", FILE)).length
  await using silent = await open(root)
  expect([await rows(silent.agent("main")), await rows(silent.agent("main"))]).toEqual([100, 100])

  await using belay = await open(root, { reportsCompaction: true })
  const rowsAfter = async (id, between) => {
    const unrelated = await belay.agent(id).call("readcache", { action: "stats" })
    await between(belay.agent(id), await belay.agent(id).call("read", FILE), unrelated)
    return rows(belay.agent(id))
  }
  expect(await rowsAfter("kept", () => {})).toBe(0)
  expect(await rowsAfter("other dropped", (agent, _, unrelated) => agent.compacted([unrelated.text]))).toBe(0)
  expect(await rowsAfter("dropped", (agent, read) => agent.compacted([read.text]))).toBe(100)
  expect(await rowsAfter("reworded", (agent, read) => agent.compacted([`${read.text}\n`]))).toBe(100)
  expect(await rowsAfter("all dropped", (agent) => agent.compacted())).toBe(100)
  expect(await rowsAfter("cut", (agent, read) => agent.truncated(read.text, "(too long)"))).toBe(100)

  expect(anchorsOf(await belay.agent("kept").read(FILE))).toHaveLength(100)
  await belay.agent("host").read(FILE)
  expect(await rows(belay.agent("host"))).toBe(100)
})

it("refuses an edit across rows that the host cut from a result", async () => {
  await using belay = await open(folderWith({ "a.txt": numbered(3) }))
  const agent = belay.agent("main")
  const read = await agent.call("read", FILE)
  await agent.truncated(read.text, read.text.replace(/.*│line 2\n/, ""))
  const edit = await agent.call("edit", replace(anchorOf(read, "line 1"), anchorOf(read, "line 3"), ""))
  expect(edit).toMatchObject({ isError: true, value: { code: "E_RANGE_UNSERVED" } })
})

it("stashes a conversation, and lets only an agent that continues from it read it", async () => {
  const root = folderWith({ "a.txt": "one\n" })
  await using belay = await open(root)
  const point = await belay.agent("first").stash(CONVERSATION, { title: "Retries" })
  writeFileSync(join(root, "a.txt"), "changed\n")
  const next = belay.agent("next")
  expect(await next.tools()).toEqual(belay.tools)
  expect((await next.pointRead({ point_id: point.id })).value.code).toBe("E_NOT_IN_ANCESTRY")

  const { digest } = await next.continueFrom(point.id)
  expect(digest.text).toMatch(/Retries[^]*a\.txt/)
  expect((await next.call("point_read", { point_id: point.id })).text).toContain("Because of the limit.")
  expect((await next.pointSearch({ query: "walrus" })).value.hits).toHaveLength(1)

  const dangling = CONVERSATION.slice(0, 2)
  await expect(next.stash(dangling)).rejects.toThrow(/skipFaults: true/)
  const child = await next.stash(dangling, { skipFaults: true })
  expect([child.parents, await belay.points()]).toEqual([[point.id], [point, child]])
})

it("rejects an aborted call with the signal's reason, and changes nothing", async () => {
  const root = folderWith({ "a.txt": "one\n" })
  await using belay = await open(root)
  const agent = belay.agent("main")
  const anchor = anchorOf(await agent.read(FILE), "one")
  const edit = agent.edit(replace(anchor, anchor, "1"), { signal: AbortSignal.abort() })
  await expect(edit).rejects.toMatchObject({ name: "AbortError" })
  const stop = new AbortController()
  const search = agent.grep({ pattern: "one" }, { signal: stop.signal })
  stop.abort(new Error("enough"))
  await expect(search).rejects.toThrow("enough")
  expect(textOf(root, "a.txt")).toBe("one\n")
})

it("finishes running calls before it closes, and then refuses more", async () => {
  const root = folderWith()
  const belay = await open(root)
  const write = belay.agent("main").write({ ...FILE, content: "one\n" })
  await Promise.all([belay.close(), belay.close()])
  expect([(await write).isError, textOf(root, "a.txt")]).toEqual([false, "one\n"])
  await expect(belay.agent("main").read(FILE)).rejects.toMatchObject({ code: "E_CLOSED" })
})

it("names a bad root, setting, id, log or tool", async () => {
  const root = folderWith({ "a.txt": "" })
  await expect(open(join(root, "a.txt"))).rejects.toThrow(/a\.txt" is not a folder/)
  await expect(createBelay()).rejects.toBeInstanceOf(BelayError)
  await expect(open(root, { config: { undo_depth: 0 } })).rejects.toMatchObject({ code: "E_BAD_SETTINGS" })
  await using belay = await open(root, { config: { map: false } })
  expect(() => belay.agent("")).toThrow(/needs an id/)
  for (const log of [undefined, "text", [null], [{ type: "user" }]]) {
    await expect(belay.agent("main").stash(log)).rejects.toBeInstanceOf(BelayError)
  }
  await expect(belay.agent("main").continueFrom(undefined)).rejects.toBeInstanceOf(BelayError)
  expect((await belay.agent("main").readingMap({ path: "." })).text).toMatch(/^\[E_UNKNOWN_TOOL\].*Use read, edit/)
})

it("names an option that is misspelt or of the wrong type, rather than acting on it", async () => {
  const root = folderWith()
  const naming = (name) => ({ code: "E_BAD_ARGUMENTS", message: expect.stringContaining(`["${name}"]`) })
  for (const [name, value] of Object.entries({ unconfined: "false", otherRoots: root, home: null, hashline: false })) {
    await expect(open(root, { [name]: value })).rejects.toMatchObject(naming(name))
  }
  await expect((await open(root)).agent("main").stash([], { title: 5 })).rejects.toMatchObject(naming("title"))
  await using belay = await open(root)
  for (const [name, value] of Object.entries({ parent: belay.agent("main"), transcript: ["text"] })) {
    expect(() => belay.agent("fork", { [name]: value })).toThrow(expect.objectContaining(naming(name)))
  }
})

it("takes an empty home for the usual one, not for the current folder", async () => {
  const usual = folderWith()
  vi.stubEnv("BELAY_HOME", usual)
  onTestFinished(() => void vi.unstubAllEnvs())
  await (await open(folderWith(), { home: "" })).close()
  expect(readdirSync(usual)).toContain("config.yaml")
})

it("reaches outside the root only where it is told to", async () => {
  const [root, other] = [folderWith(), folderWith({ b: "far\n" })]
  for (const [options, isError] of [
    [{}, true],
    [{ otherRoots: [other] }, false],
    [{ unconfined: true }, false],
  ]) {
    await using belay = await open(root, options)
    expect(await belay.agent("main").read({ file_path: join(other, "b") })).toMatchObject({ isError })
  }
})
