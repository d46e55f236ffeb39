import { randomBytes, randomUUID } from "node:crypto"
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test, vi } from "vitest"
import { writeFiles } from "../support/dshHost.ts"
import { boot, HOSTS, LATER } from "./support/mixedHost.ts"
import { blocks, plainText } from "./support/packages.ts"
import { change, CHANGED, digestOf, editOf, FILES, read, stash, succeeds, TEXT } from "./support/steps.ts"

/** Gives a way to call a tool that, like a shell, does whatever it likes. */
const offerShell = (dsh) => {
  const jobs = []
  dsh.ctx.tools.register({
    name: "shell",
    description: "Runs a job.",
    parameters: { type: "object", properties: { job: { type: "integer" } } },
    output: { schema: { type: "string" }, render: (_, value) => blocks(value) },
    execute: async ({ job }) => (await jobs[job](), "Done."),
  })
  return (agent, job) => succeeds(agent.call("shell", { job: jobs.push(job) - 1 }))
}

const put = (agent, name, content) => writeFileSync(join(agent.folder, name), content)
const turnsOf = (dsh, agent) => dsh.ask("belay-turns/turns", { sessionId: agent.id })
const filesOf = async (dsh, agent) => (await turnsOf(dsh, agent)).map(({ files }) => files.map(({ path }) => path))

const rewind = async (agent, id = "") => {
  const replies = [await agent.command(`/rewind ${id}`.trim()), await agent.command("/rewind apply")]
  for (const { kind, text } of replies) expect(kind, text).toBe("success")
  return replies.map(({ text }) => text)
}

const noticesTo = ({ session }) =>
  session
    .deriveMessages()
    .filter(({ source }) => source.summary === "Files taken back")
    .map(({ content }) => plainText(content))

const subagentOf = (dsh, parent) =>
  dsh.create(randomUUID(), { meta: { cwd: parent.folder, parentSession: parent.id, origin: "subagent" } })

describe.each(HOSTS)("on DSH %s", (host) => {
  test("/rewind takes back the shell's work and an edit, keeps the user's, and can be taken back", async () => {
    await using dsh = await boot(host)
    const shell = offerShell(dsh)
    const bytes = Buffer.of(0xff, 0, 0xfe)
    const agent = await dsh.newAgent({ ...FILES, "logo.bin": bytes })
    const edit = await editOf(agent, "a.txt")
    await agent.turn(async () => {
      await succeeds(agent.call("edit", edit))
      await shell(agent, () => {
        renameSync(join(agent.folder, "b.txt"), join(agent.folder, "moved.txt"))
        put(agent, "logo.bin", "text now")
      })
    }, "Tidy up")
    expect((await turnsOf(dsh, agent)).at(-1)).toMatchObject({
      label: "Tidy up",
      state: "ended",
      files: [{ path: "a.txt" }, { path: "logo.bin" }, { path: "moved.txt", status: "renamed", from: "b.txt" }],
    })
    expect(await digestOf(dsh, agent, await stash(agent))).toMatch(/moved\.txt/)
    put(agent, "a.txt", `${CHANGED}the user's line\n`)

    expect((await agent.command("/rewind")).text).toMatch(/^Preview only.*Would restore a\.txt.*\n-changed\n/s)
    expect(agent.file("moved.txt")).toBe(TEXT)
    const [, done] = await rewind(agent)
    expect([agent.file("a.txt"), agent.file("b.txt")]).toEqual([`${TEXT}the user's line\n`, TEXT])
    expect(readFileSync(join(agent.folder, "logo.bin"))).toEqual(bytes)
    expect(existsSync(join(agent.folder, "moved.txt"))).toBe(false)

    await rewind(agent, /\/rewind (\w+)/.exec(done)[1])
    expect([agent.file("a.txt"), agent.file("moved.txt")]).toEqual([`${CHANGED}the user's line\n`, TEXT])
    expect(dsh.warnings()).toEqual([])
  })

  test("the model is told once, also after a restart, and the anchors of other lines still work", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    const shown = await read(agent)
    await succeeds(agent.use("edit", { file_path: "a.txt", edits: [change(shown)] }))
    await rewind(agent)
    await agent.stop()
    const resumed = await dsh.resume(agent.id)
    await succeeds(resumed.use("edit", { file_path: "a.txt", edits: [change(shown, 40)] }))
    await resumed.turn()
    expect(noticesTo(resumed)).toEqual(["The user took back the file changes of your last turn: a.txt."])
    expect(resumed.file("a.txt").split("\n").indexOf("changed")).toBe(39)
  })

  test("a subagent's work is its parent's, also once the parent has stopped, and nothing is rewound meanwhile", async () => {
    await using dsh = await boot(host)
    const shell = offerShell(dsh)
    const agent = await dsh.newAgent(FILES)
    const child = await subagentOf(dsh, await subagentOf(dsh, agent))
    const [started, gate] = [Promise.withResolvers(), Promise.withResolvers()]
    let background = Promise.resolve()
    await agent.turn(async () => {
      await shell(agent, () => put(agent, "a.txt", "the parent's\n"))
      background = child.turn(async () => {
        await shell(child, () => (started.resolve(0), gate.promise.then(() => put(agent, "b.txt", "the child's\n"))))
        await succeeds(child.call("write", { file_path: "new.txt", content: "new\n" }))
      })
      await started.promise
    })
    expect(await agent.command("/rewind")).toEqual({ kind: "error", text: expect.stringContaining("still at work") })
    await agent.turn()
    expect((await turnsOf(dsh, agent)).map(({ state }) => state)).toEqual(["ended", "running"])
    gate.resolve(0)
    await background
    expect(await filesOf(dsh, agent)).toEqual([["a.txt"], ["b.txt", "new.txt"]])
    await rewind(agent, (await turnsOf(dsh, agent))[0].id)
    expect([agent.file("a.txt"), agent.file("b.txt")]).toEqual([TEXT, TEXT])
  })

  test("a read-only session cannot rewind, running or stored, and a stale preview writes nothing", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    await succeeds(agent.use("edit", await editOf(agent, "a.txt")))
    expect((await agent.command("/rewind apply")).text).toContain("no preview")
    await agent.command("/rewind")
    put(agent, "a.txt", `${CHANGED}more\n`)
    expect((await agent.command("/rewind apply")).text).toContain("changed since this rewind was previewed")

    const request = { sessionId: agent.id, target: (await turnsOf(dsh, agent)).at(-1).id }
    const { fingerprint } = await dsh.ask("belay-turns/preview", request)
    agent.session.append("sandbox/mode", { mode: "read-only" })
    await expect(dsh.ask("belay-turns/apply", { ...request, fingerprint })).rejects.toThrow("E_READ_ONLY")
    await agent.turn()
    await agent.stop()
    await expect(dsh.ask("belay-turns/apply", { ...request, fingerprint })).rejects.toThrow("E_READ_ONLY")
    expect(agent.file("a.txt")).toBe(`${CHANGED}more\n`)
  })
})

