/** Finds the rows that a re-read can leave out, because the model has them word for word in an earlier result. */
import { SHOWN, type Span, UNSEEN_CHANGE, type View } from "../ledger/View.ts"

/** A window of this many lines or fewer always comes as text. */
const SHORT_WINDOW = 20
/** Fewer rows than this cost about what their marker would. */
const MIN_LEFT_OUT = 5
/** In a window that is mostly new, the rows seen before are usually a search's hits: the very lines that the model came for. */
const MIN_LEFT_OUT_AMONG_NEW = 30

/** Whether to look for rows to leave out. A model that repeats a shortened read gets the full text. */
export const mayShorten = ({ cells, shortened: last }: View, { start, end }: Span): boolean => {
  const asksAgain = last !== undefined && start >= last.start && end <= last.end
  return !asksAgain && end - start > SHORT_WINDOW && cells.subarray(start, end).some((cell) => (cell & SHOWN) !== 0)
}

/** The spans of a window that can be left out. A row stays beside each change. `isHeld` counts from the first row. */
export const heldSpans = ({ cells }: View, window: Span, isHeld: (index: number) => boolean): Array<Span> => {
  const isChanged = (line: number): boolean => line >= window.start && (cells[line]! & UNSEEN_CHANGE) !== 0
  const canGo = (line: number): boolean =>
    (cells[line]! & SHOWN) !== 0 &&
    !isChanged(line - 1) &&
    !isChanged(line) &&
    !isChanged(line + 1) &&
    isHeld(line - window.start)
  const spans: Array<Span> = []
  for (let start = window.start, end = start; start < window.end; start = ++end) {
    while (end < window.end && canGo(end)) end++
    if (end - start >= MIN_LEFT_OUT) spans.push({ start, end })
  }
  const held = spans.reduce((sum, { start, end }) => sum + end - start, 0)
  const isMostlyNew = 2 * held < window.end - window.start
  return isMostlyNew ? spans.filter(({ start, end }) => end - start >= MIN_LEFT_OUT_AMONG_NEW) : spans
}
