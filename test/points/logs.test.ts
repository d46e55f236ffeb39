/** Logs that the real DSH wrote under a scripted model. */
import { readdirSync, readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { neutralLog } from "../../adapters/dsh/host/index.ts"
import { tempPoints } from "./support.ts"

const LOGS = new URL("fixtures/logs/", import.meta.url)

const load = (name: string) =>
  readFileSync(new URL(name, LOGS), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line))

const logOf = (events) => neutralLog({ id: "main", header: { id: "main", version: 0 }, events } as never)

const stored = async (events, options?) => {
  await using points = tempPoints()
  const point = await points.session("main").stash(logOf(events), options)
  return { point, events: await points.events(point.id) }
}

it.each(readdirSync(LOGS))("stashes %s verbatim, whole or turn by turn, and never in mid-turn", async (name) => {
  const log = load(name)
  const whole = await stored(log)
  expect(whole.point.gaps).toEqual([])
  expect(whole.events.map(({ seq, id, source, content }) => ({ seq, id, source, content }))).toEqual(
    log
      .filter(({ surfaceOp }) => surfaceOp === "append")
      .map(({ type, seq, data }) => {
        const { id, source, content } = data.message ?? data
        return { seq, id, source, content: type === "tool/result" ? content[0].content : content }
      }),
  )

  await using points = tempPoints()
  for (const { type, seq } of log) {
    const stash = () => points.session("main").stash(logOf(log.slice(0, seq + 1)))
    if (type === "step/start" || type === "assistant/message")
      await expect(stash()).rejects.toMatchObject({ code: "E_OPEN_TURN" })
    if (type === "turn/end") await stash()
  }
  const parts = await Promise.all((await points.list()).map(({ id }) => points.events(id)))
  expect(parts.flat()).toEqual(whole.events)
})

it("pairs calls that share an id by their order, and a result whose call never started with its block", async () => {
  const calls = async (name) =>
    (await stored(load(name))).events.flatMap(({ call }) => (call ? [[call.seq, call.block]] : []))
  expect(await calls("provider-faults.jsonl")).toEqual([
    [67, 0],
    [67, 1],
    [94, 0],
  ])
  expect(await calls("crash-repaired.jsonl")).toEqual([
    [21, 0],
    [21, 1],
  ])
})

it("tells people from plugins, failures from results, and a stopped answer from a whole one", async () => {
  const { point, events } = await stored(load("tools-parallel-and-failed.jsonl"))
  expect(point.requests).toEqual(["Read both #parallel", "Read a missing file #fail"])
  expect(events[1].type).toBe("context")
  expect(events.filter(({ isError }) => isError)).toHaveLength(2)
  expect(point.files.map(({ path }) => path)).toEqual(["a.txt", "b.txt"])
  expect((await stored(load("cancelled.jsonl"))).events[2]).toMatchObject({ type: "assistant", interrupted: true })
})

it("keeps the calls that a program made, and the files that they read", async () => {
  const { point, events } = await stored(load("code-mode.jsonl"))
  expect(events.find(({ inner }) => inner).inner).toMatchObject([{ name: "read", arguments: { file_path: "a.txt" } }])
  expect(point.files).toMatchObject([{ path: "a.txt", changed: false }])
})

it("takes a stopped turn whose end DSH did not log as ended, in the middle of a log and at its end", async () => {
  const log = load("cancelled.jsonl")
  const unended = log.map((event) => (event.type === "turn/end" ? { ...event, type: "session/title" } : event))
  expect((await stored(unended)).events).toEqual((await stored(log)).events)
})

it("leaves out the second result that pruning appends", async () => {
  const log = load("tools-parallel-and-failed.jsonl")
  const pruned = { ...log[28], seq: log.length, surfaceOp: { op: "replace", start: 28, end: 28 } }
  expect((await stored([...log, pruned])).events).toEqual((await stored(log)).events)
})

it("refuses a log with an event missing, without its data, or whose call has no result", async () => {
  const log = load("tools-parallel-and-failed.jsonl")
  const cases = [
    [log.toSpliced(14, 1), "E_NON_CONTIGUOUS", 15],
    [log.with(7, { ...log[7], data: null }), "E_MALFORMED_EVENT", 7],
    [log.with(28, { ...log[28], data: { message: { content: [] } } }), "E_MISSING_TOOL_ID", 28],
    [log.with(29, { type: "step/end", seq: 29, data: {} }), "E_DANGLING_CALL", 24],
  ]
  for (const [events, code, seq] of cases) {
    await expect(stored(events)).rejects.toMatchObject({ code, seq })
    expect((await stored(events, { skipFaults: true })).point.gaps[0]).toMatchObject({ code, seq })
  }
})
