import { describe, expect, it } from "vitest"
import { Reader } from "../../src/hashline/read/Reader.ts"
import { anchorOf, anchorsOf, numbered, openBelay, rowsOf } from "../support/belay.ts"

const LONG = `${"words and more ".repeat(200)}THE END`
const HUGE = `${"长行 text 😀 ".repeat(9000)}THE END`
const around = (line) => `top\n${line}\nbottom\n`
const ALONE = { offset: 2, limit: 1 }

/** Follows the footers from the first page of line 2 to the last. */
const readPages = async (agent, path) => {
  const pages: Array<string> = []
  for (let skip_bytes: string | undefined = "0"; skip_bytes !== undefined;) {
    const { text, value } = await agent.read(path, { ...ALONE, skip_bytes })
    expect(Buffer.byteLength(text)).toBeLessThan(50_000)
    pages.push(value.rows.replace(/^(\w+│|2: )/, "").replace(/\.\.\. \(line continues\)$/, ""))
    skip_bytes = /skip_bytes=(\d+)/.exec(value.note)?.[1]
  }
  return pages
}

describe("reading a long line", () => {
  it("says how to get a cut line, and then gives all of it under the same anchor", async () => {
    await using belay = openBelay({ f: `top\r\n${LONG}\r\nbottom\r\n` })
    const cut = await belay.read("f")
    expect(cut.value.note).toContain('Line 2 is cut. For all of it, read(file_path="f", offset=2, limit=1)')
    expect(rowsOf((await belay.read("f", ALONE)).text)).toEqual([{ anchor: anchorsOf(cut)[1], text: LONG }])
  })

  it.each([true, false])("gives a huge line in pages of whole characters (anchors: %s)", async (hashline) => {
    await using belay = openBelay({ f: `top\r\n${HUGE}\r\nbottom\r\n`, open: `top\n${HUGE}` }, { config: { hashline } })
    for (const path of ["f", "open"]) {
      const pages = await readPages(belay, path)
      expect([pages.length, pages.join("")]).toEqual([4, HUGE])
    }
    expect((await belay.read("f", { ...ALONE, skip_bytes: 999_999 })).text).toMatch(/^\[E_OFFSET\] skip_bytes/)
  })
})

describe("a line that was shown cut", () => {
  it("is neither written over nor replaced, however often that is tried, until it has been read whole", async () => {
    await using belay = openBelay({ f: around(LONG) })
    const [, long] = anchorsOf(await belay.read("f"))
    for (let tries = 0; tries < 2; tries++) {
      expect((await belay.write("f", around(LONG.slice(0, 2000)))).text).toContain("offset=2, limit=1)")
      expect((await belay.edit("f", [long, long, "short"])).value.code).toBe("E_RANGE_UNSERVED")
    }
    await belay.read("f", ALONE)
    await belay.read("f")
    await belay.restart()
    await belay.write("f", `new ${around(LONG)}`)
    await belay.edit("f", [long, long, "short"])
    expect(belay.text("f")).toBe(`new ${around("short")}`)
  })

  it("counts as seen only after every page", async () => {
    await using belay = openBelay({ f: around(HUGE) })
    const [long] = anchorsOf(await belay.read("f", ALONE))
    await belay.read("f", { ...ALONE, skip_bytes: Buffer.byteLength(HUGE) - 100 })
    expect((await belay.edit("f", [long, long, "short"])).value.code).toBe("E_RANGE_UNSERVED")
    await readPages(belay, "f")
    await belay.edit("f", [long, long, "short"])
    expect(belay.text("f")).toBe(around("short"))
  })

  it("does not count as seen if the host cut the whole row, or in the message that asked for it", async () => {
    await using belay = openBelay({ f: around(LONG) })
    const [, long] = anchorsOf(await belay.read("f"))
    const batched = belay.agent("main", { batch: "one message" })
    const { text } = await batched.read("f", ALONE)
    expect((await batched.edit("f", [long, long, "short"])).isError).toBe(true)
    await belay.run(Reader.use(({ withdraw }) => withdraw(text, text.slice(0, 2500))))
    await belay.read("f")
    expect((await belay.edit("f", [long, long, "short"])).isError).toBe(true)
  })

  it("can be moved, copied and deleted, with all its bytes", async () => {
    await using belay = openBelay({ f: around(HUGE), g: "other\n" })
    const [[top, long, bottom], [other]] = [anchorsOf(await belay.read("f")), anchorsOf(await belay.read("g"))]
    await belay.edit("f", ["move", long, long, "after", bottom])
    expect(belay.text("f")).toBe(`top\nbottom\n${HUGE}\n`)
    await belay.edit("f", ["copy", long, long, "after", other, "g"])
    expect(belay.text("g")).toBe(`other\n${HUGE}\n`)
    expect((await belay.write("g", "lost\n")).value.code).toBe("E_RANGE_UNSERVED")
    await belay.edit("f", [bottom, long, ""], ["after", top, "end"])
    expect(belay.text("f")).toBe("top\nend\n")
  })

  it("is still unseen after an edit of a part of it", async () => {
    await using belay = openBelay({ f: around(LONG) })
    await belay.read("f")
    await belay.call("edit", { file_path: "f", old_string: "THE END", new_string: "FINIS" })
    expect((await belay.write("f", "lost\n")).value.code).toBe("E_RANGE_UNSERVED")
  })

  it("needs no read if the agent wrote it", async () => {
    await using belay = openBelay()
    await belay.write("f", around(LONG))
    const [, long] = anchorsOf(await belay.write("f", around(`${LONG}!`)))
    await belay.edit("f", [long, long, "short"])
    expect(belay.text("f")).toBe(around("short"))
  })
})

it("does not take the lines that replace_all touched for seen", async () => {
  await using belay = openBelay({ f: numbered(200) })
  await belay.read("f", { limit: 1 })
  await belay.call("edit", { file_path: "f", old_string: "line", new_string: "row", replace_all: true })
  expect((await belay.write("f", "lost\n")).value.code).toBe("E_RANGE_UNSERVED")
})

it("takes an anchor with a million line breaks after it", async () => {
  await using belay = openBelay({ f: "a\n" })
  const anchor = anchorOf(await belay.read("f"), "a") + "\n".repeat(1_000_000)
  expect((await belay.edit("f", [`${anchor}more`, anchor, "b"])).value.code).toBe("E_BAD_ANCHOR")
  await belay.edit("f", [anchor, anchor, "b"])
  expect(belay.text("f")).toBe("b\n")
})
