/**
 * A host's own code can call the tools under an agent's name, and the model sees nothing of those calls. Both use the
 * same anchors and views, and the marks in a view are the model's. The host gets every result, so it has seen each line
 * that has an anchor. The little else that it has seen is kept here, in memory; without it a call is only refused.
 */
import type { Document } from "../../text/Document.ts"
import type { Run } from "../tracking/follow.ts"
import { longLinesIn, PagesRead } from "../read/longLines.ts"
import type { RowBlock } from "../anchors/rows.ts"
import { hasSight, hiddenGap, isKnownWhole, showsEnd } from "./sight.ts"
import {
  afterOutsideChange,
  anchorIn,
  cellOf,
  CHANGED,
  GAP_ABOVE,
  KNOWN,
  REFORMATTED,
  SHOWN,
  UNSEEN_CHANGE,
  type View,
} from "./View.ts"

const WRITTEN_BY_HOST = CHANGED | KNOWN
/** The marks of a change to a line that kept its anchor. */
const DISTURBED = UNSEEN_CHANGE & ~CHANGED
/** Stands for the cell past the last line, which has no anchor. */
const END_OF_FILE = -2

const isWrittenByHost = (cell: number): boolean => (cell & WRITTEN_BY_HOST) === WRITTEN_BY_HOST
const nameOf = (cells: Int32Array, line: number): number =>
  line === cells.length - 1 ? END_OF_FILE : anchorIn(cells[line]!)
const concernsModel = (cells: Int32Array, line: number): boolean =>
  hasSight(cells[Math.min(line, cells.length - 2)] ?? 0)

/** Whether all that was ever shown or written of this file went to the host. */
export const onlyHostKnows = ({ cells }: View): boolean =>
  !cells.some(hasSight) && cells.some((cell) => anchorIn(cell) >= 0 || isWrittenByHost(cell))

export class HostSight {
  readonly #pages = new PagesRead()
  /** For a version of a file, the anchors at which the host has seen a change that the model has not. */
  readonly #changesSeen = new WeakMap<Document, Set<number>>()

  /** The host has these rows: their lines keep the anchors, unseen by the model. Says whether any cell changed. */
  receive(view: View, block: RowBlock): boolean {
    const { start, count, anchors, page } = block
    const { cells } = view
    if (page) this.#pages.add(anchors[0]!, page, (cells[start]! & REFORMATTED) !== 0)
    const before = cells.slice(start, start + count + 1)
    for (let line = start; line < start + count; line++) {
      const old = cells[line]!
      // With an anchor, `KNOWN` would say that the model has only the start of a line that it wrote.
      cells[line] = cellOf(anchors[line - start]!, 0) | (isKnownWhole(old) ? (old & ~KNOWN) | SHOWN : old)
      if (!hiddenGap(cells, block, line)) this.#noteChange(view, line)
    }
    if (showsEnd(cells, block)) this.#noteChange(view, start + count)
    return before.some((cell, index) => cell !== cells[start + index])
  }

  /** The host is shown the change at `line`. The mark for it stays only if the model would otherwise miss it. */
  #noteChange({ cells, document }: View, line: number): void {
    if ((cells[line]! & DISTURBED) === 0) return
    if (!concernsModel(cells, line)) cells[line]! &= ~DISTURBED
    else this.#changesSeen.set(document, (this.#changesSeen.get(document) ?? new Set()).add(nameOf(cells, line)))
  }

  /** Carries what the host has seen over a change that this agent made. */
  carry(before: Document, after: Document): void {
    const seen = this.#changesSeen.get(before)
    if (seen && !this.#changesSeen.has(after)) this.#changesSeen.set(after, seen)
  }

  /** The view once the host has written `document` over all of `old`. */
  afterWrite(old: View, document: Document): View {
    const view = afterOutsideChange(old, old.document, document)
    view.cells.forEach((cell, line) => {
      if (cell & CHANGED) view.cells[line] = cell | KNOWN
      this.#noteChange(view, line)
    })
    return view
  }

  /** Marks a change that the host made as the outside change that it is to the model. `runs` are the lines that stayed. */
  hideFromModel(view: View, oldLineCount: number, runs: ReadonlyArray<Run>): void {
    const { cells, document } = view
    const end = { from: oldLineCount, to: document.lineCount, length: 0 }
    let [oldEnd, newEnd] = [0, 0]
    for (const { from, to, length } of [...runs.toSorted((a, b) => a.to - b.to), end]) {
      for (let line = newEnd; line < to; line++) {
        const cell = cells[line]!
        const marks = isKnownWhole(cell) || isWrittenByHost(cell) ? WRITTEN_BY_HOST : CHANGED
        if (cell !== 0) cells[line] = cellOf(anchorIn(cell), marks)
      }
      if (from !== oldEnd && to === newEnd) {
        cells[to]! |= GAP_ABOVE
        this.#noteChange(view, to)
      }
      ;[oldEnd, newEnd] = [from + length, to + length]
    }
  }

  /** A copy of `view`, with the marks that it would have if the host were the model. */
  viewOf(view: View): View {
    const { document } = view
    const seen = this.#changesSeen.get(document)
    const cells = view.cells.map((cell, line) => {
      if (cell === 0) return 0
      const anchor = anchorIn(cell)
      const sight = anchor >= 0 ? SHOWN : cell & KNOWN || cell & CHANGED
      const disturbed = cell & DISTURBED && !seen?.has(nameOf(view.cells, line)) ? cell & DISTURBED : 0
      return cellOf(anchor, sight | disturbed)
    })
    for (const line of longLinesIn(document, { start: 0, end: document.lineCount })) {
      const cell = view.cells[line]!
      const isWhole = isKnownWhole(cell) || isWrittenByHost(cell) || this.#pages.hasAll(anchorIn(cell))
      if (anchorIn(cell) >= 0 && !isWhole) cells[line] = (cells[line]! & ~SHOWN) | KNOWN
    }
    return { ...view, cells }
  }
}
