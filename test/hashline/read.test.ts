import * as Effect from "effect/Effect"
import { encode } from "gpt-tokenizer/encoding/o200k_base"
import { setTimeout } from "node:timers/promises"
import { describe, expect, it } from "vitest"
import { Reader } from "../../src/hashline/read/Reader.ts"
import { anchorOf, anchorsOf, numbered, openBelay, rowsOf } from "../support/belay.ts"

describe("read", () => {
  it("gives rows in DSH's wrapper, with the range and the exact next call", async () => {
    await using belay = openBelay({ f: numbered(5) })
    const page = await belay.call("read", { path: "f", offset: "2", limit: 2, symbol: null })
    const [two, three] = anchorsOf(page)
    expect(page.text).toBe(
      `<path>f</path>\n<type>file</type>\n<content>\n${two}│line 2\n${three}│line 3\n\n` +
        '(Showing lines 2-3 of 5. Next: read(file_path="f", offset=4, limit=2))\n</content>',
    )
    expect((await belay.read("f", { offset: 4 })).value.note).toBe("(Showing lines 4-5 of 5. End of file.)")
  })

  it("stops at 2,000 lines and at 50 KiB", async () => {
    await using belay = openBelay({ many: numbered(3000), wide: `${"字".repeat(333)}\n`.repeat(100) })
    expect((await belay.read("many", { limit: 5000 })).value.end).toBe(2000)
    expect((await belay.read("wide")).value.end).toBe(51)
  })

  it("cuts a long line, which then takes old_string but not a replacement", async () => {
    const long = `${"x".repeat(1999)}🌍 tail`
    await using belay = openBelay({ f: `${long}\n` })
    const [{ anchor, text }] = rowsOf((await belay.read("f")).text)
    expect(text).toMatch(/^x{1999}.\.\.\. \(line truncated to 2000 chars\)$/)
    expect((await belay.edit("f", [anchor, anchor, "y"])).text).toMatch(/^\[E_RANGE_UNSERVED\].*old_string/)
    await belay.call("edit", { file_path: "f", old_string: "tail", new_string: "end" })
    expect(belay.text("f")).toBe(`${long.replace("tail", "end")}\n`)
  })

  it("says why a file with only CR for line breaks is one row", async () => {
    await using belay = openBelay({ f: "a\rb\r" })
    expect((await belay.read("f")).value.note).toContain("CR without LF")
  })

  it("streams a file too large to edit, with line numbers and the reason", async () => {
    await using belay = openBelay({ big: `${"x".repeat(1023)}\n`.repeat(66_000) + "last\r\nvery last" })
    const { value } = await belay.read("big", { offset: 66_001 })
    expect(value).toMatchObject({ rows: "66001: last\n66002: very last", totalLines: 66_002 })
    expect(value.note).toContain("over 64 MiB")
    expect((await belay.edit("big", ["ab1", "ab1", "x"])).value.code).toBe("E_TOO_LARGE")
  })

  it.each([
    [{ file_path: "missing" }, "E_NOT_FOUND"],
    [{ file_path: "f", offset: 3 }, "E_OFFSET"],
    [{ file_path: "f", offset: -1 }, "E_BAD_ARGUMENTS"],
    [{ file_path: " " }, "E_BAD_ARGUMENTS"],
    ["{not json", "E_BAD_ARGUMENTS"],
  ])("refuses %j with %s", async (args, code) => {
    await using belay = openBelay({ f: "a\nb\n" })
    expect((await belay.call("read", args)).value.code).toBe(code)
  })

  it("gives two-token anchors first, then others, then longer ones, and none twice", async () => {
    await using belay = openBelay({ f: "x\n".repeat(240_000) })
    const anchors = []
    for (let offset = 1; offset < 240_000; offset += 2000) anchors.push(...anchorsOf(await belay.read("f", { offset })))
    expect(new Set(anchors).size).toBe(240_000)
    expect(anchors.slice(0, 41_480).every((anchor) => /\d/.test(anchor) && encode(anchor).length === 2)).toBe(true)
    expect(anchors.findIndex((anchor) => anchor.length === 4)).toBe(62 ** 3 - 1000)
    await belay.restart()
    await belay.edit("f", [anchors[1], anchors.at(-1), ""])
    expect(belay.text("f")).toBe("x\n")
  })

  it("tells the host of a version only once every outside change has been shown", async () => {
    await using belay = openBelay({ f: numbered(100) })
    const versions = []
    const agent = belay.agent("main", { observed: (_, version) => versions.push(version) })
    const [first] = anchorsOf(await agent.read("f", { limit: 5 }))
    belay.put("f", numbered(100).replace("line 50\n", ""))
    expect((await agent.read("f", { limit: 5 })).text).toContain("Changed on disk since you read it: lines 49-50.")
    expect((await agent.edit("f", [first, first, "x"])).text).toContain("Changed on disk")
    expect(versions).toHaveLength(1)
    await agent.read("f", { offset: 49, limit: 2 })
    expect(versions).toHaveLength(2)
  })

  it.each(["a\nc\n", "b\nc\n", "a\nb\n"])(
    "does not count a removal as seen when the read of %j was cut",
    async (now) => {
      await using belay = openBelay({ f: "a\nb\nc\n" })
      const first = await belay.read("f")
      belay.put("f", now)
      const { text } = await belay.read("f")
      const host = belay.agent("main", { context: () => [first.text] })
      await host.run(Effect.flatMap(Reader, (reader) => reader.withdraw(text, "")))
      expect((await belay.write("f", "x")).value.code).toBe("E_RANGE_UNSERVED")
    },
  )

  it("takes back rows that the host cut, across a restart too", async () => {
    await using belay = openBelay({ f: numbered(9) })
    const sent = await belay.read("f")
    const at = anchorsOf(sent)
    await belay.run(
      Effect.flatMap(Reader, (reader) => reader.withdraw(sent.text, sent.text.replace("line 5", "li[cut]"))),
    )
    await belay.restart()
    expect((await belay.edit("f", [at[0], at[8], ""])).value.code).toBe("E_RANGE_UNSERVED")
    expect((await belay.edit("f", [at[0], at[8], ""])).isError).toBe(false)
  })
})

