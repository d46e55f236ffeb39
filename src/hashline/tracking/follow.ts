/**
 * Follows lines from one version of a file to another that somebody else made. A line is followed only where no other
 * reading of the change is as good; a line that is not followed loses its anchor, which is always safe.
 */
import { boundedDiff, certainPairs, WORK_LIMIT } from "./alignment.ts"

/** `length` lines that stood at `from` and now stand at `to`. */
export interface Run {
  readonly from: number
  readonly to: number
  readonly length: number
}

/** Fewer repeated lines than this, with changes on both sides, may match by chance. */
const MIN_ISLAND = 3

interface Comparison {
  /** The lines as small numbers, equal for equal lines. */
  readonly before: Int32Array
  readonly after: Int32Array
  /** For each kind of line that both versions have exactly once, its place in `after`; else -1. */
  readonly onlyPlace: Int32Array
  /** The answer: for each line of `before`, its place in `after`, or -1. */
  readonly places: Int32Array
  readonly budget: { work: number }
}

const compare = (beforeKeys: Float64Array, afterKeys: Float64Array): Comparison => {
  const kinds = new Map<number, number>()
  const kindsOf = (keys: Float64Array): Int32Array => {
    const lines = new Int32Array(keys.length)
    for (let line = 0; line < keys.length; line++) {
      let kind = kinds.get(keys[line]!)
      if (kind === undefined) kinds.set(keys[line]!, (kind = kinds.size))
      lines[line] = kind
    }
    return lines
  }
  const [before, after] = [kindsOf(beforeKeys), kindsOf(afterKeys)]
  const [timesBefore, timesAfter] = [new Int32Array(kinds.size), new Int32Array(kinds.size)]
  for (const kind of before) timesBefore[kind]!++
  for (const kind of after) timesAfter[kind]!++
  const onlyPlace = new Int32Array(kinds.size).fill(-1)
  after.forEach((kind, line) => {
    if (timesBefore[kind] === 1 && timesAfter[kind] === 1) onlyPlace[kind] = line
  })
  return { before, after, onlyPlace, places: new Int32Array(before.length).fill(-1), budget: { work: WORK_LIMIT } }
}

/** The one-of-a-kind lines of `before` that kept their order, less those that are outnumbered by what moved past. */
const landmarks = ({ before, after, onlyPlace }: Comparison): Array<number> => {
  const lineOf = new Int32Array(onlyPlace.length)
  before.forEach((kind, line) => (lineOf[kind] = line))
  const single = (lines: Int32Array): Array<number> => Array.from(lines.filter((kind) => onlyPlace[kind]! >= 0))
  const passing = new Set<number>()
  const kept: Array<number> = []
  for (const { _tag, items } of boundedDiff(single(before), single(after), WORK_LIMIT)) {
    if (_tag !== "Equal") for (const kind of items) passing[passing.has(kind) ? "delete" : "add"](kind)
    else if (items.length > passing.size) for (const kind of items) kept.push(lineOf[kind]!)
  }
  return kept
}

const sameLines = ({ before, after }: Comparison, from: number, to: number, length: number): boolean => {
  for (let step = 0; step < length; step++) if (before[from + step] !== after[to + step]) return false
  return true
}

/** `certainPairs` for lines. One that the other side lacks is in no alignment, and leaving it out makes a rewrite cheap. */
const certainPlaces = (old: Int32Array, now: Int32Array, budget: Comparison["budget"]): Int32Array | undefined => {
  const shared = (lines: Int32Array, others: Set<number>): Array<number> =>
    Array.from(lines.keys()).filter((line) => others.has(lines[line]!))
  const [oldLines, nowLines] = [shared(old, new Set(now)), shared(now, new Set(old))]
  const pairs = certainPairs(
    oldLines.map((line) => old[line]!),
    nowLines.map((line) => now[line]!),
    budget,
  )
  const places = pairs && new Int32Array(old.length).fill(-1)
  pairs?.forEach((place, index) => (places![oldLines[index]!] = nowLines[place] ?? -1))
  return places
}

