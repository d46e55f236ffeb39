import iconv from "iconv-lite"
import { describe, expect, it } from "vitest"
import { hostWriteTool } from "../../src/tools/index.ts"
import { numbered, openBelay } from "../support/belay.ts"

describe("write over a file", () => {
  it.each([
    ["keeps CRLF", "a\r\nb\r\n", "a\nB\nc\n", "a\r\nB\r\nc\r\n"],
    ["does not double a CRLF that is spelled out", "a\r\n", "a\r\nb\nc\r\n", "a\r\nb\r\nc\r\n"],
    ["keeps the mark", "\ufeffa\n", "b\n", "\ufeffb\n"],
    ["does not double the mark", "\ufeffa\r\n", "\ufeffb\n", "\ufeffb\r\n"],
    ["adds a mark and CRLF that are spelled out", "a\n", "\ufeffa\r\n", "\ufeffa\r\n"],
    ["leaves the final newline to the content", "a\r\nb\r\n", "a\nc", "a\r\nc"],
    ["keeps mixed endings line by line", "a\nb\r\nc\nd\r\n", "new\na\nb\nb2\nC\nd\n", "new\na\nb\r\nb2\nC\nd\r\n"],
    ["keeps a CR that is a line's own text", "a\r\r\nb\r\n", "a\r\nB\n", "a\r\r\nB\r\n"],
  ])("%s, and is undone to the byte", async (_, before, content, after) => {
    await using belay = openBelay({ f: before })
    await belay.read("f")
    await belay.write("f", content)
    expect(belay.text("f")).toBe(after)
    await belay.undo("f")
    expect(belay.text("f")).toBe(before)
  })

  it.each([
    ["gbk", ""],
    ["utf-16le", "\ufeff"],
    ["utf-16be", "\ufeff"],
  ])("keeps %s", async (encoding, mark) => {
    await using belay = openBelay({ f: iconv.encode(`${mark}你好\r\n`, encoding) })
    await belay.read("f", { encoding })
    await belay.write("f", "再见\n世界\n")
    expect(belay.bytes("f")).toEqual(iconv.encode(`${mark}再见\r\n世界\r\n`, encoding))
  })

  it("refuses text that the encoding cannot hold", async () => {
    await using belay = openBelay({ f: iconv.encode("你好\n", "gbk") })
    await belay.read("f", { encoding: "gbk" })
    expect((await belay.write("f", "😀\n")).value.code).toBe("E_ENCODING")
    expect(belay.bytes("f")).toEqual(iconv.encode("你好\n", "gbk"))
  })

  it("says why content that differs only in its endings changes nothing", async () => {
    await using belay = openBelay({ f: "a\r\n" })
    await belay.read("f")
    expect((await belay.write("f", "a\n")).text).toMatch(/^No change.*line endings and BOM are kept/)
  })
})

describe("a host's own write", () => {
  const utf8Host = { wrap: (files) => ({ ...files, utf8Only: true }) }
  const hostWrite = (belay, file_path, content) => belay.run(hostWriteTool.call({ file_path, content }))

  it("is handed the bytes with their endings and mark, even for a file that Belay never showed", async () => {
    await using belay = openBelay({ f: "\ufeffa\r\n" }, utf8Host)
    await hostWrite(belay, "f", "b\n")
    expect(belay.text("f")).toBe("\ufeffb\r\n")
  })

  it("is refused over lines that were not shown, and over an outside change until that is shown", async () => {
    await using belay = openBelay({ long: numbered(3000), f: "a\n" }, utf8Host)
    await belay.read("long")
    expect((await hostWrite(belay, "long", "mine\n")).value.code).toBe("E_RANGE_UNSERVED")
    await belay.read("f")
    belay.put("f", "a\ntheirs\n")
    expect((await hostWrite(belay, "f", "mine\n")).text).toMatch(/^\[E_RANGE_STALE\][^]*│theirs/)
    expect([belay.text("long"), belay.text("f")]).toEqual([numbered(3000), "a\ntheirs\n"])
    expect((await hostWrite(belay, "f", "mine\ntheirs\n")).isError).toBe(false)
  })

  it("is refused over a file whose encoding the host cannot write", async () => {
    await using belay = openBelay({ f: iconv.encode("你好\n世界\n", "gbk") }, utf8Host)
    await belay.read("f", { encoding: "gbk", limit: 1 })
    expect((await hostWrite(belay, "f", "plain\n")).value.code).toBe("E_ENCODING")
    expect(belay.bytes("f")).toEqual(iconv.encode("你好\n世界\n", "gbk"))
  })

  it.each([true, false])("is not unlocked by a read in such an encoding (anchors: %s)", async (hashline) => {
    const files = { legacy: iconv.encode("你好\n", "gbk"), plain: "你好\n" }
    await using belay = openBelay(files, { ...utf8Host, config: { hashline } })
    const unlocked = []
    const agent = belay.agent("main", { observed: ({ path }) => unlocked.push(path) })
    await agent.read("legacy", { encoding: "gbk" })
    await agent.read("plain")
    expect(unlocked).toEqual(["plain"])
  })

  it("reports a syntax error", async () => {
    await using belay = openBelay({}, utf8Host)
    expect((await hostWrite(belay, "a.ts", "const a = (1\n")).text).toContain("syntax error")
  })
})
