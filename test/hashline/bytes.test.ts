import * as fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { anchorOf, anchorsOf, openBelay } from "../support/belay.ts"

describe("an edit leaves every other byte alone, and undo restores the rest", () => {
  it.each([
    ["a BOM", "\ufeffa\nb\n", (at) => [at[0], at[0], "A"], "\ufeffA\nb\n"],
    ["a BOM before an insertion", "\ufeffa\n", (at) => ["before", at[0], "x"], "\ufeffx\na\n"],
    ["only a BOM", "\ufeff", () => ["", "", "x"], "\ufeffx\n"],
    ["CRLF", "a\r\nb\r\n", (at) => [at[0], at[0], "x\ny\r\nz"], "x\r\ny\r\nz\r\nb\r\n"],
    ["mixed endings", "a\r\nb\nc\r\nd\n", (at) => [at[0], at[2], "A\nB\nC\nC2"], "A\r\nB\nC\r\nC2\r\nd\n"],
    ["a lone CR", "a\rb\nc\n", (at) => [at[1], at[1], "C"], "a\rb\nC\n"],
    ["no final newline", "a\nb", (at) => [at[1], at[1], "B\n"], "a\nB"],
    ["no final newline, appended to", "a\r\nb", (at) => ["after", at[1], "c"], "a\r\nb\r\nc"],
    ["no final newline, last line deleted", "a\nb", (at) => [at[1], at[1], ""], "a"],
    ["no final newline, last line blanked", "a\nb", (at) => [at[1], at[1], "\n"], "a\n\n"],
    ["no final newline, last line moved", "a\nb", (at) => ["move", at[1], at[1], "before", at[0]], "b\na"],
    ["one final newline in the text", "a\nb\n", (at) => [at[0], at[0], "A\n"], "A\nb\n"],
    ["two final newlines in the text", "a\nb\n", (at) => [at[0], at[0], "A\n\n"], "A\n\nb\n"],
    ["a blank line", "a\nb\n", (at) => [at[0], at[0], "\n"], "\nb\n"],
    ["a brace like its neighbour", "{\nx\n}\n", (at) => [at[1], at[1], "{\ny\n}"], "{\n{\ny\n}\n}\n"],
    ["text shaped like a row", "a\n", (at) => [at[0], at[0], "abc│text\n  100│200"], "abc│text\n  100│200\n"],
    ["Chinese and emoji", "你好\n世界 🌍\n", (at) => ["in", at[1], "世界", "世间"], "你好\n世间 🌍\n"],
    ["replacement patterns", "a\n", (at) => ["in", at[0], "a", "$& $1"], "$& $1\n"],
  ])("with %s", async (_, before, entry, after) => {
    await using belay = openBelay({ "名 字.txt": before })
    await belay.edit("名 字.txt", entry(anchorsOf(await belay.read("名 字.txt"))))
    expect(belay.text("名 字.txt")).toBe(after)
    await belay.undo("名 字.txt")
    expect(belay.text("名 字.txt")).toBe(before)
  })

  it.each([
    ["across CRLF", "a\r\nb\r\nc\r\n", { old_string: "a\nb", new_string: "a\nx\nb" }, "a\r\nx\r\nb\r\nc\r\n"],
    [
      "with mixed endings around it",
      "a\r\nb\nc\r\n",
      { old_string: "a\nb\nc", new_string: "a\nB\nc" },
      "a\r\nB\nc\r\n",
    ],
    ["that joins two lines", "a\r\nb\r\n", { old_string: "a\n", new_string: "a" }, "ab\r\n"],
    ["that adds the final newline", "a", { old_string: "a", new_string: "a\n" }, "a\n"],
    ["that removes the final newline", "a\n", { old_string: "a\n", new_string: "a" }, "a"],
    ["everywhere", "\ufeffx x\ny\nx", { old_string: "x", new_string: "zz", replace_all: true }, "\ufeffzz zz\ny\nzz"],
  ])("with old_string %s", async (_, before, args, after) => {
    await using belay = openBelay({ "f.txt": before })
    await belay.read("f.txt")
    await belay.call("edit", { file_path: "f.txt", ...args })
    expect(belay.text("f.txt")).toBe(after)
    await belay.undo("f.txt")
    expect(belay.text("f.txt")).toBe(before)
  })

  it.skipIf(process.platform === "win32")("with a mode, a symlink and a hard link", async () => {
    await using belay = openBelay({ "run.sh": "a\n" })
    const inRoot = (name) => join(belay.root, name)
    fs.chmodSync(inRoot("run.sh"), 0o751)
    fs.symlinkSync("run.sh", inRoot("soft"))
    fs.linkSync(inRoot("run.sh"), inRoot("hard"))
    const [a] = anchorsOf(await belay.read("run.sh"))
    await belay.edit("soft", [a, a, "b"])
    expect(fs.lstatSync(inRoot("soft")).isSymbolicLink()).toBe(true)
    expect(fs.statSync(inRoot("run.sh")).mode & 0o777).toBe(0o751)
    expect(belay.text("hard")).toBe("b\n")
  })
})

