import { spawn } from "node:child_process"
import { once } from "node:events"
import { readdirSync, symlinkSync, unlinkSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { beforeAll, expect, it } from "vitest"
import { BELAY, runProgram } from "../cli/support.ts"
import { folderWith, textOf } from "../files/support.ts"
import { anchorOf, anchorsOf, numbered } from "../support/belay.ts"
import { packedTarball } from "../support/packedPlugin.ts"
import { connect, receiptOf } from "./support.ts"

beforeAll(() => packedTarball())

const REVISIONS = [
  ["with a handshake", {}],
  ["stateless", { versionNegotiation: { mode: { pin: "2026-07-28" } } }],
]

const uri = (folder) => pathToFileURL(folder).href
const replace = (anchor, text) => ({ file_path: "a.txt", edits: [[anchor, anchor, text]] })

it.each(REVISIONS)("lists its tools with their hints and runs each (%s)", async (_, options) => {
  const root = folderWith({ "a.txt": "one\ntwo\n" })
  await using server = await connect(["--root", root], { home: folderWith(), options })
  const { tools } = await server.client.listTools()
  const named = (hint) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name)
  expect(named("readOnlyHint")).toEqual(["read", "grep", "reading_map", "readcache"])
  expect(named("destructiveHint")).toEqual(["edit", "write", "undo_last_edit"])
  expect(server.client.getInstructions()).toContain("anchors")

  const read = await server.call("read", { path: "a.txt" })
  const edit = await server.call("edit", replace(anchorOf(read, "two"), "二"))
  expect(textOf(root, "a.txt")).toBe("one\n二\n")
  await server.call("undo_last_edit", { file_path: "a.txt", receipt: receiptOf(edit) })
  expect(textOf(root, "a.txt")).toBe("one\ntwo\n")
  await server.call("write", { file_path: "src/b.ts", content: "export const made = 1\n" })
  expect((await server.call("grep", { pattern: "made" })).text).toContain("│export const made = 1")
  expect((await server.call("reading_map", { path: "." })).text).toContain("b.ts")
  expect(JSON.parse((await server.call("readcache", { action: "stats" })).text).maxEntries).toBe(300)
})

it("answers refusals and bad arguments as tool errors, and always sends a re-read whole", async () => {
  const root = folderWith({ "a.txt": numbered(200) })
  await using server = await connect(["--root", root], { home: folderWith() })
  for (const { name, args, code } of [
    { name: "read", args: { file_path: "../elsewhere" }, code: "E_OUTSIDE_ROOTS" },
    { name: "read", args: { offset: "many" }, code: "E_BAD_ARGUMENTS" },
    { name: "write", args: { file_path: "a.txt", content: "" }, code: "E_NOT_READ" },
  ]) {
    expect(await server.call(name, args)).toEqual({ isError: true, text: expect.stringMatching(`^\\[${code}`) })
  }
  await expect(server.call("nothing", {})).rejects.toThrow(/nothing/)
  const first = await server.call("read", { file_path: "a.txt" })
  expect(anchorsOf(first)).toHaveLength(200)
  expect(anchorsOf(await server.call("read", { file_path: "a.txt" }))).toEqual(anchorsOf(first))
})

it("gives a new connection none of the last one's anchors, and refuses those", async () => {
  const [root, home] = [folderWith({ "a.txt": "same\n".repeat(1500) }), folderWith()]
  await using before = await connect(["--root", root], { home })
  const old = anchorsOf(await before.call("read", { file_path: "a.txt" }))
  await before.client.close()
  await using after = await connect(["--root", root], { home })
  const fresh = new Set(anchorsOf(await after.call("read", { file_path: "a.txt" })))
  expect([old.length, fresh.size, old.filter((anchor) => fresh.has(anchor))]).toEqual([1500, 1500, []])
  expect((await after.call("edit", replace(old[7], "changed"))).isError).toBe(true)
  expect(textOf(root, "a.txt")).not.toContain("changed")
})

it("keeps a named agent's anchors from one connection to the next", async () => {
  const [root, home] = [folderWith({ "a.txt": "one\n" }), folderWith()]
  await using before = await connect(["--root", root, "--agent", "me"], { home })
  const anchor = anchorOf(await before.call("read", { file_path: "a.txt" }), "one")
  await before.client.close()
  await using after = await connect(["--root", root, "--agent", "me"], { home })
  await after.call("edit", replace(anchor, "1"))
  expect(textOf(root, "a.txt")).toBe("1\n")
})

it.each(REVISIONS)("works in the client's roots, and follows them when they change (%s)", async (_, options) => {
  const [first, second] = [folderWith({ "a.txt": "first\n" }), folderWith({ "文 件/a.txt": "second\n" })]
  let offered = [first, second]
  await using server = await connect([], { home: folderWith(), roots: () => offered.map(uri), options })
  const anchor = anchorOf(await server.call("read", { file_path: join(second, "文 件/a.txt") }), "second")
  expect((await server.call("read", { file_path: "a.txt" })).text).toContain("│first")
  offered = [join(second, "文 件")]
  expect((await server.call("read", { file_path: join(first, "a.txt") })).text).toMatch(/^\[E_OUTSIDE_ROOTS\]/)
  await server.call("edit", replace(anchor, "2"))
  expect(textOf(second, "文 件/a.txt")).toBe("2\n")
})

it("asks a client that reports changes for its roots only after one", async () => {
  const [first, second] = [folderWith({ "a.txt": "first\n" }), folderWith({ "a.txt": "second\n" })]
  const answers = [first, second]
  await using server = await connect([], { home: folderWith(), roots: () => [uri(answers.shift())], listChanged: true })
  const read = async () => (await server.call("read", { file_path: "a.txt" })).text
  expect([await read(), await read()]).toEqual([expect.stringContaining("│first"), expect.stringContaining("│first")])
  await server.client.sendRootsListChanged()
  expect(await read()).toContain("│second")
})

