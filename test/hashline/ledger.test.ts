import { rmSync } from "node:fs"
import { dirname } from "node:path"
import { describe, expect, it } from "vitest"
import { anchorOf, anchorsOf, numbered, openBelay } from "../support/belay.ts"
import { OPEN_DATABASE, skipOnWindows } from "../support/system.ts"

const TWINS = "x\n".repeat(2000)

const withTranscript = (belay, name, results, rest = {}) =>
  belay.agent(name, { results, transcript: () => results, ...rest })

/** Two thousand anchors drawn twice at random would share about a hundred. */
const shared = (first, second) => anchorsOf(first).filter((anchor) => second.text.includes(`${anchor}│`))

describe("old rows never name another line", () => {
  it("when the store is lost and the host has the conversation", async () => {
    await using belay = openBelay({ f: TWINS })
    const results = []
    const old = await withTranscript(belay, "main", results).read("f")
    await belay.restart(() => rmSync(dirname(belay.store), { recursive: true }))
    const agent = withTranscript(belay, "main", [JSON.stringify(results)])
    expect(shared(old, await agent.read("f"))).toEqual([])
    const [anchor] = anchorsOf(old)
    expect((await agent.edit("f", [anchor, anchor, "y"])).value.code).toBe("E_RANGE_STALE")
  })

  it("when the store is deleted under a running Belay, and after the restart that follows", async () => {
    skipOnWindows(OPEN_DATABASE)
    await using belay = openBelay({ f: TWINS, g: TWINS })
    const old = await belay.read("f")
    rmSync(dirname(belay.store), { recursive: true })
    expect(shared(old, await belay.read("f"))).toEqual([])
    await belay.restart()
    expect(shared(old, await belay.read("g"))).toEqual([])
  })

  it("when a connection of the same family takes over", async () => {
    await using belay = openBelay({ f: TWINS })
    const old = await belay.agent("first", { family: "mcp" }).read("f")
    await belay.restart()
    expect(shared(old, await belay.agent("second", { family: "mcp" }).read("f"))).toEqual([])
  })
})

describe("a fork", () => {
  it("does not replace a line that its parent has since put back in place of the one that it knows", async () => {
    await using belay = openBelay({ f: numbered(60) })
    const results = []
    const parent = withTranscript(belay, "parent", results)
    const at = anchorsOf(await parent.read("f"))
    await parent.edit("f", [at[1], at[1], "new"])
    const fork = withTranscript(belay, "fork", [...results], { parent: "parent" })
    await parent.undo("f")
    expect((await fork.edit("f", [at[0], at[2], ""])).value.code).toBe("E_RANGE_STALE")
  })

  it("does not replace lines that its parent has since put back where they once were", async () => {
    await using belay = openBelay({ f: numbered(60) })
    const results = []
    const parent = withTranscript(belay, "parent", results)
    const at = anchorsOf(await parent.read("f"))
    await parent.edit("f", [at[1], at[1], ""])
    const fork = withTranscript(belay, "fork", [...results], { parent: "parent" })
    await parent.undo("f")
    expect((await fork.edit("f", [at[0], at[2], ""])).value.code).toBe("E_RANGE_STALE")
  })

  it("does not replace a line that its parent has since moved into the range, but edits across pages", async () => {
    await using belay = openBelay({ f: numbered(60) })
    const results = []
    const parent = withTranscript(belay, "parent", results)
    const at = [
      ...anchorsOf(await parent.read("f", { limit: 30 })),
      ...anchorsOf(await parent.read("f", { offset: 31 })),
    ]
    const fork = withTranscript(belay, "fork", [...results], { parent: "parent" })
    await parent.edit("f", ["move", at[50], at[50], "after", at[0]])
    expect((await fork.edit("f", [at[0], at[2], ""])).value.code).toBe("E_RANGE_STALE")
    expect((await fork.edit("f", [at[28], at[32], ""])).isError).toBe(false)
  })

  it("has its parent's anchors up to the fork, and none of what came after", async () => {
    await using belay = openBelay({ f: numbered(30) })
    const results = []
    const parent = withTranscript(belay, "parent", results)
    const at = anchorsOf(await parent.read("f", { limit: 10 }))
    await parent.edit("f", [at[1], at[1], ""])
    const fork = withTranscript(belay, "fork", [...results], { parent: "parent" })
    await parent.edit("f", [at[6], at[6], ""])
    const later = anchorOf(await parent.read("f", { offset: 20 }), "line 25")

    expect((await fork.edit("f", [at[5], at[7], "x"])).value.code).toBe("E_RANGE_STALE")
    expect((await fork.edit("f", [later, later, "x"])).value.code).toBe("E_RANGE_UNSERVED")
    expect((await fork.undo("f")).value.code).toBe("E_NOTHING_TO_UNDO")
    await fork.edit("f", [at[0], at[2], "forked"])
    expect(belay.text("f")).toMatch(/^forked\nline 4\n/)
  })
})

it("refuses an edit after an outside change when it has no baseline, and makes one when there was none", async () => {
  await using belay = openBelay({ f: numbered(100) }, { config: { baseline_max_bytes: 100 } })
  const [first, second] = anchorsOf(await belay.read("f"))
  expect((await belay.edit("f", [first, first, "x"])).isError).toBe(false)
  belay.put("f", `${belay.text("f")}more\n`)
  expect((await belay.edit("f", [second, second, "y"])).text).toMatch(/^\[E_RANGE_STALE\][^]*│line 2\n/)
})