test.each(LATER)("on DSH %s, a worktree's turns and the workspace's are kept apart", async (host) => {
  await using dsh = await boot(host)
  const shell = offerShell(dsh)
  const main = await dsh.newAgent(FILES)
  const side = await dsh.create(randomUUID(), { meta: { cwd: main.folder } })
  const worktree = writeFiles(join(main.folder, "trees", "side"), FILES)
  put(main, ".gitignore", "trees\n")
  await dsh.ctx.workingDirectory.set(side, worktree)
  await main.turn(() => shell(main, async () => succeeds(side.use("edit", await editOf(side, "a.txt")))))
  expect([await filesOf(dsh, main), await filesOf(dsh, side)]).toEqual([[[]], [[], ["a.txt"]]])
  await rewind(side)
  expect([readFileSync(join(worktree, "a.txt"), "utf8"), main.file("a.txt")]).toEqual([TEXT, TEXT])
})

test.each(LATER)("on DSH %s, a Point in a worktree lists the shell's work there, and restores it", async (host) => {
  // With this budget every turn ends in a sweep, which must keep what the Point needs.
  const before = ({ belayHome }) => writeFiles(belayHome, { "config.yaml": "rewind_max_bytes: 20000\n" })
  await using dsh = await boot(host, { before })
  const shell = offerShell(dsh)
  const agent = await dsh.newAgent(FILES)
  const worktree = dsh.workspace(FILES)
  const [a, b] = ["a.txt", "b.txt"].map((name) => join(worktree, name))
  await dsh.ctx.workingDirectory.set(agent, worktree)
  await agent.turn(() => shell(agent, () => writeFileSync(a, "stashed\n")))
  const pointId = await stash(agent)
  expect(await digestOf(dsh, agent, pointId)).toContain(a)
  await agent.turn(() => shell(agent, () => writeFileSync(b, randomBytes(15_000))))
  await agent.turn(() => shell(agent, () => writeFileSync(b, randomBytes(15_000))))
  writeFileSync(a, "the user's\n")

  const inWorkspace = await dsh.create(randomUUID(), { meta: { cwd: agent.folder } })
  const isOfferedIn = ({ id }) => dsh.ask("belay-turns/restorable", { sessionId: id, pointId })
  expect([await isOfferedIn(agent), await isOfferedIn(inWorkspace)]).toEqual([true, false])
  const request = { sessionId: agent.id, target: { point: pointId } }
  const { fingerprint } = await dsh.ask("belay-turns/preview", request)
  await dsh.ask("belay-turns/apply", { ...request, fingerprint })
  expect([readFileSync(a, "utf8"), readFileSync(b, "utf8"), agent.file("a.txt")]).toEqual(["stashed\n", TEXT, TEXT])
})

