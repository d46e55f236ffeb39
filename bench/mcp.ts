/**
 * Every tool over MCP and through the Promise API, beside `@modelcontextprotocol/server-filesystem` under the same
 * client. The sides take turns on equal files, and each write and edit is checked on disk.
 */
import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"
import assert from "node:assert/strict"
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { Caller, layer, NodeFiles, UndoLog } from "../dist/effect.mjs"
import { createBelay } from "../dist/promise.mjs"
import { connect } from "../test/mcp/support.ts"
import { anchorsOf } from "../test/support/belay.ts"
import { PROJECT } from "../test/support/dshProcess.ts"
import { FILESYSTEM_SERVER, scratchFolder, timed } from "./support/mcpSides.ts"
import { realCode } from "./support/realCode.ts"
import { markdownTable, median, milliseconds, times, verdict } from "./support/report.ts"

const ROUNDS = 25
const WARM_UP_ROUNDS = 5
const EDIT_SPEED_UP = 2
/** A model's turn comes between two calls, in which a server finishes what it left for later. */
const PAUSE_MS = 25

const side = (name, root, call) => ({
  name,
  root,
  call: async (tool, args) => {
    const result = await call(tool, args)
    assert(!result.isError, `${name} ${tool}: ${result.text}`)
    return result
  },
})

const [mcpRoot, promiseRoot, peerRoot] = [scratchFolder(), scratchFolder(), scratchFolder()]
const server = await connect(["--root", mcpRoot, "--agent", "bench"], { home: scratchFolder() })
const peerServer = await connect([peerRoot], { home: scratchFolder(), program: [FILESYSTEM_SERVER] })
const home = scratchFolder()
const belay = await createBelay({ root: promiseRoot, home })
const services = ManagedRuntime.make(layer({ home }))
const ours = [side("mcp", mcpRoot, server.call), side("promise", promiseRoot, belay.agent("bench").call)]
const peer = side("peer", peerRoot, peerServer.call)

const samples = new Map<string, Record<string, Array<number>>>()
let warm = false

const measure = async (job, { name, call }, tool, args) => {
  await sleep(PAUSE_MS)
  const elapsed = await timed(() => call(tool, args))
  if (!warm) return
  const bySide = samples.get(job) ?? { mcp: [], promise: [], peer: [], undo: [], disk: [] }
  bySide[name].push(elapsed)
  samples.set(job, bySide)
}

const compare = async (job, [tool, args], [peerTool, peerArgs] = []) => {
  for (const each of ours) await measure(job, each, tool, args)
  if (peerTool) await measure(job, peer, peerTool, { ...peerArgs, path: join(peerRoot, peerArgs.path) })
}

const files = NodeFiles.make({ roots: [promiseRoot] })
const asAgent = (agent, effect) =>
  services.runPromise(Effect.provideService(effect, Caller, { agent, root: promiseRoot }))

/** Two parts of the change just made to `path`, each alone: storing its undo, and the synced write of its bytes. */
const measureParts = async (job, path) => {
  const [key, log] = [join(promiseRoot, path), await services.runPromise(Effect.service(UndoLog))]
  const { steps } = await asAgent("bench", log.latest(key))
  await measure(job, { name: "undo", call: () => asAgent("copy", log.record(steps)) })
  const [copy, bytes] = [{ key: `${key}.${crypto.randomUUID()}`, path }, readFileSync(key)]
  await measure(job, { name: "disk", call: () => Effect.runPromise(files.write(copy, bytes, undefined)) })
}

const everywhere = (act) => [...ours, peer].forEach(({ root }) => act(root))
const expectOnDisk = (path, text) => everywhere((root) => assert.equal(readFileSync(join(root, path), "utf8"), text))
const textOf = (lines) => `${lines.join("\n")}\n`
const label = (count) => `${count.toLocaleString("en")} lines`

