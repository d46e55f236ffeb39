import * as Effect from "effect/Effect"
import { readdirSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { FileError } from "../../src/ports/Files.ts"
import { anchorsOf, openBelay } from "../support/belay.ts"

const ORIGINAL = ["a1\na2\n", "b1\r\n", "c1\n"]

/** `faults.write` and `faults.checkWritable` say, for a path, whether that call fails. */
const setUp = async (config = {}) => {
  const faults = { write: (_path) => false, checkWritable: (_path) => false }
  const failing =
    (files, method) =>
    (file, ...rest) =>
      Effect.suspend(() =>
        faults[method](file.path) ? new FileError({ reason: "Denied", path: file.path }) : files[method](file, ...rest),
      )
  const wrap = (files) => ({ ...files, write: failing(files, "write"), checkWritable: failing(files, "checkWritable") })
  const belay = openBelay({ a: ORIGINAL[0], b: ORIGINAL[1], c: ORIGINAL[2] }, { wrap, config })
  const [[a1, a2], [b1], [c1]] = await Promise.all(
    ["a", "b", "c"].map(async (path) => anchorsOf(await belay.read(path))),
  )
  return Object.assign(belay, {
    faults,
    at: { a1, a2, b1, c1 },
    both: () => belay.edit("a", [a1, a1, "A"], ["file", "b"], [b1, b1, "B"]),
    all: () => ["a", "b", "c"].map(belay.text),
    journal: () => readdirSync(join(belay.home, "journal")),
  })
}

it("edits several files in one call, and one undo takes all of it back", async () => {
  await using belay = await setUp()
  expect((await belay.both()).value.paths).toEqual(["a", "b"])
  expect(belay.all()).toEqual(["A\na2\n", "B\r\n", "c1\n"])
  await belay.undo("b")
  expect(belay.all()).toEqual(ORIGINAL)
  expect((await belay.undo("a")).value.code).toBe("E_NOTHING_TO_UNDO")
  expect(belay.journal()).toEqual([])
})

it("moves lines to another file, in its line ending and under new anchors", async () => {
  await using belay = await setUp()
  const { a1, b1 } = belay.at
  expect(anchorsOf(await belay.edit("a", ["move", a1, a1, "after", b1, "b"]))).not.toContain(a1)
  expect(belay.all()).toEqual(["a2\n", "b1\r\na1\r\n", "c1\n"])
})

it("treats two spellings of a path as one file", async () => {
  await using belay = await setUp()
  await belay.edit("a", [belay.at.a1, belay.at.a1, "x"], ["file", "./a"], [belay.at.a2, belay.at.a2, "y"])
  expect(belay.text("a")).toBe("x\ny\n")
})

it("undoes none of the files if one has changed since", async () => {
  await using belay = await setUp()
  await belay.both()
  belay.put("b", "theirs\n")
  expect((await belay.undo("a")).value.code).toBe("E_UNDO_STALE")
  expect(belay.all()).toEqual(["A\na2\n", "theirs\n", "c1\n"])
})

it("undoes the other files when somebody has already put one back", async () => {
  await using belay = await setUp()
  await belay.both()
  belay.put("a", ORIGINAL[0])
  expect((await belay.undo("a")).value.paths).toEqual(["b"])
  expect(belay.all()).toEqual(ORIGINAL)
})

it("checks that every file may be written before it writes any", async () => {
  await using belay = await setUp()
  const written = []
  belay.faults.checkWritable = (path) => path === "b"
  belay.faults.write = (path) => void written.push(path)
  expect((await belay.both()).value.code).toBe("E_DENIED")
  expect(written).toEqual([])
})

it("rolls back a failure part-way, and keeps the anchors", async () => {
  await using belay = await setUp()
  belay.faults.write = (path) => path === "b"
  expect((await belay.both()).value.code).toBe("E_DENIED")
  expect(belay.all()).toEqual(ORIGINAL)
  expect((await belay.undo("a")).value.code).toBe("E_NOTHING_TO_UNDO")
  belay.faults.write = () => false
  expect((await belay.both()).isError).toBe(false)
})

const leaveHalfDone = async (belay) => {
  let writes = 0
  belay.faults.write = () => writes++ > 0
  expect((await belay.both()).text).toContain("the next edit will take back")
  expect(belay.all()).toEqual(["A\na2\n", "b1\r\n", "c1\n"])
  await belay.restart()
}

it("lets a later edit take back half-done work, once it may write there", async () => {
  await using belay = await setUp({ store_dir: "workspace" })
  await leaveHalfDone(belay)
  belay.faults.write = (path) => path === "a"
  await belay.edit("c", ["after", belay.at.c1, "c2"])
  expect([belay.text("a"), belay.journal().length]).toEqual(["A\na2\n", 1])
  belay.faults.write = () => false
  await belay.undo("c")
  expect([belay.all(), belay.journal()]).toEqual([ORIGINAL, []])
})

it("does not take back half-done work over somebody's later change", async () => {
  await using belay = await setUp()
  await leaveHalfDone(belay)
  belay.faults.write = () => false
  belay.put("a", "A\ntheirs\n")
  await belay.edit("c", ["after", belay.at.c1, "c2"])
  expect([belay.text("a"), belay.journal()]).toEqual(["A\ntheirs\n", []])
})
