/** One agent's ledger in memory: its anchors, its views, and what of them is not yet in the store. */
import type { LRUCache } from "lru-cache"
import { randomUUID } from "node:crypto"
import type { AnchorLog } from "./AnchorLog.ts"
import type { CallerInfo } from "../../ports/Caller.ts"
import type { AnchorPool } from "../anchors/AnchorPool.ts"
import { AnchorSet } from "../anchors/anchors.ts"
import { HeldRows } from "./HeldRows.ts"
import { HostSight, onlyHostKnows } from "./HostSight.ts"
import { PagesRead } from "../read/longLines.ts"
import { hasCutLine, isCut, linesOf, type RowBlock } from "../anchors/rows.ts"
import { hiddenGap, isKnownWhole, showsEnd, wasShownAtAll } from "./sight.ts"
import { anchorIn, cellOf, GAP_ABOVE, KNOWN, REFORMATTED, SHOWN, type Span, unseenChanges, type View } from "./View.ts"

export interface LedgerState {
  readonly pool: AnchorPool
  readonly log: AnchorLog
  /** Anchors whose rows were made, but cut from the result before the model had it. */
  readonly withdrawn: Set<number>
  /** Changes with each save, so that another process can tell that its copy is behind. */
  readonly revision: string | undefined
  /** The files of which the store has a view. */
  readonly files: Set<string>
}

export interface UnsavedView {
  readonly view: View
  /** The only cells that differ from the store's; `undefined` if the view replaces the stored one. */
  readonly span: Span | undefined
}

/** Sentences are remembered so that they can be recognised in a file's new text. Those that matter are short. */
const TOLD = { count: 2048, chars: 400 }

const covering = (one: Span, other: Span = one): Span => ({
  start: Math.min(one.start, other.start),
  end: Math.max(one.end, other.end),
})

export class AgentLedger {
  readonly pool: AnchorPool
  readonly log: AnchorLog
  readonly withdrawn: Set<number>
  revision: string | undefined
  /** The store has no view of any other file, and need not be asked. */
  readonly files: Set<string>
  /** An entry is replaced, never changed, so a save can tell whether it is still the one that it wrote. */
  readonly unsaved = new Map<string, UnsavedView>()
  /** Counts changes, so a save can tell likewise. */
  changes = 0
  savedChanges = 0
  /** The files that were opened under a secret file's name, which may be that of a link. */
  readonly openedAsSecret = new Set<string>()
  readonly held = new HeldRows()
  /** The latest edit that changed nothing, and how many times running it was sent. */
  noOp = { request: "", times: 0 }
  /** By name, the content of the latest writes that were refused. */
  readonly keptContent = new Map<string, string>()
  /** Whether the current call is the host's own, of which the model sees nothing. */
  byHost = false
  readonly host = new HostSight()

  readonly #pages = new PagesRead()
  readonly #told = new Set<string>()
  readonly #views: LRUCache<string, View>
  readonly #prefix = randomUUID()
  #batch: string | undefined
  #shownInBatch: AnchorSet | undefined
  readonly #changedInBatch = new Set<string>()
  #isInBatch = true
  #dryRun = false

  /** `views` is shared by all agents, and holds the budget for baselines. */
  constructor({ pool, log, withdrawn, revision, files }: LedgerState, views: LRUCache<string, View>) {
    this.pool = pool
    this.log = log
    this.withdrawn = withdrawn
    this.revision = revision
    this.files = files
    this.#views = views
  }

