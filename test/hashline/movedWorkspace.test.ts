import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, it } from "vitest"
import { anchorsOf, numbered, openBelay } from "../support/belay.ts"

const FILES = { "first/f": numbered(2000), "first/g": numbered(2000) }

/** Two thousand anchors drawn twice at random would share about a hundred. */
const expectNoneShared = (...results) => expect(new Set(results.flatMap(anchorsOf)).size).toBe(2000 * results.length)

const readIn = (belay, folder, file, name = "main", caller = {}) =>
  belay.agent(name, { root: join(belay.root, folder), ...caller }).read(`${folder}/${file}`)

const move = (belay, from, to) => renameSync(join(belay.root, from), join(belay.root, to))

describe("an agent is not given its old anchors again", () => {
  it.each(["central", "workspace", ".cache/belay", "../stores"])(
    "after a move, with store_dir %s",
    async (store_dir) => {
      await using belay = openBelay(FILES, { config: { store_dir } })
      const old = await readIn(belay, "first", "f")
      await belay.restart(() => move(belay, "first", "second"))
      expectNoneShared(old, await readIn(belay, "second", "f"))
    },
  )

  it("after a move and a move back, with Belay running", async () => {
    await using belay = openBelay(FILES)
    const old = await readIn(belay, "first", "f")
    move(belay, "first", "second")
    const away = await readIn(belay, "second", "f")
    move(belay, "second", "first")
    expectNoneShared(old, away, await readIn(belay, "first", "g"))
  })

  it.each([
    ["the next connection of its family", { family: "mcp" }, { family: "mcp" }],
    ["its fork", {}, { parent: "one" }],
  ])("nor is %s, after a move", async (_, first, second) => {
    await using belay = openBelay(FILES)
    const old = await readIn(belay, "first", "f", "one", first)
    await belay.restart(() => move(belay, "first", "second"))
    expectNoneShared(old, await readIn(belay, "second", "f", "two", second))
  })

  it("after its store is deleted while Belay is down", async () => {
    await using belay = openBelay(FILES)
    const old = await belay.read("first/f")
    await belay.restart(() => rmSync(dirname(belay.store), { recursive: true }))
    expectNoneShared(old, await belay.read("first/f"))
  })

  it("after a move, when its store was there before its log", async () => {
    await using belay = openBelay(FILES)
    const old = await readIn(belay, "first", "f")
    await belay.restart(() => rmSync(join(belay.home, "anchors"), { recursive: true }))
    await readIn(belay, "first", "f")
    await belay.restart(() => move(belay, "first", "second"))
    expectNoneShared(old, await readIn(belay, "second", "f"))
  })
})

it("reads and edits where the log cannot be written", async () => {
  await using belay = openBelay({ f: "a\n" })
  mkdirSync(belay.home, { recursive: true })
  writeFileSync(join(belay.home, "anchors"), "not a folder")
  const [anchor] = anchorsOf(await belay.read("f"))
  await belay.edit("f", [anchor, anchor, "b"])
  expect(belay.text("f")).toBe("b\n")
})

it("removes the log of an agent that has been idle for too long", async () => {
  await using belay = openBelay({ f: "a\n" })
  await belay.read("f")
  const folder = join(belay.home, "anchors")
  const [log, marker] = readdirSync(folder)
    .sort()
    .map((name) => join(folder, name))
  utimesSync(marker!, 1, 1)
  await belay.agent("second").read("f")
  expect(existsSync(log!)).toBe(true)
  for (const file of [log!, marker!]) utimesSync(file, 1, 1)
  await belay.agent("third").read("f")
  expect(existsSync(log!)).toBe(false)
})
