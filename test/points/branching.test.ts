import { describe, expect, it } from "vitest"
import { importPoints, toJsonLine, verifyPoints } from "../../src/points/maintenance.ts"
import { chat, tempPoints, toolUse } from "./support.ts"

const IDS = {
  "no ids": (log) => log,
  "ids of their own": (log) =>
    log.map((event, place) => ({ ...event, id: `${place} ${JSON.stringify(log.slice(0, place + 1))}` })),
  "their places as ids": (log) => log.map((event, place) => ({ ...event, id: `m${place}` })),
}

/** Every answer is "Done.", so the last event alone never tells one branch from another. */
const turns = (...requests) => requests.flatMap((request) => chat(request))

describe.each(Object.keys(IDS))("where messages have %s", (name) => {
  const open = async (...logs) => {
    const points = tempPoints()
    const stash = (log, session = "main") => points.session(session).stash(IDS[name](log))
    const made = []
    for (const log of logs) made.push(await stash(log))
    const requestsUpTo = async ({ id }) => (await points.chain(id)).flatMap(({ requests }) => requests)
    return { ...points, stash, made, requestsUpTo }
  }

  it.each([
    ["a Point's end", ["a", "b", "x"], 0],
    ["a Point's end, and grown past the old length", ["a", "b", "x", "y", "z", "w"], 0],
    ["a Point's end, and grown to the old length", ["a", "b", "x", "y", "z"], 0],
    ["a Point's middle", ["a", "b", "c", "x"], 0],
    ["an older Point's middle, and then said the same again", ["a", "b", "c", "x", "e"], 0],
    ["the last Point's start", ["a", "b", "c", "d", "x"], 1],
    ["the first Point's middle", ["a", "x"], undefined],
  ])("a log rewound to %s starts a branch, and the session goes on from there", async (_, requests, parent) => {
    await using points = await open(turns("a", "b"), turns("a", "b", "c", "d"), turns("a", "b", "c", "d", "e"))
    const branch = await points.stash(turns(...requests))
    expect(branch).toMatchObject({ parents: parent === undefined ? [] : [points.made[parent].id], gaps: [] })
    expect(await points.requestsUpTo(branch)).toEqual(requests)
    expect((await points.stash(turns(...requests, "next"))).parents).toEqual([branch.id])
    expect((await points.session("main").read({ point_id: points.made[2].id })).isError).toBe(true)
    expect((await points.list()).slice(0, 3)).toEqual(points.made)
    expect((await points.run(verifyPoints(points.root))).problems).toEqual([])
  })

  it("an answer that is made again replaces the old one", async () => {
    await using points = await open(chat("a", "Wrong."))
    expect(await points.stash(chat("a", "Right."))).toMatchObject({ parents: [], answer: "Right.", eventCount: 2 })
  })

  it("a log that is only out of date has nothing to stash, and moves nothing", async () => {
    await using points = await open(turns("a"), turns("a", "b", "c"))
    for (const log of [turns("a"), turns("a", "b")])
      await expect(points.stash(log)).rejects.toMatchObject({ code: "E_EMPTY_POINT" })
    expect((await points.session("main").head()).point).toEqual(points.made[1])
  })

  it("a continued session that is rewound keeps what it inherited", async () => {
    await using points = await open(turns("a"))
    await points.session("next").continueFrom(points.made[0].id)
    await points.stash(turns("b", "c"), "next")
    expect(await points.requestsUpTo(await points.stash(turns("b", "x"), "next"))).toEqual(["a", "b", "x"])
  })

  it("an import leaves the session on its branch", async () => {
    await using points = await open(turns("a"), turns("a", "b"), turns("a", "x"))
    await using other = tempPoints()
    const lines = await Promise.all(points.made.map((point) => points.run(toJsonLine(points.root, point))))
    await other.run(importPoints(other.root, lines))
    expect((await other.session("main").head()).point).toEqual(points.made[2])
  })
})

it("takes neither a pruned result nor a compaction for a rewind", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  const work = (result) => [...chat("a", "On it."), ...toolUse("bash", {}, result), ...chat("b", "Built.")]
  const first = await main.stash(work("long output"))
  expect((await main.stash([...work("[pruned]"), ...chat("c", "Shipped.")])).parents).toEqual([first.id])
  const summary = { type: "context", content: "So far: a build." }
  for (const log of [
    [chat("a")[0], summary, ...chat("d")],
    [...chat("a", "On it."), summary, ...chat("c", "Shipped."), ...chat("d")],
  ]) {
    await expect(main.stash(log)).rejects.toMatchObject({ code: "E_CURSOR_LOST" })
  }
})
