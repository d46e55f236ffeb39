/** The row format, `ve7│text`. Only this module writes rows, and only it finds them again in a result or a conversation. */
import type { Span } from "../ledger/View.ts"
import type { Page } from "../read/longLines.ts"
import { LF } from "../../text/Document.ts"
import { anchorBetween, anchorText, isAnchorCharacter, parseAnchor, USUAL_ANCHOR_CHARS } from "./anchors.ts"

export const BAR = "│"
const BAR_CODE = BAR.charCodeAt(0)
export const MAX_LINE_CHARS = 2000

/** In a diff a row follows a sign; among search hits, a line number. */
const ROW = /^((?:Line )?\d+: |[+\- ]{0,2})([A-Za-z0-9]{3,5})│/

export const isCut = (line: string): boolean => line.length > MAX_LINE_CHARS

export const cutLine = (line: string): string =>
  isCut(line) ? `${line.slice(0, MAX_LINE_CHARS).toWellFormed()}... (line truncated to ${MAX_LINE_CHARS} chars)` : line

/** Lines that follow one another in a file. */
export interface Lines {
  /** Counts from 0. */
  readonly start: number
  readonly count: number
  /** Joined by LF. A line that is too long for a row has just enough of its start to show that it is. */
  readonly text: string
  /** Which part of one long line `text` is, if it is not to be cut. */
  readonly page?: Page | undefined
}

/** Lines with an anchor for each, as a number that `anchorText` spells. */
export interface RowBlock extends Lines {
  /** The `key` of their file. */
  readonly key: string
  readonly anchors: Int32Array
}

export const linesOf = ({ text, count }: Lines): Array<string> => (count === 0 ? [] : text.split("\n"))

export const hasCutLine = (text: string): boolean => {
  for (let start = 0; start + MAX_LINE_CHARS < text.length;) {
    const lastBreak = text.lastIndexOf("\n", start + MAX_LINE_CHARS)
    if (lastBreak < start) return true
    start = lastBreak + 1
  }
  return false
}

/** The first of `lines` that its row cuts. */
export const firstCutLine = (lines: Lines): number | undefined =>
  !lines.page && hasCutLine(lines.text) ? lines.start + linesOf(lines).findIndex(isCut) : undefined

/** The row of a line that is already short enough, or just the line if it has no anchor. */
export const formatRow = (anchor: number | undefined, text: string): string =>
  anchor === undefined ? text : anchorText(anchor) + BAR + text

/** A row that does not follow the one before it in the file, as among search hits. `line` counts from 1. */
export const numberedRow = (line: number, anchor: number | undefined, text: string): string =>
  `${line}: ${formatRow(anchor, text)}`

/** Stands for the rows of `span` in a re-read that leaves them out. */
export const heldMarker = ({ start, anchors }: RowBlock, span: Span): string => {
  const [first, last] = [span.start, span.end - 1].map((line) => anchorText(anchors[line - start]!))
  return `[lines ${span.start + 1}-${span.end} unchanged, ${first} to ${last} still valid]`
}

export const HELD_MARKER = /\[lines (\d+)-(\d+) unchanged, (\w{3,5}) to (\w{3,5}) still valid\]/

/** The rows of `lines`, joined by LF, with a marker for each span in `held`. Lines with no anchors are numbered. */
export const formatRows = (lines: Lines | RowBlock, held: ReadonlyArray<Span> = []): string => {
  const { start, count, text, page } = lines
  if (!("anchors" in lines)) {
    return linesOf(lines)
      .map((line, index) => `${start + index + 1}: ${page ? line : cutLine(line)}`)
      .join("\n")
  }
  const { anchors } = lines
  let [rows, index, from] = ["", 0, 0]
  const addRowsUpTo = (end: number): void => {
    for (; index < end; index++) {
      const to = index + 1 < count ? text.indexOf("\n", from) : text.length
      const line = text.slice(from, to)
      const head = anchorBetween(LF, anchors[index]!, BAR_CODE)
      rows += (index > 0 ? head : head.slice(1)) + (page ? line : cutLine(line))
      from = to + 1
    }
  }
  for (const span of held) {
    addRowsUpTo(span.start - start)
    rows += (index > 0 ? "\n" : "") + heldMarker(lines, span)
    if (span.end === start + count) return rows
    for (; index < span.end - start; index++) from = text.indexOf("\n", from) + 1
  }
  addRowsUpTo(count)
  return rows
}

