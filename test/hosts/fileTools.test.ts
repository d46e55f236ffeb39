import iconv from "iconv-lite"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { line } from "../dsh/steps.ts"
import { anchorOf } from "../support/belay.ts"
import { boot, FROM_0_2, HOSTS, LATER } from "./support/mixedHost.ts"
import { change, CHANGED, editOf, FILES, inPlaceOf, isShort, read, reworded, succeeds, TEXT } from "./support/steps.ts"

const WIDER = { sandbox_permissions: "workspace-write", justification: "The task needs it." }
const CHINESE = "// 这个文件保存了用户的设置，请不要手工修改。\n名称 = 旧的值\n// 修改以后需要重新启动程序。\n"
const gbk = (text) => iconv.encode(text, "gbk")

describe.each(HOSTS)("on DSH %s", (host) => {
  test("an agent reads, edits, reads again in brief, and undoes", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    await succeeds(agent.use("edit", await editOf(agent, "a.txt")))
    expect(agent.file("a.txt")).toBe(CHANGED)
    expect(isShort(await read(agent))).toBe(true)
    await succeeds(agent.use("undo_last_edit", { file_path: "a.txt" }))
    expect(agent.file("a.txt")).toBe(TEXT)
    expect(dsh.warnings()).toEqual([])
  })

  test("write and grep answer with anchors, and a write can be undone", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    const found = await succeeds(agent.use("grep", { pattern: "^line 1 ", path: "b.txt" }))
    const [, anchor] = /^1: (\w+)│/m.exec(found.text)
    await succeeds(agent.use("edit", { file_path: "b.txt", edits: [[anchor, anchor, "changed"]] }))
    expect(agent.file("b.txt")).toBe(CHANGED)

    await read(agent)
    expect((await succeeds(agent.use("write", { file_path: "a.txt", content: "new\n" }))).text).toMatch(/^\w+│new$/m)
    await succeeds(agent.use("undo_last_edit", { file_path: "a.txt" }))
    expect(agent.file("a.txt")).toBe(TEXT)
  })

  test("one edit changes three files, and a file may be named as path", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    await succeeds(agent.use("edit", await editOf(agent, "a.txt", "b.txt", "c.txt")))
    expect(Object.keys(FILES).map(agent.file)).toEqual([CHANGED, CHANGED, CHANGED])
    expect((await succeeds(agent.use("read", { path: "b.txt" }))).text).toContain("b.txt")
  })

  test("the map outlines the workspace", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent({ "greet.ts": "export function greetEveryone() {}\n" })
    expect((await succeeds(agent.use("reading_map", { path: "." }))).text).toContain("greetEveryone")
  })

  test("a read-only session edits only with the user's approval", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    const edit = await editOf(agent, "a.txt", "b.txt")
    dsh.setPreset(agent, "read-only")
    expect((await agent.use("edit", edit)).code).toBe("E_DENIED")
    expect((await agent.use("edit", { ...edit, ...WIDER })).code).toBe("E_ESCALATION")
    expect([agent.file("a.txt"), agent.file("b.txt")]).toEqual([TEXT, TEXT])
    dsh.answerApproval = async () => "allowed-once"
    await succeeds(agent.use("edit", { ...edit, ...WIDER }))
    expect([agent.file("a.txt"), agent.file("b.txt")]).toEqual([CHANGED, CHANGED])
  })

  test("asking for the mode already in force needs no approval", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    await succeeds(agent.use("edit", { ...(await editOf(agent, "a.txt")), ...WIDER }))
    expect(agent.file("a.txt")).toBe(CHANGED)
  })

  test("write overwrites neither an unread file nor an unseen outside change", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    await read(agent)
    writeFileSync(join(agent.folder, "a.txt"), "the user's\n")
    for (const file_path of ["a.txt", "b.txt", "b.txt"]) {
      expect((await agent.use("write", { file_path, content: "new\n" })).isError, file_path).toBe(true)
    }
    expect([agent.file("a.txt"), agent.file("b.txt")]).toEqual(["the user's\n", TEXT])
  })

  test("write replaces what the agent itself has written", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent()
    for (const content of ["one\n", "two\n", "three\n"])
      await succeeds(agent.use("write", { file_path: "a.txt", content }))
    expect(agent.file("a.txt")).toBe("three\n")
  })

  test.each(["a.txt", "new.txt"])("write keeps what the user saves as %s while asked to approve", async (file_path) => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    await read(agent)
    dsh.setPreset(agent, "read-only")
    dsh.answerApproval = async () => {
      writeFileSync(join(agent.folder, file_path), "the user's\n")
      return "allowed-once"
    }
    expect((await agent.use("write", { file_path, content: "new\n", ...WIDER })).isError).toBe(true)
    expect(agent.file(file_path)).toBe("the user's\n")
  })

  test("a read is whole again once its result has been pruned", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    const { seq, data } = (await read(agent)).event
    expect(isShort(await read(agent))).toBe(true)
    agent.session.append("tool/result", { ...data, message: reworded(data.message, "[pruned]") }, inPlaceOf([seq]))
    expect((await read(agent)).text).toContain(line(30))
  })

  test.each(["running", "stopped"])("a fork of a %s session keeps its anchors and short reads", async (state) => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    const shown = await read(agent)
    if (state === "stopped") await agent.stop()
    const fork = await dsh.fork(await dsh.fork(agent))
    expect(isShort(await read(fork))).toBe(true)
    await succeeds(fork.use("edit", { file_path: "a.txt", edits: [change(shown)] }))
    expect(agent.file("a.txt")).toBe(CHANGED)
  })

  test("Belay's tools are in the first step, and in those after another plugin adds a tool", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    await agent.turn(async () => {
      expect(agent.toolNames()).toEqual(expect.arrayContaining(["read", "edit", "write", "undo_last_edit"]))
      dsh.ctx.tools.register({ ...dsh.ctx.tools.get("grep"), name: "search" })
      const shown = await succeeds(agent.call("read", { file_path: "a.txt" }))
      await succeeds(agent.call("edit", { file_path: "a.txt", edits: [change(shown)] }))
    })
    expect(agent.file("a.txt")).toBe(CHANGED)
    expect(agent.toolNames()).toEqual(expect.arrayContaining(["search", "read", "edit", "write", "undo_last_edit"]))
  })
})

