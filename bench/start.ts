/** How long each way into Belay takes to start, and each command to run, beside bare Node and the filesystem server. */
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { cpSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { BELAY } from "../test/cli/support.ts"
import { anchorsOf } from "../test/support/belay.ts"
import { PROJECT } from "../test/support/dshProcess.ts"
import { FILESYSTEM_SERVER, scratchFolder, timed } from "./support/mcpSides.ts"
import { realCode } from "./support/realCode.ts"
import { markdownTable, median, milliseconds, times, verdict } from "./support/report.ts"

const ROUNDS = 15
const MAX_VERSION_RATIO = 3
const MAX_INITIALIZE_MS = 200

const root = scratchFolder()
const env = { ...process.env, BELAY_HOME: scratchFolder() }
cpSync(join(PROJECT, "src"), join(root, "src"), { recursive: true })

const node = (args, input = "") =>
  execFileSync(process.execPath, args, { cwd: root, env, input, encoding: "utf8", stdio: "pipe" })
const belay = (...args) => node([BELAY, ...args])

const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "0" } }
const INITIALIZE = [{ id: 1, method: "initialize", params: hello }]
const LIST = [{ method: "notifications/initialized" }, { id: 2, method: "tools/list" }]

/** From the spawn to the reply to the last of `exchanges`. */
const timeToReply = async (args, ...exchanges) => {
  const started = performance.now()
  const child = spawn(process.execPath, args, { env, stdio: ["pipe", "pipe", "ignore"] })
  for (const messages of exchanges) {
    for (const message of messages) child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
    while (!String(await once(child.stdout, "data")).includes('"result"'));
  }
  const elapsed = performance.now() - started
  child.stdin.end()
  await once(child, "close")
  return elapsed
}

const onFile = (lines) => {
  const file = `code-${lines}.ts`
  writeFileSync(join(root, file), `${realCode(lines, 3).join("\n")}\n`)
  const window = ["--offset", String(lines / 2), "--limit", "50"]
  const label = `${lines.toLocaleString("en")} lines`
  const [anchor] = anchorsOf({ text: belay("read", file, ...window) })
  return {
    [`\`belay read\`, 50 of ${label}`]: () => timed(() => belay("read", file, ...window)),
    [`\`belay edit\`, ${label}`]: () => timed(() => belay("edit", file, "after", anchor, `// ${Math.random()}`)),
    [`\`belay undo\`, ${label}`]: () => timed(() => belay("undo", file)),
  }
}

const promiseEntry = JSON.stringify(pathToFileURL(join(PROJECT, "dist", "promise.mjs")))
const program = `const { createBelay } = await import(${promiseEntry}); await createBelay({ root: "." })`
const [ours, theirs] = [
  [BELAY, "mcp", "--root", root],
  [FILESYSTEM_SERVER, root],
]

const jobs = {
  bare: () => timed(() => node(["--eval", ""])),
  version: () => timed(() => belay("--version")),
  initialize: () => timeToReply(ours, INITIALIZE),
  peerInitialize: () => timeToReply(theirs, INITIALIZE),
  list: () => timeToReply(ours, INITIALIZE, LIST),
  peerList: () => timeToReply(theirs, INITIALIZE, LIST),
  "import and `createBelay`": () => timed(() => node(["--input-type=module", "--eval", program])),
  "`belay --help`": () => timed(() => belay("--help")),
  ...onFile(1000),
  ...onFile(20_000),
  "`belay write`, a new file": () => timed(() => node([BELAY, "write", `new/${Math.random()}.txt`], "text\n")),
  "`belay grep`": () => timed(() => belay("grep", "class \\w+Error", "src")),
  "`belay map`, Belay's `src`": () => timed(() => belay("map", "src")),
  "`belay points list`": () => timed(() => belay("points", "list")),
  "`belay doctor`": () => timed(() => belay("doctor")),
}

// The jobs take turns, so that a change in the machine's load falls on all alike.
const samples = new Map(Object.keys(jobs).map((name) => [name, [] as Array<number>]))
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, job] of Object.entries(jobs)) samples.get(name)!.push(await job())
}
const { bare, version, initialize, peerInitialize, list, peerList, ...others } = Object.fromEntries(
  Array.from(samples, ([name, values]) => [name, median(values)]),
)

const row = (name, time, peer, target = "", met) => [
  name,
  milliseconds(time),
  milliseconds(peer),
  milliseconds(bare),
  times(time / bare),
  target,
  met === undefined ? "" : verdict(met),
]

console.log(`Whole processes; the median of ${ROUNDS} runs.\n`)
console.log(
  markdownTable(
    ["Start", "Belay", "server-filesystem", "Floor: bare Node", "To floor", "Target", ""],
    [
      row("`belay --version`", version, undefined, `${MAX_VERSION_RATIO}x`, version / bare <= MAX_VERSION_RATIO),
      row("MCP `initialize`", initialize, peerInitialize, `${MAX_INITIALIZE_MS} ms`, initialize <= MAX_INITIALIZE_MS),
      row("MCP `initialize`, then `tools/list`", list, peerList),
      ...Object.entries(others).map(([name, time]) => row(name, time)),
    ],
  ),
)
