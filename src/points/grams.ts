/**
 * The terms under which a Point is indexed: hashes of each three characters in a row, and of each one or two where
 * they are not ASCII. SQLite's own trigram tokenizer cannot find a two-character Chinese word, and indexes every
 * occurrence where a Point needs only one. The index only narrows a search, so a collision costs time and no more.
 */

const BITS = 18
const MAX_QUERY_TERMS = 48
const FINAL_SIGMA = 0x3c2

const termsOf = (texts: Iterable<string>): Array<string> => {
  const seen = new Uint8Array(1 << BITS)
  const terms: Array<string> = []
  const add = (a: number, b: number, c: number): void => {
    const term = Math.imul(Math.imul(Math.imul(a, 0x2f0b4c47) ^ b, 0x85ebca6b) ^ c, 0x9e3779b1) >>> (32 - BITS)
    if (seen[term]) return
    seen[term] = 1
    terms.push(term.toString(36))
  }
  for (const text of texts) {
    const lower = text.toLowerCase()
    for (let i = 0, a = 0, b = 0; i < lower.length; i++) {
      const unit = lower.charCodeAt(i)
      // The one letter whose lower case depends on its neighbours.
      const c = unit === FINAL_SIGMA ? unit + 1 : unit
      if (c > 0x7f) add(0, 0, c)
      if ((b | c) > 0x7f) {
        if (i > 0) add(0, b, c)
      } else if (i > 1) add(a, b, c)
      a = b
      b = c
    }
  }
  return terms
}

export const indexTerms = (texts: Iterable<string>): string => termsOf(texts).join(" ")

/** A full-text query that matches every Point which holds `text`. Empty where the text is too short to narrow by. */
export const queryTerms = (text: string): string => termsOf([text]).slice(0, MAX_QUERY_TERMS).join(" ")