  /** A dry run, which is what a preview is, leaves no trace: even an outside change that it meets is not kept. */
  beginCall({ batch, byHost = false }: CallerInfo, dryRun = false): void {
    this.byHost = byHost
    this.#dryRun = dryRun
    this.#isInBatch = !dryRun || batch === this.#batch
    if (byHost || dryRun) return
    if (batch !== this.#batch) {
      this.#shownInBatch = undefined
      this.#changedInBatch.clear()
    }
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

  /** Makes `view` the agent's view of its file. `span` has the cells that changed, if the others are as they were. */
  keep(view: View, span?: Span): void {
    if (this.#dryRun) return
    const earlier = this.unsaved.get(view.key)
    const storeHasRest = !view.unread && (!earlier || earlier.span !== undefined)
    view.unread = false
    this.unsaved.set(view.key, { view, span: span && storeHasRest ? covering(span, earlier?.span) : undefined })
    this.remember(view)
    this.files.add(view.key)
    this.changes++
  }

  dropViews(): void {
    for (const key of Array.from(this.#views.keys())) if (key.startsWith(this.#prefix)) this.#views.delete(key)
  }

  /** Whether a row with this cell's anchor had reached the model when it made the current call. */
  reached(cell: number): boolean {
    return (
      this.byHost ||
      (!this.withdrawn.has(anchorIn(cell)) && !(this.#isInBatch && this.#shownInBatch?.has(anchorIn(cell))))
    )
  }

  noteChangeWithoutRows(key: string): void {
    if (this.#batch !== undefined && !this.byHost) this.#changedInBatch.add(key)
  }

  /** Whether lines of this file that have no anchor may be from another call of the same message. */
  changedInBatch(key: string): boolean {
    return !this.byHost && this.#isInBatch && this.#changedInBatch.has(key)
  }

  /** `view`, or a copy of it, that says what the maker of the current call has seen. */
  asSeenByCaller(view: View): View {
    return this.byHost ? this.host.viewOf(view) : onlyHostKnows(view) ? { ...view, unread: true } : view
  }

  /** The cells whose marks say which outside changes the maker of the current call has not been shown. */
  changeMarks(view: View): Int32Array {
    return this.byHost && unseenChanges(view).length > 0 ? this.host.viewOf(view).cells : view.cells
  }

  unseenChanges(view: View): Array<Span> {
    return unseenChanges({ cells: this.changeMarks(view) })
  }

  /** Notes a line of a result that is not a row. */
  tell(notice: string): void {
    if (notice.length <= TOLD.chars) this.#told.add(notice)
    if (this.#told.size > TOLD.count) this.#told.delete(this.#told.values().next().value!)
  }

  wasTold(notice: string): boolean {
    return this.#told.has(notice)
  }

  withdraw(anchors: Iterable<number>): void {
    for (const anchor of anchors) {
      this.withdrawn.add(anchor)
      this.#pages.forget(anchor)
    }
    this.changes++
  }

  /** The cell of a line once the model has a row of it. `gap` is a mark that the row does not clear. */
  #shownToModel(view: View, old: number, anchor: number, isWhole: boolean, gap: number): number {
    const restored = this.withdrawn.size > 0 && this.withdrawn.delete(anchor)
    const sight = isWhole || (isKnownWhole(old) && !restored && !(old & REFORMATTED)) ? SHOWN : KNOWN
    const cell = cellOf(anchor, sight | gap)
    if (restored) this.changes++
    if (this.#batch === undefined || (cell === old && !restored)) return cell
    // The other calls of this message were made before the model had this row.
    const wasIndented = (old & REFORMATTED) !== 0 && view.shownIndentation.has(anchor)
    const isNews =
      restored || wasIndented || !wasShownAtAll(old) || (old & GAP_ABOVE) !== 0 || (sight & ~old & SHOWN) !== 0
    if (isNews) (this.#shownInBatch ??= new AnchorSet()).add(anchor)
    return cell
  }

  /** Whether any cell changed. */
  #recordForModel(view: View, block: RowBlock): boolean {
    const { start, count, text, page, anchors } = block
    const { cells } = view
    if (page) this.#pages.add(anchors[0]!, page, (cells[start]! & REFORMATTED) !== 0)
    const cut = page ? [!this.#pages.hasAll(anchors[0]!)] : hasCutLine(text) ? linesOf(block).map(isCut) : undefined
    let changed = false
    for (let index = 0, line = start; index < count; index++, line++) {
      const old = cells[line]!
      cells[line] = this.#shownToModel(view, old, anchors[index]!, !cut?.[index], hiddenGap(cells, block, line))
      changed ||= cells[line] !== old
    }
    const showsRemoval = showsEnd(cells, block) && cells[start + count] !== 0
    if (showsRemoval) cells[start + count] = 0
    return changed || showsRemoval
  }

  /** From here on, whoever made the call has seen these rows of `view`. */
  record(view: View, block: RowBlock): void {
    const changed = this.byHost ? this.host.receive(view, block) : this.#recordForModel(view, block)
    if (changed || view.unread) this.keep(view, { start: block.start, end: block.start + block.count + 1 })
  }
}
