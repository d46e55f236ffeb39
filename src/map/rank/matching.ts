/** How well each file matches a query: BM25 over its text, its definitions, its path and the subjects of its commits. */
import * as Effect from "effect/Effect"
import type { FileFacts } from "../index/facts.ts"
import type { History } from "../scan/history.ts"
import { isOwnCode } from "../index/kinds.ts"
import { eachPaced, type Pace } from "../../walk/pace.ts"
import { LEAD_WEIGHT, type Query } from "./query.ts"
import { countOf, Field, fieldOf, FIELDS, holds, NO_TERMS, seek, termOf, withoutTerm } from "../index/terms.ts"

const SIGNALS = ["text", "lead", "rare", "defined", "folder", "name", "subjects"] as const

/** For each signal, a number from 0 to 1 for each file. */
export type Matches = Record<(typeof SIGNALS)[number], Float64Array>

/** A word in this few files all but names them. */
const RARE_HOLDERS = 3
/** A word that is in this share of the commit subjects, as "fix" is, counts for half. */
const ROUTINE_SHARE = 0.15

/** A subject or a file's name with this many terms makes a match in it count for half. */
const DILUTING_TERMS = { subject: 20, name: 5 }
/** BM25's k1 and b: how soon repeats stop counting, and how much a long file is held against its matches. */
const BM25 = { text: { k1: 2.5, b: 0.65 }, defined: { k1: 1.2, b: 0.5 } }
/** Added to the best score before the others are divided by it: the best of some weak matches is still weak. */
const WEAK_MATCH_OFFSET = { text: 0.5, lead: 1, rare: 2, defined: 2, folder: 2, name: 2, subjects: 0.01 }
/** Tests and docs repeat the code's words and outnumber it, so their best is divided by this before code is held to it. */
const NON_CODE_DISCOUNT = 3

/** From 0 to 1. `length` is a multiple of the usual length. */
const frequency = (count: number, length: number, { k1, b }: typeof BM25.text): number =>
  count / (count + k1 * (1 - b + b * length))

const rarity = (holders: number, all: number): number => Math.log(1 + (all - holders + 0.5) / (holders + 0.5))

/** Gives the files of the commits whose subjects are most like the query, and how much each term is worth after them. */
const matchSubjects = Effect.fnUntraced(function* ({ commits }: History, query: Query, pace: Pace) {
  const likeness = new Float64Array(commits.length)
  const weights: Array<number> = []
  const weigh = ({ term, weight, leads }: Query["terms"][number]): void => {
    const holders: Array<number> = []
    commits.forEach(({ subject }, at) => holds(subject, term) && holders.push(at))
    const worth = rarity(holders.length, commits.length) * (leads ? LEAD_WEIGHT : 1)
    for (const at of holders) likeness[at]! += worth / (1 + commits[at]!.subject.length / DILUTING_TERMS.subject)
    weights.push(weight / (1 + holders.length / (commits.length * ROUTINE_SHARE + 1)))
  }
  yield* eachPaced(query.terms, pace, weigh, 16)
  const best = Math.max(...likeness)
  const byPath = new Map<string, number>()
  commits.forEach(({ paths }, at) => {
    if (likeness[at] === 0) return
    const share = (likeness[at]! / best) ** 3 / Math.sqrt(paths.length)
    for (const path of paths) byPath.set(path, (byPath.get(path) ?? 0) + share)
  })
  return { byPath, weights }
})

/** Adds the matches of the files at `members`, judging each word's rarity among those files alone. */
const matchGroup = Effect.fnUntraced(function* (
  into: Matches,
  files: ReadonlyArray<FileFacts>,
  members: ReadonlyArray<number>,
  terms: Query["terms"],
  pace: Pace,
) {
  /** For each term and field, how many members have it. */
  const holders = new Int32Array(terms.length * FIELDS)
  const usualSize = members.reduce((sum, at) => sum + files[at]!.size, 1) / members.length
  /** For each member, pairs of a term's place in the query and its entry in the file. */
  const hits: Array<Array<number>> = []
  const collect = (member: number): void => {
    const own = files[member]!.terms ?? NO_TERMS
    const found: Array<number> = []
    for (let which = 0; which < terms.length; which++) {
      const { term } = terms[which]!
      for (let at = seek(own, term); at < own.length && termOf(own[at]!) === term; at++) {
        holders[which * FIELDS + fieldOf(own[at]!)]!++
        found.push(which, withoutTerm(own[at]!))
      }
    }
    hits.push(found)
  }
  yield* eachPaced(members, pace, collect, 32)

  const rarities = Array.from(holders, (count) => rarity(count, members.length))
  yield* eachPaced(members, pace, (file, member) => {
    const found = hits[member]!
    const length = files[file]!.size / usualSize
    for (let at = 0; at < found.length; at += 2) {
      const [which, field, count] = [found[at]!, fieldOf(found[at + 1]!), countOf(found[at + 1]!)]
      const { weight, leads } = terms[which]!
      const worth = weight * rarities[which * FIELDS + field]!
      if (field === Field.text) {
        const score = worth * frequency(count, length, BM25.text)
        into.text[file]! += score
        if (leads) into.lead[file]! += score
        if (holders[which * FIELDS + Field.text]! <= RARE_HOLDERS) into.rare[file]! += worth
      } else if (field === Field.defined) {
        const worthInText = weight * rarities[which * FIELDS + Field.text]!
        into.defined[file]! += ((worth + worthInText) / 2) * frequency(count, length, BM25.defined)
      } else if (field === Field.folder) into.folder[file]! += worth
      else into.name[file]! += worth / (1 + files[file]!.nameTerms.length / DILUTING_TERMS.name)
    }
  })
})

const normalise = (
  scores: Float64Array,
  code: ReadonlyArray<number>,
  rest: ReadonlyArray<number>,
  doubt: number,
): void => {
  const best = (members: ReadonlyArray<number>): number => members.reduce((most, at) => Math.max(most, scores[at]!), 0)
  const [ofCode, ofRest] = [best(code), best(rest)]
  for (const at of code) scores[at]! /= Math.max(ofCode, ofRest / NON_CODE_DISCOUNT) + doubt
  for (const at of rest) scores[at]! /= Math.max(ofCode, ofRest) + doubt
}

export const matchFiles = Effect.fnUntraced(function* (
  files: ReadonlyArray<FileFacts>,
  history: History,
  query: Query,
  pace: Pace,
) {
  const matches = Object.fromEntries(SIGNALS.map((signal) => [signal, new Float64Array(files.length)])) as Matches
  const { byPath, weights } = yield* matchSubjects(history, query, pace)
  const terms = query.terms.map((term, at) => ({ ...term, weight: weights[at]! }))
  const code: Array<number> = []
  const rest: Array<number> = []
  yield* eachPaced(files, pace, ({ path, kind }, at) => {
    matches.subjects[at] = byPath.get(path) ?? 0
    if (isOwnCode(kind)) code.push(at)
    else rest.push(at)
  })
  yield* matchGroup(matches, files, code, terms, pace)
  yield* matchGroup(matches, files, rest, terms, pace)
  yield* eachPaced(SIGNALS, pace, (signal) => normalise(matches[signal], code, rest, WEAK_MATCH_OFFSET[signal]), 1)
  return matches
})
