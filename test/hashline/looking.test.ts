import { describe, expect, it } from "vitest"
import { tokenCost } from "../../src/text/tokenCost.ts"
import { anchorOf, numbered, openBelay, rowsOf } from "../support/belay.ts"

const CART = `export class Cart {
  total(items) {
    const sum = add(items)
    return round(sum)
  }
}

export const RATE = round(2)
`
const SUITE = `describe("Cart", () => {
  it.each([1, 2])("rounds %i down. Always", (n) => {
    expect(round(n)).toBe(n)
  })
  it("是空的", async () => {})
})
const isWord = /a/.test("a", () => {})
`
const GUIDE =
  "---\ntitle: x\n---\n# Guide\n\n```sh\n# a comment\n```\n\n## Install ##\nround it\n\nUsage\n-----\nrun\n# End\n"
const plain = ({ text }) => text.replace(/\w{3}│/g, "│")
const texts = (result) => rowsOf(result.text).map(({ text }) => text)

describe("an outline", () => {
  it("that is short has first rows, which can be edited but do not let write replace the file", async () => {
    await using belay = openBelay({ "cart.ts": CART })
    const outline = await belay.read("cart.ts", { outline: true })
    expect(plain(outline)).toBe(
      "Outline of cart.ts (8 lines):\n1: │export class Cart {\n2: │  total(items) {\n8: │export const RATE = round(2)",
    )
    expect((await belay.write("cart.ts", "gone\n")).isError).toBe(true)
    const anchor = anchorOf(outline, "  total(items) {")
    await belay.edit("cart.ts", [anchor, anchor, "  sum(items) {"])
    expect(belay.text("cart.ts")).toBe(CART.replace("total", "sum"))
  })

  it("that is long has names and ranges, keeps the outer ones, and can be paged", async () => {
    const classes = Array.from({ length: 150 }, (_, n) => `class C${n} {\n  run() {}\n}\n`)
    await using belay = openBelay({ "a.ts": classes.join("") })
    const { text } = await belay.read("a.ts", { outline: true })
    expect(text).toContain(":\n1-3 C0\n 2 run\n4-6 C1\n")
    expect(text).toMatch(/\n448-450 C149\n\(100 more\. /)
    expect(texts(await belay.read("a.ts", { outline: true, offset: 448 }))).toEqual(["class C149 {", "  run() {}"])
  })

  it.each(["\n", "\r\n"])("has Markdown headings, which symbol reads, with %j", async (ending) => {
    await using belay = openBelay({ "a.md": `\ufeff${GUIDE.replaceAll("\n", ending)}` })
    expect(texts(await belay.read("a.md", { outline: true }))).toEqual(["# Guide", "## Install ##", "Usage", "# End"])
    for (const symbol of ["Install", "## Install", "inst"])
      expect(texts(await belay.read("a.md", { symbol }))).toEqual(["## Install ##", "round it", ""])
    expect((await belay.read("a.md", { symbol: "Guide" })).value).toMatchObject({ offset: 4, end: 15 })
  })

  it("has test titles, which symbol reads and the map leaves out", async () => {
    await using belay = openBelay({
      "a.test.ts": SUITE,
      "a_test.go": 'package a\nfunc TestA(t *testing.T) {\n\tt.Run("is empty", func(t *testing.T) {\n\t})\n}\n',
      "a_spec.rb": 'RSpec.describe Cart do\n  it "is empty" do\n  end\nend\n',
    })
    const lines = async (path, symbol) => {
      const { offset, end } = (await belay.read(path, { symbol })).value
      return [offset, end]
    }
    expect(texts(await belay.read("a.test.ts", { outline: true }))).toHaveLength(4)
    expect(await lines("a.test.ts", "rounds %i down. Always")).toEqual([2, 4])
    expect(await lines("a.test.ts", "是空")).toEqual([5, 5])
    expect(await lines("a_test.go", "is empty")).toEqual([3, 4])
    expect(await lines("a_spec.rb", "is empty")).toEqual([2, 3])
    expect((await belay.call("reading_map", { path: "." })).text).not.toMatch(/rounds|is empty/)
  })

  it("has a long local function, even one that a call wraps, but no short one", async () => {
    const body = "    step()\n".repeat(4)
    await using belay = openBelay({
      "a.ts": `const make = co(function* () {\n  const id = (x) => x\n  const run = co(function* () {\n${body}  })\n})\n`,
    })
    expect((await belay.read("a.ts", { outline: true })).text.match(/^\d+/gm)).toEqual(["1", "3"])
    expect((await belay.read("a.ts", { symbol: "run" })).value).toMatchObject({ offset: 3, end: 8 })
  })

  it("is refused, with the next step, where nothing can parse the file", async () => {
    await using belay = openBelay({ "a.txt": "one\n" })
    expect((await belay.read("a.txt", { outline: true })).text).toMatch(/^\[E_SYMBOL\].*offset and limit/)
  })
})

it("lists a folder, in pages", async () => {
  await using belay = openBelay({ "d/b.txt": "", "d/.hidden": "", "d/子/c.txt": "" })
  expect((await belay.read("d")).text).toBe("Folder d (3 entries)\n子/\n.hidden\nb.txt")
  expect((await belay.read("d", { offset: 2, limit: 1 })).text).toBe("Folder d (3 entries)\n.hidden\n(Next: offset=3)")
  expect((await belay.read(".")).text).toBe("Folder . (1 entry)\nd/")
  expect((await belay.read("..")).text).toMatch(/^\[E_OUTSIDE_ROOTS\]/)
})

it("shows a notebook without its images, which an edit keeps and write does not take for seen", async () => {
  const image = Buffer.from(numbered(2000)).toString("base64")
  const outputs = [image, image.replace(/.{76}/g, "$&\n")].map((png) => ({ data: { "image/png": png } }))
  const notebook = JSON.stringify({ cells: [{ source: ["plot(1)"], outputs }] }, null, 1)
  await using belay = openBelay({ "a.ipynb": notebook })
  const shown = await belay.read("a.ipynb")
  expect(shown.text.match(/│ +"image\/png": "\.\.\. \(line truncated\)$/gm)).toHaveLength(2)
  expect(shown.text.length).toBeLessThan(700)
  expect((await belay.write("a.ipynb", "{}")).isError).toBe(true)
  const row = rowsOf(shown.text).find(({ text }) => text.includes("image/png"))
  expect((await belay.edit("a.ipynb", [row.anchor, row.anchor, row.text.replace("png", "gif")])).isError).toBe(true)
  const anchor = anchorOf(shown, '    "plot(1)"')
  await belay.edit("a.ipynb", [anchor, anchor, '    "plot(2)"'])
  expect(belay.text("a.ipynb")).toBe(notebook.replace("plot(1)", "plot(2)"))
})

describe("a search", () => {
  it("names the definition, test or section of a run of hits once", async () => {
    await using belay = openBelay({ "cart.ts": CART, "a.test.ts": SUITE, "a.md": GUIDE })
    expect(plain(await belay.call("grep", { pattern: "round[( ]|sum" })).split("\n\n")).toEqual([
      "a.md\n[## Install 10-12]\n11: │round it",
      "a.test.ts\n[rounds %i down. Always 2-4]\n3: │    expect(round(n)).toBe(n)",
      "cart.ts\n[Cart.total 2-5]\n3: │    const sum = add(items)\n4: │    return round(sum)\n8: │export const RATE = round(2)",
    ])
  })

  it("names no definitions when it has very many hits", async () => {
    await using belay = openBelay({ "a.ts": `function f() {\n${"  g()\n".repeat(100)}}\n` })
    expect((await belay.call("grep", { pattern: "g" })).text).not.toContain("[")
  })

  it("gives context that can be edited as a range", async () => {
    await using belay = openBelay({ "a.txt": numbered(9) })
    const found = await belay.call("grep", { pattern: "5", context: 1 })
    expect(plain(found)).toBe("a.txt\n4: │line 4\n5: │line 5\n│line 6")
    await belay.edit("a.txt", [anchorOf(found, "line 4"), anchorOf(found, "line 6"), "x"])
    expect(belay.text("a.txt")).toContain("line 3\nx\nline 7")
  })

  it("gives only names and counts, and none of a secret file", async () => {
    await using belay = openBelay({ "a.txt": numbered(300), "b.txt": "line\n", ".env": "line=1\n" })
    for (const mode of [{ files_only: true }, { output_mode: "count" }, { output_mode: "files_with_matches" }])
      expect((await belay.call("grep", { pattern: "line", ...mode })).text).toMatch(
        /^a\.txt: 300\nb\.txt: 1\n\(Matches in 1 secret file/,
      )
    expect((await belay.call("grep", { pattern: "absent", files_only: true })).text).toBe("No matches.")
  })
})

describe("a map with a query", () => {
  it("starts with the best definitions, ready to edit, in about 800 tokens", async () => {
    const others = Array.from({ length: 90 }, (_, n) => [`src/cart${n}.ts`, `export function showCart${n}() {}\n`])
    await using belay = openBelay({ ...Object.fromEntries(others), "src/pay/cart.ts": CART })
    const found = await belay.call("reading_map", { path: "src", query: "the total of a cart" })
    expect(plain(found)).toMatch(/^Best definitions.*\nsrc\/pay\/cart\.ts\n1: │export class Cart \{\n2: │ {2}total/)
    expect(tokenCost(found.text)).toBeLessThanOrEqual(800)
    expect(found.value.files).toHaveLength(60)
    const anchor = anchorOf(found, "  total(items) {")
    expect((await belay.edit("src/pay/cart.ts", [anchor, anchor, "  sum(items) {"])).isError).toBe(false)
  })

  it("shows no row that holds a secret", async () => {
    await using belay = openBelay({ "a.ts": 'export const apiToken = "f8Kq2LmZ09xTr4Vb7Nw1"\n' })
    const { text } = await belay.call("reading_map", { path: ".", query: "apiToken" })
    expect(text).toContain("apiToken:1")
    expect(text).not.toContain("f8Kq2")
  })
})
