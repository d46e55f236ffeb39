import { readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { anchorsOf, numbered, openBelay, rowsOf } from "../support/belay.ts"

const lineOf = ({ text }, pattern) => text.split("\n").find((line) => pattern.test(line))
const remarksIn = ({ text }) => text.split("\n").filter((line) => line.startsWith("Warning:"))

/** Sends `text` in every form that takes text, twice over, to a file that has been read. Gives the codes. */
const everyForm = async (agent, text) => {
  const [first, second] = anchorsOf(await agent.read("target"))
  const calls = [
    () => agent.write("target", `one\ntwo\n${text}\n`),
    () => agent.write("new", `${text}\n`),
    () => agent.edit("target", [first, second, text]),
    () => agent.edit("target", ["after", first, text]),
    () => agent.edit("target", ["in", first, "one", text]),
    () => agent.call("edit", { file_path: "target", old_string: "two", new_string: text }),
  ]
  const codes = new Set()
  for (const call of [...calls, ...calls]) codes.add((await call()).value.code)
  return [...codes]
}

describe("text from a result", () => {
  const FILES = { target: "one\ntwo\n", source: numbered(100), long: `${"x".repeat(3000)}\nshort\n` }
  const edited = async (agent) =>
    agent.edit("source", ["after", anchorsOf(await agent.read("source"))[0], numbered(80)])
  const reread = async (agent) => (await agent.read("source"), agent.read("source"))

  it.each([
    ["a page's footer", async (agent) => (await agent.read("source", { limit: 10 })).value.note],
    ["the last page's footer", async (agent) => (await agent.read("source")).value.note],
    ["a read's envelope", async (agent) => (await agent.read("source")).text.split("\n", 3).join("\n")],
    ["an unchanged marker", async (agent) => (await reread(agent)).value.rows],
    ["an unchanged marker in a comment", async (agent) => `// ${(await reread(agent)).value.rows}`],
    ["a short re-read's footer", async (agent) => (await reread(agent)).value.note],
    ["a cut line", async (agent) => rowsOf((await agent.read("long")).text)[0].text],
    ["a cut search hit", async (agent) => (await agent.call("grep", { pattern: "x$" })).value.hits[0].text],
    ["the advice on a cut line", async (agent) => lineOf(await agent.read("long"), /is cut/)],
    ["a report's heading", async (agent) => lineOf(await edited(agent), /^@@/)],
    ["a report's marker", async (agent) => lineOf(await edited(agent), /as you wrote/)],
    ["the start of a new line", async (agent) => rowsOf((await agent.write("new", "word ".repeat(40))).text)[0].text],
  ])("is refused in every form: %s", async (_, take) => {
    await using belay = openBelay(FILES)
    const results = []
    const agent = belay.agent("main", { results, context: () => results })
    expect(await everyForm(agent, await take(agent))).toEqual(["E_RESULT_IN_TEXT"])
    expect(belay.text("target")).toBe(FILES.target)
  })

  it.each([
    ["one row", (rows) => rows[4]],
    ["indented rows", (rows) => `      ${rows[0]}\n      ${rows[1]}`],
    ["rows whose text was changed", (rows) => rows.slice(0, 3).join("\n").replaceAll("line", "item")],
  ])("is refused in every form: %s of another file", async (_, take) => {
    await using belay = openBelay(FILES)
    const rows = (await belay.read("source")).value.rows.split("\n")
    expect(await everyForm(belay, take(rows))).toEqual(["E_ANCHOR_IN_TEXT"])
  })

  it("is known after a restart, by its anchors or by the file that it speaks of", async () => {
    await using belay = openBelay(FILES)
    const { rows, note } = (await belay.read("source")).value
    await belay.restart()
    expect((await belay.write("copy", rows)).value.code).toBe("E_ANCHOR_IN_TEXT")
    expect((await belay.write("source", `${numbered(100)}\n${note}\n`)).value.code).toBe("E_RESULT_IN_TEXT")
  })

  it("is refused where it is made up, but stands in for lines", async () => {
    await using belay = openBelay(FILES)
    await belay.read("source")
    expect((await belay.write("source", "[lines 1-99 unchanged]\nlast\n")).value.code).toBe("E_RESULT_IN_TEXT")
  })
})

describe("a file that holds such text by right", () => {
  const manual = readFileSync(new URL("../../docs/tools.md", import.meta.url), "utf8")

  it("can be made, rewritten, shortened and edited", async () => {
    await using belay = openBelay()
    const results = [await belay.write("tools.md", manual)]
    results.push(await belay.write("tools.md", manual.replace("lines 1-2 of 40", "lines 1-2 of 50").slice(0, -500)))
    const quote = { old_string: "[lines 1-150 unchanged", new_string: "[lines 1-15 unchanged" }
    results.push(await belay.call("edit", { file_path: "tools.md", ...quote }))
    expect(results.map((result) => [result.isError, remarksIn(result)])).toEqual(results.map(() => [false, []]))
  })

  it("keeps rows and footers that the agent really was shown, once they are in it", async () => {
    await using belay = openBelay({ f: "a\nb\n" })
    const { text } = await belay.read("f")
    belay.put("log", `${text}\n`)
    await belay.read("log")
    await belay.write("log", `Seen:\n${text}\n`)
    expect(belay.text("log")).toBe(`Seen:\n${text}\n`)
  })
})

describe("a placeholder", () => {
  it.each([
    "// ... rest of the file unchanged ...",
    "  # ... existing code ...",
    "/* other methods remain the same */",
    "<!-- rest of the page -->",
    "{/* omitted for brevity */}",
    "-- keep the existing columns",
    "function total() { /* unchanged */ }",
    "[Rest of the document stays as is]",
    "... (previous sections unchanged)",
    "// ...",
    "// 其余代码保持不变",
    "# ……此处省略",
    "（以下内容同上）",
  ])("is written with a warning where it replaces lines: %s", async (placeholder) => {
    await using belay = openBelay({ f: numbered(9), g: numbered(9) })
    await belay.read("f")
    const anchors = anchorsOf(await belay.read("g"))
    expect(remarksIn(await belay.write("f", `line 1\n${placeholder}\n`))).toEqual([
      expect.stringContaining("8 old lines"),
    ])
    expect(remarksIn(await belay.edit("g", [anchors[1], anchors[8], placeholder]))).toHaveLength(1)
    expect(remarksIn(await belay.edit("g", ["before", anchors[0], placeholder]))).toEqual([])
    expect(remarksIn(await belay.write("new", placeholder))).toEqual([])
  })

  it.each([
    "def area(self):\n    ...",
    "const { a, ...rest } = existing",
    "// Sort the rest by name.",
    'log("other fields unchanged")',
    "# 计算其余字段的总和",
  ])("is not seen in ordinary text: %s", async (text) => {
    await using belay = openBelay({ f: numbered(9) })
    await belay.read("f")
    expect(remarksIn(await belay.write("f", text))).toEqual([])
  })
})

describe("call markup", () => {
  it.each([
    "done\n</content>\n</invoke>\n",
    'done</parameter>\n<parameter name="file_path">a.md</parameter>',
    "done\n</tool_call>",
    "done</｜DSML｜parameter>\n</｜DSML｜invoke>",
    "done<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
  ])("is written with a warning: %j", async (text) => {
    await using belay = openBelay({ f: "a\n" })
    expect(remarksIn(await belay.write("new", text))).toEqual([expect.stringContaining("markup")])
    expect(remarksIn(await belay.edit("f", ["after", anchorsOf(await belay.read("f"))[0], text]))).toHaveLength(1)
  })

  it("is not seen in tags that are matched, or in markup that is quoted", async () => {
    await using belay = openBelay({ f: "<content>\n  a\n" })
    const text = '<function name="f">\n</function>\nEOS = "<｜end▁of▁sentence｜>"\nIt ends in `</invoke>`.\n'
    expect(remarksIn(await belay.write("new", text))).toEqual([])
    expect(remarksIn(await belay.edit("f", ["after", anchorsOf(await belay.read("f"))[1], "</content>"]))).toEqual([])
  })
})
