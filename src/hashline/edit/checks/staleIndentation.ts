/**
 * An anchor stays with a line that somebody indents anew, as when they wrap it in an `if`. Text that the agent wrote for
 * the old depth would land at the wrong one, so it is refused until the agent has been shown the lines again.
 */
import { indentationOf, MAX_INDENTATION } from "../../tracking/indentation.ts"
import { EditProblem, type Target } from "../Target.ts"
import { anchorIn, REFORMATTED, type Span, type View } from "../../ledger/View.ts"

/** A line's indentation as the agent last saw it, and as it is. */
interface Shift {
  readonly shown: number
  readonly now: number
}

const MAX_BLANK_LINES = 8

const isBlank = (text: string): boolean => text.trim() === ""
const startOf = ({ document }: View, line: number): string =>
  document.lineStarts(line, line + 1, MAX_INDENTATION)[0] ?? ""

const shiftOf = (view: View, line: number): Shift | undefined => {
  const cell = view.cells[line] ?? 0
  const shown = cell & REFORMATTED ? view.shownIndentation.get(anchorIn(cell)) : undefined
  if (shown === undefined) return undefined
  const text = startOf(view, line)
  const now = indentationOf(text)
  return now === shown || isBlank(text) ? undefined : { shown, now }
}

/** Whether the first of `texts` that is at either depth is at the old one. */
const keepsOldDepth = (texts: ReadonlyArray<string>, { shown, now }: Shift): boolean =>
  texts
    .filter((text) => !isBlank(text))
    .map(indentationOf)
    .find((depth) => depth === shown || depth === now) === shown

const refusal = (target: Target, line: number, { start, end }: Span): EditProblem => {
  const message = `The indentation of line ${line + 1} of ${target.file.path} has changed since you saw it, and the edit is at the old depth.`
  const lines = { start: Math.max(0, start - 1), end: Math.min(end + 1, target.view.document.lineCount) }
  return new EditProblem("E_RANGE_STALE", message, target, [lines])
}

/** The nearest line that is not blank, from `line` on, upwards or downwards. */
const nearestText = (view: View, line: number, step: 1 | -1): number | undefined => {
  for (let passed = 0; passed <= MAX_BLANK_LINES && line >= 0 && line < view.document.lineCount; passed++) {
    if (!isBlank(startOf(view, line))) return line
    line += step
  }
  return undefined
}

/** For `texts` that go between the lines above `place` and those below it, and were aimed by the line `beside`. */
export const checkInsertedDepth = (target: Target, place: Span, beside: number, texts: ReadonlyArray<string>): void => {
  const { view } = target
  if (view.shownIndentation.size === 0) return
  const around = [nearestText(view, place.start - 1, -1), nearestText(view, place.end, 1)].filter(
    (line) => line !== undefined,
  )
  const depthOf = (line: number): number => indentationOf(startOf(view, line))
  // After `if (x) {` or before `}`, new text lines up with the deeper of its two neighbours.
  const deepest = Math.max(...around.map(depthOf))
  const guides = [...around.filter((line) => depthOf(line) === deepest), beside]
  const first = texts.filter((text) => !isBlank(text)).slice(0, 1)
  for (const line of guides) {
    const shift = shiftOf(view, line)
    if (!shift || first.length === 0) continue
    if (indentationOf(first[0]!) === shift.now) return
    const span = { start: Math.min(beside, ...around), end: Math.max(beside, ...around) + 1 }
    if (keepsOldDepth(first, shift)) throw refusal(target, line, span)
  }
}

/** For `texts` that replace the lines of `span`. */
export const checkReplacedDepth = (target: Target, span: Span, texts: ReadonlyArray<string>): void => {
  const { view } = target
  if (view.shownIndentation.size === 0) return
  const old = view.document.lines(span.start, span.end)
  if (old.every(isBlank)) return checkInsertedDepth(target, span, span.start, texts)
  const index = old.findIndex((_, at) => shiftOf(view, span.start + at))
  if (index < 0) return
  // The text for that line is the same line typed again, or else what stands as far down as it did.
  const above = old.slice(0, index).filter((text) => !isBlank(text)).length
  const filled = texts.filter((text) => !isBlank(text))
  const rest = filled.slice(Math.min(above, filled.length - 1))
  const retyped = above > 0 ? rest.filter((text) => text.trim() === old[index]!.trim()) : []
  if (keepsOldDepth([...retyped, ...rest], shiftOf(view, span.start + index)!)) {
    throw refusal(target, span.start + index, span)
  }
}

/** For a quote that changes the bytes at `offset`. Only the lines that `text` adds bring indentation of their own. */
export const checkQuotedDepth = (target: Target, offset: number, find: string, text: string): void => {
  if (target.view.shownIndentation.size === 0) return
  const line = target.view.document.lineAt(offset)
  const shift = shiftOf(target.view, line)
  if (!shift) return
  const quoted = new Set(find.split("\n"))
  const added = text.split("\n").filter((part, index) => index > 0 && !quoted.has(part))
  if (keepsOldDepth(added, shift)) throw refusal(target, line, { start: line, end: line + 1 })
}

/** For lines that are moved or copied next to `beside`, and fitted there at the depth that they were shown at. */
export const checkCarriedDepth = (source: Target, span: Span, destination: Target, beside: number): void => {
  const line = source.view.shownIndentation.size > 0 ? nearestText(source.view, span.start, 1) : undefined
  const shift = line === undefined || line >= span.end ? undefined : shiftOf(source.view, line)
  if (shift && keepsOldDepth([startOf(destination.view, beside)], shift)) throw refusal(source, line!, span)
}

/** For lines that go in or out by a level: somebody else may have done that already. */
export const checkShownDepth = (target: Target, span: Span): void => {
  for (let line = span.start; line < span.end && target.view.shownIndentation.size > 0; line++) {
    if (shiftOf(target.view, line)) throw refusal(target, line, span)
  }
}
