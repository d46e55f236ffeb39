/** Weighs the lines of a map, as they will be printed, against its budget of tokens and bytes. */
import { tokenCost } from "../../text/tokenCost.ts"

/** DSH cuts the middle out of a result over 50,000 bytes, and later versions out of one over 12,500 tokens. */
export const MAX_BYTES = 48_000

/** A file's name may hold a line break or a terminal's escape, and must not pass for anything but a name. */
export const printable = (text: string): string =>
  text.replace(
    /[^\P{Cc}\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (char) => `\\u{${char.charCodeAt(0).toString(16)}}`,
  )

/** The greatest number up to `most` that passes, or 0, given that fewer pass when more do. */
export const greatest = (most: number, passes: (count: number) => boolean): number => {
  let low = 0
  for (let high = most; low < high;) {
    const middle = Math.ceil((low + high) / 2)
    if (passes(middle)) low = middle
    else high = middle - 1
  }
  return low
}

/** The share of the budget that lines take, in tokens or in bytes; `Infinity` once it is more than `room`. */
export type Weigh = (lines: ReadonlyArray<string>, room?: number) => number

/** Fitting tries the same lines many times, so each is weighed once. */
export const scales = (maxTokens: number, maxBytes = MAX_BYTES): Weigh => {
  const weights = new Map<string, number>()
  const weightOf = (line: string): number => {
    const shown = `${printable(line)}\n`
    const bytes = Buffer.byteLength(shown) / maxBytes
    // No text has more tokens than bytes.
    const weight = maxTokens >= maxBytes || bytes > 1 ? bytes : Math.max(bytes, tokenCost(shown) / maxTokens)
    weights.set(line, weight)
    return weight
  }
  return (lines, room = 1) => {
    let total = 0
    for (const line of lines) {
      total += line.length > room * maxBytes ? Infinity : (weights.get(line) ?? weightOf(line))
      if (total > room) return Infinity
    }
    return total
  }
}