const GBK = Buffer.from("2f2f20c4e3bac30d0a780d0a", "hex")

describe("content that is not UTF-8", () => {
  it.each([
    [Buffer.from([1, 0, 2]), "is binary"],
    [GBK, 'is not valid UTF-8. Read it with its encoding, such as "gbk"'],
    [Buffer.from("\ufeffa\n", "utf16le"), 'encoding="utf-16le"'],
  ])("is refused with its cause", async (content, cause) => {
    await using belay = openBelay({ f: content })
    for (const result of [
      await belay.read("f"),
      await belay.edit("f", ["ab1", "ab1", "x"]),
      await belay.write("f", "x"),
    ]) {
      expect(result.text).toMatch(/^\[E_NOT_TEXT\]/)
      expect(result.text).toContain(cause)
    }
    expect(belay.bytes("f")).toEqual(content)
  })

  it.each([
    ["gbk", GBK, "世界", "2f2f20c4e3bac30d0acac0bde70d0a"],
    ["Shift_JIS", Buffer.from("82a00a780a", "hex"), "い", "82a00a82a20a"],
    ["latin1", Buffer.from("e90a780a", "hex"), "ü", "e90afc0a"],
    ["utf-16", Buffer.from("feff0061000a0078", "hex"), "é", "feff0061000a00e9"],
  ])("keeps %s through an edit, a restart and undo", async (encoding, content, text, expected) => {
    await using belay = openBelay({ f: content })
    const x = anchorOf(await belay.read("f", { encoding }), "x")
    await belay.restart()
    await belay.edit("f", [x, x, text])
    expect(belay.bytes("f").toString("hex")).toBe(expected)
    expect((await belay.read("f")).text).toContain(`│${text}`)
    await belay.undo("f")
    expect(belay.bytes("f")).toEqual(content)
  })

  it("is refused text that its encoding lacks, and a host that writes only UTF-8", async () => {
    for (const [utf8Only, text, cause] of [
      [false, "🌍", 'that has no "🌍"'],
      [true, "y", "writes only UTF-8"],
    ]) {
      await using belay = openBelay({ f: GBK }, { wrap: (files) => ({ ...files, utf8Only }) })
      const x = anchorOf(await belay.read("f", { encoding: "gbk" }), "x")
      expect((await belay.edit("f", [x, x, text])).text).toContain(cause)
      expect(belay.bytes("f")).toEqual(GBK)
    }
  })

  it("is not edited where untouched bytes would be written back differently", async () => {
    // Shift-JIS has two codes for this character.
    const content = Buffer.from("87900a780a", "hex")
    await using belay = openBelay({ f: content })
    const x = anchorOf(await belay.read("f", { encoding: "shift_jis" }), "x")
    expect((await belay.edit("f", [x, x, "y"])).value.code).toBe("E_ENCODING")
    expect(belay.bytes("f")).toEqual(content)
  })

  it("is read as UTF-8 again once somebody converts it", async () => {
    await using belay = openBelay({ f: GBK })
    await belay.read("f", { encoding: "gbk" })
    belay.put("f", "// 你好\r\nx\r\n")
    expect((await belay.read("f")).text).toContain("│// 你好")
  })

  it("names an encoding that is unknown or wrong", async () => {
    await using belay = openBelay({ f: Buffer.from([0x81, 0x0a]) })
    expect((await belay.read("f", { encoding: "klingon" })).text).toContain('"klingon" is not a known encoding')
    expect((await belay.read("f", { encoding: "gbk" })).text).toContain("is not valid gbk")
  })
})

it("undoes an edit that brought a NUL near the start of a file", async () => {
  const content = `${"x".repeat(1000)}\n`.repeat(9) + "a\0b\n"
  await using belay = openBelay({ f: content })
  const at = anchorsOf(await belay.read("f"))
  await belay.edit("f", [at[0], at[8], ""])
  await belay.restart()
  await belay.undo("f")
  expect(belay.text("f")).toBe(content)
})

it.each(["a\0b", "half \ud83d"])("refuses text that would not read back: %j", async (text) => {
  await using belay = openBelay({ f: "a\n" })
  const [a] = anchorsOf(await belay.read("f"))
  expect((await belay.edit("f", [a, a, text])).value.code).toBe("E_BAD_TEXT")
})
