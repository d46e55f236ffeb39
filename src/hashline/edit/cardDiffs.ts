/** The start of a change as old and new text, for a host that draws it. */
import type { Document } from "../../text/Document.ts"
import type { Change } from "./changes.ts"
import type { Span } from "../ledger/View.ts"

const MAX_CARD_LINES = 40
const MAX_CARD_CHARS = 300

export interface CardDiff {
  readonly path: string
  readonly oldText: string | null
  readonly newText: string
}

export const cardDiffs = (changes: ReadonlyArray<Change>): Array<CardDiff> => {
  const diffs: Array<CardDiff> = []
  let room = MAX_CARD_LINES
  const excerpt = (document: Document, { start, end }: Span, most: number): string => {
    const first = Math.max(0, start - 1)
    const lines = document.lineStarts(first, Math.min(end + 1, first + most), MAX_CARD_CHARS)
    room -= Math.max(1, lines.length)
    return lines.map((line) => line.slice(0, MAX_CARD_CHARS).toWellFormed()).join("\n")
  }
  for (const { file, before, after, ranges } of changes) {
    for (const range of ranges) {
      if (room < 2) return diffs
      const oldText = before.lineCount === 0 ? null : excerpt(before, range.before, room >> 1)
      diffs.push({ path: file.path, oldText, newText: excerpt(after, range.after, room) })
    }
  }
  return diffs
}
