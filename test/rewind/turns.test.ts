import { describe, expect, it } from "vitest"
import { anchorOf } from "../support/belay.ts"
import { LINES, openProject, replace } from "./support.ts"

describe("a turn's changes", () => {
  it("are listed with the prompt, renames and diffs, without what the user did between turns", async () => {
    await using project = await openProject({ a: LINES, b: "b\n", c: "c\n" })
    const { agent } = project
    const { id } = await agent.beginTurn("Use sk-abcdefghijklmnopqrstuvwxyz0123456789 please")
    await replace(agent, "a", "two", "2")
    project.shell("mv b moved; rm c; echo n > n")
    await agent.endTurn()
    project.put("user", "u")
    await project.turn(() => {})
    const [first, second] = await agent.turns()
    expect(first.label).toMatch(/^Use (?!sk-abcdefghijklmnopqrstuvwxyz).* please$/)
    expect(first.files).toEqual([
      { path: "a", status: "modified" },
      { path: "c", status: "deleted" },
      { path: "moved", status: "renamed", from: "b" },
      { path: "n", status: "created" },
    ])
    expect(second.files).toEqual([])
    expect((await agent.turnDiffs(id))[0].hunks[0].lines).toEqual([" one", "-two", "+2", " three", " four", " five"])
  })

  it.each(["one Belay", "two Belays"])("leave out another agent's edits in the same file, in %s", async (where) => {
    await using project = await openProject({ a: LINES })
    const other = (where === "one Belay" ? project.belay : await project.open()).agent("other")
    const id = await project.turn(async () => {
      project.put("a", project.text("a").replace("one", "1"))
      await replace(other, "a", "four", "OTHER")
      await other.write({ file_path: "deep/theirs", content: "t" })
      project.put("a", project.text("a").replace("seven", "7"))
    })
    expect(await project.agent.rewind(id)).toMatchObject({ restored: ["a"], conflicts: [] })
    expect([project.text("a"), project.text("deep/theirs")]).toEqual([LINES.replace("four", "OTHER"), "t"])
  })

  it("are told apart from another turn's shell where hosts announce their tools", async () => {
    await using project = await openProject()
    const [a, b] = [project.agent, (await project.open()).agent("b")]
    const { id } = await a.beginTurn("a", { reportsTools: true, wait: false })
    await b.beginTurn("b", { reportsTools: true, wait: false })
    await a.runTool(() => project.put("by-a", ""))
    await b.runTool(() => project.put("by-b", ""))
    project.put("by-user", "")
    await a.runTool(() => b.runTool(() => project.put("by-either", "")))
    await Promise.all([a.endTurn(), b.endTurn()])
    expect(await a.rewind(id)).toMatchObject({
      restored: ["by-a"],
      reasons: { "by-either": "unsure", "by-user": "unsure" },
    })
    expect(Object.keys(project.tree())).toEqual(["by-b", "by-either", "by-user"])
  })

  it("are marked as shared where two turns were open and no tool was announced", async () => {
    await using project = await openProject()
    const other = project.belay.agent("other")
    const id = await project.turn(() => project.turn(() => project.put("shell", ""), other))
    expect(await project.agent.rewind(id, { dryRun: true })).toMatchObject({ restored: ["shell"], shared: ["shell"] })
  })

  it("include a subagent's", async () => {
    await using project = await openProject()
    const [helper, child] = [
      project.belay.agent("helper", { worksFor: "main" }),
      project.belay.agent("child", { parent: "main" }),
    ]
    const id = await project.turn(async () => {
      await project.turn(() => helper.write({ file_path: "a", content: "a" }), helper)
      await child.write({ file_path: "deep/b", content: "b" })
      project.put("c", "c")
    })
    expect((await project.agent.rewind(id)).restored).toEqual(["a", "c", "deep/b"])
    expect(project.tree()).toEqual({})
  })

  it("include an edit that did not wait for the first snapshot", async () => {
    await using project = await openProject(
      Object.fromEntries(Array.from({ length: 900 }, (_, n) => [`f${n}`, LINES + n])),
    )
    const before = project.tree()
    const { id } = await project.agent.beginTurn("quick", { wait: false })
    for (const path of ["f0", "f899", "f500"]) await replace(project.agent, path, "two", "2")
    await project.agent.endTurn()
    expect((await project.agent.rewind(id)).restored).toEqual(["f0", "f500", "f899"])
    expect(project.tree()).toEqual(before)
  })

  it("stop where its Belay was closed, if it never ended", async () => {
    await using project = await openProject()
    const { id } = await project.agent.beginTurn("cut short")
    project.put("ours", "")
    await new Promise((resolve) => setTimeout(resolve, 20))
    await project.belay.close()
    await new Promise((resolve) => setTimeout(resolve, 30))
    project.put("users", "")
    const agent = (await project.open()).agent("main")
    expect((await agent.turns())[0].state).toBe("interrupted")
    expect((await agent.rewind(id)).restored).toEqual(["ours"])
  })

  it("go on through several processes if it is detached", async () => {
    await using project = await openProject()
    const { id } = await project.agent.beginTurn("hooks", { detached: true })
    await project.belay.close()
    project.put("ours", "")
    const later = await project.open()
    await project.turn(() => {}, later.agent("other"))
    await later.agent("main").endTurn()
    project.put("users", "")
    expect((await later.agent("main").rewind(id)).restored).toEqual(["ours"])
  })

  it("end at the next beginTurn if the host forgot endTurn", async () => {
    await using project = await openProject()
    await project.agent.beginTurn("first")
    project.put("first", "")
    const id = await project.turn(() => project.put("second", ""))
    expect((await project.agent.turns()).map(({ state, files }) => [state, files.length])).toEqual([
      ["ended", 1],
      ["ended", 1],
    ])
    expect((await project.agent.rewind(id)).restored).toEqual(["second"])
  })
})

