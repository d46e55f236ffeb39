/** One agent's ledger in memory: its anchors, its views, and what of them is not yet in the store. */
import type { LRUCache } from "lru-cache"
import { randomUUID } from "node:crypto"
import type { AnchorPool } from "./anchors.ts"
import { HeldRows } from "./HeldRows.ts"
import { formatRow, isCut } from "./rows.ts"
import { anchorIn, cellOf, GAP_ABOVE, KNOWN, SHOWN, type Span, type View } from "./View.ts"

export interface LedgerState {
  readonly pool: AnchorPool
  /** Anchors whose rows were made, but cut from the result before the model had it. */
  readonly withdrawn: Set<number>
  /** Changes with each save, so that another process can tell that its copy is behind. */
  readonly revision: string | undefined
}

export interface UnsavedView {
  readonly view: View
  /** The only cells that differ from the store's; `undefined` if the view replaces the stored one. */
  readonly span: Span | undefined
}

export class AgentLedger {
  readonly pool: AnchorPool
  readonly withdrawn: Set<number>
  revision: string | undefined
  /** An entry is replaced, never changed, so a save can tell whether it is still the one that it wrote. */
  readonly unsaved = new Map<string, UnsavedView>()
  /** Counts changes, so a save can tell likewise. */
  changes = 0
  savedChanges = 0
  readonly held = new HeldRows()
  /** The latest edit that changed nothing, and how many times running it was sent. */
  noOp = { request: "", times: 0 }

  readonly #views: LRUCache<string, View>
  readonly #prefix = randomUUID()
  #batch: string | undefined
  readonly #shownInBatch = new Set<number>()

  /** `views` is shared by all agents, and holds the budget for baselines. */
  constructor({ pool, withdrawn, revision }: LedgerState, views: LRUCache<string, View>) {
    this.pool = pool
    this.withdrawn = withdrawn
    this.revision = revision
    this.#views = views
  }

  beginCall(batch: string | undefined): void {
    if (batch !== this.#batch) this.#shownInBatch.clear()
    this.#batch = batch
  }

  /** The view in memory, which the file may have moved on from. */
  peek(key: string): View | undefined {
    return this.#views.get(this.#prefix + key) ?? this.unsaved.get(key)?.view
  }

  /** Holds a view that the store already has. */
  remember(view: View): void {
    this.#views.set(this.#prefix + view.key, view)
  }

  /** Makes `view` the agent's view of its file. */
  keep(view: View, span?: Span): void {
    const earlier = this.unsaved.get(view.key)
    const whole = view.unread || !span || (earlier && !earlier.span)
    const other = earlier?.span ?? span
    view.unread = false
    this.unsaved.set(view.key, {
      view,
      span: whole ? undefined : { start: Math.min(span.start, other!.start), end: Math.max(span.end, other!.end) },
    })
    this.remember(view)
    this.changes++
  }

  dropViews(): void {
    for (const key of Array.from(this.#views.keys())) if (key.startsWith(this.#prefix)) this.#views.delete(key)
  }

  /** Whether a row with this cell's anchor had reached the model when it made the current call. */
  reached(cell: number): boolean {
    return !this.withdrawn.has(anchorIn(cell)) && !this.#shownInBatch.has(anchorIn(cell))
  }

  withdraw(anchors: Iterable<number>): void {
    for (const anchor of anchors) this.withdrawn.add(anchor)
    this.changes++
  }

  /** The rows for `lines`, which stand in `view` from `start` on. They count as shown from here on. */
  show(view: View, start: number, lines: ReadonlyArray<string>): Array<string> {
    const { cells } = view
    const end = start + lines.length
    let changed = view.unread === true
    const rows = lines.map((line, index) => {
      const old = cells[start + index]!
      const anchor = anchorIn(old) < 0 ? this.pool.take(line) : anchorIn(old)
      // A gap shows only when the lines on both sides of it do.
      const cell = cellOf(anchor, (isCut(line) ? KNOWN : SHOWN) | (index === 0 && start > 0 ? old & GAP_ABOVE : 0))
      const restored = this.withdrawn.size > 0 && this.withdrawn.delete(anchor)
      if (cell !== old || restored) {
        changed = true
        cells[start + index] = cell
        const isNews = restored || anchorIn(old) < 0 || (old & GAP_ABOVE) !== 0
        if (isNews && this.#batch !== undefined) this.#shownInBatch.add(anchor)
      }
      return formatRow(anchor, line)
    })
    if (end === cells.length - 1 && cells[end] !== 0) {
      cells[end] = 0
      changed = true
    }
    if (changed) this.keep(view, { start, end: Math.min(end + 1, cells.length) })
    return rows
  }
}
