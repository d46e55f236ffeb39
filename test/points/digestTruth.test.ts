/** A digest says nothing false of answers and files, in new Points and in those that an earlier Belay stored. */
import { mkdirSync, readFileSync, renameSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { neutralLog } from "../../adapters/dsh/host/index.ts"
import { createBelay } from "../../adapters/promise/index.ts"
import { hashEvents, pointId } from "../../src/points/log/hashes.ts"
import { PointStore } from "../../src/ports/stores/PointStore.ts"
import { eventText } from "../../src/points/digest/transcript.ts"
import { chat, STORES, tempPoints, toolUse } from "./support.ts"

const section = ({ text }, heading) => text.split("\n\n").find((part) => part.startsWith(heading))
const linesUnder = (digest, heading) => section(digest, heading)?.split("\n").slice(1)
const answersIn = (digest) => linesUnder(digest, "The user's").filter((line) => line.startsWith("  "))

const dshLog = (name) => {
  const lines = readFileSync(new URL(`fixtures/logs/${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
  return neutralLog({ header: { version: 0 }, events: lines.slice(1).map((line) => JSON.parse(line)) })
}

const goalRound = (objective, round) => ({
  type: "context",
  content: `<goal_round>\nObjective: ${JSON.stringify(objective)}\nRound: ${round}/9\n\nGo on.\n</goal_round>`,
  source: { kind: "goal", round },
})

/** Stores a log as an earlier Belay did: no request for a goal, and nothing of what the agent had not seen. */
const stashAsBefore = async (points, log) => {
  const made = await points.session("new").stash(log)
  const events = await points.events(made.id)
  const bodies = events.map((event) => JSON.stringify(event))
  const files = made.files.map((file) => ({ ...file, unseen: undefined }))
  const fields = { ...made, session: "old", title: "Untitled", requests: [], files, eventsHash: hashEvents(bodies) }
  const point = { ...fields, id: pointId(fields) }
  const added = { point, events, bodies, texts: events.map(eventText) }
  await points.run(PointStore.use((store) => store.append(points.root, added, undefined)))
  return point
}

it.each([
  [
    "cancelled",
    ["Answer (stopped): Partial answer", "No answer (stopped).", "No answer (stopped)."],
    "assistant (stopped)",
  ],
  [
    "provider-faults",
    [
      "Answer: Second try worked.",
      "Answer (cut): Cut",
      "No answer (failed).",
      "Answer: All done here.",
      "Answer: All done here.",
    ],
    "user (then failed, with no answer)",
  ],
])("marks how each turn of the log %s ended, in the digest and the transcript", async (name, answers, label) => {
  await using points = tempPoints()
  const { id } = await points.session("main").stash(dshLog(name))
  expect(answersIn(await points.digest(id))).toEqual(answers.map((answer) => `  ${answer}`))
  const { text } = await points.session("main").read({ point_id: id })
  expect(text.replace("context (then", "user (then")).toContain(label)
})

it("gives each request the end of its own answer, even where that came in the next Point", async () => {
  await using points = tempPoints()
  const log = [
    ...chat("Fix it", `${"I looked about. ".repeat(900)}The test is still to do.`),
    ...chat("Rename it").slice(0, 1),
  ]
  const first = await points.session("main").stash(log)
  expect(answersIn(await points.digest(first.id))).toEqual([
    expect.stringMatching(/^ {2}Answer: ….{50,350}The test is still to do\.$/),
    "  No answer.",
  ])
  const second = await points.session("main").stash([...log, { type: "assistant", content: "Renamed." }])
  expect(answersIn(await points.digest(second.id))[1]).toBe("  Answer: Renamed.")
})

it.each(STORES)(
  "takes the rounds of a goal as one request, and its objective as the title, in $name",
  async ({ layer }) => {
    await using points = tempPoints(layer)
    const objective = 'Make "lint" pass'
    const log = [1, 2].flatMap((round) => [
      goalRound(objective, round),
      { type: "assistant", content: `Round ${round}.` },
    ])
    const old = await stashAsBefore(points, log)
    expect((await points.list()).map(({ title }) => title)).toEqual([objective, objective])
    expect((await points.digest(old.id)).text.split("\n\n").slice(1)).toEqual([
      `Points, oldest first:\n- ${old.id} ${objective}`,
      `The user's requests, oldest first:\n- ${objective}\n  Answer: Round 2.`,
    ])
  },
)

it("reports a file that was changed or renamed between the agent's read and the stash, and not one only touched", async () => {
  await using points = tempPoints()
  await using belay = await createBelay({ root: points.root, home: points.home })
  const at = (name) => join(points.root, name)
  const log = []
  for (const file_path of ["changed.ts", "renamed.ts", "touched.ts"]) {
    writeFileSync(at(file_path), "one\n")
    log.push(...toolUse("read", { file_path }, (await belay.agent("main").call("read", { file_path })).text))
  }
  writeFileSync(at("changed.ts"), "two\n")
  renameSync(at("renamed.ts"), at("other.ts"))
  utimesSync(at("touched.ts"), 4e9, 4e9)
  const { id } = await belay.agent("main").stash(log.map((event) => ({ ...event, time: Date.now() })))
  expect(linesUnder(await points.digest(id), "Changed on disk")).toEqual([
    "- renamed.ts (deleted)",
    "- changed.ts (modified)",
  ])
})

it("tells from an old Point's events that a file was written after it was read, and that subagents worked", async () => {
  await using points = tempPoints()
  for (const [name, seconds] of [
    ["before.ts", 1000],
    ["after.ts", 3000],
  ]) {
    writeFileSync(join(points.root, name), name)
    utimesSync(join(points.root, name), seconds, seconds)
  }
  const reads = ["before.ts", "after.ts", "gone.ts"].flatMap((file_path) => toolUse("read", { file_path }))
  const log = [...reads, ...toolUse("subagent", { prompt: "Help" })].map((event) => ({ ...event, time: 2e6 }))
  const digest = await points.digest((await stashAsBefore(points, log)).id)
  expect(linesUnder(digest, "Changed on disk")).toEqual(["- gone.ts (deleted)", "- after.ts (modified)"])
  expect(digest.text).toContain("Files that subagents changed may be missing.")
})

it("names all of 90 changed files before any of 200 that were read, beside long answers", async () => {
  await using points = tempPoints()
  mkdirSync(join(points.root, "src/handlers"), { recursive: true })
  const use = (tool, count) =>
    Array.from({ length: count }, (_, index) => {
      const file_path = `src/handlers/${tool}${index}.ts`
      writeFileSync(join(points.root, file_path), "")
      return toolUse(tool, { file_path })
    }).flat()
  const talk = Array.from({ length: 12 }, (_, index) => chat(`Task ${index}`, "It went well. ".repeat(200))).flat()
  const { id } = await points.session("main").stash([...use("write", 90), ...use("read", 200), ...talk])
  const digest = await points.digest(id)
  expect(section(digest, "Files changed").match(/write\d+\.ts/g)).toHaveLength(90)
  expect(section(digest, "Files read")).toMatch(/\(\d+ more\)$/)
})

it("gives a Point's outline alone", async () => {
  await using points = tempPoints()
  const { id } = await points
    .session("main")
    .stash([...chat("First", "One."), ...toolUse("bash", {}, "x".repeat(9000)), ...chat("Second")])
  const { text } = await points.session("main").read({ point_id: id, outline: true })
  expect(text.split("\n\n").slice(1)).toEqual([
    "Outline:\n#1 First\n#5 Second\n#6 Answer: Done.",
    `(More: point_read {"point_id":"${id}","from":1})`,
  ])
})
