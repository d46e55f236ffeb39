import { countTokens as cl100k } from "gpt-tokenizer/encoding/cl100k_base"
import { countTokens as o200k } from "gpt-tokenizer/encoding/o200k_base"
import { describe, expect, it } from "vitest"
import { anchorsOf, numbered, openBelay, rowsOf } from "../support/belay.ts"

const tokens = ({ text }) => Math.max(o200k(text), cl100k(text))
const PATH = "src/checkout/cart.txt"
const LINES = [
  "    const total = items.reduce((sum, { price, quantity }) => sum + price * quantity, 0) // before tax and shipping",
  "  // 这个函数计算购物车里所有商品的总价，不包括税费和运费，调用之前必须先检查库存是否充足。",
  `\t\t"integrity": "sha512-${"Zx9/Qk+3vT".repeat(300)}",`,
]
const quote = (belay, old_string, new_string, rest = {}) =>
  belay.call("edit", { file_path: "f", old_string, new_string, ...rest })

describe("the result of a change", () => {
  it.each(LINES)("is at most 45 tokens for one line and 90 for forty (%#)", async (line) => {
    await using belay = openBelay({ [PATH]: `${line.slice(0, 200)}\n`.repeat(300) })
    const at = anchorsOf(await belay.read(PATH, { limit: 150 }))
    const forty = `${line}!\n`.repeat(40)
    expect(tokens(await belay.edit(PATH, [at[100], at[100], `${line}!`]))).toBeLessThanOrEqual(45)
    expect(tokens(await belay.edit(PATH, [at[20], at[20], ""]))).toBeLessThanOrEqual(45)
    expect(tokens(await belay.edit(PATH, [at[101], at[140], forty]))).toBeLessThanOrEqual(90)
    expect(tokens(await belay.undo(PATH))).toBeLessThanOrEqual(90)
    expect(tokens(await belay.write(`${PATH}.1`, line))).toBeLessThanOrEqual(45)
    expect(tokens(await belay.write(`${PATH}.2`, forty))).toBeLessThanOrEqual(90)
  })

  it("gives counts for many places, and for many files", async () => {
    const paths = Array.from("abcdegh")
    await using belay = openBelay({ f: "x\n-\n".repeat(30), ...Object.fromEntries(paths.map((path) => [path, "x\n"])) })
    await belay.read("f")
    expect((await quote(belay, "x", "y\nz", { replace_all: true })).text).toBe("Edited f: 30 places, -30 +60 lines")
    const edits = paths.map((file_path) => ({ file_path, old_string: "x", new_string: "y" }))
    expect((await belay.call("edit", { edits })).text).toBe("Edited 7 files: 7 places, -7 +7 lines")
  })

  it("lets the agent change what it wrote in every way, with no read", async () => {
    await using belay = openBelay()
    const [first, last] = anchorsOf(await belay.write("f", `${LINES[0]}\n${numbered(40)}end\n`))
    const [changed] = anchorsOf(await belay.edit("f", ["in", first, "shipping", "postage"]))
    await quote(belay, "line 20\n", "twenty\n")
    expect(belay.text("f")).toMatch(/postage\n[^]*\ntwenty\n/)
    await belay.edit("f", [changed, last, numbered(9)])
    expect(belay.text("f")).toBe(numbered(9))
    await belay.write("f", "anew\n")
    expect(belay.text("f")).toBe("anew\n")
  })

  it("does not let a re-read leave out a row that was cut short or not shown", async () => {
    await using belay = openBelay()
    const results = []
    const agent = belay.agent("main", { results, context: () => results })
    const content = `${LINES[0]}\n`.repeat(40)
    await agent.write("f", content)
    expect(
      rowsOf((await agent.read("f")).text)
        .map(({ text }) => `${text}\n`)
        .join(""),
    ).toBe(content)
  })

  it.each([
    ["above", "b\nc\n", 1],
    ["below", "a\nb\n", 1],
  ])("does not hide that others removed the line %s", async (_, theirs, line) => {
    await using belay = openBelay({ f: "a\nb\nc\n" })
    const at = anchorsOf(await belay.read("f"))
    belay.put("f", theirs)
    expect((await belay.edit("f", [at[line], at[line], "B"])).text).toContain("Changed on disk")
    expect((await belay.write("f", "a\nB\nc\n")).value.code).toBe("E_RANGE_STALE")
  })

  it("does not let another call of the same message replace new lines that came with no rows", async () => {
    await using belay = openBelay({ f: numbered(20) })
    const at = anchorsOf(await belay.read("f"))
    const agent = belay.agent("main", { batch: "one message" })
    await agent.edit("f", ...[1, 3, 5, 7, 9].map((line) => ["after", at[line], `new ${line}`]))
    expect((await agent.edit("f", [at[0], at[2], ""])).value.code).toBe("E_RANGE_UNSERVED")
  })
})

describe("old_string in a file that was not read", () => {
  it("is replaced if it is there once, and does not unlock write", async () => {
    await using belay = openBelay({ f: `unseen\n${LINES[0]}\n` })
    expect((await quote(belay, "shipping", "postage")).text).toContain(LINES[0].replace("shipping", "postage"))
    expect((await belay.write("f", "mine\n")).text).toMatch(/^\[E_RANGE_UNSERVED\][^]*│unseen/)
  })

  it("leaves the lines that it typed free to be replaced", async () => {
    await using belay = openBelay({ f: "top\n(x)\n" })
    const [first, last] = anchorsOf(await quote(belay, "x", numbered(40)))
    await belay.edit("f", [first, last, "short"])
    expect(belay.text("f")).toBe("top\nshort\n")
  })

  it("shows several matches before replace_all may change them", async () => {
    await using belay = openBelay({ f: "id\nvalid\n" })
    expect((await quote(belay, "id", "key", { replace_all: true })).text).toMatch(/^\[E_NOT_READ\][^]*│valid/)
    expect((await quote(belay, "id", "key", { replace_all: true })).isError).toBe(false)
  })

  it("is refused in a secret file, and shows none of it", async () => {
    await using belay = openBelay({ ".env": "KEY=hunter2\n" })
    const { text } = await quote(belay, "KEY", "TOKEN", { file_path: ".env" })
    expect(text).toBe("[E_NOT_READ] Read .env before you edit it. Nothing was written.")
  })
})
