/**
 * Equal text is not enough to follow a line: the shortest diff may pair it with a copy that somebody typed elsewhere.
 * This keeps the pairs that the lines round them bear out.
 */
import { type Run, runsOf } from "./follow.ts"
import { areAlike, type Side, sidesOf, type Version } from "./Pairing.ts"
import { dropLinesInOtherBlocks } from "./sameBlock.ts"

/** A run with this many lines of words is its own evidence. */
const SELF_EVIDENT = 3
/** How many lines of a run and of the change beside it are compared. */
const MAX_COMPARED = 40

/** The top or the bottom of a run. Each list has lines with words, starting at that edge. */
interface Edge {
  /** The lines of the run. */
  readonly inside: Array<number>
  /** The unpaired lines beyond it in this version, and in the other. */
  readonly beyond: Array<number>
  readonly otherBeyond: Array<number>
  /** Whether no other run lies this way. */
  readonly isOutermost: boolean
}

const edgesOf = (side: Side, other: Side, index: number): [top: Edge, bottom: Edge] => {
  const { from, to, length } = side.runs[index]!
  const above = side.runs[index - 1] ?? { from: 0, to: 0, length: 0 }
  const below = side.runs[index + 1] ?? { from: side.keys.length, to: other.keys.length }
  return [
    {
      inside: side.wordLines(from, from + length, MAX_COMPARED),
      beyond: side.wordLines(from - 1, above.from + above.length - 1, MAX_COMPARED),
      otherBeyond: other.wordLines(to - 1, above.to + above.length - 1, MAX_COMPARED),
      isOutermost: index === 0,
    },
    {
      inside: side.wordLines(from + length - 1, from - 1, MAX_COMPARED),
      beyond: side.wordLines(from + length, below.from, MAX_COMPARED),
      otherBeyond: other.wordLines(to + length, below.to, MAX_COMPARED),
      isOutermost: index === side.runs.length - 1,
    },
  ]
}

/** Whether the lines with words beyond `edge` are those that were there, each at most edited in its place. */
const keptNeighbours = (old: Side, now: Side, { beyond, otherBeyond, isOutermost }: Edge): boolean => {
  if (beyond.length === 0 || otherBeyond.length === 0) return beyond.length === otherBeyond.length && !isOutermost
  if (old.keys[beyond[0]!] === now.keys[otherBeyond[0]!]) return true
  return beyond.length === otherBeyond.length && beyond.every((line, at) => areAlike(old, line, now, otherBeyond[at]!))
}

/** Whether a run is too short, among too much change, to be more than a coincidence. */
const isCoincidence = (old: Side, now: Side, edges: ReadonlyArray<Edge>, isRewrite: boolean): boolean => {
  const size = edges[0]!.inside.length
  if (size >= SELF_EVIDENT) return false
  if (isRewrite) return true
  if (edges.some((edge) => keptNeighbours(old, now, edge))) return false
  if (size > 1) return edges.every(({ beyond, otherBeyond }) => beyond.length > 0 && otherBeyond.length > 0)
  // Every file has two ends, so one of them is evidence only if little was replaced on the other side.
  return !edges.some(isFileEnd) || edges.some((edge) => size > 0 && replacedSeveral(edge))
}

const isFileEnd = ({ beyond, otherBeyond, isOutermost }: Edge): boolean =>
  isOutermost && beyond.length + otherBeyond.length === 0

const replacedSeveral = ({ beyond, otherBeyond }: Edge): boolean =>
  beyond.length > 0 && otherBeyond.length > 0 && beyond.length + otherBeyond.length > 2

/**
 * How many lines at an edge have another possible successor. Where `x = 1` meets the new lines `x = 2` and `# dev`, it
 * may have become the first of them, and the `x = 1` that is there now may have come with the second.
 */
const contestedLines = (side: Side, other: Side, { inside, beyond, otherBeyond }: Edge): number => {
  if (otherBeyond.length <= beyond.length) return 0
  let [contested, found] = [0, 0]
  for (const [index, line] of inside.slice(0, otherBeyond.length).entries()) {
    const partner = side.partners[line]!
    // A block with a head of its own is known by that head.
    if (side.nesting.isHead(line) && side.isUnique(line) && other.isUnique(partner)) break
    const head = other.nesting.heads[partner]!
    const wasWrapped = other.partners[head] === -1 && other.nesting.indent(partner) > side.nesting.indent(line)
    let isApart = false
    const hasRival = otherBeyond.some((rival) => {
      const isLeftOutside = wasWrapped && !other.nesting.isWithin(rival, head) && !other.nesting.isWithin(head, rival)
      if (isLeftOutside && (index === 0 || areAlike(side, line, other, rival))) return true
      const isAlike = areAlike(side, line, other, rival)
      isApart ||= !isAlike
      // Right beside the line, or only beyond more of its like, a new line is just one more item in a list.
      return isAlike && isApart && isLevel(other, rival, partner)
    })
    if (hasRival && 2 * ++found > index) contested = index + 1
  }
  return contested
}

/** Whether two lines are in one block. A rival in another is no threat to a line that kept its own. */
const isLevel = ({ nesting }: Side, line: number, otherLine: number): boolean =>
  nesting.heads[line] === nesting.heads[otherLine]

/** Whether new text broke the paragraph just above `run`, so that its first line now stands under other lines. */
const startsInNewParagraph = (side: Side, other: Side, { from, to }: Run, { otherBeyond }: Edge): boolean => {
  if (from === 0 || side.nesting.isBlank(from - 1) || side.nesting.isHead(from) || !side.nesting.hasWords(from))
    return false
  if (other.nesting.isBlank(to - 1)) return false
  for (let line = otherBeyond.at(-1) ?? to; line < to; line++) if (other.nesting.isBlank(line)) return true
  return false
}

/** The parts of `runs`, which pair equal lines of two versions, that are surely the same lines. */
export const confirmedRuns = (before: Version, after: Version, runs: ReadonlyArray<Run>): Array<Run> => {
  const [old, now] = sidesOf(before, after, runs)
  const places = old.partners.slice()

  const isMostlyUnpaired = ({ partners, nesting }: Side): boolean =>
    partners.reduce((sum, partner, line) => sum + (nesting.hasWords(line) ? (partner < 0 ? 1 : -1) : 0), 0) > 0
  const isRewrite = isMostlyUnpaired(old) && isMostlyUnpaired(now)
  runs.forEach(({ from, length }, index) => {
    if (isCoincidence(old, now, edgesOf(old, now, index), isRewrite)) return void places.fill(-1, from, from + length)
    // Seen from the new version, the same test finds a line that was removed while another took on its text.
    for (const [side, other] of [
      [old, now],
      [now, old],
    ] as const) {
      const run = side.runs[index]!
      const [top, bottom] = edgesOf(side, other, index)
      const [first, last] = [top, bottom].map((edge) => edge.inside[contestedLines(side, other, edge) - 1])
      if (first !== undefined) places.fill(-1, from, from + first - run.from + 1)
      if (last !== undefined) places.fill(-1, from + last - run.from, from + length)
      if (startsInNewParagraph(side, other, run, top)) places[from] = -1
    }
  })
  dropLinesInOtherBlocks(old, now, places)
  return runsOf(places, 0, places.length)
}
