/** A model redoes real commits in DSH, with and without Belay. docs/benchmarks.md has the method. */
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { parseArgs } from "node:util"
import { writeFiles } from "../test/support/dshHost.ts"
import { fromCaller, parseConfig, SIDES } from "./bill/host.ts"
import { endpoint } from "./live/endpoint.ts"
import { play } from "./live/play.ts"
import { serve } from "./live/relay.ts"
import { briefFor } from "./live/relayText.ts"
import { report } from "./live/report.ts"
import { prepare, readRound, resultPath } from "./live/round.ts"
import { markdownTable } from "./support/report.ts"

const USAGE = `npm run bench:live -- prepare FOLDER --tasks FILE... [--only NAME]... [--side stock|belay] [--config KEY=VALUE]...
npm run bench:live -- run FOLDER --url URL --model MODEL     (with the key in MODEL_API_KEY)
npm run bench:live -- report FOLDER`

const main = async (): Promise<void> => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      tasks: { type: "string", multiple: true, default: [] },
      only: { type: "string", multiple: true, default: [] },
      config: { type: "string", multiple: true, default: [] },
      side: { type: "string" },
      url: { type: "string" },
      model: { type: "string" },
    },
  })
  const [step, folder, player] = positionals
  const sides = SIDES.filter((side) => side === (values.side ?? side))
  if (folder === undefined || sides.length === 0) throw new Error(USAGE)
  const results = fromCaller(folder)

  if (step === "prepare") {
    const options = { tasks: values.tasks.map(fromCaller), only: values.only, config: parseConfig(values.config) }
    const { stage, runs } = await prepare(results, { ...options, sides })
    const rows = runs.flatMap(({ side, parts }) => parts.map((part) => [part.title, side, part.player]))
    writeFiles(results, { "brief.txt": briefFor(join(stage, "relay")) })
    console.log(markdownTable(["Task", "Side", "Player"], rows))
    console.log(
      `\nNext, "run" the round on an endpoint, or give each player ${join(results, "brief.txt")} with its NAME.`,
    )
  } else if (step === "run" && values.url && values.model) {
    const round = readRound(results)
    const model = endpoint(values.url, values.model, process.env.MODEL_API_KEY)
    for (const run of round.runs) {
      if (run.parts.every((part) => isDone(resultPath(results, part, run.side)))) continue
      console.error(`${run.parts[0]!.title}, ${run.side}`)
      await play(results, round, run, model).catch((error) => {
        console.error(error.message)
        process.exitCode = 1
      })
    }
    console.log(report(results))
  } else if (step === "report") console.log(report(results))
  // The relay starts this step itself.
  else if (step === "serve" && player) await serve(results, player)
  else throw new Error(USAGE)
}

const isDone = (path: string): boolean =>
  existsSync(`${path}.json`) && JSON.parse(readFileSync(`${path}.json`, "utf8")).failure === undefined

await main().catch((error) => {
  console.error(error.message)
  process.exitCode = 1
})
