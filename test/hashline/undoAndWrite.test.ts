import * as Effect from "effect/Effect"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { describe, expect, it } from "vitest"
import { hostWriteTool } from "../../src/tools/index.ts"
import { anchorOf, anchorsOf, numbered, openBelay } from "../support/belay.ts"

const inStore = (belay, statement) => {
  using store = new DatabaseSync(belay.store)
  return store.prepare(statement).get()
}

describe("undo", () => {
  it("goes back several levels across a restart, and restores the anchors", async () => {
    await using belay = openBelay({ f: "a\nb\nc\n" })
    const [a, b, c] = anchorsOf(await belay.read("f"))
    const x = anchorOf(await belay.edit("f", [a, b, "x"]), "x")
    await belay.edit("f", [x, c, ""])
    await belay.restart()
    expect(anchorsOf(await belay.undo("f"))).toEqual([x, c])
    expect(anchorsOf(await belay.undo("f"))).toEqual([a, b])
    expect((await belay.undo("f")).value.code).toBe("E_NOTHING_TO_UNDO")
    expect((await belay.edit("f", [x, x, "y"])).value.code).toBe("E_RANGE_STALE")
    await belay.edit("f", [b, b, "B"])
    expect(belay.text("f")).toBe("a\nB\nc\n")
  })

  it("never takes back another agent's edit", async () => {
    await using belay = openBelay({ f: "a\nb\n" })
    const other = belay.agent("other")
    const [[a], [, b]] = [anchorsOf(await belay.read("f")), anchorsOf(await other.read("f"))]
    await belay.edit("f", [a, a, "A"])
    expect((await other.undo("f")).value.code).toBe("E_NOTHING_TO_UNDO")
    await other.edit("f", [b, b, "B"])
    expect((await belay.undo("f")).value.code).toBe("E_UNDO_STALE")
    await other.undo("f")
    await belay.undo("f")
    expect(belay.text("f")).toBe("a\nb\n")
  })

  it("steps over an edit that somebody already took back", async () => {
    await using belay = openBelay({ f: "a\n" })
    const [a] = anchorsOf(await belay.read("f"))
    await belay.edit("f", ["after", a, "one"])
    await belay.edit("f", ["after", a, "two"])
    belay.put("f", "a\none\n")
    expect((await belay.undo("f")).text).toContain("already as it was before that edit")
    await belay.undo("f")
    expect(belay.text("f")).toBe("a\n")
  })

  it("keeps to its depth and its time", async () => {
    await using belay = openBelay({ f: "a\n" }, { config: { undo_depth: 2, undo_ttl_s: 60 } })
    const [a] = anchorsOf(await belay.read("f"))
    for (const text of ["1", "2", "3"]) await belay.edit("f", ["before", a, text])
    expect(inStore(belay, "select count(*) as kept from undo").kept).toBe(2)
    await belay.undo("f")
    inStore(belay, "update undo set made = made - 61000")
    expect((await belay.undo("f")).value.code).toBe("E_NOTHING_TO_UNDO")
  })

  it("stores a patch, for an edit and for a write", async () => {
    await using belay = openBelay({ f: numbered(2000) })
    const [first] = anchorsOf(await belay.read("f"))
    await belay.edit("f", [first, first, "changed"])
    await belay.write("f", numbered(2000).replace("line 1999\n", ""))
    expect(inStore(belay, "select max(length(record)) as size from undo").size).toBeLessThan(800)
    await belay.undo("f")
    await belay.undo("f")
    expect(belay.text("f")).toBe(numbered(2000))
  })

  it("must be recorded, or the edit is not made", async () => {
    await using belay = openBelay({ f: "a\n" })
    const [a] = anchorsOf(await belay.read("f"))
    inStore(belay, "create trigger no_room before insert on undo begin select raise(fail, 'no room'); end")
    expect((await belay.edit("f", [a, a, "b"])).text).toMatch(/^\[E_STORE\].*no room/)
    expect(belay.text("f")).toBe("a\n")
  })
})

describe("write", () => {
  it("creates a file and its folders, gives anchors, and can be undone", async () => {
    await using belay = openBelay()
    const created = await belay.write("new/f", "a\nb")
    const [a, b] = anchorsOf(created)
    expect(created.text).toBe(`Created new/f\n${a}│a\n${b}│b`)
    await belay.edit("new/f", [b, b, "B"])
    expect(belay.text("new/f")).toBe("a\nB")
    await belay.undo("new/f")
    await belay.undo("new/f")
    expect(existsSync(join(belay.root, "new/f"))).toBe(false)
  })

  it("does not overwrite a file that is unread, partly read, or changed since", async () => {
    await using belay = openBelay({ f: "a\nb\nc\n" })
    const code = async () => (await belay.write("f", "mine\n")).value.code
    expect(await code()).toBe("E_NOT_READ")
    await belay.read("f", { limit: 1 })
    expect(await code()).toBe("E_RANGE_UNSERVED")
    belay.put("f", "a\nb\n")
    expect(await code()).toBe("E_RANGE_STALE")
    expect(belay.text("f")).toBe("a\nb\n")
    expect(await code()).toBeUndefined()
  })

  it("overwrites what the agent wrote itself, however long", async () => {
    await using belay = openBelay()
    await belay.write("f", numbered(5000))
    expect((await belay.write("f", "short\n")).isError).toBe(false)
  })

  it("does not take the lines that undo brings back as seen", async () => {
    await using belay = openBelay({ f: numbered(200) })
    await belay.run(hostWriteTool.call({ file_path: "f", content: "short\n" }))
    await belay.undo("f")
    expect((await belay.write("f", "mine\n")).value.code).toBe("E_RANGE_UNSERVED")
  })

  it("refuses content that still has the file's anchors", async () => {
    await using belay = openBelay({ f: "a\n" })
    expect((await belay.write("f", (await belay.read("f")).value.rows)).value.code).toBe("E_ANCHOR_IN_TEXT")
  })
})

it("starts an edit again when somebody writes between its read and its write", async () => {
  let interfere = () => {}
  const wrap = (files) => ({
    ...files,
    write: (...args) =>
      Effect.andThen(
        Effect.sync(() => interfere()),
        files.write(...args),
      ),
  })
  await using belay = openBelay({ f: "a\n" }, { wrap })
  const [a] = anchorsOf(await belay.read("f"))
  interfere = () => {
    interfere = () => {}
    belay.put("f", "theirs\na\n")
  }
  await belay.edit("f", [a, a, "A"])
  expect(belay.text("f")).toBe("theirs\nA\n")
})
