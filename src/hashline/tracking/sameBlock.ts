/**
 * A line stays in its block. `debug: true` under `dev:` is not the `debug: true` that stood under `staging:`, even if it
 * is the only one in each version. A block may be wrapped in a new one, unwrapped, or have its head edited.
 */
import { TOP_LEVEL } from "./Nesting.ts"
import { likeness, type Side } from "./Pairing.ts"

/** How many one-of-a-kind lines two blocks with different heads must share to be one block with an edited head. */
const MIN_SHARED_LINES = 2
const MAX_CHANGED_LEVELS = 8
const MAX_RIVAL_HEADS = 256

/** By the head of each block, the blocks directly in it whose heads have no partner. */
const unpairedHeads = ({ nesting, partners }: Side): Map<number, Array<number>> => {
  const heads: Array<number> = []
  partners.forEach((partner, line) => partner < 0 && nesting.isHead(line) && heads.push(line))
  return Map.groupBy(heads, (line) => nesting.heads[line]!)
}

/** The heads round `line` that have no partner, innermost first, and then the first one that has. */
const headsUpToPaired = ({ nesting, partners }: Side, line: number): Array<number> => {
  const heads = [nesting.heads[line]!]
  while (heads.length < MAX_CHANGED_LEVELS && partners[heads.at(-1)!] === -1) heads.push(nesting.heads[heads.at(-1)!]!)
  return heads
}

/**
 * Heads such as `{` do not tell blocks apart, so those blocks are known by a one-of-a-kind line that moved with them.
 * Gives, for each such block of `side`, its head in the other version.
 */
const movedBlocks = (side: Side, other: Side): Map<number, number> => {
  const moved = new Map<number, number>()
  for (const [key, line] of side.unpaired) {
    const place = other.unpaired.get(key)
    if (place === undefined) continue
    const [head, otherHead] = [side.nesting.heads[line]!, other.nesting.heads[place]!]
    if (head === TOP_LEVEL || side.keys[head] !== other.keys[otherHead]) continue
    if (side.isUnique(line) && other.isUnique(place)) moved.set(head, otherHead)
  }
  return moved
}

/** Sets to -1 the place of each line that is now in another block. */
export const dropLinesInOtherBlocks = (old: Side, now: Side, places: Int32Array): void => {
  const [oldHeads, newHeads] = [old.nesting.heads, now.nesting.heads]
  const [oldLoose, newLoose] = [unpairedHeads(old), unpairedHeads(now)]
  const [wentTo, cameFrom] = [movedBlocks(old, now), movedBlocks(now, old)]
  const isElsewhere = (head: number, newHead: number): boolean =>
    (wentTo.get(head) ?? newHead) !== newHead || (cameFrom.get(newHead) ?? head) !== head
  const pairOf = (head: number, newHead: number): number => head * newHeads.length + newHead

  const sharedLines = new Map<number, number>()
  old.partners.forEach((place, line) => {
    if (place < 0 || old.partners[oldHeads[line]!] !== -1 || !old.isUnique(line) || !now.isUnique(place)) return
    const pairs = new Set<number>()
    for (let [head, newHead] = [oldHeads[line]!, newHeads[place]!]; pairs.size < MAX_CHANGED_LEVELS;) {
      if (head === TOP_LEVEL || newHead === TOP_LEVEL) break
      pairs.add(pairOf(head, newHead))
      ;[head, newHead] = [oldHeads[head]!, newHeads[newHead]!]
    }
    for (const pair of pairs) sharedLines.set(pair, (sharedLines.get(pair) ?? 0) + 1)
  })

  const isEditedHead = (head: number, newHead: number): boolean => {
    if (old.keys[head] === now.keys[newHead]) return true
    if (now.unpaired.has(old.keys[head]!) || old.unpaired.has(now.keys[newHead]!)) return false
    const [rivals, newRivals] = [oldLoose.get(oldHeads[head]!)!, newLoose.get(newHeads[newHead]!)!]
    if (rivals.length + newRivals.length > MAX_RIVAL_HEADS) return false
    const name = old.nesting.definedName(head)
    const named = (side: Side, heads: Array<number>) => heads.filter((line) => side.nesting.definedName(line) === name)
    const [namesakes, newNamesakes] = name === undefined ? [[], []] : [named(old, rivals), named(now, newRivals)]
    if (namesakes.length === 1 && newNamesakes.length === 1) return newNamesakes[0] === newHead

    const [fewer, more] = [old.nesting.words(head), now.nesting.words(newHead)].sort((a, b) => a.length - b.length)
    const onlyAddsWords = fewer!.length > 1 && fewer!.every((word) => more!.includes(word))
    if (!onlyAddsWords && (sharedLines.get(pairOf(head, newHead)) ?? 0) < MIN_SHARED_LINES) return false
    const score = likeness(old, head, now, newHead)
    return (
      newRivals.every((rival) => rival === newHead || likeness(old, head, now, rival) < score) &&
      rivals.every((rival) => rival === head || likeness(old, rival, now, newHead) < score)
    )
  }

  const settled = new Map<number, boolean>()
  const isSameBlock = (head: number, newHead: number, level: number): boolean => {
    if (head === TOP_LEVEL || newHead === TOP_LEVEL) return head === newHead
    if (isElsewhere(head, newHead)) return false
    if (old.partners[head]! >= 0 || now.partners[newHead]! >= 0) return places[head] === newHead
    const pair = pairOf(head, newHead)
    if (!settled.has(pair)) {
      settled.set(pair, level < MAX_CHANGED_LEVELS && isEditedHead(head, newHead) && staysIn(head, newHead, level + 1))
    }
    return settled.get(pair)!
  }

  const staysIn = (line: number, place: number, level: number): boolean =>
    isSameBlock(oldHeads[line]!, newHeads[place]!, level) ||
    // Under a new heading, a line is no deeper than it was. In a new `if`, it is.
    (now.nesting.indent(place) > old.nesting.indent(line) &&
      headsUpToPaired(now, place).some((newHead) => isSameBlock(oldHeads[line]!, newHead, level))) ||
    (now.nesting.indent(place) < old.nesting.indent(line) &&
      headsUpToPaired(old, line).some((head) => isSameBlock(head, newHeads[place]!, level)))

  // From the top down, so that a head is settled before the lines under it.
  for (const { from, to, length } of old.runs) {
    for (let line = from, place = to; line < from + length; line++, place++) {
      const [head, newHead] = [oldHeads[line]!, newHeads[place]!]
      // Where nothing came or went between a line and its head, other indentation is only a formatter's work.
      const headInRun = head >= from ? head : newHead >= to ? newHead - to + from : undefined
      const stays =
        old.nesting.isBlank(line) && line > from
          ? places[line - 1]! >= 0
          : headInRun === undefined
            ? staysIn(line, place, 0)
            : places[headInRun]! >= 0 && !isElsewhere(headInRun, places[headInRun]!)
      if (!stays) places[line] = -1
    }
  }
}