describe.each(FROM_0_2)("on DSH %s", (host) => {
  test("a read is whole again once a projection hides its result", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    const { seq, data } = (await read(agent)).event
    expect(isShort(await read(agent))).toBe(true)
    const hidden = dsh.llm.freezeMessage(reworded(data.message, "[hidden]"))
    dsh.ctx.sessions.registerMessageProjection({ type: "test/hide", project: () => new Map([[seq, hidden]]) })
    agent.session.append("test/hide", {})
    expect((await read(agent)).text).toContain(line(30))
  })

  test.each(["use", "useFromProgram"])("DSH copies each edited file for its list of changes (%s)", async (use) => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    await succeeds(agent[use]("edit", await editOf(agent, "a.txt")))
    await succeeds(agent[use]("edit", await editOf(agent, "b.txt", "c.txt")))
    expect(dsh.copies).toEqual(new Map(Object.keys(FILES).map((name) => [join(agent.folder, name), TEXT])))
  })

  test("under the auto preset one file is edited, and an edit of several says what to send instead", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    dsh.setPreset(agent, "auto")
    await succeeds(agent.use("edit", await editOf(agent, "a.txt")))
    expect((await agent.use("edit", await editOf(agent, "b.txt", "c.txt"))).text).toContain("one call for each file")
    expect(Object.keys(FILES).map(agent.file)).toEqual([CHANGED, TEXT, TEXT])
  })
})

