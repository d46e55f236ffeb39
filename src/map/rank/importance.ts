/** How much a file is worth reading when nothing is known of the task: what it is, its size, its churn, its fan-out. */
import * as Effect from "effect/Effect"
import type { FileFacts } from "../index/facts.ts"
import type { History } from "../scan/history.ts"
import type { Kind } from "../index/kinds.ts"
import { eachPaced, type Pace } from "../../walk/pace.ts"

const WEIGHTS = { churn: 0.6, size: 0.35, lines: 0.2, fanOut: 0.12 }
/** Added before the logarithm, so that tiny files differ little among themselves. */
const SMOOTHING = { size: 300, lines: 10 }
const HALF_LIFE_COMMITS = 500
/** Past this, more lines are more often a table than more logic. */
const LINES_THAT_COUNT = 1000

/** Only scripts are near enough to source to overtake it. */
const KIND_WEIGHT: Record<Kind, number> = {
  source: 0,
  script: -2.5,
  config: -29,
  docs: -30,
  example: -30,
  test: -30,
  data: -40,
  generated: -50,
  vendored: -50,
}

/** Commits by path, where one that is `halfLife` commits old counts for half. */
export const churnOf = ({ commits }: History, halfLife: number): ReadonlyMap<string, number> => {
  const churn = new Map<string, number>()
  for (const { age, paths } of commits) {
    const weight = 0.5 ** (age / halfLife)
    for (const path of paths) churn.set(path, (churn.get(path) ?? 0) + weight)
  }
  return churn
}

export const scoreImportance = Effect.fnUntraced(function* (
  files: ReadonlyArray<FileFacts>,
  history: History,
  pace: Pace,
) {
  const churn = churnOf(history, HALF_LIFE_COMMITS)
  const scores = new Float64Array(files.length)
  yield* eachPaced(files, pace, ({ path, kind, size, lines, fanOut }, at) => {
    scores[at] =
      KIND_WEIGHT[kind] +
      WEIGHTS.churn * Math.log(1 + (churn.get(path) ?? 0)) +
      WEIGHTS.size * Math.log(SMOOTHING.size + size) +
      WEIGHTS.lines * Math.log(SMOOTHING.lines + Math.min(lines, LINES_THAT_COUNT)) +
      WEIGHTS.fanOut * Math.log(1 + fanOut)
  })
  return scores
})
