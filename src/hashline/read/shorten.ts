/** Leaves out of a re-read the rows that the model has, word for word, in an earlier result. */
import { anchorText } from "../anchors/anchors.ts"
import { parseRow } from "../anchors/rows.ts"
import { anchorIn, SHOWN, type Span, UNSEEN_CHANGE, type View } from "../ledger/View.ts"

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

/** The stretches of a window, counted from its first row, that can be left out. A row stays beside each change. */
const spareStretches = (count: number, before: Int32Array, isHeld: (index: number) => boolean): Array<Span> => {
  const isChanged = (index: number): boolean => index >= 0 && (before[index]! & UNSEEN_CHANGE) !== 0
  const canGo = (index: number): boolean =>
    (before[index]! & SHOWN) !== 0 &&
    !isChanged(index - 1) &&
    !isChanged(index) &&
    !isChanged(index + 1) &&
    isHeld(index)
  const stretches: Array<Span> = []
  for (let start = 0, end = 0; start < count; start = ++end) {
    while (end < count && canGo(end)) end++
    if (end - start >= MIN_LEFT_OUT) stretches.push({ start, end })
  }
  return stretches
}

/** `rows`, with a marker in place of each long stretch that the model holds. */
export const shorten = (rows: string, window: Span, before: Int32Array, isHeld: (index: number) => boolean): string => {
  const count = window.end - window.start
  let [row, at] = [0, 0]
  /** Where a row starts in `rows`. It is asked in order, so the text is gone through once. */
  const startOf = (wanted: number): number => {
    if (wanted === count) return rows.length
    for (; row < wanted; row++) at = rows.indexOf("\n", at) + 1
    return at
  }
  let output = ""
  let keptFrom = 0
  for (const { start, end } of spareStretches(count, before, isHeld)) {
    const [from, to] = [start, end - 1].map((index) => anchorText(anchorIn(before[index]!)))
    const marker = `[lines ${window.start + start + 1}-${window.start + end} unchanged, ${from} to ${to} still valid]`
    output += rows.slice(keptFrom, startOf(start)) + marker + (end < count ? "\n" : "")
    keptFrom = startOf(end)
  }
  return output + rows.slice(keptFrom)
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
