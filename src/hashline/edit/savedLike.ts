/** Rows show neither line endings nor a byte order mark, so new content for a file takes both from what it replaces. */
import { type Document, splitLines } from "../../text/Document.ts"
import { boundedDiff, WORK_LIMIT } from "../tracking/alignment.ts"

const BOM = "\ufeff"
const BARE_LF = /(?<!\r)\n/

/** For each of `lines`, the old line that it is, or else the one whose place it takes or that stands above it. */
const counterparts = (oldLines: ReadonlyArray<string>, lines: ReadonlyArray<string>): Array<number> => {
  const found: Array<number> = []
  let [next, removed] = [0, 0]
  for (const { _tag, items } of boundedDiff(oldLines, lines, WORK_LIMIT)) {
    if (_tag === "Delete") next += removed = items.length
    else {
      for (let at = 0; at < items.length; at++) {
        found.push(_tag === "Equal" ? next++ : Math.max(0, Math.min(next - removed + at, next - 1)))
      }
      removed = 0
    }
  }
  return found
}

const withEndingsOf = (before: Document, text: string): string => {
  if (!before.bytes.includes("\r\n") || !BARE_LF.test(text)) return text
  const old = before.text()
  const isPlainCrlf = !BARE_LF.test(old) && !old.includes("\r\r\n")
  if (isPlainCrlf) return text.replace(/\r?\n/g, "\r\n")

  const oldLines = splitLines(old)
  // A CR that a row showed at the end of its line is text. Any other there spells out CRLF, which is then obeyed.
  const endingInCr = new Set(oldLines.filter((line) => line.endsWith("\r")))
  const pieces = text.split("\n")
  const spellsCrlf = (piece: string): boolean => piece.endsWith("\r") && !endingInCr.has(piece)
  const unended = pieces.pop()!
  const lines = pieces.map((piece) => (spellsCrlf(piece) ? piece.slice(0, -1) : piece))
  const like = counterparts(oldLines, unended === "" ? lines : [...lines, unended])
  return (
    lines.map((line, at) => line + (spellsCrlf(pieces[at]!) ? "\r\n" : before.ending(like[at]!))).join("") + unended
  )
}

/** `content` in UTF-8, with the mark and the line endings of `before`. A mark or a CRLF that it spells out stays. */
export const savedLike = (before: Document, content: string): Buffer => {
  const hasBom = content.startsWith(BOM)
  const text = withEndingsOf(before, hasBom ? content.slice(1) : content)
  return Buffer.from(hasBom || before.start > 0 ? BOM + text : text)
}
