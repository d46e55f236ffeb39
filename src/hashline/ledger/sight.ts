/**
 * What a line's cell says that the model has seen of it:
 *
 * - `SHOWN`: all of it, and its anchor.
 * - `KNOWN` and no anchor: all of it, since the model wrote it.
 * - `KNOWN` and an anchor: only the start, in a row that was cut.
 * - An anchor and neither mark: nothing. The row went to the host's own code, as `HostSight` explains.
 * - `CHANGED`, with or without more: nothing. `KNOWN` beside it means that the host's code wrote the line.
 */
import { anchorIn, CHANGED, GAP_ABOVE, KNOWN, SHOWN, type Span, UNSEEN_CHANGE, unseenChanges } from "./View.ts"

/** Enough to insert beside the line, or to move or delete it: nothing has to be typed again. */
export const hasSight = (cell: number): boolean => (cell & (SHOWN | KNOWN)) !== 0 && (cell & CHANGED) === 0

const wasShownWhole = (cell: number): boolean => (cell & SHOWN) !== 0

export const wasShownAtAll = (cell: number): boolean => hasSight(cell) && anchorIn(cell) >= 0

/** Enough to replace the line, or to write over it. */
export const isKnownWhole = (cell: number): boolean => wasShownWhole(cell) || (hasSight(cell) && anchorIn(cell) < 0)

interface Rows {
  readonly start: number
  readonly count: number
  /** Set for the new rows of a change. With no neighbours beside them, they show nothing of what others removed. */
  readonly isolated?: boolean
}

/** The `GAP_ABOVE` that stays on `line` when `rows` are shown: a removal shows only between two rows. */
export const hiddenGap = (cells: Int32Array, { start, isolated }: Rows, line: number): number =>
  isolated || (line === start && start > 0) ? cells[line]! & GAP_ABOVE : 0

/** Whether `rows` show where the file ends, and so that any lines below them were removed. */
export const showsEnd = (cells: Int32Array, { start, count, isolated }: Rows): boolean =>
  !isolated && start + count === cells.length - 1

/** The outside changes that would still be unseen once the rows of `blocks` were shown. */
export const unseenBesides = (marks: Int32Array, blocks: ReadonlyArray<Rows>): Array<Span> => {
  if (unseenChanges({ cells: marks }).length === 0) return []
  const cells = marks.slice()
  for (const rows of blocks) {
    const [start, end] = [rows.start, rows.start + rows.count]
    for (let line = start; line < end; line++) cells[line]! &= ~UNSEEN_CHANGE | hiddenGap(cells, rows, line)
    if (showsEnd(cells, rows)) cells[end] = 0
  }
  return unseenChanges({ cells })
}
