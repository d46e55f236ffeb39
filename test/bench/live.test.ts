import { execFile } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { createServer } from "node:http"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { json } from "node:stream/consumers"
import { promisify } from "node:util"
import { afterAll, expect, test } from "vitest"
import { assistant, toolCall } from "../../bench/bill/chat.ts"
import { git } from "../../bench/live/git.ts"
import { news } from "../../bench/live/relayText.ts"
import { readRound } from "../../bench/live/round.ts"
import { writeFiles } from "../support/dshHost.ts"
import { PROJECT } from "../support/dshProcess.ts"

const root = mkdtempSync(join(tmpdir(), "live-"))
const folders = [root]
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })))

const repository = writeFiles(join(root, "repository"), { "count.txt": "" })
git(repository, ["init"])
const [, second, third] = ["one", "two", "three"].map((word) => {
  writeFiles(repository, { "count.txt": `${word}\n` })
  git(repository, ["add", "."])
  git(repository, ["-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-m", `Count to ${word}`])
  return git(repository, ["rev-parse", "HEAD"]).trim()
})

const live = async (...args) => {
  const env = { ...process.env, MODEL_API_KEY: "secret" }
  return (await promisify(execFile)(process.execPath, [join(PROJECT, "bench/live.ts"), ...args], { env })).stdout
}
const prepared = async (name, task, ...options) => {
  writeFiles(root, { [`${name}.json`]: JSON.stringify([{ name, repository, commit: second, ...task }]) })
  const results = join(root, name)
  await live("prepare", results, "--tasks", join(root, `${name}.json`), ...options)
  const round = readRound(results)
  folders.push(round.stage)
  return { results, ...round }
}
const read = { name: "read", arguments: { file_path: "count.txt" } }
const edit = (old_string, new_string) => ({ name: "edit", arguments: { ...read.arguments, old_string, new_string } })

test("an endpoint redoes a commit on both sides, and the report has the calls, refusals and diffs", async () => {
  const { results, stage, runs } = await prepared("plain", {})
  const seen = []
  const server = createServer(async (incoming, response) => {
    const { model, messages } = (await json(incoming)) as { model: string; messages: Array<{ role: string }> }
    seen.push(`${incoming.url} ${incoming.headers.authorization} ${model}`)
    const call = [read, edit("nine", "two"), edit("one", "two")][messages.filter(({ role }) => role === "tool").length]
    const message = call ? assistant("", [toolCall(call.name, call.arguments)]) : assistant("Done.")
    response.end(JSON.stringify({ choices: [{ message }] }))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const url = `http://127.0.0.1:${server.address().port}/v1`
  const report = await live("run", results, "--url", url, "--model", "any").finally(() => server.close())

  expect(seen).toEqual(Array(8).fill("/v1/chat/completions Bearer secret any"))
  expect(report).toContain(
    "| plain | stock | edit 2, read 1 | edit Error 1 | 1 files, +1 -1 | 1 files, +1 -1 | 100.0% |",
  )
  expect(report).toMatch(/\| plain \| belay \| edit 2, read 1 \| edit E_\w+ 1 \|.* 100\.0% \|/)
  expect(report).toContain("| Requests | 4 | 4 | 100.0% |")
  const { bill } = JSON.parse(readFileSync(join(results, "plain", "stock.json"), "utf8"))
  expect(bill.cached).toBeGreaterThan(3 * bill.firstRequest)
  expect(bill.fresh).toBeLessThan(1.1 * bill.firstRequest)
  const workspace = join(stage, runs[0].parts[0].player, "project")
  expect(() => git(workspace, ["cat-file", "-e", second])).toThrow(/cat-file/)
})

test("two players at the relay do a task and its continuation from a Point", async () => {
  const { results, stage, runs } = await prepared("pair", { next: { commit: third } }, "--side", "belay")
  const relay = async (player, turn?, ...more) => {
    const running = promisify(execFile)(join(stage, "relay"), [player, ...more])
    running.child.stdin.end(turn && JSON.stringify(turn))
    const { stdout } = await running
    return stdout.endsWith(" more]\n") ? stdout + (await relay(player, undefined, "more")) : stdout
  }
  const [first, next] = runs[0].parts.map(({ player }) => player)

  expect(await relay(first)).toContain("Count to two")
  expect(await relay(next)).toContain("not ready")
  expect(await relay(first, [{ arguments: {} }])).toContain("Nothing was sent")
  expect(await relay(first, [read])).toMatch(/^===== result of read [^]*│one/)
  await relay(first, [edit("one", "two")])
  expect(await relay(first, { answer: "Counted." })).toContain("The task is over")
  expect(await relay(next)).toMatch(/"point_read"[^]*Count to three/)
  await relay(next, [read])
  await relay(next, [edit("two", "three")])
  await relay(next, { answer: "Counted on." })

  const report = await live("report", results)
  expect(report).toContain("| pair | belay | 3 |")
  expect(report).toMatch(/\| pair-continued \| belay \| read 1, edit 1 \| none \|.* 100\.0% \|/)
})

test("a player is told which earlier results became stubs", () => {
  const turn = (content) => {
    const call = toolCall("read", {})
    return [assistant("", [call]), { role: "tool", tool_call_id: call.id, content }]
  }
  const [old, kept] = [turn("old rows"), turn("kept rows")]
  const request = (messages) => ({ kind: "turn", sessionId: "a", tools: [], messages }) as const
  const stubbed = [old[0], { ...old[1], content: "a stub" }]
  const text = news(request([...stubbed, ...kept, ...turn("new rows")]), request([...old, ...kept]))
  expect(text).toMatch(/1 earlier results were replaced[^]*a stub[^]*new rows/)
  expect(text).not.toContain("kept rows")
})
