/** The changed places of a file. One replacement can make a million, so they are kept as numbers. */
import { IntList } from "../../text/bytes.ts"

interface Lines {
  readonly start: number
  readonly end: number
}

/** One changed place, in the lines of each version. */
export interface ChangedRange {
  readonly before: Lines
  readonly after: Lines
  /** Whether the new lines kept anchors that the agent has. */
  readonly moved: boolean
}

type Range = Omit<ChangedRange, "moved"> & { readonly moved?: boolean }

/** What an array and `Ranges` both are. */
export interface List<A> extends Iterable<A> {
  readonly length: number
  at(index: number): A | undefined
}

const FIELDS = 5

export class Ranges implements List<ChangedRange> {
  readonly #fields = new IntList()

  static from(ranges: Iterable<Range>): Ranges {
    const packed = new Ranges()
    for (const range of ranges) packed.push(range)
    return packed
  }

  get length(): number {
    return this.#fields.length / FIELDS
  }

  push({ before, after, moved = false }: Range): void {
    this.#fields.push(before.start).push(before.end).push(after.start).push(after.end).push(Number(moved))
  }

  at(index: number): ChangedRange | undefined {
    const fields = this.#fields
    const at = FIELDS * (index < 0 ? index + this.length : index)
    if (at < 0 || at >= fields.length) return undefined
    return {
      before: { start: fields.get(at), end: fields.get(at + 1) },
      after: { start: fields.get(at + 2), end: fields.get(at + 3) },
      moved: fields.get(at + 4) === 1,
    }
  }

  *[Symbol.iterator](): Generator<ChangedRange> {
    for (let index = 0; index < this.length; index++) yield this.at(index)!
  }
}

/** `ranges`, with those that touch made one. A move stays apart. */
export function* joinedRanges<R extends Range>(ranges: Iterable<R>): Generator<R> {
  let last: R | undefined
  for (const range of ranges) {
    if (last && !last.moved && !range.moved && last.before.end === range.before.start) {
      last = {
        ...last,
        before: { ...last.before, end: range.before.end },
        after: { ...last.after, end: range.after.end },
      }
      continue
    }
    if (last) yield last
    last = range
  }
  if (last) yield last
}

/** How many lines `ranges` have on one side. */
export const linesIn = (ranges: Iterable<Range>, side: "before" | "after"): number => {
  let lines = 0
  for (const range of ranges) lines += range[side].end - range[side].start
  return lines
}
