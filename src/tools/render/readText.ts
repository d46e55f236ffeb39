/** The text that answers a `read`. A window is already within the caps on a result, so all its rows fit. */
import { firstCutLine, formatRows, heldMarker, pathTag, readResult } from "../../hashline/anchors/rows.ts"
import { readCall } from "../../hashline/read/readCall.ts"
import type { Reading, ReadRequest } from "../../hashline/read/Reader.ts"
import { describeOutline, MAX_LISTED } from "../../hashline/read/symbols.ts"
import { ENCODED_NOTE, withoutEncodedOutputs } from "./notebook.ts"
import { renderOutline } from "./overviewText.ts"
import { describeUnseen, type Rendered } from "./rendered.ts"

export interface ReadValue {
  readonly path: string
  /** The first and last line of the window, counting from 1. */
  readonly offset: number
  readonly end: number
  readonly totalLines: number
  readonly rows: string
  /** The range, the next call, and anything else that the reader should know. */
  readonly note: string
}

/** The sentence that the footer starts with. */
const describeExtent = ({ start, end, totalLines, lines: { page }, held }: Reading): string => {
  if (held.length > 0) return `${totalLines} lines in all.`
  return page && page.end - page.start < page.lineBytes
    ? `Showing bytes ${page.start + 1}-${page.end} of the ${page.lineBytes} in line ${end}.`
    : `Showing lines ${start + 1}-${end} of ${totalLines}.`
}

const footer = (reading: Reading, { path, symbol, limit }: ReadRequest): string => {
  const { start, end, wantedEnd, totalLines, lines, held } = reading
  const { page } = lines
  if (totalLines === 0) return '(The file is empty: 0 lines. Fill it with edits=[["","","text"]].)'
  if (end === start) return ""
  const next = end < totalLines ? ` Next: offset=${end + 1}.` : ""
  const range = describeExtent(reading)
  if (held.length > 0) return `(${range}${next} Repeat this read for the full text.)`
  if (page && page.end < page.lineBytes) return `(${range} Next: ${readCall(path, start, 1, page.end)})`
  if (end === totalLines) return `(${range} End of file.)`
  if (symbol && end === wantedEnd) return `(${range})`
  return `(${range} Next: ${readCall(path, end, symbol ? wantedEnd - end : limit)})`
}

const remarks = function* ({ path, end, totalLines, lines, matches, rest, noAnchors }: Reading): Generator<string> {
  const cut = firstCutLine(lines)
  if (cut !== undefined) yield `Line ${cut + 1} is cut. For all of it, ${readCall(path, cut, 1)}`
  if (matches) {
    yield `${matches.length} definitions match. Read one by its full name, or by its lines:`
    for (const match of matches.slice(0, MAX_LISTED)) {
      yield `${match.name}: offset=${match.start}, limit=${match.end - match.start + 1}`
    }
  }
  if (rest) {
    const extent = rest.end < totalLines ? `Lines ${end + 1}-${rest.end} define` : "The rest defines"
    yield `${extent}, by line: ${describeOutline(rest)}`
  }
  if (noAnchors) yield `Line numbers in place of anchors: ${noAnchors}`
}

const LONE_RETURNS = "The file has CR without LF, which does not end a line. Change it with old_string."

export const renderRead = (reading: Reading, request: ReadRequest, maxBytes = Infinity): Rendered<ReadValue> => {
  if (reading.outline) return renderOutline(reading, reading.outline, maxBytes)
  const { path, start, end, totalLines, lines, held } = reading
  const visible = withoutEncodedOutputs(path, lines)
  const rows = formatRows(visible, held)
  const loneReturns = totalLines === 1 && rows.includes("\r") ? LONE_RETURNS : ""
  const others = [
    describeUnseen(reading.unseen),
    loneReturns,
    visible === lines ? "" : ENCODED_NOTE,
    ...remarks({ ...reading, lines: visible }),
  ]
  const note = [footer(reading, request), ...others].filter((line) => line !== "").join("\n")
  const value = { path, offset: start + 1, end, totalLines, rows, note }
  const text = readResult(path, rows, note)
  if (!("anchors" in lines)) return { value, text }
  const notices = [pathTag(path), describeExtent(reading), ...others, ...held.map((span) => heldMarker(lines, span))]
  return { value, text, shown: { rows: [lines], notices } }
}
