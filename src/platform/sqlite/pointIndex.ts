/**
 * The terms under which a Point is indexed: hashes of each one, two and three characters in a row, and of the six
 * round each space, which tell phrases apart. SQLite's own trigram tokenizer cannot find a two-character Chinese word,
 * and indexes every occurrence where a Point needs only one. The index only narrows a search, so a collision costs
 * time and no more. Changing the terms takes a migration that rebuilds the index.
 */
import * as Effect from "effect/Effect"
import type { NewPoint } from "../../ports/stores/PointStore.ts"
import { eachPaced, type Pace } from "../../walk/pace.ts"

/** Few enough that a large Point is cheap to index, and enough that a small one shares few terms by chance. */
const BITS = 15
const MAX_QUERY_TERMS = 128
const SPACE = 0x20
const FIRST_IDEOGRAPH = 0x2e80
/** A Point with more JSON than this, or an event with more, gets every term. So much text has nearly all of them. */
const MAX_INDEXED_CHARS = { point: 16 * 1024 * 1024, event: 2 * 1024 * 1024 }
/** Steps overlap by more than the longest term is made from. */
const STEP = { chars: 64 * 1024, overlap: 16 }

const mix = (a: number, b: number, c: number): number =>
  Math.imul(Math.imul(Math.imul(a, 0x2f0b4c47) ^ b, 0x85ebca6b) ^ c, 0x9e3779b1)

/** `addText` adds the terms of a text that are not yet in `terms`. */
const collecting = (): { terms: Array<string>; addText: (text: string) => void } => {
  const seen = new Uint8Array(1 << BITS)
  const terms: Array<string> = []
  const add = (hash: number): void => {
    const term = hash >>> (32 - BITS)
    if (seen[term]) return
    seen[term] = 1
    terms.push(term.toString(36))
  }
  const addText = (text: string): void => {
    // Sigma is the one letter whose lower case depends on its neighbours.
    const lower = text.toLowerCase().replaceAll("ς", "σ")
    const threeFrom = (i: number): number => mix(lower.charCodeAt(i), lower.charCodeAt(i + 1), lower.charCodeAt(i + 2))
    // `a`, `b` and `c` are the last three characters.
    for (let i = 0, a = 0, b = 0; i < lower.length; i++) {
      const c = lower.charCodeAt(i)
      add(mix(0, 0, c))
      if (i > 0) add(mix(0, b, c))
      // Pairs of ideographs are rare enough, and their triples would double the index.
      if (i > 1 && c < FIRST_IDEOGRAPH) add(mix(a, b, c))
      if (c === SPACE && b > SPACE && i >= 3 && i + 3 < lower.length) add(mix(threeFrom(i - 3), c, threeFrom(i + 1)))
      a = b
      b = c
    }
  }
  return { terms, addText }
}

/** The Point's terms, and how many characters of JSON it has. */
export const indexPoint = Effect.fnUntraced(function* ({ bodies, texts }: NewPoint, pace: Pace) {
  let [chars, longest] = [0, 0]
  yield* eachPaced(bodies, pace, ({ length }) => {
    chars += length
    longest = Math.max(longest, length)
  })
  if (chars > MAX_INDEXED_CHARS.point || longest > MAX_INDEXED_CHARS.event) {
    return { chars, terms: Array.from({ length: 1 << BITS }, (_, term) => term.toString(36)).join(" ") }
  }
  const { terms, addText } = collecting()
  for (const text of texts) {
    for (let start = 0; start < text.length; start += STEP.chars) {
      addText(text.slice(start, start + STEP.chars + STEP.overlap))
      yield* pace
    }
  }
  return { chars, terms: terms.join(" ") }
})

/** A full-text query that matches every Point which holds `text`. Empty where the text is too short to narrow by. */
export const queryTerms = (text: string): string => {
  const { terms, addText } = collecting()
  addText(text)
  return terms.slice(0, MAX_QUERY_TERMS).join(" ")
}

const PLAIN = String.raw`[\w\p{Lo}()<>=;.*&|!?#@$^~']+`
const PLAIN_WORDS = new RegExp(`${PLAIN}(?: ${PLAIN})*`, "gu")
/** SQLite refuses a long pattern, and the start of a line narrows the search as well as all of it. */
const MAX_LIKE_CHARS = 2000
const REST_OF_CALL_LABEL = /^(call|all|ll|l) /i

/**
 * A LIKE pattern for skipping events unparsed: if an event's text holds `text`, its JSON always matches.
 * So the pattern keeps only characters that JSON does not escape and whose case LIKE can ignore, and only from one line,
 * since the JSON may order the lines differently. Labels such as `[call read]` are in an event's text but not in its
 * JSON, so anything that could be part of one is left out.
 */
export const likePattern = (text: string): string => {
  const line = text.split("\n").reduce((longest, each) => (each.length > longest.length ? each : longest))
  const words = /[[\]]/.test(line)
    ? null
    : line.slice(0, MAX_LIKE_CHARS).replace(REST_OF_CALL_LABEL, "").match(PLAIN_WORDS)
  return ["", ...(words ?? []), ""].join("%")
}
