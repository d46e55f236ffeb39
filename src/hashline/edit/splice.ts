/** Puts new lines in place of old ones. Every byte outside those lines is copied as it is. */
import { copyBytes, IntList } from "../../text/bytes.ts"
import { CR, type Document, LF } from "../../text/Document.ts"
import type { Run } from "../tracking/follow.ts"
import { type ChangedRange, Ranges } from "../tracking/Ranges.ts"
import { runsIn } from "../undo/patch.ts"
import type { Span } from "../ledger/View.ts"

/** New lines for the lines of a span, which is empty for an insertion. */
export interface Hunk extends Span {
  /** Whole lines, with their endings. */
  readonly bytes: Buffer
  readonly count: number
  /** Whether `bytes` also decide if the file ends with a line break. Otherwise it ends as it did. */
  readonly exact?: boolean
  /** Whether `bytes` have text in them that the agent neither sent nor has seen, such as the end of a cut line. */
  readonly hasUnseenText?: boolean
  /** The only lines, counted from the first new one, that can have such text. By default all can. */
  readonly withOldText?: ReadonlyArray<number> | undefined
  /** Where these same lines stood, if they are being moved within the file. */
  readonly movedFrom?: number
}

export type { ChangedRange }

export interface Spliced {
  readonly bytes: Buffer
  readonly lineCount: number
  /** The lines, and the bytes, that were carried over, in their old order. The bytes' runs are packed. */
  readonly lineRuns: Array<Run>
  readonly byteRuns: Int32Array
  readonly ranges: Ranges
}

/** Drops the last line's ending, unless the line is blank and would vanish with it. */
const openEnded = (bytes: Buffer, start: number): Buffer => {
  if (bytes.at(-1) !== LF) return bytes
  const end = bytes.length - (bytes.at(-2) === CR ? 2 : 1)
  return end <= start || bytes[end - 1] === LF ? bytes : bytes.subarray(0, end)
}

/** `hunks` are in order and do not overlap. They are gone through twice. */
export const splice = (document: Document, hunks: Iterable<Hunk>): Spliced => {
  const lineRuns: Array<Run> = []
  const kept = new IntList()
  const ranges = new Ranges()
  /** Where each hunk's bytes go, and the endings for lines that were the last and are no longer. */
  const [hunkStarts, endings] = [new IntList(), new Map<number, string>()]
  let [size, lineCount, next, lastByte, isExact] = [document.start, 0, 0, LF, false]

  /** Makes room for the bytes of `source` from `start` up to `end`, and gives where they go. */
  const append = (source: Buffer, start: number, end: number): number => {
    if (start === end) return size
    if (lastByte !== LF) {
      // A line that ends in a lone CR keeps it as text only under CRLF.
      const ending = lastByte === CR ? "\r\n" : document.ending(Infinity)
      endings.set(size, ending)
      size += ending.length
    }
    lastByte = source[end - 1]!
    size += end - start
    return size - (end - start)
  }
  const copyUpTo = (end: number): void => {
    if (end <= next) return
    const [from, upTo] = [document.offset(next), document.offset(end)]
    kept
      .push(from)
      .push(append(document.bytes, from, upTo))
      .push(upTo - from)
    lineRuns.push({ from: next, to: lineCount, length: end - next })
    lineCount += end - next
  }

  for (const { start, end, bytes, count, movedFrom, exact = false } of hunks) {
    copyUpTo(start)
    hunkStarts.push(append(bytes, 0, bytes.length))
    isExact = exact
    if (movedFrom !== undefined) lineRuns.push({ from: movedFrom, to: lineCount, length: count })
    ranges.push({
      before: { start, end },
      after: { start: lineCount, end: lineCount + count },
      moved: movedFrom !== undefined,
    })
    lineCount += count
    next = end
  }
  copyUpTo(document.lineCount)

  const whole = Buffer.allocUnsafe(size)
  copyBytes(document.bytes, 0, document.start, whole, 0)
  const [byteRuns, starts] = [kept.ints, hunkStarts.ints.values()]
  for (const { from, to, length } of runsIn(byteRuns)) copyBytes(document.bytes, from, from + length, whole, to)
  for (const { bytes } of hunks) copyBytes(bytes, 0, bytes.length, whole, starts.next().value!)
  for (const [at, ending] of endings) whole.write(ending, at)
  const decided = isExact && next === document.lineCount
  const bytes = document.endsOpen && !decided ? openEnded(whole, document.start) : whole
  if (byteRuns.length > 0) byteRuns[byteRuns.length - 1] = Math.min(byteRuns.at(-1)!, bytes.length - byteRuns.at(-2)!)
  return { bytes, lineCount, lineRuns: lineRuns.sort((a, b) => a.from - b.from), byteRuns, ranges }
}