it("follows a root that is a link when it comes to lead elsewhere", async () => {
  const [first, second] = [folderWith({ "a.txt": "first\n" }), folderWith({ "a.txt": "second\n" })]
  const link = join(folderWith(), "current")
  symlinkSync(first, link, "junction")
  await using server = await connect([], { home: folderWith(), roots: () => [uri(link)], listChanged: true })
  expect((await server.call("read", { file_path: "a.txt" })).text).toContain("│first")
  unlinkSync(link)
  symlinkSync(second, link, "junction")
  expect((await server.call("read", { file_path: "a.txt" })).text).toContain("│second")
  expect((await server.call("read", { file_path: join(first, "a.txt") })).text).toMatch(/^\[E_OUTSIDE_ROOTS\]/)
})

it.each(["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])("agrees to revision %s", async (version) => {
  const options = { supportedProtocolVersions: [version] }
  await using server = await connect(["--root", folderWith({ "a.txt": "one\n" })], { home: folderWith(), options })
  expect(server.client.getNegotiatedProtocolVersion()).toBe(version)
  expect((await server.call("read", { file_path: "a.txt" })).text).toContain("│one")
})

it("lets no client widen --root, and falls back on the current folder unless that holds the user's home", async () => {
  const [root, other, home] = [folderWith({ "a.txt": "one\n" }), folderWith({ b: "" }), folderWith()]
  await using confined = await connect(["--root", root], { home, roots: () => [uri(other)] })
  expect((await confined.call("read", { file_path: join(other, "b") })).text).toMatch(/^\[E_OUTSIDE_ROOTS\]/)
  await using inProject = await connect([], { home, cwd: root })
  expect((await inProject.call("read", { file_path: "a.txt" })).text).toContain("│one")
  await using atHome = await connect([], { home, cwd: root, env: { HOME: root } })
  expect((await atHome.call("read", { file_path: "a.txt" })).text).toMatch(/^\[E_NO_ROOTS\].*--root DIR/)
})

it("refuses the user's home folder when a link leads to it", async () => {
  const [real, link] = [folderWith({ "a.txt": "private\n" }), join(folderWith(), "me")]
  symlinkSync(real, link, "junction")
  await using server = await connect([], { home: folderWith(), cwd: link, env: { HOME: link, USERPROFILE: link } })
  expect((await server.call("read", { file_path: "a.txt" })).text).toMatch(/^\[E_NO_ROOTS\]/)
})

it("names a first root that is not a folder, and passes over a later one that is not on this machine", async () => {
  const root = folderWith({ "a.txt": "one\n" })
  let offered = [uri(root), "file:///a%2Fb"]
  await using server = await connect([], { home: folderWith(), roots: () => offered })
  expect((await server.call("read", { file_path: "a.txt" })).text).toContain("│one")
  for (const name of ["gone", "a.txt"]) {
    offered = [uri(join(root, name)), uri(root)]
    const { text } = await server.call("write", { file_path: "b.txt", content: "" })
    expect(text).toMatch(new RegExp(`^\\[E_NO_ROOTS\\].*${name}, is not a folder`))
  }
  expect(readdirSync(root)).toEqual(["a.txt"])
})

it("reports a long map's progress, and goes on serving after one is cancelled", async () => {
  const sources = Array.from({ length: 3500 }, (_, n) => [`part${n % 50}/file${n}.txt`, `text ${n}\n`])
  await using server = await connect(["--root", folderWith(Object.fromEntries(sources))], { home: folderWith() })
  const stop = new AbortController()
  const cancelled = server.call("reading_map", { path: "." }, { signal: stop.signal, onprogress: () => stop.abort() })
  await expect(cancelled).rejects.toThrow(/abort/i)
  const seen = []
  const map = await server.call("reading_map", { path: "." }, { onprogress: ({ progress }) => seen.push(progress) })
  expect(map.isError).toBe(false)
  expect(seen.length).toBeGreaterThan(0)
  expect(seen).toEqual([...new Set(seen)].sort((a, b) => a - b))
})

it("writes only protocol to stdout and no answer to a cancelled call, and exits once stdin ends", async () => {
  const [root, home] = [folderWith({ "a.txt": "one\n" }), folderWith({ "config.yaml": "cache: maybe\n" })]
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "0" } }
  const input = [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "reading_map", arguments: { path: "." } } },
    { method: "notifications/cancelled", params: { requestId: 2 } },
    { id: 3, method: "tools/call", params: { name: "read", arguments: { file_path: "a.txt" } } },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
  const { code, stdout, stderr } = await runProgram(process.execPath, [BELAY, "mcp", "--root", root], {
    env: { BELAY_HOME: home },
    input: [...input, "not JSON\n"].join(""),
  })
  const answers = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
  expect(answers.filter(({ result }) => result).map(({ id }) => id)).toEqual([1, 3])
  expect(stderr).toContain("cache must be true or false")
  expect(stderr).not.toContain("ExperimentalWarning")
  expect([code, readdirSync(root)]).toEqual([0, ["a.txt"]])
})

it("stops on SIGTERM while its stdin is still open", async () => {
  const child = spawn(process.execPath, [BELAY, "mcp", "--root", folderWith()], { env: { BELAY_HOME: folderWith() } })
  child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`)
  await once(child.stdout, "data")
  child.kill("SIGTERM")
  expect(await once(child, "exit")).toEqual([130, null])
})
