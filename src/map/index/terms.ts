/** The search terms of a text, packed into one sorted array. A term is a hash. */

/** Where in a file a term was found. */
export const Field = { text: 0, defined: 1, folder: 2, name: 3 } as const
export type Field = (typeof Field)[keyof typeof Field]

/** Sorted. Each number is 26 bits of hash, 2 of field and 4 of count. */
export type Terms = Uint32Array

export const NO_TERMS: Terms = new Uint32Array()

export const TERM_SHIFT = 6
export const FIELD_SHIFT = 4
export const FIELDS = 4
/** The counts that four bits stand for. */
const COUNTS = [0, 1, 2, 3, 4, 5, 7, 10, 14, 20, 28, 40, 56, 80, 112, 160]
export const MAX_COUNT = COUNTS.at(-1)!
export const COUNT_CODES = Uint8Array.from({ length: MAX_COUNT + 1 }, (_, count) =>
  COUNTS.findLastIndex((at) => at <= count),
)

export const termOf = (packed: number): number => packed >>> TERM_SHIFT
export const fieldOf = (packed: number): Field => ((packed >>> FIELD_SHIFT) & (FIELDS - 1)) as Field
export const countOf = (packed: number): number => COUNTS[packed & (COUNTS.length - 1)]!
/** The field and the count alone, which is a small enough integer to be kept unboxed. */
export const withoutTerm = (packed: number): number => packed & ((1 << TERM_SHIFT) - 1)

/** The index of the first number in `terms` that is for `term` or a later one. */
export const seek = (terms: Terms, term: number): number => {
  let low = 0
  for (let high = terms.length; low < high;) {
    const middle = (low + high) >>> 1
    if (terms[middle]! >>> TERM_SHIFT < term) low = middle + 1
    else high = middle
  }
  return low
}

export const holds = (terms: Terms, term: number): boolean => {
  const at = seek(terms, term)
  return at < terms.length && termOf(terms[at]!) === term
}