describe("the cache", () => {
  const stats = async (belay, action = "stats") => JSON.parse((await belay.call("readcache", { action })).text)
  const settle = () => setTimeout(40)

  it("serves a repeat without reading, for that agent only, until the file changes", async () => {
    let reads = 0
    const wrap = (files) => ({ ...files, read: (...args) => (reads++, files.read(...args)) })
    await using belay = openBelay({ f: "one\n" }, { wrap })
    await settle()
    expect((await belay.read("f")).text).toBe((await belay.read("f")).text)
    expect(reads).toBe(1)
    await belay.agent("other").read("f")
    belay.put("f", "two\n")
    await settle()
    expect((await belay.read("f")).text).toContain("│two")
    expect(await stats(belay)).toMatchObject({
      hits: 1,
      misses: 3,
      hitRatio: 25,
      stale: 1,
      stores: 3,
      entries: 2,
      maxEntries: 300,
    })
    expect(await stats(belay, "clear")).toMatchObject({ clearedEntries: 2, entries: 0, cachedChars: 0 })
  })

  it("can be switched off, and so can anchors", async () => {
    for (const [config, hits, rows] of [
      [{ cache: false }, 0, /^\w{3}│a$/],
      [{ hashline: false }, 1, /^1: a$/],
    ]) {
      await using belay = openBelay({ f: "a\n" }, { config })
      await settle()
      await belay.read("f")
      expect((await belay.read("f")).value.rows).toMatch(rows)
      expect((await stats(belay)).hits).toBe(hits)
    }
  })
})

describe("grep", () => {
  it("gives hits whose anchors can be edited with no read", async () => {
    await using belay = openBelay({
      "a.ts": "\ufeffneedle 一\r\nhay\r\n",
      "sub/b.md": "needle\n",
      "long.ts": `needle${"x".repeat(3000)}\n`,
    })
    const found = await belay.call("grep", { pattern: "need+le", include: "*.ts" })
    const anchor = anchorOf(found, "needle 一")
    expect(found.text).toMatch(
      new RegExp(`^a.ts\n1: ${anchor}│needle 一\n\nlong.ts\n1: needlex+\\.\\.\\. \\(line truncated`),
    )
    await belay.edit("a.ts", [anchor, anchor, "pin"])
    expect(belay.text("a.ts")).toBe("\ufeffpin\r\nhay\r\n")
  })

  it("gives no anchor to a hit whose line has changed since", async () => {
    await using belay = openBelay({ f: "now\nsame\n" })
    const hits = ["before", "same", "gone"].map((text, index) => ({ path: "f", line: index + 1, text }))
    expect(await belay.run(Effect.flatMap(Reader, (reader) => reader.anchorHits(hits)))).toEqual([
      undefined,
      expect.objectContaining({ start: 1, count: 1, text: "same", anchors: expect.any(Int32Array) }),
      undefined,
    ])
  })

  it("stops at 200 hits, and names a bad pattern or path", async () => {
    await using belay = openBelay({ f: numbered(500) })
    const grep = (args) => belay.call("grep", args)
    expect((await grep({ pattern: "line" })).text).toContain("(The first 200 matches.")
    expect((await grep({ pattern: "--version" })).text).toBe("No matches.")
    expect((await grep({ pattern: "(" })).text).toMatch(/^\[E_SEARCH\][^]*unclosed group/)
    expect((await grep({ pattern: "x", path: ".." })).value.code).toBe("E_OUTSIDE_ROOTS")
  })
})
