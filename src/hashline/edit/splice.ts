/** Puts new lines in place of old ones. Every byte outside those lines is copied as it is. */
import { CR, type Document, LF } from "../../text/Document.ts"
import type { Run } from "../tracking/follow.ts"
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
  readonly withOldText?: ReadonlyArray<number>
  /** Where these same lines stood, if they are being moved within the file. */
  readonly movedFrom?: number
}

/** One changed place, in the lines of each version. */
export interface ChangedRange {
  readonly before: Span
  readonly after: Span
  /** Whether the new lines kept anchors that the agent has. */
  readonly moved: boolean
}

export interface Spliced {
  readonly bytes: Buffer
  readonly lineCount: number
  /** The lines, and the bytes, that were carried over, in their old order. */
  readonly lineRuns: Array<Run>
  readonly byteRuns: Array<Run>
  readonly ranges: Array<ChangedRange>
}

/** Drops the last line's ending, unless the line is blank and would vanish with it. */
const openEnded = (bytes: Buffer, start: number): Buffer => {
  if (bytes.at(-1) !== LF) return bytes
  const end = bytes.length - (bytes.at(-2) === CR ? 2 : 1)
  return end <= start || bytes[end - 1] === LF ? bytes : bytes.subarray(0, end)
}

/** `hunks` are in order and do not overlap. */
export const splice = (document: Document, hunks: ReadonlyArray<Hunk>): Spliced => {
  const pieces = [document.bytes.subarray(0, document.start)]
  const lineRuns: Array<Run> = []
  const byteRuns: Array<Run> = []
  const ranges: Array<ChangedRange> = []
  let [size, lineCount, next] = [document.start, 0, 0]

  const append = (bytes: Buffer): void => {
    if (bytes.length === 0) return
    const last = size > document.start ? pieces.at(-1)!.at(-1) : LF
    // A line that ends in a lone CR keeps it as text only under CRLF.
    const added = last === LF ? [bytes] : [Buffer.from(last === CR ? "\r\n" : document.ending(Infinity)), bytes]
    pieces.push(...added)
    for (const piece of added) size += piece.length
  }
  const copyUpTo = (end: number): void => {
    if (end <= next) return
    const bytes = document.slice(next, end)
    append(bytes)
    byteRuns.push({ from: document.offset(next), to: size - bytes.length, length: bytes.length })
    lineRuns.push({ from: next, to: lineCount, length: end - next })
    lineCount += end - next
  }

  for (const { start, end, bytes, count, movedFrom } of hunks) {
    copyUpTo(start)
    append(bytes)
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

  const whole = Buffer.concat(pieces, size)
  const decided = hunks.at(-1)?.exact && next === document.lineCount
  const bytes = document.endsOpen && !decided ? openEnded(whole, document.start) : whole
  const last = byteRuns.pop()
  if (last) byteRuns.push({ ...last, length: Math.min(last.length, bytes.length - last.to) })
  return { bytes, lineCount, lineRuns: lineRuns.sort((a, b) => a.from - b.from), byteRuns, ranges }
}
