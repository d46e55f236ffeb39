/**
 * Which items of two sequences must be the same item. A diff gives one best way to line two sequences up; among repeated
 * lines there are often several, and only the pairs that all of them agree on can be trusted.
 */
import * as TextDiff from "effect/TextDiff"

/** The work that one comparison of two files may do, in steps of a diff or cells of a table. */
export const WORK_LIMIT = 24_000_000

const MIN_SEARCH = 16
const diffItems = TextDiff.diffWith<unknown>((a, b) => a === b)

/** A diff that stops looking for the shortest script where that would take more than `work`. */
export const boundedDiff = <A>(before: ReadonlyArray<A>, after: ReadonlyArray<A>, work: number) =>
  diffItems(before, after, {
    maxEdits: Math.max(MIN_SEARCH, Math.floor(work / (before.length + after.length + 1))),
  }) as Array<TextDiff.Edit<A>>

/** The quickest diff: time grows with the length alone, and a large change may come out longer than it need be. */
export const roughDiff = <A>(before: ReadonlyArray<A>, after: ReadonlyArray<A>) => boundedDiff(before, after, 0)

const SKIP_BEFORE = 1
const SKIP_AFTER = 2
const PAIR = 4

/** For each cell within `dropped` and `added` of the diagonal, every step by which a best alignment can reach it. */
const bestSteps = (before: Array<number>, after: Array<number>, dropped: number, width: number): Uint8Array => {
  const steps = new Uint8Array((before.length + 1) * width)
  let above = new Int32Array(width)
  let row = new Int32Array(width)
  for (let i = 0; i <= before.length; i++) {
    const first = Math.max(0, dropped - i)
    const end = Math.min(width, after.length - i + dropped + 1)
    for (let band = first; band < end; band++) {
      const j = i + band - dropped
      const skipBefore = i > 0 && band + 1 < width ? above[band + 1]! : -1
      const skipAfter = band > first ? row[band - 1]! : -1
      const pair = i > 0 && j > 0 && before[i - 1] === after[j - 1] ? above[band]! + 1 : -1
      const best = Math.max(0, skipBefore, skipAfter, pair)
      row[band] = best
      steps[i * width + band] =
        (skipBefore === best ? SKIP_BEFORE : 0) | (skipAfter === best ? SKIP_AFTER : 0) | (pair === best ? PAIR : 0)
    }
    ;[above, row] = [row, above]
  }
  return steps
}

/**
 * For each item of `before`, its place in `after` under every longest common subsequence, or -1. `undefined` if finding
 * out would take more than `budget.work`, which is charged for what is done.
 */
export const certainPairs = (
  before: Array<number>,
  after: Array<number>,
  budget: { work: number },
): Int32Array | undefined => {
  const length = before.length + after.length
  if (budget.work < length * MIN_SEARCH) return undefined
  let common = 0
  for (const edit of boundedDiff(before, after, budget.work / 2)) if (edit._tag === "Equal") common += edit.items.length
  const dropped = before.length - common
  const width = length - 2 * common + 1
  const cells = (before.length + 1) * width
  const affordable = cells <= budget.work
  budget.work -= affordable ? cells : budget.work / 2
  if (!affordable) return undefined

  const steps = bestSteps(before, after, dropped, width)
  // Every best alignment lies between the one that skips `before` whenever it can and the one that skips `after`.
  const extreme = (preferred: number): Int32Array => {
    const places = new Int32Array(before.length).fill(-1)
    for (let i = before.length, j = after.length; i > 0 && j > 0;) {
      const open = steps[i * width + j - i + dropped]!
      const step = open & preferred || open & PAIR || open
      if (step === PAIR) places[--i] = --j
      else if (step === SKIP_BEFORE) i--
      else j--
    }
    return places
  }
  const other = extreme(SKIP_AFTER)
  return extreme(SKIP_BEFORE).map((place, i) => (place === other[i] ? place : -1))
}