export const pathTag = (path: string): string => `<path>${path}</path>`

/** A read's whole text, in the envelope of DSH's own `read`. */
export const readResult = (path: string, rows: string, note: string): string =>
  `${pathTag(path)}\n<type>file</type>\n<content>\n${rows === "" ? "" : `${rows}\n\n`}${note}\n</content>`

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

/** The row in a line of a result, without the sign or the line number before it; `""` if there is none. */
export const bareRow = (line: string): string => {
  if (line[USUAL_ANCHOR_CHARS] === BAR) return line
  const row = parseRow(line)
  return row ? line.slice(row.lead.length) : ""
}

const READ_RESULT = /^<path>.*<\/path>\n<type>file<\/type>\n<content>\n([^]*)\n<\/content>/

/** What is inside the envelope of a read's text, and the rows that it starts with. */
export const parseReadResult = (text: string): { readonly body: string; readonly rows: string } | undefined => {
  const body = READ_RESULT.exec(text)?.[1]
  // No row is blank, so the first blank line ends them. So it does in a pruned result, whose tail has no line numbers.
  return body === undefined ? undefined : { body, rows: body.slice(0, Math.max(0, body.indexOf("\n\n"))) }
}

/** The file that a read's text is of. */
export const pathOfRead = (text: string): string | undefined => /^<path>(.*)<\/path>\n<type>file</.exec(text)?.[1]

/** The lines in a read's rows, each with its number. `offset` is the first line of the window. */
export const numberedRows = (rows: string, offset: number): Array<{ number: number; text: string }> => {
  let next = offset
  return rows.split("\n").flatMap((row) => {
    const skippedTo = row.startsWith("[") ? HELD_MARKER.exec(row)?.[2] : undefined
    if (skippedTo !== undefined) next = Number(skippedTo) + 1
    if (skippedTo !== undefined || row === "") return []
    const text = row.startsWith(`${next}: `) ? row.slice(`${next}: `.length) : (parseRow(row)?.text ?? row)
    return [{ number: next++, text }]
  })
}

export const withoutAnchors = (text: string, isReal = (_anchor: string): boolean => true): string => {
  if (!text.includes(BAR)) return text
  const strip = (row: string): string => {
    const parsed = parseRow(row)
    return parsed && isReal(anchorText(parsed.anchor)) ? parsed.lead + parsed.text : row
  }
  return text.split("\n").map(strip).join("\n")
}

/** An agent's first 41,480 anchors all look like this, and the first cell of a table, `name│count`, does not. */
const isUsualAnchor = (word: string): boolean =>
  word.length === USUAL_ANCHOR_CHARS && /\d/.test(word) && /\D/.test(word)

/** A row inside a JSON string, as a program prints one. */
const QUOTED_ROW = /((?:\\n|")[+\- ]{0,2})([A-Za-z0-9]{3,5})│/g
const HELD_MARKERS = new RegExp(HELD_MARKER, "g")

/**
 * Any text of a conversation without the anchors of its rows, quoted rows and re-read markers. Unless the text is known
 * to be Belay's own result, only words that look like a usual anchor are dropped.
 */
export const stripAnchors = (text: string, isOwnResult: boolean): string => {
  const plain = text.replace(HELD_MARKERS, "[lines $1-$2 unchanged]")
  if (!plain.includes(BAR)) return plain
  const unquote = (whole: string, lead: string, word: string): string => (isUsualAnchor(word) ? lead : whole)
  return withoutAnchors(plain, isOwnResult ? undefined : isUsualAnchor).replace(QUOTED_ROW, unquote)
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
