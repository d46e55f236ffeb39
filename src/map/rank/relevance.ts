/**
 * How much each file has to do with a query. Direct matches choose a short list; then the files on it that belong with
 * the best few move up, because a change seldom stays in the file that its description names.
 */
import * as Effect from "effect/Effect"
import type { FileFacts } from "../index/facts.ts"
import type { History } from "../scan/history.ts"
import { churnOf } from "./importance.ts"
import { isOwnCode, type Kind } from "../index/kinds.ts"
import { matchFiles } from "./matching.ts"
import { eachPaced, type Pace } from "../../walk/pace.ts"
import { folderOf, nameOf } from "../../walk/paths.ts"
import type { Query } from "./query.ts"
import { firstBy } from "./selection.ts"
import { Field, fieldOf, holds, NO_TERMS, termOf } from "../index/terms.ts"

/** Fitted to commit messages and the files that they changed, as bench/map-ranking.ts mines them. */
const WEIGHTS = {
  text: 1.9,
  lead: 1,
  rare: 1.7,
  defined: 0.8,
  folder: 1.55,
  name: 1.5,
  subjects: 1.65,
  wholeName: 0.55,
  quotedName: 1.25,
  churn: 0.09,
  fanOut: 0.05,
  sharedWords: 2.5,
  mentionsLeader: 1.5,
  sameFolder: 0.65,
  isLeader: 2,
}

const KIND_WEIGHT: Record<Kind, number> = {
  source: 0,
  script: -0.8,
  config: -1,
  docs: -1.5,
  data: -2.5,
  test: -2.5,
  example: -2.5,
  generated: -3,
  vendored: -3,
}

const HALF_LIFE_COMMITS = 100
const SHORT_LIST = 120
const LEADERS = 3
/** Below any score, yet finite, so that two of them differ by 0 rather than NaN. */
const LAST = -1e9
/** A word is distinctive if no more of the short list than this has it: a count, or one file in so many. */
const DISTINCTIVE = { holders: 3, oneIn: 15 }
/** Added to counts that may be nought or near it. */
const SMOOTHING = { words: 5, churn: 0.2 }

/** For each word of the leader that few others on the list have, who has it. */
const distinctiveWords = Effect.fnUntraced(function* (leader: FileFacts, list: ReadonlyArray<FileFacts>, pace: Pace) {
  const words = (leader.terms ?? NO_TERMS).filter((packed) => fieldOf(packed) === Field.text).map(termOf)
  const holders = Array.from(words, (): Array<number> => [])
  const note = (file: FileFacts, member: number): void => {
    if (file === leader) return
    const terms = file.terms ?? NO_TERMS
    // Both are sorted, so one pass finds what they share.
    for (let word = 0, at = 0; word < words.length && at < terms.length;) {
      const difference = termOf(terms[at]!) - words[word]!
      if (difference === 0) holders[word]!.push(member)
      if (difference >= 0) word++
      if (difference <= 0) at++
    }
  }
  yield* eachPaced(list, pace, note, 8)
  return holders.filter(
    ({ length }) => length > 0 && length <= Math.max(DISTINCTIVE.holders, list.length / DISTINCTIVE.oneIn),
  )
})

/** For each file of the list, how closely it belongs with the leader. */
const kinship = Effect.fnUntraced(function* (leader: FileFacts, list: ReadonlyArray<FileFacts>, pace: Pace) {
  const words = yield* distinctiveWords(leader, list, pace)
  const shared = new Float64Array(list.length)
  for (const holders of words) for (const member of holders) shared[member]! += 1 / (words.length + SMOOTHING.words)
  const mentions = list.map(
    (file) => leader.nameTerms.length > 0 && leader.nameTerms.every((term) => holds(file.terms ?? NO_TERMS, term)),
  )
  const mentionWorth = 1 - Math.log(1 + mentions.filter(Boolean).length) / Math.log(1 + list.length)
  return list.map((file, member) => ({
    sharedWords: Math.sqrt(shared[member]!),
    mentionsLeader: file !== leader && mentions[member] ? mentionWorth : 0,
    sameFolder: folderOf(file.path) === folderOf(leader.path) ? 1 : 0,
  }))
})

/** `-Infinity` for a file that does not match at all. */
export const scoreRelevance = Effect.fnUntraced(function* (
  files: ReadonlyArray<FileFacts>,
  history: History,
  query: Query,
  pace: Pace,
) {
  const { text, lead, rare, defined, folder, name, subjects } = yield* matchFiles(files, history, query, pace)
  const churn = churnOf(history, HALF_LIFE_COMMITS)
  const scores = new Float64Array(files.length)
  yield* eachPaced(files, pace, ({ path, kind, fanOut, nameTerms }, at) => {
    const quoted = (name[at]! > 0 || nameTerms.length === 0) && query.lowerCase.includes(nameOf(path).toLowerCase())
    const direct =
      WEIGHTS.text * text[at]! +
      WEIGHTS.lead * lead[at]! +
      WEIGHTS.rare * rare[at]! +
      WEIGHTS.defined * defined[at]! +
      WEIGHTS.folder * folder[at]! +
      WEIGHTS.name * name[at]! +
      WEIGHTS.subjects * subjects[at]! +
      (name[at]! > 0 && nameTerms.every(query.has) ? WEIGHTS.wholeName : 0) +
      (quoted ? WEIGHTS.quotedName : 0)
    const prior =
      KIND_WEIGHT[kind] +
      WEIGHTS.churn * Math.log(SMOOTHING.churn + (churn.get(path) ?? 0)) +
      WEIGHTS.fanOut * Math.log(1 + fanOut)
    scores[at] = direct > 0 ? direct + prior : -Infinity
  })

  const codeScore = (at: number): number => (isOwnCode(files[at]!.kind) ? Math.max(scores[at]!, LAST) : LAST)
  const places = firstBy(files.length, SHORT_LIST, (a, b) => codeScore(b) - codeScore(a)).filter(
    (at) => codeScore(at) > LAST,
  )
  const list = places.map((at) => files[at]!)
  // A clear winner has nearly all the say.
  const says = places.slice(0, LEADERS).map((at) => Math.exp(scores[at]! - scores[places[0]!]!))
  const allSay = says.reduce((sum, say) => sum + say, 0)
  for (const [leader, say] of says.entries()) {
    for (const [member, kin] of (yield* kinship(list[leader]!, list, pace)).entries()) {
      const closeness =
        WEIGHTS.sharedWords * kin.sharedWords +
        WEIGHTS.mentionsLeader * kin.mentionsLeader +
        WEIGHTS.sameFolder * kin.sameFolder
      // A leader belongs with itself as closely as a near relative does.
      scores[places[member]!]! += ((member === leader ? closeness + WEIGHTS.isLeader : closeness) * say) / allSay
    }
  }
  return scores
})
