/** Promise 11 in the real host. */
import { afterAll, beforeAll, expect, it } from "vitest"
import { afterFirstLine, handleIn } from "../fold/harness.ts"
import { call, createHost, writeFiles } from "../support/dshHost.ts"
import type { Web } from "../support/dshWeb.ts"
import { contentOf, line, numbered, read, replace, rowCount } from "./steps.ts"

const host = createHost()
let web: Web
const start = async () => void (web = await host.startWeb({ env: { DSH_PERMISSION_MODE: "danger-full-access" } }))
beforeAll(start)
afterAll(host.dispose)

const FILES = {
  "a.txt": numbered(400),
  "b.txt": numbered(300, "row"),
  "c.txt": numbered(200, "hit"),
  "empty.txt": "",
  "notes/SKILL.md": numbered(20, "rule"),
}
const LOOKING = [
  read("notes/SKILL.md"),
  read("a.txt"),
  call("bash", { command: "cat b.txt", description: "Print" }),
  call("grep", { pattern: "^hit", path: "c.txt" }),
]
const IDLING = Array.from({ length: 45 }, (_, step) => read("empty.txt", { limit: step + 1 }))
const sentAs = ({ turns }, { id }) => turns.at(-1).messages.find(({ tool_call_id }) => tool_call_id === id)?.content

it("old results become stubs that give their text back, in a fork, after a restart and after compaction", async () => {
  const session = await web.newSession(host.workspace(FILES))
  const first = await session.turn([...LOOKING, ...IDLING])
  const [skill, ...looked] = first.results.slice(0, LOOKING.length)
  expect(sentAs(first, skill)).toBe(skill.text)
  const stubs = looked.map((result) => sentAs(first, result))
  expect(stubs.map((stub) => stub.split(",")[0])).toEqual([
    "[Folded read of a.txt",
    "[Folded bash result",
    "[Folded grep result",
  ])
  expect(new Set(first.turns.map(({ tools }) => JSON.stringify(tools))).size).toBe(1)

  const logged = (await session.history()).filter(({ event }) => event.surfaceOp === "append")
  expect(JSON.stringify(logged)).toContain(line(200))
  expect(JSON.stringify(logged)).not.toContain("[Folded")

  const recallIn = async (some) => {
    const { results } = await some.turn([stubs.map((stub) => read(handleIn(stub)))])
    expect(results.map(({ text }) => afterFirstLine(text))).toEqual(looked.map(({ text }) => text))
  }
  await recallIn(await session.fork())

  await web.stop()
  await start()
  const resumed = web.session(session.id, session.workspace)
  const later = await resumed.turn([
    replace("a.txt", line(5), "edited", { shown: looked }),
    read("a.txt", { offset: 50 }),
  ])
  expect(sentAs(later, looked[0])).toBe(stubs[0])
  expect(contentOf(session.workspace, "a.txt")).toContain("\nedited\n")
  expect(rowCount(later.results[1].text)).toBe(351)

  await resumed.command("/compact")
  expect(sentAs(await resumed.turn(), looked[0])).toBeUndefined()
  await recallIn(resumed)
})

it.each(["fold: false", "hashline: false"])("nothing is folded with %s", async (setting) => {
  const BELAY_HOME = writeFiles(host.workspace(), { "config.yaml": setting })
  const run = await host.run({ files: FILES, script: [read("a.txt"), ...IDLING], env: { BELAY_HOME } })
  expect(run.turns).toHaveLength(47)
  expect(sentAs(run, run.results[0])).toContain(line(200))
})
