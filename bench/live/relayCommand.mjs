// relay NAME [more], with a turn on standard input. A copy of this file stands among the workspaces.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, mkdirSync, readFileSync } from "node:fs"
import { request } from "node:http"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { setTimeout as sleep } from "node:timers/promises"

const START_MS = 120_000
const INPUT_MS = 2000

/** Some agents' shells leave standard input open with nothing in it. */
const readTurn = async () => {
  if (process.stdin.isTTY) return ""
  const hasInput = await Promise.race([once(process.stdin, "readable"), sleep(INPUT_MS, false, { ref: false })])
  if (hasInput) return process.stdin.readableLength > 0 ? text(process.stdin) : ""
  process.stdin.destroy()
  return ""
}

const relay = async ([player = "", more]) => {
  const { serve, players } = JSON.parse(readFileSync(join(import.meta.dirname, ".relay.json"), "utf8"))
  if (!players.includes(player) || (more ?? "more") !== "more")
    throw new Error("Usage: relay NAME [more], with the name that you were given.")
  const [name] = player.split("-")
  const folder = join(import.meta.dirname, name)
  const [ending, port] = [join(folder, `.${player}.end`), join(folder, ".port")]
  if (existsSync(ending)) return readFileSync(ending, "utf8")
  const turn = more ? "" : await readTurn()

  const isFirstCall = mkdirSync(folder, { recursive: true }) !== undefined
  if (isFirstCall) spawn(process.execPath, [...serve, name], { detached: true, stdio: "ignore", cwd: folder }).unref()
  for (const deadline = Date.now() + START_MS; !existsSync(port); await sleep(50))
    if (Date.now() > deadline) throw new Error("The session did not start. Stop, and report that.")

  const sent = request(`http://127.0.0.1:${readFileSync(port, "utf8")}`, { method: "POST", agent: false })
  const [response] = await once(sent.end(JSON.stringify({ player, more: more !== undefined, turn })), "response")
  return text(response)
}

try {
  console.log(await relay(process.argv.slice(2)))
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
