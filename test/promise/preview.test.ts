import { describe, expect, it } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { anchorOf, numbered, openBelay } from "../support/belay.ts"

const setUp = async (files) => {
  const workspace = openBelay(files)
  const belay = await createBelay({ root: workspace.root, home: workspace.home })
  const agent = belay.agent("host")
  return {
    ...workspace,
    agent,
    read: (file_path, rest = {}, options = {}) => agent.call("read", { file_path, ...rest }, options),
    [Symbol.asyncDispose]: () => belay.close().then(workspace[Symbol.asyncDispose]),
  }
}

const totals = ({ diffs }) =>
  diffs.map(({ path, status, added, removed }) => `${status} ${path} +${added} -${removed}`).sort()
const change = (from, to, file_path = "a") => ({ file_path, old_string: from, new_string: to })

it("gives every file of an edit and of its undo, once each, with true totals and whole lines", async () => {
  const long = "x".repeat(390)
  await using belay = await setUp({ tax: `${long}1\n`, big: numbered(200) })
  await belay.read("tax")
  const big = await belay.read("big")
  const edits = [
    change("1", "2", "tax"),
    ["file", "big"],
    [anchorOf(big, "line 2"), anchorOf(big, "line 100"), ""],
    ["file", "./big"],
    [anchorOf(big, "line 101"), anchorOf(big, "line 199"), ""],
  ]
  const preview = await belay.agent.preview("edit", { edits })
  expect(preview.paths).toEqual(["tax", "big"])
  expect(totals(preview)).toEqual(["modified big +0 -198", "modified tax +1 -1"])
  expect(preview.diffs.find(({ path }) => path === "tax").hunks[0].lines).toEqual([`-${long}1`, `+${long}2`])
  expect((await belay.agent.call("edit", { edits })).value.diffs).toEqual(preview.diffs)

  const undo = await belay.agent.preview("undo_last_edit", { file_path: "big" })
  expect([undo.paths.toSorted(), totals(undo)]).toEqual([
    ["big", "tax"],
    ["modified big +198 -0", "modified tax +1 -1"],
  ])
})

it.each(["", "\ufeff"])("shows only the line that a write changes, and that its undo takes back", async (bom) => {
  await using belay = await setUp({ a: bom + numbered(120) })
  await belay.read("a")
  const args = { file_path: "a", content: `new\n${numbered(120).replace("line 90\n", "ninety\n")}` }
  const context = (...lines) => lines.map((line) => ` line ${line}`)
  expect((await belay.agent.call("write", args)).value.diffs[0].hunks).toEqual([
    { oldStart: 1, oldLines: 3, newStart: 1, newLines: 4, lines: ["+new", ...context(1, 2, 3)] },
    {
      oldStart: 87,
      oldLines: 7,
      newStart: 88,
      newLines: 7,
      lines: [...context(87, 88, 89), "-line 90", "+ninety", ...context(91, 92, 93)],
    },
  ])
  expect(totals(await belay.agent.preview("undo_last_edit", { file_path: "a" }))).toEqual(["modified a +1 -2"])
})

it("marks a file that is created or deleted", async () => {
  await using belay = await setUp({})
  const args = { file_path: "new/a", content: "one\ntwo" }
  expect(totals(await belay.agent.preview("write", args))).toEqual(["created new/a +2 -0"])
  await belay.agent.call("write", args)
  expect(totals((await belay.agent.call("undo_last_edit", { file_path: "new/a" })).value)).toEqual([
    "deleted new/a +0 -2",
  ])
})

it("gives a large change whole, as plain JSON, and does not work it out until it is asked for", async () => {
  await using belay = await setUp({})
  const { value } = await belay.agent.call("write", { file_path: "a", content: numbered(5000) })
  expect(Object.getOwnPropertyDescriptor(value, "diffs")).toHaveProperty("get", expect.any(Function))
  expect(JSON.parse(JSON.stringify(value)).diffs[0].hunks[0].lines).toHaveLength(5000)
})