describe("on DSH 0.2", () => {
  test("a request and a read do not wait for a snapshot, and a shell does", async () => {
    const gate = Promise.withResolvers()
    const slowListing = ({ ctx }) => {
      const listDir = ctx.fs.listDir.bind(ctx.fs)
      ctx.fs.listDir = (...args) => gate.promise.then(() => listDir(...args))
    }
    await using dsh = await boot("0.2", { before: slowListing })
    const shell = offerShell(dsh)
    const agent = await dsh.newAgent(FILES)
    await read(agent)
    const job = vi.fn(() => put(agent, "a.txt", "new\n"))
    await agent.turn(async () => {
      const running = shell(agent, job)
      await succeeds((await dsh.newAgent(FILES)).use("read", { file_path: "a.txt" }))
      expect(job).not.toHaveBeenCalled()
      gate.resolve(0)
      await running
    })
    expect(await filesOf(dsh, agent)).toEqual([[], ["a.txt"]])
  })

  test("a file that DSH cannot delete, on a disk that is not known to be this one, is named and left", async () => {
    const elsewhere = ({ ctx }) => void (ctx.fs.listDir = ctx.fs.listDir.bind(ctx.fs))
    await using dsh = await boot("0.2", { before: elsewhere })
    const agent = await dsh.newAgent(FILES)
    await succeeds(agent.use("write", { file_path: "new.txt", content: "new\n" }))
    expect((await agent.command("/rewind")).text).toContain("Left alone new.txt: this file system cannot")
  })

  test("what the user changes while the model thinks, or a tool waits for approval, is not the turn's", async () => {
    await using dsh = await boot("0.2")
    const shell = offerShell(dsh)
    const agent = await dsh.newAgent(FILES)
    const settled = () => turnsOf(dsh, agent)
    await agent.turn(async () => {
      await settled()
      put(agent, "b.txt", "the user's\n")
      await shell(agent, async () => {
        const { callId } = agent.session.snapshotEvents().findLast(({ type }) => type === "tool/call").data
        await dsh.ctx.waterfall("approval/request", { agent, callId }, async () => {
          await settled()
          put(agent, "c.txt", "the user's\n")
        })
        put(agent, "a.txt", "the shell's\n")
      })
    })
    expect(await filesOf(dsh, agent)).toEqual([["a.txt"]])
  })

  test("an edit of a secret file is named as not restorable", async () => {
    await using dsh = await boot("0.2")
    const agent = await dsh.newAgent({ ".env": TEXT })
    await succeeds(agent.use("edit", await editOf(agent, ".env")))
    expect((await turnsOf(dsh, agent)).at(-1).files).toMatchObject([{ path: ".env", notRestorable: "secret" }])
  })

  test("with rewind: false nothing is recorded, and there is no command", async () => {
    const before = ({ belayHome }) => writeFiles(belayHome, { "config.yaml": "rewind: false\n" })
    await using dsh = await boot("0.2", { before })
    const agent = await dsh.newAgent(FILES)
    await succeeds(agent.use("edit", await editOf(agent, "a.txt")))
    expect(await dsh.ask("belay-turns/features")).toEqual({ rewind: false })
    expect(await turnsOf(dsh, agent)).toEqual([])
    expect(await dsh.ctx.commands.execute(agent, "/rewind", [], new AbortController().signal)).toBeUndefined()
    expect(dsh.warnings()).toEqual([])
  })

  test("a turn that cannot be recorded goes on, and the user is told why", async () => {
    await using dsh = await boot("0.2")
    const agent = await dsh.newAgent(FILES)
    vi.stubEnv("HOME", agent.folder).stubEnv("USERPROFILE", agent.folder)
    await agent.turn(() => offerShell(dsh)(agent, () => rmSync(join(agent.folder, "a.txt"))))
    expect(await dsh.ask("belay-settings/standDowns")).toMatchObject([
      { part: "rewind", reason: expect.stringContaining("home folder") },
    ])
    expect((await agent.command("/rewind")).text).toContain("home folder")
  })
})