/** Whether some kind of line is left over on both sides, so that an alignment across the landmarks could do as well. */
const mayHaveRival = ({ before, after, onlyPlace, places }: Comparison): boolean => {
  const [leftBefore, followed] = [new Uint8Array(onlyPlace.length), new Uint8Array(after.length)]
  places.forEach((place, line) => (place < 0 ? (leftBefore[before[line]!] = 1) : (followed[place] = 1)))
  return after.some((kind, line) => followed[line] === 0 && leftBefore[kind] === 1)
}

/** Settles the lines from `from` up to `fromEnd`, which can only have gone between `to` and `toEnd`. */
const followBetween = (comparison: Comparison, from: number, fromEnd: number, to: number, toEnd: number): void => {
  const { before, after, onlyPlace, places, budget } = comparison
  const [old, now] = [before.subarray(from, fromEnd), after.subarray(to, toEnd)]
  if (old.length === now.length && sameLines(comparison, from, to, old.length)) {
    for (let step = 0; step < old.length; step++) places[from + step] = to + step
    return
  }
  certainPlaces(old, now, budget)?.forEach((place, line) => (places[from + line] = place < 0 ? -1 : to + place))

  const isSingle = (kind: number): boolean => onlyPlace[kind]! >= 0
  const singlesFollowed = old.filter((kind, line) => isSingle(kind) && places[from + line]! >= 0).length
  // Where a one-of-a-kind line came or went, blocks moved, and a repeated line may have moved with them: swap two
  // functions with the same body, and the best alignment leaves each body under the other's name.
  const reordered = old.filter(isSingle).length + now.filter(isSingle).length > 2 * singlesFollowed
  for (const run of runsOf(places, from, fromEnd)) {
    const end = run.from + run.length
    const touchesEdge = (run.from === from && run.to === to) || (end === fromEnd && run.to + run.length === toEnd)
    const byChance = !touchesEdge && run.length < MIN_ISLAND && !before.subarray(run.from, end).some(isSingle)
    if (!reordered && !byChance) continue
    for (let line = run.from; line < end; line++) if (!isSingle(before[line]!)) places[line] = -1
  }
}

/** The runs among the lines from `start` up to `end`, given the new place of each, or -1. */
export const runsOf = (places: Int32Array, start: number, end: number): Array<Run> => {
  const runs: Array<Run> = []
  for (let from = start; from < end;) {
    const to = places[from]!
    let length = 1
    while (to >= 0 && from + length < end && places[from + length] === to + length) length++
    if (to >= 0) runs.push({ from, to, length })
    from += length
  }
  return runs
}

/** The lines on whose new place every shortest diff agrees, in order. The arguments are `lineKeys`. */
export const followLines = (beforeKeys: Float64Array, afterKeys: Float64Array): Array<Run> => {
  const comparison = compare(beforeKeys, afterKeys)
  const { before, after, onlyPlace, places } = comparison
  const marks = landmarks(comparison)
  let [from, to] = [0, 0]
  // Two landmarks with nothing changed between them are beyond doubt; one alone may be a line retyped elsewhere.
  for (let index = 1; index < marks.length; index++) {
    const [first, second] = [marks[index - 1]!, marks[index]!]
    const [firstPlace, secondPlace] = [onlyPlace[before[first]!]!, onlyPlace[before[second]!]!]
    if (secondPlace - firstPlace !== second - first || !sameLines(comparison, first, firstPlace, second - first))
      continue
    if (first > from) followBetween(comparison, from, first, to, firstPlace)
    for (let line = first; line <= second; line++) places[line] = firstPlace + line - first
    ;[from, to] = [second + 1, secondPlace + 1]
  }
  followBetween(comparison, from, before.length, to, after.length)
  // Landmarks speak only for one-of-a-kind lines. Where it can be afforded, all the lines must bear them out.
  const agreed = from > 0 && mayHaveRival(comparison) ? certainPlaces(before, after, { work: WORK_LIMIT }) : undefined
  return runsOf(agreed ? places.map((place, line) => (place === agreed[line] ? place : -1)) : places, 0, places.length)
}
