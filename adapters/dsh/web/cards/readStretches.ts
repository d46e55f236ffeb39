/** Cuts the text of a read into the lines that it has, and those that it left out. */
import { HELD_MARKER, numberedRows, parseReadResult } from "../../../../src/hashline/anchors/rows.ts"

/** Lines that the result has; or, with no `lines`, those that a re-read left out. */
export interface Stretch {
  readonly first: number
  readonly last: number
  readonly lines?: ReturnType<typeof numberedRows>
}

const MARKER_ROW = new RegExp(`^(${HELD_MARKER.source.replaceAll("(", "(?:")})$`, "m")

/** `offset` is the number of the read's first line. */
export const stretchesIn = (text: string, offset: number | undefined): Array<Stretch> => {
  const rows = parseReadResult(text)?.rows
  if (!rows || offset === undefined) return []
  let next = offset
  return rows.split(MARKER_ROW).flatMap((part, index): Array<Stretch> => {
    const first = next
    const lines = index % 2 === 0 ? numberedRows(part, first) : undefined
    next = lines ? first + lines.length : Number(HELD_MARKER.exec(part)![2]) + 1
    return next > first ? [{ first, last: next - 1, ...(lines && { lines }) }] : []
  })
}
