import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { anchorOf, anchorsOf, numbered } from "../support/belay.ts"

const FILE = { file_path: "f" }

/** One agent, as its model calls it and as its host's own code does. */
const open = async (content) => {
  const base = fs.mkdtempSync(join(tmpdir(), "belay-"))
  const file = join(base, "root", "f")
  fs.mkdirSync(join(base, "root"))
  fs.writeFileSync(file, content)
  const belay = await createBelay({ root: join(base, "root"), home: join(base, "home") })
  onTestFinished(() => belay.close().then(() => fs.rmSync(base, { recursive: true })))
  const host = belay.agent("main")
  return {
    host,
    model: (tool, args = {}) => host.call(tool, { ...FILE, ...args }),
    put: (text) => fs.writeFileSync(file, text),
    text: () => fs.readFileSync(file, "utf8"),
  }
}

describe("the model has not seen", () => {
  it.each([
    ["a typed read", (host) => host.read(FILE)],
    ["a typed grep", (host) => host.grep({ pattern: "theirs" })],
    ["a typed call's refusal", (host) => host.write({ ...FILE, content: "" })],
    [
      "a typed edit's result",
      (host, a) => host.edit({ ...FILE, edits: [[a, a, ""]] }).finally(() => host.undoLastEdit(FILE)),
    ],
  ])("a new line in %s", async (_, look) => {
    const { host, model, put, text } = await open("top\na\nb\n")
    const [top, a, b] = anchorsOf(await model("read"))
    put("top\na\ntheirs\nb\n")
    expect((await look(host, a)).text).toContain("│theirs")
    expect((await model("edit", { edits: [[top, b, "mine"]] })).text).toMatch(/^\[E_RANGE_STALE\][^]*│theirs/)
    expect(text()).toBe("top\na\ntheirs\nb\n")
    expect((await model("edit", { edits: [[top, b, "mine"]] })).isError).toBe(false)
  })

  it("a file that only the host read or wrote", async () => {
    const { host, model, text } = await open("a\n")
    await host.read(FILE)
    expect((await model("write", { content: "b\n" })).value.code).toBe("E_NOT_READ")
    await host.write({ ...FILE, content: "host's\n" })
    expect((await model("write", { content: "b\n" })).value.code).toBe("E_NOT_READ")
    expect(text()).toBe("host's\n")
  })

  it("a removal that the host read, while the host has, and lines beside it stay the model's to edit", async () => {
    const { host, model, put, text } = await open("a\nb\nc\nd\ne\nf\ng\n")
    const [a, , c, , e] = anchorsOf(await model("read"))
    put("a\nc\nd\ne\nf\n")
    await host.read(FILE)
    expect((await host.edit({ ...FILE, edits: [["copy", a, c, "before", e]] })).text).not.toMatch(/\[E_|Changed on/)
    expect((await model("edit", { edits: [[a, c, "x"]] })).value.code).toBe("E_RANGE_STALE")
    await model("edit", { edits: [[a, a, "A"]] })
    expect(text()).toBe("A\nc\nd\na\nc\ne\nf\n")
  })

  it.each([
    ["adds", ([, b]) => ["after", b, "host's"]],
    ["deletes", ([, b]) => [b, b, ""]],
    ["moves", ([, b, c]) => ["move", b, b, "after", c]],
  ])("what a typed edit %s", async (_, entry) => {
    const { host, model } = await open("a\nb\nc\nd\n")
    const anchors = anchorsOf(await model("read"))
    expect((await host.edit({ ...FILE, edits: [entry(anchors)] })).text).not.toMatch(/\[E_|Changed on/)
    expect((await model("write", { content: "mine\n" })).value.code).toBe("E_RANGE_STALE")
  })
})

describe("the host's own code", () => {
  it("reads and then edits, across outside changes, with the anchors that the model gets", async () => {
    const { host, model, put, text } = await open("a\nb\nc\nd\n")
    const [a, , c] = anchorsOf(await host.read(FILE))
    put("a\nc\nd\ntheirs\n")
    expect((await host.edit({ ...FILE, edits: [[a, c, "x"]] })).value.code).toBe("E_RANGE_STALE")
    const x = anchorOf(await host.edit({ ...FILE, edits: [[a, c, "x"]] }), "x")
    const y = anchorOf(await host.edit({ ...FILE, edits: [[x, x, "y"]] }), "y")
    expect(text()).toBe("y\nd\ntheirs\n")
    expect(anchorOf(await model("read"), "y")).toBe(y)
  })

  it("writes over what it wrote, but not over what it has not read or has only the start of", async () => {
    const long = "x".repeat(3000)
    const { host } = await open(`a\n${long}\n`)
    const write = async (content) => (await host.write({ ...FILE, content })).isError
    expect(await write("")).toBe(true)
    await host.read(FILE)
    expect(await write("")).toBe(true)
    await host.read({ ...FILE, offset: 2, limit: 1 })
    expect([await write(`${long}!\n${numbered(200)}`), await write("short\n")]).toEqual([false, false])
  })
})
