import { renameSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { anchorOf, numbered, openBelay, rowsOf } from "../support/belay.ts"

const swap = (file_path, old_string, new_string) => ({ file_path, old_string, new_string })

describe("a refused undo gives advice that works", () => {
  const editBoth = async (belay) => {
    for (const path of ["a", "b"]) await belay.read(path)
    await belay.edit("a", swap("a", "1", "2"), swap("b", "1", "2"))
  }

  it("when the agent's own later edit is in the way", async () => {
    await using belay = openBelay({ a: "1\n", b: "1\n" })
    await editBoth(belay)
    await belay.call("edit", swap("b", "2", "3"))
    expect((await belay.undo("a")).text).toMatch(/^\[E_UNDO_STALE\].*first with undo_last_edit\(file_path="b"\)/)
    for (const path of ["b", "a"]) await belay.undo(path)
    expect([belay.text("a"), belay.text("b")]).toEqual(["1\n", "1\n"])
  })

  it("when somebody else has changed the file after that later edit", async () => {
    await using belay = openBelay({ a: "1\n", b: "1\n" })
    await editBoth(belay)
    await belay.call("edit", swap("b", "2", "3"))
    belay.put("b", "4\n")
    expect((await belay.undo("a")).text).toMatch(
      "also changed b, which has changed since, and undo would lose the change. Edit",
    )
  })

  it("when a file is gone", async () => {
    await using belay = openBelay({ a: "1\n", b: "1\n" })
    await editBoth(belay)
    renameSync(join(belay.root, "b"), join(belay.root, "c d"))
    for (const path of ["a", "b"]) expect((await belay.undo(path)).text).toMatch(/removed or renamed. Put it back/)
    expect((await belay.undo("c_d")).text).toMatch('It does not exist. Did you mean "c d"?')
    renameSync(join(belay.root, "c d"), join(belay.root, "b"))
    await belay.undo("b")
    expect(belay.text("a")).toBe("1\n")
  })
})

const bytes = (text) => Buffer.from(text, "latin1")

describe("a file that is not UTF-8 text", () => {
  it.each([
    [bytes("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "(a picture)"],
    [bytes("\xff\xd8\xff\xe0\0\x10JFIF\0"), "(a picture)"],
    [bytes("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"), "(a PDF)"],
    [bytes("PK\x03\x04\x14\0\0\0"), "ZIP"],
    [bytes("BM6\0\0\0\0\0\0\x006\0"), "is binary, not text"],
    [bytes("const SEP = '\0'\n"), "has a NUL byte"],
  ])("is not advised to try an encoding (%#)", async (content, what) => {
    await using belay = openBelay({ f: content })
    const { text } = await belay.read("f")
    expect(text).toContain(what)
    expect(text).not.toMatch(/utf-16|encoding/i)
  })

  it.each(["one\r\ntwo\r\n", "一个费率表\r\n第二行\r\n"])(
    "is advised the byte order of UTF-16 without a mark",
    async (text) => {
      await using belay = openBelay({ le: Buffer.from(text, "utf16le"), be: Buffer.from(text, "utf16le").swap16() })
      for (const order of ["le", "be"]) expect((await belay.read(order)).text).toContain(`encoding="utf-16${order}"`)
    },
  )
})

describe("old text that is nowhere", () => {
  const refusalOf = async (content, old_string, path = "f") => {
    await using belay = openBelay({ [path]: content })
    await belay.read(path, { limit: 1 })
    const { text, value } = await belay.call("edit", swap(path, old_string, "x"))
    expect([value.code, belay.text(path)]).toEqual(["E_NO_MATCH", content])
    return text
  }
  const amid = (text) => `${numbered(3000, "const total =")}${text}\n${numbered(3000, "return value")}`

  it.each([
    ["Press “Save” twice.", 'Press "Save" twice.', "“Save”"],
    ["\tif (ready) {\r\n\t\tgo()\r\n\t}", "  if (ready) {\n    go()\n  }", "only in whitespace"],
    ["cost:\u00a010 euros", "cost: 10 euros", "\\u00a0"],
    ["请先保存，再退出。", "请先保存,再退出。", "保存，再"],
    ["open()\nretry(3)\nclose()", "open()\nretry(5)\nclose()", "at line 3002"],
    ["open()\n// why\nretry(3)\nclose()", "open()\nretry(3)\nclose()", "at line 3002"],
    ["MAX_RETRIES = 3", "max_retries = 3", "at line 3001"],
  ])("shows %j for %j", async (real, quoted, said) => {
    const text = await refusalOf(amid(real), quoted)
    expect(text).toContain(said)
    expect(rowsOf(text).map((row) => row.text)).toEqual(expect.arrayContaining(real.split(/\r?\n/)))
  })

  it("shows only the line that differs in a long quote, and the place in a long line", async () => {
    const block = numbered(300, "step")
    const rows = rowsOf(await refusalOf(amid(block), block.replace("step 250\n", "stage 250\n")))
    expect(rows.map(({ text }) => text)).toEqual([248, 249, 250, 251, 252].map((line) => `step ${line}`))
    const filler = "word ".repeat(5000)
    expect(await refusalOf(`${filler}it’s the harbour ${filler}\n`, "it's the harbour")).toContain("line 1")
  })

  it("shows nothing that is unlike the quote, or of a secret file", async () => {
    expect(rowsOf(await refusalOf(amid("a"), "function total(quite, different) {"))).toEqual([])
    expect(await refusalOf("A=1\nAPI_TOKEN=abc\n", "API_TOKEN=x", ".env")).not.toContain("abc")
  })

  it("gives anchors for the retry", async () => {
    await using belay = openBelay({ f: "a\nit’s late\n" })
    await belay.read("f", { limit: 1 })
    const anchor = anchorOf(await belay.call("edit", swap("f", "it's late", "x")), "it’s late")
    await belay.edit("f", [anchor, anchor, "x"])
    expect(belay.text("f")).toBe("a\nx\n")
  })
})
