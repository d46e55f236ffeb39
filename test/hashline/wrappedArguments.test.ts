import { expect, it } from "vitest"
import { fileNamedBy } from "../../src/text/callArguments.ts"
import { pathsNamedBy } from "../../src/tools/arguments/editArguments.ts"
import { pointReadTool } from "../../src/tools/pointRead.ts"
import { pointSearchTool } from "../../src/tools/pointSearch.ts"
import { anchorsOf, numbered, openBelay, rowsOf } from "../support/belay.ts"

const linesOf = ({ text }) => rowsOf(text).map((row) => row.text)

it.each([
  ["arguments", (args) => ({ arguments: args })],
  ["a JSON string", (args) => ({ arguments: JSON.stringify(args) })],
  ["JSON with raw line breaks", (args) => ({ input: JSON.stringify(args).replaceAll("\\n", "\n") })],
  ["JSON of JSON", (args) => JSON.stringify(JSON.stringify({ params: args }))],
  ["two wrappers", (args) => ({ tool_input: { parameters: args } })],
  ["a whole call", (args, name) => ({ name, args, wait_for_previous: true })],
  ["a wrapper beside the path", ({ file_path, ...args }) => ({ file_path, arguments: args })],
  ["a wrapper beside fillers", (args) => ({ file_path: "", input: {}, arguments: args })],
  ["empty keys", (args) => ({ file: "", ...args, a: "", b: [], c: {}, d: false, e: null, wait_for_previous: true })],
])("every tool takes arguments in %s, and hooks learn the file", async (_, wrap) => {
  await using belay = openBelay()
  const call = (tool, args) => belay.call(tool, wrap(args, tool))
  const change = { file_path: "f.py", old_string: "one", new_string: "two" }
  await call("write", { file_path: "f.py", content: "def one(): pass\n" })
  await call("edit", change)
  expect(linesOf(await call("read", { file_path: "f.py" }))).toEqual(["def two(): pass"])
  await call("undo_last_edit", { file_path: "f.py" })
  expect(linesOf(await call("grep", { pattern: "one" }))).toEqual(["def one(): pass"])
  expect((await call("reading_map", { file_path: "." })).text).toContain("f.py")
  expect(fileNamedBy(wrap({ path: "f.py" }, "read"))).toEqual(["f.py"])
  expect(pathsNamedBy(wrap(change, "edit"))).toEqual(["f.py"])
})

it.each([
  { arguments: { file_path: "f", content: "new\n", append: true } },
  { arguments: { file_path: "f", content: "new\n" }, append: "true" },
  { arguments: { file_path: "f", content: "new\n" }, file_path: "g" },
  { arguments: { file_path: "f", content: "" }, content: "new\n" },
  { arguments: { file_path: "f", content: "new\n" }, name: "append_file" },
  { file_path: "f", content: "new\n", overwrite: false },
  { file_path: "f", content: [] },
])("write refuses %j and keeps the file", async (args) => {
  await using belay = openBelay({ f: "old\n" })
  await belay.read("f")
  expect([(await belay.call("write", args)).value.code, belay.text("f")]).toEqual(["E_BAD_ARGUMENTS", "old\n"])
})

it.each([
  [{ offset: 0 }, 3],
  [{ offset: "0", limit: 2 }, 2],
  [{ offset: 0, limit: 0, end_line: 0, view_range: [], symbol: "" }, 3],
  [{ offset: "", limit: "", encoding: false }, 3],
  [{ start_line: 0, end_line: 2 }, 2],
  [{ view_range: [0, 2], offset: 0 }, 2],
])("read takes %j for the first %i lines", async (args, count) => {
  await using belay = openBelay({ f: numbered(3) })
  expect(linesOf(await belay.read("f", args))).toEqual(["line 1", "line 2", "line 3"].slice(0, count))
})

it.each([
  [() => ({ oldText: "a", newText: "x", newText_b: "", new_string: "", old_string: "" }), "x\nb\n"],
  [() => ({ old_string: "a\n", new_string: "", from: "", to: "", after: "", file_path: "", edits: "" }), "b\n"],
  [(a) => ({ from: a, to: "", text: "x", old_string: "", new_string: "", replace_all: "" }), "x\nb\n"],
  [(a) => ({ after: a, before: "", from: "", text: "x", extra: {} }), "a\nx\nb\n"],
  [(a) => ({ from: a, text: "", content: "" }), "b\n"],
  [() => ({ old_string: "a", new_string: "", text: "x" }), "a\nb\n"],
])("an entry's fillers are passed over, but its own empty text is not (%#)", async (entry, expected) => {
  await using belay = openBelay({ f: "a\nb\n" })
  await belay.edit("f", entry(anchorsOf(await belay.read("f"))[0]))
  expect(belay.text("f")).toBe(expected)
})

it("empties a file for an empty content, and fills it for empty anchors", async () => {
  await using belay = openBelay({ f: "a\n" })
  await belay.read("f")
  await belay.call("write", { file_path: "f", content: "", append: false })
  expect(belay.text("f")).toBe("")
  await belay.edit("f", { from: "", to: "", after: "", text: "b\n" })
  expect(belay.text("f")).toBe("b\n")
})

it("refuses an unknown argument of the map and the Point tools", async () => {
  await using belay = openBelay({ "a.py": "" })
  const results = [
    await belay.call("reading_map", { path: ".", language: "go" }),
    await belay.run(pointReadTool.call({ point_id: "3f9a1c0e5b7d2486", to: 3 })),
    await belay.run(pointSearchTool.call({ query: "retry", regex: true })),
  ]
  for (const { text } of results) expect(text).toMatch(/^\[E_BAD_ARGUMENTS\] There is no argument/)
})

it.each([
  [{ pattern: "hello", ignore_case: "true" }, ["Hello"]],
  [{ pattern: "hello", "-i": 1 }, ["Hello"]],
  [{ pattern: "hello", case_sensitive: false }, ["Hello"]],
  [{ pattern: "hello", ignore_case: "False" }, []],
  [{ pattern: "a.b", is_regex: false, context: "", include: [] }, ["a.b"]],
])("grep obeys %j", async (args, lines) => {
  await using belay = openBelay({ f: "Hello\na.b\naxb\n" })
  expect((await belay.call("grep", args)).value.hits.map(({ text }) => text)).toEqual(lines)
  expect((await belay.call("grep", { pattern: "x", ignore_case: "smart" })).value.code).toBe("E_BAD_ARGUMENTS")
})
