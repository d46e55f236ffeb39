/** Random operations by two agents against the model that knows each line's true identity. */
import * as fc from "fast-check"
import { script } from "../property-tests/model/steps.ts"
import { newTally, play } from "../property-tests/model/World.ts"
import { count, inChild, type Part, scaled, sum, times } from "./support.ts"

const PROCESSES = 2
const STEPS = 250

export const playSessions = async ({ firstSeed, sessions }) => {
  const [tally, breaches] = [newTally(), [] as Array<string>]
  for (let seed = firstSeed; seed < firstSeed + sessions; seed++) {
    const [session] = await fc.sample(script(STEPS, STEPS), { seed, numRuns: 1, plugins: [fc.unbiased()] })
    await play(session, tally).catch(({ message }) => breaches.push(`session ${seed}: ${message}`))
  }
  return { tally, breaches: breaches.slice(0, 10) }
}

export const model: Part = async (options) => {
  const sessions = scaled(1_000_000 / STEPS / PROCESSES, options)
  const results = await Promise.all(
    times(PROCESSES, (index) =>
      inChild(import.meta.url, "playSessions", { firstSeed: options.seed * 100_000 + index * sessions, sessions }),
    ),
  )
  const total = (name: string): number => sum(results.map(({ tally }) => tally[name]))
  const refused = `${count(total("validRefused"))} of ${count(total("valid"))}`
  const rate = ((100 * total("validRefused")) / total("valid")).toFixed(1)
  return [
    {
      check: `${count(total("steps"))} random operations: no wrong line, no lost byte`,
      measured: `${count(total("made"))} changes made, ${count(total("undone"))} undone, ${count(total("forbidden"))} rightly refused; ${refused} valid edits refused (${rate}%)`,
      breaches: results.flatMap(({ breaches }) => breaches),
    },
  ]
}
