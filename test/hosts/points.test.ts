import { appendFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { line } from "../dsh/steps.ts"
import { SYSTEM_PROMPT } from "./support/agentLoop.ts"
import { boot, FROM_0_2, HOSTS, LATER } from "./support/mixedHost.ts"
import { blocks, plainText } from "./support/packages.ts"
import { CHANGED, continueFrom, digestOf, digestsToldTo, editOf, FILES, graphOf } from "./support/steps.ts"
import { inPlaceOf, read, stash, succeeds, TEXT, transcriptOf } from "./support/steps.ts"

/** An agent that has read a file, and its Point. */
const stashRead = async (dsh, preset?: string) => {
  const agent = await dsh.newAgent(FILES)
  if (preset) dsh.setPreset(agent, preset)
  await read(agent)
  return { agent, point: await stash(agent) }
}

describe.each(HOSTS)("on DSH %s", (host) => {
  test("Points follow each other, leave out the system prompt, and can be searched", async () => {
    await using dsh = await boot(host)
    const { agent, point: first } = await stashRead(dsh)
    expect(agent.toolNames()).not.toContain("point_search")
    await agent.turn()
    const second = await stash(agent)
    expect(await graphOf(dsh, agent)).toMatchObject({ head: second, nodes: [{ id: first }, { parents: [first] }] })
    const transcript = await transcriptOf(dsh, agent, first)
    expect(transcript).toContain(line(42))
    expect(transcript).not.toContain(SYSTEM_PROMPT)
    expect((await succeeds(agent.use("point_search", { query: "line 42" }))).text).toContain(first)
    expect(dsh.warnings()).toEqual([])
  })

  test("a Point lists what the model and its programs changed, and not a refused edit", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    await succeeds(agent.use("edit", await editOf(agent, "a.txt")))
    await succeeds(agent.useFromProgram("write", { file_path: "new.txt", content: "new\n" }))
    expect((await agent.use("edit", { file_path: "c.txt", edits: [["zz9", "zz9", "x"]] })).isError).toBe(true)
    const digest = await digestOf(dsh, agent, await stash(agent))
    expect(digest).toContain("a.txt")
    expect(digest).toContain("new.txt")
    expect(digest).not.toContain("c.txt")
  })

  test("a fork stands at the last Point among the events that it copied", async () => {
    await using dsh = await boot(host)
    const { agent, point: first } = await stashRead(dsh)
    const length = agent.session.snapshotEvents().length
    await agent.turn()
    const second = await stash(agent)
    await agent.stop()
    const [early, late] = [await dsh.fork(agent, length), await dsh.fork(agent)]
    expect([(await graphOf(dsh, early)).head, (await graphOf(dsh, late)).head]).toEqual([first, second])
    await succeeds(early.use("point_read", { id: first }))
    const branch = await stash(early)
    expect((await graphOf(dsh, early)).nodes.at(-1)).toMatchObject({ id: branch, parents: [first] })
  })

  test("a fork of a fork stands at the Point that the first fork made", async () => {
    await using dsh = await boot(host)
    const fork = await dsh.fork((await stashRead(dsh)).agent)
    await fork.turn()
    const point = await stash(fork)
    expect((await graphOf(dsh, await dsh.fork(fork))).head).toBe(point)
  })

  test("a fork of an unused fork stands where both were made", async () => {
    await using dsh = await boot(host)
    const { agent, point } = await stashRead(dsh)
    expect((await graphOf(dsh, await dsh.fork(await dsh.fork(agent)))).head).toBe(point)
  })

  test("a fork of a continued session keeps its ancestry", async () => {
    await using dsh = await boot(host)
    const { agent, point } = await stashRead(dsh)
    const continued = await continueFrom(dsh, agent, point)
    await continued.turn()
    expect((await graphOf(dsh, await dsh.fork(continued))).head).toBe(point)
  })

  test("the digest is told once after a compaction, and is not stored in the next Point", async () => {
    await using dsh = await boot(host)
    const { agent } = await stashRead(dsh)
    const source = dsh.format < 4 ? { kind: "plugin", plugin: "compact" } : { kind: "compact-checkpoint" }
    const summary = dsh.llm.createUserMessage({ content: blocks("A file was read."), source })
    agent.session.append("user/message", summary, inPlaceOf(agent.session.surface.nodes.slice(1)))
    await read(agent)
    await agent.turn()
    const [digest, ...others] = digestsToldTo(agent)
    expect(others).toEqual([])
    expect(digest.source.kind).toBe(dsh.format < 4 ? "plugin" : "plugin:dsh-belay")
    expect(await transcriptOf(dsh, agent, await stash(agent))).not.toContain(plainText(digest.content).slice(0, 30))
  })

  test("the Points of a session that is only stored are served without starting it", async () => {
    await using dsh = await boot(host)
    const { agent, point } = await stashRead(dsh)
    await agent.stop()
    expect((await graphOf(dsh, agent)).head).toBe(point)
    expect(dsh.ctx.sessions.get(agent.id)).toBeUndefined()
    await expect(graphOf(dsh, { id: "missing" })).rejects.toThrow("E_UNKNOWN_SESSION")
  })

  test("a stash in an agent that is closing fails rather than waiting for it", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent()
    await agent.turn()
    // core/agent-loop/src/agent.ts, after 0.2.2.
    agent.runMaintenance = () => {
      throw Object.assign(new Error("The agent is closed."), { code: "AGENT_CLOSED" })
    }
    expect(await agent.command("/point-stash")).toEqual({ kind: "error", text: "The agent is closed." })
  })

  test("Continue opens a named session that is told the digest and can read its ancestry", async () => {
    await using dsh = await boot(host)
    const { agent, point } = await stashRead(dsh, "read-only")
    const continued = await continueFrom(dsh, agent, point)
    expect(dsh.titles.get(continued.id)).toBe("↳ Work")
    expect(dsh.presetOf(continued)).toBe("read-only")
    expect((await succeeds(continued.use("point_read", { id: point }))).text).toContain(line(1))
    expect(digestsToldTo(continued)).toHaveLength(1)
    expect(dsh.warnings()).toEqual([])
  })

  test("Continue reopens its session, running or stored, and a new branch passes over a stored one", async () => {
    await using dsh = await boot(host)
    const { agent, point } = await stashRead(dsh)
    const first = await continueFrom(dsh, agent, point)
    await first.turn()
    expect((await continueFrom(dsh, agent, point)).id).toBe(first.id)
    await first.stop()
    const second = await continueFrom(dsh, agent, point, true)
    expect(dsh.titles.get(second.id)).toBe("↳ Work (2)")
    expect((await continueFrom(dsh, agent, point)).id).toBe(first.id)
  })

  test("Continue uses the id that the controller returns", async () => {
    await using dsh = await boot(host)
    const { agent, point } = await stashRead(dsh)
    const controller = dsh.ctx.get("sessionController")
    const { create } = controller
    controller.create = (request) => create({ ...request, sessionId: "chosen-by-dsh" })
    expect((await continueFrom(dsh, agent, point)).id).toBe("chosen-by-dsh")
    expect((await graphOf(dsh, { id: "chosen-by-dsh" })).head).toBe(point)
  })
})

