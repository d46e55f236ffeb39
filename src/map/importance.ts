/** How much a file is worth reading when nothing is known of the task: what it is, its size, its churn, its fan-out. */
import * as Effect from "effect/Effect"
import type { FileFacts } from "./facts.ts"
import type { History } from "./history.ts"
import type { Kind } from "./kinds.ts"
import { eachPaced, type Pace } from "./pace.ts"

const HALF_LIFE_COMMITS = 250

const KIND_WEIGHT: Record<Kind, number> = {
  source: 0,
  script: -3,
  config: -20,
  docs: -30,
  example: -30,
  test: -30,
  data: -40,
  generated: -50,
  vendored: -50,
}

const churns = new WeakMap<History, ReadonlyMap<string, number>>()

/** Recent commits by path. An old commit counts for less, and so does one that touched many files. */
export const churnOf = (history: History): ReadonlyMap<string, number> => {
  const known = churns.get(history)
  if (known) return known
  const churn = new Map<string, number>()
  for (const { age, paths } of history.commits) {
    const weight = 0.5 ** (age / HALF_LIFE_COMMITS) / paths.length ** 0.25
    for (const path of paths) churn.set(path, (churn.get(path) ?? 0) + weight)
  }
  churns.set(history, churn)
  return churn
}

export const scoreImportance = Effect.fnUntraced(function* (
  files: ReadonlyArray<FileFacts>,
  history: History,
  pace: Pace,
) {
  const churn = churnOf(history)
  const scores = new Float64Array(files.length)
  yield* eachPaced(files, pace, ({ path, kind, lines, fanOut }, at) => {
    scores[at] =
      KIND_WEIGHT[kind] +
      0.5 * Math.log(1 + lines) +
      0.6 * Math.log(0.3 + (churn.get(path) ?? 0)) +
      0.2 * Math.log(1 + fanOut)
  })
  return scores
})