const newFile = (count, round) => {
  const [path, lines] = [`code/${count}-${round}.ts`, realCode(count, round)]
  everywhere((root) => writeFileSync(join(root, path), textOf(lines)))
  return { path, lines }
}

const reads = async (count, round, limit) => {
  const { path } = newFile(count, round)
  const what = limit ? `${limit} of ${label(count)}` : label(count)
  for (const job of [`read ${what}`, `read ${what} again`]) {
    await compare(job, ["read", { file_path: path, limit }], ["read_text_file", { path, head: limit }])
  }
}

const edits = async (count, round) => {
  const { path, lines } = newFile(count, round + 100)
  const text = textOf(lines)
  const isUnique = (line) => line.trim().length > 12 && text.indexOf(line) === text.lastIndexOf(line)
  const middle = lines.findIndex((line, index) => index >= count / 2 && isUnique(line))
  const at = middle >= 0 ? middle : lines.findIndex(isUnique)
  const newText = `${lines[at]} // changed`
  for (const each of ours) {
    const [anchor] = anchorsOf(await each.call("read", { file_path: path, offset: at + 1, limit: 1 }))
    await measure(`edit ${label(count)}`, each, "edit", { file_path: path, edits: [[anchor, anchor, newText]] })
  }
  const change = { oldText: lines[at], newText }
  await measure(`edit ${label(count)}`, peer, "edit_file", { path: join(peerRoot, path), edits: [change] })
  expectOnDisk(path, textOf(lines.with(at, newText)))
  await measureParts(`edit ${label(count)}`, path)
  await compare(`undo ${label(count)}`, ["undo_last_edit", { file_path: path }])
}

const writes = async (count, round) => {
  const path = `code/written-${round}.ts`
  for (const [index, job] of ["write a new file", "write over a file"].entries()) {
    const content = textOf(realCode(count, round + 200 + index))
    await compare(`${job}, ${label(count)}`, ["write", { file_path: path, content }], ["write_file", { path, content }])
    expectOnDisk(path, content)
    await measureParts(`${job}, ${label(count)}`, path)
  }
}

everywhere((root) => {
  mkdirSync(join(root, "code"))
  cpSync(join(PROJECT, "src"), join(root, "src"), { recursive: true })
})

for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
  warm = round >= WARM_UP_ROUNDS
  await compare(
    "readcache (floor: no file)",
    ["readcache", { action: "stats" }],
    ["list_allowed_directories", { path: "" }],
  )
  await reads(100, round)
  await reads(1000, round)
  await reads(20_000, round, 50)
  for (const count of [1000, 20_000]) await edits(count, round)
  await writes(100, round)
  await compare("grep Belay's `src`", ["grep", { pattern: "class \\w+Error", path: "src" }])
  await compare("reading_map of it", ["reading_map", { path: "src" }])
}

await Promise.all([server.client.close(), peerServer.client.close(), belay.close(), services.dispose()])

const HEAD = [
  "Call",
  "MCP",
  "Promise API",
  "server-filesystem",
  "Storing undo",
  "Floor: the write",
  "Speed-up",
  "Target",
  "",
]

const rows = Array.from(samples, ([job, bySide]) => {
  const [mcp, promise, theirs, undo, disk] = Object.values(bySide).map(median)
  const figures = [job, ...[mcp, promise, theirs, undo, disk].map(milliseconds)]
  if (theirs === undefined) return [...figures, "", "", ""]
  const allowed = job === `edit ${label(20_000)}` ? theirs / EDIT_SPEED_UP : theirs + (undo ?? 0)
  return [...figures, times(theirs / mcp), milliseconds(allowed), verdict(mcp <= allowed)]
})
console.log(`The median of ${ROUNDS} calls. The peer neither syncs a write nor stores anchors or undo.`)
console.log(`The target for MCP is the peer's time plus that of storing undo; for the large edit, half the peer's.\n`)
console.log(markdownTable(HEAD, rows))