describe.each(FROM_0_2)("on DSH %s", (host) => {
  test("the storage refuses the source that older formats need", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent()
    agent.inject(dsh.llm.createUserMessage({ content: blocks("Hello."), source: { kind: "plugin", plugin: "old" } }))
    await expect(agent.turn()).rejects.toThrow('kind "plugin"')
  })

  test("a developer's message is left out of a Point", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent()
    const message = dsh.llm.createDeveloperMessage({ content: blocks("Be brief."), source: { kind: "test" } })
    await agent.turn(() =>
      agent.session.append("developer/message", { turn: 1, step: 1, message }, { surfaceOp: "append" }),
    )
    expect(await transcriptOf(dsh, agent, await stash(agent))).not.toContain("Be brief.")
  })

  test.each([
    ["auto", "danger-full-access", "auto"],
    ["danger-full-access", "auto", "auto"],
    ["auto", "workspace-write", "workspace-write"],
    ["danger-full-access", "danger-full-access", "danger-full-access"],
  ])("a Point made under %s, continued from %s, goes on under %s", async (made, asking, expected) => {
    await using dsh = await boot(host)
    const { agent, point } = await stashRead(dsh, made)
    dsh.setPreset(agent, asking)
    expect(dsh.presetOf(await continueFrom(dsh, agent, point))).toBe(expected)
  })
})

describe.each(LATER)("on DSH %s, a Point made in a worktree", (host) => {
  const stashInWorktree = async (dsh) => {
    const agent = await dsh.newAgent(FILES)
    const worktree = dsh.workspace(FILES)
    await succeeds(agent.use("edit", await editOf(agent, "a.txt")))
    await dsh.ctx.get("workingDirectory").set(agent, worktree)
    await succeeds(agent.use("edit", await editOf(agent, "b.txt")))
    return { agent, worktree, point: await stash(agent) }
  }

  test("lists each file where it was changed, and watches that copy", async () => {
    await using dsh = await boot(host)
    const { agent, worktree, point } = await stashInWorktree(dsh)
    const digest = await digestOf(dsh, agent, point)
    expect(digest).toMatch(/\sa\.txt/)
    expect(digest).toContain(join(worktree, "b.txt"))
    appendFileSync(join(agent.folder, "b.txt"), "more\n")
    expect(await digestOf(dsh, agent, point)).toBe(digest)
    appendFileSync(join(worktree, "b.txt"), "more\n")
    expect(await digestOf(dsh, agent, point)).not.toBe(digest)
  })

  test("is continued there", async () => {
    await using dsh = await boot(host)
    const { agent, worktree, point } = await stashInWorktree(dsh)
    const continued = await continueFrom(dsh, agent, point)
    expect(dsh.ctx.get("workingDirectory").get(continued.session)).toBe(worktree)
    await succeeds(continued.use("edit", await editOf(continued, "c.txt")))
    expect([agent.file("a.txt"), agent.file("c.txt")]).toEqual([CHANGED, TEXT])
  })

  test("is continued in the workspace once the worktree is gone", async () => {
    await using dsh = await boot(host)
    const { agent, worktree, point } = await stashInWorktree(dsh)
    rmSync(worktree, { recursive: true })
    const continued = await continueFrom(dsh, agent, point)
    expect(dsh.ctx.get("workingDirectory").get(continued.session)).toBe(agent.folder)
  })
})
