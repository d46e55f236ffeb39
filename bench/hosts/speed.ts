/**
 * Read and edit in the real pi and opencode, with Belay and with their own tools. "Tool" is the time between the host's
 * events for a call's start and end. "Round trip" runs from the model's call to the next request, so it also has what Belay
 * does for each request. Each edit is checked on disk.
 */
import assert from "node:assert/strict"
import { join } from "node:path"
import { anchorOf, call, opencode, pi, startClient, test } from "../../test/clients/support/index.ts"
import { OWN_TOOLS } from "../../test/clients/support/ownTools.ts"
import { realCode } from "../support/realCode.ts"
import { markdownTable, median, milliseconds, times } from "../support/report.ts"

const ROUNDS = 7
const WARM_UP_ROUNDS = 1
const SIZES = [100, 20_000]
const WINDOW = 100
const MARK = "// the line to change"

const stamp = (code) => `
  import { appendFileSync } from "node:fs"
  const stamp = async ({ parentToolCallId }) => void (parentToolCallId ?? appendFileSync(process.env.HOME + "/stamps", performance.now() + "\\n"))
  ${code}`

/** For each host, sets up its stamps and Belay, and gives the run's arguments. */
const SET_UP = {
  pi: (client, packages) => {
    const code = `export default (pi) => { pi.on("tool_execution_start", stamp); pi.on("tool_execution_end", stamp) }`
    client.write({ "../home/stamps.ts": stamp(code) })
    client.configure({ packages })
    return ["--extension", join(client.home, "stamps.ts")]
  },
  opencode: (client, packages) => {
    const [before, after] = ["before", "after"].map((hook) => {
      client.write({
        [`../home/${hook}.mjs`]: stamp(`export const S = async () => ({ "tool.execute.${hook}": stamp })`),
      })
      return join(client.home, `${hook}.mjs`)
    })
    client.configure({ plugin: [before, ...packages, after], snapshot: false })
    return []
  },
}

const FILES = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }).flatMap((_, round) =>
  SIZES.map((size) => ({
    round,
    size,
    path: `code/${size}-${round}.ts`,
    text: `${realCode(size, round)
      .with(size / 2, MARK)
      .join("\n")}\n`,
  })),
)

/** For each job, the medians of its tool time and its round trip. */
const play = async (program, hasBelay) => {
  const client = await startClient(program, Object.fromEntries(FILES.map(({ path, text }) => [path, text])))
  const args = SET_UP[program.name](client, hasBelay ? [client.belayPackage] : [])
  const own = OWN_TOOLS.find((tools) => tools.program === program)!
  const pathName = program === pi ? "path" : "filePath"
  const jobs = FILES.flatMap(({ round, size, path }) => {
    const read = () => call("read", { [pathName]: path, offset: size / 2 - WINDOW / 2 + 1, limit: WINDOW })
    const edit = ({ last }) =>
      hasBelay
        ? call("edit", { [pathName]: path, edits: [["in", anchorOf(last, MARK), "to change", "changed"]] })
        : own.replace(path, MARK, "// the line changed")
    const label = `${size.toLocaleString("en")} lines`
    return [
      { round, name: `read ${WINDOW} of ${label}`, step: read },
      { round, name: `edit ${label}`, step: edit },
    ]
  })
  const requestedAt: Array<number> = []
  const timedStep = (step) => (input) => (requestedAt.push(performance.now()), step(input))
  await client.run([...jobs.map(({ step }) => step), () => "done"].map(timedStep), { args })
  for (const { path, text } of FILES) assert.equal(client.read(path), text.replace(MARK, "// the line changed"))

  const stamps = client.read(join(client.home, "stamps")).split("\n").map(Number)
  const samples = jobs
    .map((job, at) => ({
      ...job,
      tool: stamps[2 * at + 1] - stamps[2 * at],
      trip: requestedAt[at + 1] - requestedAt[at],
    }))
    .filter(({ round }) => round >= WARM_UP_ROUNDS)
  return Array.from(
    Map.groupBy(samples, ({ name }) => name),
    ([name, all]) => ({
      name,
      tool: median(all.map(({ tool }) => tool)),
      trip: median(all.map(({ trip }) => trip)),
    }),
  )
}

for (const program of [pi, opencode]) {
  test(program.name, async () => {
    const [own, ours] = [await play(program, false), await play(program, true)]
    const rows = ours.map((job, at) => [
      job.name,
      ...["tool", "trip"].flatMap((key) => [
        milliseconds(job[key]),
        milliseconds(own[at][key]),
        times(own[at][key] / job[key]),
      ]),
    ])
    const head = [program.name, "Tool: Belay", "Its own", "Speed-up", "Round trip: Belay", "Its own", "Speed-up"]
    console.log(`The median of ${ROUNDS} calls.\n\n${markdownTable(head, rows)}\n`)
  })
}