it.each([
  ["read", { path: "./src/a" }, ["src/a"], undefined],
  ["read", { file_path: "src/b" }, ["src/b"], "E_NOT_FOUND"],
  ["read", { file_path: "src" }, ["src"], undefined],
  ["read", { file_path: "../a" }, [], "E_OUTSIDE_ROOTS"],
  ["grep", { pattern: "one", path: "src/a" }, ["src/a"], undefined],
  ["grep", { pattern: "one" }, ["."], undefined],
  ["reading_map", { path: "src" }, ["src"], undefined],
  ["readcache", { action: "clear" }, [], undefined],
  ["edit", { edits: [change("one", "two", "src/a"), change("one", "two", "b")] }, ["src/a", "b"], "E_NOT_FOUND"],
  ["undo_last_edit", { file_path: "src/a" }, ["src/a"], "E_NOTHING_TO_UNDO"],
  ["edit", "[1]", [], "E_BAD_ARGUMENTS"],
  ["delete", {}, [], "E_UNKNOWN_TOOL"],
])("says of %s %j that it touches %j, and any refusal", async (name, args, paths, code) => {
  await using belay = await setUp({ "src/a": "one\n" })
  const preview = await belay.agent.preview(name, args)
  expect([preview.paths, preview.diffs, preview.refusal?.code]).toEqual([paths, [], code])
})

describe("a fingerprint", () => {
  it.each([
    ["the file has changed elsewhere", "one\ntwo\nthree\n", "1"],
    ["the call is another", "one\ntwo\n", "uno"],
  ])("stops the call if %s", async (_, content, text) => {
    await using belay = await setUp({ a: "one\ntwo\n" })
    await belay.read("a")
    const { fingerprint } = await belay.agent.preview("edit", change("one", "1"))
    belay.put("a", content)
    const { value } = await belay.agent.call("edit", change("one", text), { fingerprint })
    expect([value.code, belay.text("a")]).toEqual(["E_PREVIEW_STALE", content])
  })

  it("of a refused call lets nothing be written", async () => {
    await using belay = await setUp({ a: "one\none\n" })
    const everyOne = { ...change("one", "1"), replace_all: true }
    const { fingerprint, refusal } = await belay.agent.preview("edit", everyOne)
    expect(refusal.code).toBe("E_NOT_READ")
    await belay.read("a")
    expect((await belay.agent.call("edit", everyOne, { fingerprint })).value.code).toBe("E_PREVIEW_STALE")
  })
})

it("shows no rows with a refusal, so that the call is refused in its turn", async () => {
  await using belay = await setUp({ a: numbered(3) })
  await belay.read("a", { limit: 1 })
  const args = { file_path: "a", content: "new\n" }
  const { refusal } = await belay.agent.preview("write", args)
  expect(refusal).toEqual({ code: "E_RANGE_UNSERVED", message: "You have not seen all of a. Nothing was written." })
  expect((await belay.agent.call("write", args)).text).toMatch(/^\[E_RANGE_UNSERVED\][^]*│line 3/)
})

it("does not count as a no-op, or end the model's batch", async () => {
  await using belay = await setUp({ a: "one\n" })
  const anchor = anchorOf(await belay.read("a", {}, { batch: "1" }), "one")
  const args = { file_path: "a", edits: [[anchor, anchor, "one"]] }
  for (let times = 0; times < 4; times++) expect((await belay.agent.preview("edit", args)).refusal).toBeUndefined()
  expect((await belay.agent.call("edit", args, { batch: "1" })).value.code).toBe("E_RANGE_UNSERVED")
  expect((await belay.agent.call("edit", args)).value.changed).toBe(false)
})

it("previews a call of the host's own by what the host has seen", async () => {
  await using belay = await setUp({ a: "one\n" })
  await belay.agent.read({ file_path: "a" })
  const write = { file_path: "a", content: "1\n" }
  expect((await belay.agent.preview("write", write)).refusal.code).toBe("E_NOT_READ")
  expect(totals(await belay.agent.preview("write", write, { byHost: true }))).toEqual(["modified a +1 -1"])
})
