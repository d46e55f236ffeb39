/** Rows, `ve7│text`: how a line is shown, and how one is recognised again in a result or a conversation. */
import { anchorText, isAnchorCharacter, parseAnchor } from "./anchors.ts"

export const BAR = "│"
export const MAX_LINE_CHARS = 2000

/** In a diff a row follows a sign; among search hits, a line number. */
const ROW = /^((?:Line )?\d+: |[+\- ]{0,2})([A-Za-z0-9]{3,5})│/

export const isCut = (line: string): boolean => line.length > MAX_LINE_CHARS

export const cutLine = (line: string): string =>
  isCut(line) ? `${line.slice(0, MAX_LINE_CHARS).toWellFormed()}... (line truncated to ${MAX_LINE_CHARS} chars)` : line

export const formatRow = (anchor: number, line: string): string => anchorText(anchor) + BAR + cutLine(line)

/** Ends a page of a long line that is not its last. */
export const CONTINUES = "... (line continues)"

/** Either of the two notices above, or that of DSH's own `grep`. */
export const CUT_NOTICE = /\(line (?:truncated(?: to \d+ chars)?|continues)\)/g

export interface ParsedRow {
  /** What stands before the anchor. */
  readonly lead: string
  readonly anchor: number
  readonly text: string
}

export const parseRow = (row: string): ParsedRow | undefined => {
  const match = ROW.exec(row)
  const anchor = match ? parseAnchor(match[2]!) : undefined
  return match && anchor !== undefined ? { lead: match[1]!, anchor, text: row.slice(match[0].length) } : undefined
}

export const rowsIn = (text: string): Array<ParsedRow> =>
  text.includes(BAR) ? text.split("\n").flatMap((row) => parseRow(row) ?? []) : []

export const withoutAnchors = (text: string, isReal = (_anchor: string): boolean => true): string => {
  if (!text.includes(BAR)) return text
  const strip = (row: string): string => {
    const parsed = parseRow(row)
    return parsed && isReal(anchorText(parsed.anchor)) ? parsed.lead + parsed.text : row
  }
  return text.split("\n").map(strip).join("\n")
}

export interface Mention {
  readonly anchor: number
  /** The anchor before it, unless a heading or a line number says that their lines are not neighbours. */
  readonly above: number | undefined
  /** Where the text of its row starts. */
  readonly start: number
}

const NOT_NEXT_ROW = /\n[^\n]*\n|\d: $/

/** Everything in `text` that could be the anchor of a row, in order, wherever the row was quoted or escaped. */
export const mentionsIn = function* (text: string): Generator<Mention> {
  let last: { anchor: number; bar: number } | undefined
  for (let bar = text.indexOf(BAR); bar >= 0; bar = text.indexOf(BAR, bar + 1)) {
    let start = bar
    while (bar - start < 6 && isAnchorCharacter(text.charCodeAt(start - 1))) start--
    // In JSON, the `n` of an escaped line break runs into the anchor.
    if (text[start - 1] === "\\" && bar - start > 3) start++
    const anchor = parseAnchor(text.slice(start, bar))
    if (anchor === undefined) continue
    yield {
      anchor,
      above: last && !NOT_NEXT_ROW.test(text.slice(last.bar, start)) ? last.anchor : undefined,
      start: bar + 1,
    }
    last = { anchor, bar }
  }
}
