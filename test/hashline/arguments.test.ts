import { readdirSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { numbered, openBelay, rowsOf } from "../support/belay.ts"

const linesOf = ({ text }) => rowsOf(text).map((row) => row.text)

const CODE = "function a() {}\nfunction b() {\n  one()\n  two()\n}\n"

describe("read", () => {
  it.each([
    [{ start_line: 2, end_line: 3 }, [2, 3]],
    [{ startLine: "2", endLine: "3" }, [2, 3]],
    [{ offset: 4, end_line: 9 }, [4, 5]],
    [{ end_line: 2 }, [1, 2]],
    [{ line_offset: 3, n_lines: 1 }, [3]],
    [{ view_range: [2, 3] }, [2, 3]],
    [{ view_range: [4, -1] }, [4, 5]],
    [{ offset: 5, start_line: 5, symbol: "", encoding: "", explanation: "Why" }, [5]],
  ])("takes %j for lines %j", async (args, lines) => {
    await using belay = openBelay({ f: numbered(5) })
    expect(linesOf(await belay.read("f", args))).toEqual(lines.map((line) => `line ${line}`))
  })

  it("stops a definition at limit, and names the read for the rest of it", async () => {
    await using belay = openBelay({ "f.ts": CODE })
    const result = await belay.read("f.ts", { symbol: "b", offset: 1, limit: 2 })
    expect(linesOf(result)).toEqual(["function b() {", "  one()"])
    expect(result.value.note).toBe('(Showing lines 2-3 of 5. Next: read(file_path="f.ts", offset=4, limit=2))')
  })

  it("does not pass off the start of a file without anchors as a definition", async () => {
    await using belay = openBelay({ "f.ts": CODE }, { config: { hashline: false } })
    expect((await belay.read("f.ts", { symbol: "b" })).value.code).toBe("E_SYMBOL")
  })
})

const change = { old_string: "one", new_string: "two" }

it.each([
  ["read", { tail: 2 }, 'no argument "tail"'],
  ["read", { offset: -2 }, "offset is a line number, from 1"],
  ["read", { start_line: 3, end_line: 2 }, "3 or more"],
  ["read", { limit: 1, end_line: 2 }, "named in two ways"],
  ["read", { view_range: [1] }, "view_range is not [first, last]"],
  ["read", { symbol: "a", offset: 2 }, "symbol and offset"],
  ["read", { path: "g" }, "file_path and path mean the same, but differ"],
  ["read", { file_path: "~/f" }, "~ is not expanded"],
  ["write", { content: "two\n", append: true }, 'no argument "append"'],
  ["write", { content: "dHdv", encoding: "base64" }, 'no argument "encoding"'],
  ["write", { content: "two\n", file_path: "~/f" }, "~ is not expanded"],
  ["write", { content: "two\n", file_path: "file:///f" }, "is a URL"],
  ["write", { content: "", file_path: "folder/" }, "names a folder"],
  ["edit", { ...change, dry_run: true }, 'no argument "dry_run"'],
  ["edit", { edits: [change], dryRun: true }, 'no argument "dryRun"'],
  ["edit", { edits: [change], replace_all: true }, "Send edits or replace_all"],
  ["edit", { edits: [["file", "~/f"], change] }, "~ is not expanded"],
  ["undo_last_edit", { steps: 2 }, 'no argument "steps"'],
])("%s refuses %j, says why, and changes nothing", async (tool, args, why) => {
  await using belay = openBelay({ f: "none\n" })
  await belay.read("f")
  await belay.write("f", "one\n")
  const { value } = await belay.call(tool, { file_path: "f", ...args })
  expect(value).toEqual({ code: "E_BAD_ARGUMENTS", message: expect.stringContaining(why) })
  expect([belay.text("f"), readdirSync(belay.root)]).toEqual(["one\n", ["f"]])
})

it("reaches names that only look like a home folder", async () => {
  await using belay = openBelay({ "~/f": "one\n", "~$draft.txt": "two\n" })
  expect([await belay.read("./~/f"), await belay.read("~$draft.txt")].flatMap(linesOf)).toEqual(["one", "two"])
})

it("does not answer a request to clear the cache with its statistics", async () => {
  await using belay = openBelay()
  expect((await belay.call("readcache", { clear: true })).text).toMatch('There is no argument "clear"')
})