describe("a rewind", () => {
  it("takes back the later turns too, once, and tells the model once", async () => {
    await using project = await openProject({ a: LINES })
    const { agent } = project
    await project.turn(() => replace(agent, "a", "one", "1"))
    const id = await project.turn(() => replace(agent, "a", "four", "4"))
    await project.turn(() => project.put("b", ""))
    await agent.rewind(id)
    project.put("a", project.text("a").replace("four", "user"))
    expect(await agent.rewind(id, { dryRun: true })).toMatchObject({ restored: [], conflicts: [] })
    expect((await agent.turns()).map(({ takenBack }) => takenBack)).toEqual([false, true, true, false])
    expect((await agent.beginTurn("next")).notice).toBe(
      "The user took back the file changes of your last 2 turns: a, b.",
    )
    expect((await agent.beginTurn("again")).notice).toBeUndefined()
  })

  it("leaves anchors on their lines, and refuses those of lines that it took away", async () => {
    await using project = await openProject({ a: LINES })
    const { agent } = project
    const id = await project.turn(() => project.put("a", `added\n${LINES}`))
    const read = await agent.call("read", { file_path: "a" })
    await agent.rewind(id)
    const edit = (text) =>
      agent.call("edit", { file_path: "a", edits: [[anchorOf(read, text), anchorOf(read, text), "X"]] })
    expect((await edit("added")).isError).toBe(true)
    await edit("five")
    expect(project.text("a")).toBe(LINES.replace("five", "X"))
  })

  it("is refused for another agent's turn, bad arguments, or when switched off", async () => {
    await using project = await openProject()
    const id = await project.turn(() => {})
    await expect(project.belay.agent("other").rewind(id)).rejects.toMatchObject({ code: "E_UNKNOWN_TURN" })
    await expect(project.agent.rewind(id, { dry_run: true })).rejects.toMatchObject({ code: "E_BAD_ARGUMENTS" })
    await using off = await openProject({}, { rewind: false })
    await expect(off.agent.rewind(await off.turn(() => {}))).rejects.toMatchObject({ code: "E_SWITCHED_OFF" })
    expect(off.has("../home/rewind")).toBe(false)
  })
})
