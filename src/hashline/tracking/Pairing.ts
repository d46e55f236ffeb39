/** Two versions of a file with their lines paired, as seen from either one. */
import type { Run } from "./follow.ts"
import type { Nesting } from "./Nesting.ts"

export interface Version {
  readonly nesting: Nesting
  readonly keys: Float64Array
}

/** The share of their words that two lines must have in common for one to pass for an edit of the other. */
const ALIKE = 0.5

export class Side {
  readonly nesting: Nesting
  readonly keys: Float64Array
  /** For each line, its partner in the other version, or -1. */
  readonly partners: Int32Array
  /** With `from` in this version and `to` in the other. */
  readonly runs: ReadonlyArray<Run>
  /** For each text that a line with no partner has, one such line. */
  readonly unpaired = new Map<number, number>()
  #counts: Map<number, number> | undefined

  constructor({ nesting, keys }: Version, runs: ReadonlyArray<Run>) {
    this.nesting = nesting
    this.keys = keys
    this.runs = runs
    this.partners = new Int32Array(keys.length).fill(-1)
    for (const { from, to, length } of runs) {
      for (let step = 0; step < length; step++) this.partners[from + step] = to + step
    }
    for (let line = 0; line < keys.length; line++) if (this.partners[line]! < 0) this.unpaired.set(keys[line]!, line)
  }

  /** Whether `line` has words, and no other line of this version has its text. */
  isUnique(line: number): boolean {
    if (!this.#counts) {
      this.#counts = new Map()
      for (const key of this.keys) this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1)
    }
    return this.nesting.hasWords(line) && this.#counts.get(this.keys[line]!) === 1
  }

  /** The first `most` lines with words from `start` towards `end`, which is left out and may be the smaller. */
  wordLines(start: number, end: number, most: number): Array<number> {
    const lines: Array<number> = []
    for (let line = start; line !== end && lines.length < most; line += start < end ? 1 : -1) {
      if (this.nesting.hasWords(line)) lines.push(line)
    }
    return lines
  }
}

export const sidesOf = (before: Version, after: Version, runs: ReadonlyArray<Run>): [old: Side, now: Side] => [
  new Side(before, runs),
  new Side(
    after,
    runs.map(({ from, to, length }) => ({ from: to, to: from, length })),
  ),
]

/** From 0 to 1: the share of their words that two lines have in common. */
export const likeness = (one: Side, line: number, other: Side, otherLine: number): number => {
  const [words, otherWords] = [one.nesting.words(line), other.nesting.words(otherLine)]
  return (2 * words.filter((word) => otherWords.includes(word)).length) / (words.length + otherWords.length || 1)
}

/** Whether one line could be an edit of the other: they share half their words, or the first, as a key with a new value does. */
export const areAlike = (one: Side, line: number, other: Side, otherLine: number): boolean =>
  one.keys[line] === other.keys[otherLine] ||
  one.nesting.words(line)[0] === other.nesting.words(otherLine)[0] ||
  likeness(one, line, other, otherLine) >= ALIKE