describe.each(LATER)("on DSH %s", (host) => {
  test("apply_patch is neither offered nor run beside the anchored edit", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    expect(dsh.ctx.tools.get("apply_patch")).toBeDefined()
    expect((await agent.use("apply_patch", { input: "" })).code).toBe("UNKNOWN_TOOL")
    expect(agent.toolNames()).not.toContain("apply_patch")
  })

  test("undoing a creation removes the file, except in a read-only session", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent()
    await succeeds(agent.use("write", { file_path: "new.txt", content: "new\n" }))
    dsh.setPreset(agent, "read-only")
    expect((await agent.use("undo_last_edit", { file_path: "new.txt" })).code).toBe("E_DENIED")
    dsh.setPreset(agent, "workspace-write")
    await succeeds(agent.use("undo_last_edit", { file_path: "new.txt" }))
    expect(existsSync(join(agent.folder, "new.txt"))).toBe(false)
  })

  test("every file tool follows the session into a worktree", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    const worktree = dsh.workspace(FILES)
    const inWorktree = (name) => readFileSync(join(worktree, name), "utf8")
    await read(agent)
    await dsh.ctx.get("workingDirectory").set(agent, worktree)
    await succeeds(agent.use("edit", await editOf(agent, "a.txt", "b.txt")))
    expect((await agent.use("grep", { pattern: "changed" })).text).toMatch(/^1: \w+│changed/m)
    await succeeds(agent.use("write", { file_path: "b.txt", content: "new\n" }))
    expect([inWorktree("a.txt"), inWorktree("b.txt")]).toEqual([CHANGED, "new\n"])
    await succeeds(agent.use("undo_last_edit", { file_path: "b.txt" }))
    expect(inWorktree("b.txt")).toBe(CHANGED)
    expect([agent.file("a.txt"), agent.file("b.txt")]).toEqual([TEXT, TEXT])
  })
})

describe("a GBK file", () => {
  const readGbk = (agent) => succeeds(agent.use("read", { file_path: "a.txt", encoding: "gbk" }))
  const editValue = async (agent) => {
    const anchor = anchorOf(await readGbk(agent), "名称 = 旧的值")
    return agent.use("edit", { file_path: "a.txt", edits: [[anchor, anchor, "名称 = 新的值"]] })
  }
  const bytesOf = (agent) => readFileSync(join(agent.folder, "a.txt"))

  test("stays GBK through edit, write and undo where DSH writes bytes", async () => {
    await using dsh = await boot("later")
    const agent = await dsh.newAgent({ "a.txt": gbk(CHINESE) })
    await succeeds(editValue(agent))
    const edited = gbk(CHINESE.replace("旧", "新"))
    expect(bytesOf(agent)).toEqual(edited)
    await succeeds(agent.use("write", { file_path: "a.txt", content: `${CHINESE}结束\n` }))
    expect(bytesOf(agent)).toEqual(gbk(`${CHINESE}结束\n`))
    await succeeds(agent.use("undo_last_edit", { file_path: "a.txt" }))
    expect(bytesOf(agent)).toEqual(edited)
  })

  test("is not overwritten unread, nor in a read-only session", async () => {
    await using dsh = await boot("later")
    const agent = await dsh.newAgent({ "a.txt": gbk(CHINESE) })
    const write = () => agent.use("write", { file_path: "a.txt", content: "结束\n" })
    expect((await write()).isError).toBe(true)
    await readGbk(agent)
    dsh.setPreset(agent, "read-only")
    expect((await write()).text).toContain("read-only")
    expect(bytesOf(agent)).toEqual(gbk(CHINESE))
  })

  test.each(["0.1.5", "0.2", "later with roots"])("is left whole on DSH %s, which cannot write bytes", async (host) => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent({ "a.txt": gbk(CHINESE) })
    expect(await editValue(agent)).toMatchObject({ isError: true, text: expect.stringContaining("UTF-8") })
    expect(bytesOf(agent)).toEqual(gbk(CHINESE))
  })
})
