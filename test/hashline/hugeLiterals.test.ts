import { expect, it } from "vitest"
import { Document } from "../../src/text/Document.ts"
import { afterOutsideChange, CHANGED, emptyMarks, survivors } from "../../src/hashline/ledger/View.ts"
import { anchorOf, openBelay } from "../support/belay.ts"

const documentOf = (text) => new Document(Buffer.from(text))
const BYTES = 9_000_000

it.each([
  ["f.py", '"""', "QUJD\\n\"'", ' """'],
  ["f.java", "'''", "a", "'''"],
  ["f.json", '"', "\\n", '"'],
  ["f.js", "'", "\\'", "'"],
  ["f.ts", "`", "a$", "`"],
  ["f.ts", "`${", "a", "}`"],
  ["f.cs", '@"', 'a""', '"'],
  ["f.rs", '"', '\\"', '"'],
  ["f.php", "'", "\\'", "'"],
  ["f.rs", 'r#"', '"', '"#'],
  ["f.cpp", 'R"x(', ")", ')x"'],
  ["f.sh", "<<END\n", "EN ", "\nEND"],
  ["f.rb", "<<~END\n", "EN ", "\nEND"],
  ["f.lua", "[=[", "]", "]=]"],
  ["f.go", "/*", "*", "*/"],
])("follows the lines of %s past 9 MB inside %j", (path, open, unit, close) => {
  const literal = `x = ${open}${unit.repeat(BYTES / unit.length)}${close}\n`
  const [before, after] = [documentOf(`${literal}f(a)  \n`), documentOf(`new()\n${literal}f(a)\n`)]
  // The last line matches only if the end of the literal was found, since spaces count inside one.
  expect(survivors(path, before, after)).toEqual([{ from: 0, to: 1, length: before.lineCount }])
})

it("edits a file with a 9 MB string after somebody else changed it", async () => {
  const body = `size = 1\nDATA = """\n${`${"QUJD".repeat(19)}\n`.repeat(BYTES / 75)}"""\n`
  await using belay = openBelay({ "data.py": body }, { config: { syntax_check: false } })
  const anchor = anchorOf(await belay.read("data.py", { limit: 1 }), "size = 1")
  belay.put("data.py", `# generated\n${body}`)
  await belay.edit("data.py", [anchor, anchor, "size = 2"])
  expect(belay.text("data.py").slice(0, 21)).toBe("# generated\nsize = 2\n")
})

it("takes every line for changed when following fails, so the file can be read again", () => {
  const baseline = documentOf("a\nb\n")
  baseline.lineAt = () => {
    throw new RangeError("Maximum call stack size exceeded")
  }
  const { cells } = afterOutsideChange({ key: "f.txt", ...emptyMarks(2) }, baseline, documentOf("a\nb\nc\n"))
  expect([...cells]).toEqual([CHANGED, CHANGED, CHANGED, 0])
})
