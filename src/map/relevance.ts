import * as Effect from "effect/Effect"
import type { FileFacts } from "./facts.ts"
import type { History } from "./history.ts"
import { churnOf } from "./importance.ts"
import { isOwnCode } from "./kinds.ts"
import { eachPaced, type Pace } from "./pace.ts"
import { countOf, fieldOf, seek, termOf, termsOfText } from "./terms.ts"

export const scoreRelevance = Effect.fnUntraced(function* (
  files: ReadonlyArray<FileFacts>,
  history: History,
  query: string,
  pace: Pace,
) {
  const wanted = Array.from(termsOfText(query, true), termOf)
  const churn = churnOf(history)
  const holders = new Float64Array(wanted.length)
  const hits: Array<readonly [number, number, number]> = []
  yield* eachPaced(files, pace, ({ terms = new Uint32Array() }, file) => {
    wanted.forEach((term, which) => {
      let at = seek(terms, term)
      if (at < terms.length && termOf(terms[at]!) === term) holders[which]!++
      for (; at < terms.length && termOf(terms[at]!) === term; at++) hits.push([file, which, terms[at]!])
    })
  })
  const scores = new Float64Array(files.length)
  for (const [file, which, packed] of hits) {
    const count = countOf(packed)
    const norm = fieldOf(packed) === 0 ? 1.2 * (0.25 + (0.75 * files[file]!.size) / 8000) : 1
    scores[file]! += (Math.log(1 + files.length / holders[which]!) * count) / (count + norm)
  }
  files.forEach((file, at) => {
    scores[at]! *= (isOwnCode(file.kind) ? 1 : 0.4) * (1 + 0.1 * Math.log(1 + (churn.get(file.path) ?? 0)))
  })
  return scores
})
