import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, test } from "vitest"
import { PARTS } from "../../adapters/dsh/parts.ts"
import { boot, HOSTS } from "./support/mixedHost.ts"
import { blocks } from "./support/packages.ts"
import { CHANGED, continueFrom, editOf, FILES, graphOf, read, stash, succeeds } from "./support/steps.ts"

const statusFile = (dsh) => join(dsh.belayHome, "status", "web.json")

/** The page can ask only while its channel is mounted. */
const expectTold = async (dsh, parts, cause, { onPage = true } = {}) => {
  const told = [parts].flat().map((part) => ({ part, reason: expect.stringContaining(cause) }))
  const stored = JSON.parse(readFileSync(statusFile(dsh), "utf8"))
  expect(stored).toEqual(told)
  expect(dsh.warnings()).toEqual(
    stored.map(({ part, reason }) => `belay: ${PARTS[part].lost} ${reason} ${PARTS[part].kept}\n`),
  )
  if (onPage) expect(await dsh.ask("belay-settings/standDowns")).toEqual(told)
}

const expectAnchoredEdits = async (dsh) => {
  const agent = await dsh.newAgent(FILES)
  await succeeds(agent.use("edit", await editOf(agent, "a.txt")))
  expect(agent.file("a.txt")).toBe(CHANGED)
}

const failing = (message) => () => {
  throw new Error(message)
}

describe.each(HOSTS)("on DSH %s", (host) => {
  test("both channels answer, and a run in which nothing stands down clears the last one's status", async () => {
    const before = (dsh) => {
      mkdirSync(dirname(statusFile(dsh)), { recursive: true })
      writeFileSync(statusFile(dsh), JSON.stringify([{ part: "map", reason: "An earlier run." }]))
    }
    await using dsh = await boot(host, { before })
    expect(await graphOf(dsh, await dsh.newAgent())).toEqual({ nodes: [], head: null })
    expect(await dsh.ask("belay-settings/standDowns")).toEqual([])
    expect(await dsh.ask("belay-settings/features")).toEqual({ points: true })
    expect(await dsh.ask("belay-cards/features")).toEqual({ fileTools: true, changedFiles: dsh.format < 4 })
    expect(existsSync(statusFile(dsh))).toBe(false)
  })

  describe("/point-stash refuses by name, and stores nothing of", () => {
    const editing = (type, edit) => (session) => {
      const events = session.snapshotEvents().map((event) => (event.type === type ? edit(event) : event))
      session.snapshotEvents = () => events
    }
    const withMessage = (changes) => (event) => ({
      ...event,
      data: { ...event.data, message: { ...event.data.message, ...changes } },
    })

    test.each([
      [
        "a log format",
        "format 5",
        (session) => Object.defineProperty(session, "header", { value: { ...session.header, version: 5 } }),
      ],
      ["a type of message", '"human/message"', editing("user/message", (each) => ({ ...each, type: "human/message" }))],
      ["a shape of message", '"assistant/message"', editing("assistant/message", withMessage({ content: "Done." }))],
      [
        "a shape of result",
        'new shape of result of type "tool/result"',
        editing("tool/result", withMessage({ role: "function", content: blocks("Read.") })),
      ],
      [
        "a program's call",
        '"tool/sub-call"',
        editing("tool/ptc-dispatch", (each) => ({ ...each, type: "tool/sub-call" })),
      ],
    ])("%s that Belay does not know", async (_, name, alter) => {
      await using dsh = await boot(host)
      const agent = await dsh.newAgent(FILES)
      await succeeds(agent.useFromProgram("read", { file_path: "a.txt" }))
      alter(agent.session)
      for (const line of ["/point-stash", "/point-stash --skip-faults"]) {
        expect(await agent.command(line)).toEqual({ kind: "error", text: expect.stringContaining(name) })
      }
      expect((await graphOf(dsh, agent)).nodes).toEqual([])
      await expectTold(dsh, "stash", name)
    })
  })
})

describe.each(["0.1.5", "later with roots"])("on DSH %s, the user is told when", (host) => {
  test("one channel cannot be mounted", async () => {
    const route = { path: "/api/belay-points/graph", requestBody: "buffered" }
    await using dsh = await boot(host, { before: ({ ctx }) => ctx.get("connection").fetch.register(route) })
    await expectTold(dsh, "pages", "already registered")
    await expectAnchoredEdits(dsh)
  })

  test("neither channel can be mounted", async () => {
    await using dsh = await boot(host, { before: ({ ctx }) => delete ctx.get("connection").fetch })
    await expectTold(dsh, "pages", "webServer", { onPage: false })
  })

  test("the web server has no connection service", async () => {
    await using dsh = await boot(host, { before: (each) => each.removeConnection() })
    await expectAnchoredEdits(dsh)
    await expectTold(dsh, "pages", "no connection service", { onPage: false })
  })

  test.each([
    ["map", "reading_map"],
    ["cache", "readcache"],
  ])("the %s's tool name is taken", async (part, name) => {
    await using dsh = await boot(host, { before: ({ ctx }) => ctx.tools.register({ ...ctx.tools.get("grep"), name }) })
    await expectAnchoredEdits(dsh)
    await expectTold(dsh, part, name)
  })

  test("the command's name is taken", async () => {
    const command = { name: "point-stash", description: "Another plugin's.", handler: failing("Not called.") }
    await using dsh = await boot(host, { before: ({ ctx }) => ctx.commands.register(command) })
    await expectTold(dsh, "stash", "point-stash")
  })

  test("the name of /rewind is taken", async () => {
    const command = { name: "rewind", description: "Another plugin's.", handler: failing("Not called.") }
    await using dsh = await boot(host, { before: ({ ctx }) => ctx.commands.register(command) })
    await expectTold(dsh, "rewindCommand", "rewind")
  })

  test("the file system lacks a method, and DSH's own read stays", async () => {
    await using dsh = await boot(host, { before: ({ ctx }) => (ctx.fs.listDir = undefined) })
    const agent = await dsh.newAgent(FILES)
    expect((await read(agent)).text).not.toContain("│")
    await expectTold(dsh, ["anchors", "rewind"], "fs.listDir")
  })

  test("the plugin cannot start, and DSH's own read stays", async () => {
    const before = ({ ctx }) => Object.defineProperty(ctx.fs, "deleteFile", { get: failing("It is withdrawn.") })
    await using dsh = await boot(host, { before })
    expect((await read(await dsh.newAgent(FILES))).text).not.toContain("│")
    await expectTold(dsh, "plugin", "It is withdrawn.")
    expect(await dsh.ask("belay-settings/stats")).toBeNull()
  })

  test("Continue has no controller, until it works again", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent()
    await agent.turn()
    const point = await stash(agent)
    const controller = dsh.ctx.get("sessionController")
    await dsh.removeController()
    await expect(continueFrom(dsh, agent, point)).rejects.toThrow("DSH could not open the session.")
    await expectTold(dsh, "continuing", "Update Belay.")
    dsh.ctx.provide("sessionController", controller)
    await continueFrom(dsh, agent, point)
    expect(await dsh.ask("belay-settings/standDowns")).toEqual([])
  })

  test("a fork's log is in a format that Belay does not know, and its turns go on", async () => {
    await using dsh = await boot(host)
    const fork = await dsh.fork(await dsh.newAgent(FILES).then(async (agent) => (await read(agent), agent)))
    Object.defineProperty(fork.session, "header", { value: { ...fork.session.header, version: 5 } })
    await read(fork)
    await expectTold(dsh, "points", "format 5")
  })
})
