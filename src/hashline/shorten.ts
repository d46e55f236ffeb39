/** Leaves out of a re-read the rows that the model has, word for word, in an earlier result. */
import { anchorText } from "./anchors.ts"
import { parseRow } from "./rows.ts"
import { anchorIn, SHOWN, type Span, UNSEEN_CHANGE, type View } from "./View.ts"

/** A window of this many lines or fewer always comes as text. */
const SHORT_WINDOW = 20
/** Fewer rows than this cost about what their marker would. */
const MIN_LEFT_OUT = 5

/** Whether to look for rows to leave out. `before` has the window's cells, and the next, from before this read. */
export const mayShorten = (view: View, window: Span, before: Int32Array): boolean => {
  const last = view.shortened
  const asksAgain = last !== undefined && window.start >= last.start && window.end <= last.end
  return !asksAgain && window.end - window.start > SHORT_WINDOW && before.some((cell) => (cell & SHOWN) !== 0)
}

/** `rows`, with a marker in place of each long stretch that `held` has. A row of context stays beside each change. */
export const shorten = (
  rows: ReadonlyArray<string>,
  start: number,
  before: Int32Array,
  held: ReadonlySet<string>,
): ReadonlyArray<string> => {
  if (held.size < MIN_LEFT_OUT) return rows
  const isChanged = (index: number): boolean => ((before[index] ?? 0) & UNSEEN_CHANGE) !== 0
  const canGo = (index: number): boolean =>
    (before[index]! & SHOWN) !== 0 &&
    !isChanged(index - 1) &&
    !isChanged(index) &&
    !isChanged(index + 1) &&
    held.has(rows[index]!)
  const output: Array<string> = []
  for (let first = 0; first < rows.length;) {
    let end = first
    while (end < rows.length && canGo(end)) end++
    if (end - first >= MIN_LEFT_OUT) {
      const [from, to] = [first, end - 1].map((index) => anchorText(anchorIn(before[index]!)))
      output.push(`[lines ${start + first + 1}-${start + end} unchanged, ${from} to ${to} still valid]`)
    } else {
      end = Math.max(end, first + 1)
      for (let index = first; index < end; index++) output.push(rows[index]!)
    }
    first = end
  }
  return output
}

const MARKER = /^\[lines \d+-(\d+) unchanged, /

/** The lines in a read's rows, each with its number. `offset` is the first line of the window. */
export const numberedRows = (rows: string, offset: number): Array<{ number: number; text: string }> => {
  let next = offset
  return rows.split("\n").flatMap((row) => {
    const [, skippedTo] = MARKER.exec(row) ?? []
    if (skippedTo !== undefined) next = Number(skippedTo) + 1
    if (skippedTo !== undefined || row === "") return []
    const text = row.startsWith(`${next}: `) ? row.slice(`${next}: `.length) : (parseRow(row)?.text ?? row)
    return [{ number: next++, text }]
  })
}
