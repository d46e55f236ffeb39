/**
 * Finds the lines that a quote which matches nowhere was probably taken from. Its words vote for the places where they
 * occur, and the few likeliest places are compared with it. The work is a fixed number of passes over the file.
 */
import type { Document } from "../../../text/Document.ts"
import { plainForm, visiblyQuoted } from "../../../text/lookAlikes.ts"
import type { Span } from "../../ledger/View.ts"

const MAX_QUOTE_CHARS = 20_000
const MAX_WORDS = 32
const MAX_VOTES_PER_WORD = 2000
const MAX_PLACES = 16
const MIN_LIKENESS = 0.5
/** Of a longer quote, only the line that differs is shown. */
const MAX_ROWS = 12
/** A shorter start of the quote could match by chance. */
const MIN_AGREEING_CHARS = 4
const [CHARS_BEFORE, CHARS_AFTER] = [16, 32]

/** Chinese has no spaces, so it goes by pairs of characters. */
const WORD = /\w+|(?:(?!\w)\p{L}){1,2}/gu

export interface Nearest {
  readonly lines: Span
  /** How those lines differ from the quote, in a sentence or two. */
  readonly difference: string
}

interface Place {
  /** The line at which the quote would start. */
  readonly line: number
  /** A byte in it, for lines too long to compare whole. */
  readonly at: number
  votes: number
}

/** Bytes as a string in lower case, with their offsets kept. */
const folded = (bytes: Buffer): string => bytes.toString("latin1").toLowerCase()

const likeliestPlaces = (document: Document, quoted: ReadonlyArray<string>, within: Span): Array<Place> => {
  const lineOf = new Map<string, number>()
  for (const [index, line] of quoted.entries()) {
    for (const word of line.match(WORD) ?? line.match(/\S+/g) ?? []) if (!lineOf.has(word)) lineOf.set(word, index)
  }
  const base = document.offset(within.start)
  const haystack = folded(document.slice(within.start, within.end))
  const places = new Map<number, Place>()
  for (const word of [...lineOf.keys()].sort((a, b) => b.length - a.length).slice(0, MAX_WORDS)) {
    const [needle, found] = [folded(Buffer.from(word)), [] as Array<number>]
    for (let at = haystack.indexOf(needle); at >= 0 && found.length < MAX_VOTES_PER_WORD;) {
      found.push(base + at)
      at = haystack.indexOf(needle, at + needle.length)
    }
    for (const at of found) {
      const line = Math.max(within.start, document.lineAt(at) - lineOf.get(word)!)
      const [vote, votes] = [1 / found.length, places.get(line)?.votes ?? 0]
      places.set(line, { line, at: vote > votes ? at : places.get(line)!.at, votes: votes + vote })
    }
  }
  return [...places.values()].sort((a, b) => b.votes - a.votes).slice(0, MAX_PLACES)
}

const withoutSpaces = (text: string): string => text.replace(/\s+/g, "")
const loosely = (text: string): string => withoutSpaces(plainForm(text)).toLowerCase()

const triplesOf = (text: string): Set<string> =>
  new Set(Array.from({ length: Math.max(1, text.length - 2) }, (_, at) => text.slice(at, at + 3)))

/** Where in `text` the longest start of `quote` that it has ends. */
const agreesUpTo = (text: string, quote: string): number | undefined => {
  let length = 0
  for (let step = 2 ** Math.floor(Math.log2(quote.length)); step >= 1; step /= 2) {
    if (length + step <= quote.length && text.includes(quote.slice(0, length + step))) length += step
  }
  const agreeing = quote.slice(0, length)
  return agreeing.trim().length < MIN_AGREEING_CHARS ? undefined : text.indexOf(agreeing) + length
}

/** `document` and `find` have only LF. */
export const nearestText = (document: Document, find: string, within: Span): Nearest | undefined => {
  const quote = find.slice(0, MAX_QUOTE_CHARS)
  const [quoted, loose] = [quote.replace(/\n$/, "").split("\n"), loosely(quote)]
  const [triples, reach] = [triplesOf(loose), 2 * Buffer.byteLength(quote) + 200]
  const compared = likeliestPlaces(document, quoted, within).map(({ line, at }) => {
    const lines = { start: line, end: Math.min(within.end, line + quoted.length) }
    // The file may have a line that the quote has dropped.
    const end = document.offset(Math.min(within.end, lines.end + Math.min(2, quoted.length - 1)))
    const start = Math.max(document.offset(line), at - reach)
    const text = document.bytes.toString("utf8", start, Math.min(end, at + reach))
    const has = triplesOf(loosely(text))
    const shared = [...triples].filter((triple) => has.has(triple)).length
    return { lines, start, text, likeness: loosely(text).includes(loose) ? 2 : shared / triples.size }
  })
  const [best] = compared.sort((a, b) => b.likeness - a.likeness)
  if (!best || best.likeness < MIN_LIKENESS) return undefined

  const { lines, start, text } = best
  const kind =
    withoutSpaces(text).includes(withoutSpaces(quote)) && quote === find ? " It differs only in whitespace." : ""
  const parting = quote === find || !text.includes(quote) ? agreesUpTo(text, quote) : undefined
  const line =
    parting === undefined ? lines.start : document.lineAt(start) + text.slice(0, parting).split("\n").length - 1
  const around = parting && text.slice(Math.max(0, parting - CHARS_BEFORE), parting + CHARS_AFTER).toWellFormed()
  return {
    lines: lines.end - lines.start <= MAX_ROWS ? lines : { start: line, end: line + 1 },
    difference: `The nearest text is at line ${line + 1}${around ? `: ${visiblyQuoted(around)}` : ""}.${kind}`,
  }
}
