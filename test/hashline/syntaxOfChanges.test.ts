import { expect, it } from "vitest"
import { openBelay, rowsOf } from "../support/belay.ts"

/** The result of replacing a line, counted from 1. */
const editLine = async (path, content, line, text) => {
  await using belay = openBelay({ [path]: content })
  const [{ anchor }] = rowsOf((await belay.read(path, { offset: line, limit: 1 })).text)
  const result = await belay.edit(path, [anchor, anchor, text])
  expect(result.isError).toBe(false)
  return result.text
}

const write = async (path, content, old?) => {
  await using belay = openBelay(old === undefined ? {} : { [path]: old })
  if (old !== undefined) await belay.read(path)
  const result = await belay.call("write", { file_path: path, content })
  expect(belay.text(path)).toBe(content)
  return result.text
}

const repeated = (count, text) => Array.from({ length: count }, (_, n) => text.replaceAll("N", n)).join("")

it.each([
  ["a.json", '{\n"a": 1,\n"b": 2\n}\n', '"a": 1', 3],
  ["a.yaml", "a:\n  b: 1\n  c: 2\n", "  b: [1", 3],
  ["a.yaml", repeated(2000, "keyN:\n  b: 1\n"), "  b: c: 1", 2],
  ["a.yaml", "a:\n  b: 1\n  c: 2\nd: 3\n", "  c: 1", 3],
  ["a.yaml", "a: 1\nb:\n  c: 2\n", "", 1],
  ["a.yaml", "a: 1\nb: 2\n", "a: 2", 2],
  ["a.toml", "a = 1\nb = 2\n", "a = 2", 2],
  ["a.jsonl", repeated(100_000, '{"count": N}\n'), '{"count": 1', 2],
  ["a.py", "if a:\n    b\n    c\n", "b", 2],
])("an edit that breaks %s is told the row", async (path, content, text, line) => {
  expect(await editLine(path, content, 2, text)).toMatch(new RegExp(`added a syntax error: .*\nNow at line ${line} `))
})

it("an edit of text inside a YAML string raises no alarm", async () => {
  expect(await editLine("a.yaml", "a: |\n  if [ b ]: c:\n    d\n", 3, "    e: f: [")).not.toMatch(/syntax/i)
})

it("a write is checked, over a file or not", async () => {
  expect(await write("a.toml", "a = \n")).toContain("added a syntax error")
  expect(await write("a.json", "[1 2]\n", "[1]\n")).toContain("added a syntax error: comma expected")
  expect(await write("a.json", "[1, 2]\n", "[1 2]\n")).not.toMatch(/syntax/i)
  expect(await write("a.json", "\n[3 4]\n", "[1 2]\n")).not.toMatch(/syntax/i)
})

it("in a broken file, only an error that the edit added is reported", async () => {
  const script = `a(1 2)\n${repeated(5, "bN()\n")}c(]\n`
  expect(await editLine("a.js", script, 4, "d()")).not.toMatch(/syntax/i)
  expect(await editLine("a.js", script, 4, "d(}")).toContain("Now at line 4 ")
  // The parser now gets as far as the second error, which is an old one.
  expect(await editLine("a.js", script, 1, "a(1, 2)")).not.toMatch(/syntax/i)
  expect(await editLine("a.json", "// One.\n[\n1\n]\n", 3, "1, // Two.")).not.toMatch(/syntax/i)
})

it("says so when a file that would be checked is not", async () => {
  const huge = repeated(100_000, "keyN = true\n")
  expect(await editLine("a.toml", huge, 2, "b = ")).toMatch(/\nSyntax not checked: too large\.$/)
  expect(await editLine("a.txt", huge, 2, "b = ")).not.toMatch(/syntax/i)
  // So deep that the parser's process dies of it.
  expect(await write("a.js", `${"(\n".repeat(20_000)}`)).toContain("Syntax not checked: the parser gave no answer.")
})
