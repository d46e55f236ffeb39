/**
 * Where a ledger starts. Rows can outlive the ledger that made them: in a fork, after a reconnect, or when the store is
 * lost. Each such anchor is inherited with its line, or retired so that it can never name another.
 */
import * as Effect from "effect/Effect"
import { randomInt, randomUUID } from "node:crypto"
import { type CallerInfo, forkedFrom } from "../../ports/Caller.ts"
import type { LedgerStoreService, StoredLedger, StoredView } from "../../ports/stores/LedgerStore.ts"
import type { LedgerState } from "./AgentLedger.ts"
import { AnchorPool } from "../anchors/AnchorPool.ts"
import { Mentions } from "../anchors/Mentions.ts"
import { mentionsIn } from "../anchors/rows.ts"
import { anchorIn, GAP_ABOVE, REFORMATTED, UNSEEN_CHANGE } from "./View.ts"

const DAY_MS = 86_400_000
/** How many of its family's anchors a new agent avoids: more of today's, at the price of dearer anchors for itself. */
const AVOIDED = { today: 200_000, older: 20_000 }

/** Takes out of a parent's view what the parent learned after the fork, and marks where it has moved, removed or indented lines. */
const asAtFork = ({ cells, gone, shownIndentation }: StoredView, mentions: Mentions): void => {
  const anchorAt = (line: number): number => anchorIn(cells[line] ?? 0)
  cells.forEach((cell, line) => {
    if (!mentions.anchors.has(anchorIn(cell))) cells[line] = cell & UNSEEN_CHANGE
    else if (anchorAt(line - 1) >= 0 && mentions.stoodApart(anchorAt(line - 1), anchorAt(line)))
      cells[line]! |= GAP_ABOVE
    const depth = shownIndentation.has(anchorIn(cell)) ? mentions.indentation.get(anchorIn(cell)) : undefined
    if (depth === undefined) return
    shownIndentation.set(anchorIn(cell), depth)
    cells[line]! |= REFORMATTED
  })
  for (const [anchor, line] of gone) {
    if (!mentions.anchors.has(anchor)) gone.delete(anchor)
    else if (!mentions.stoodTogetherSince(anchor, anchorAt(line - 1), anchorAt(line))) cells[line]! |= GAP_ABOVE
  }
}

const retireAll = (pool: AnchorPool, batches: StoredLedger["anchors"]): AnchorPool => {
  for (const batch of batches) for (const anchor of batch) pool.retire(anchor)
  return pool
}

/** What a fork takes over from its parent. */
const inherit = (parent: StoredLedger & { views: Array<StoredView> }, { transcript, beforeFork }: CallerInfo) => {
  const given = retireAll(new AnchorPool(parent.salt), parent.anchors)
  const texts = (beforeFork ?? transcript)?.()
  const mentions = texts && new Mentions(texts)
  const anchors = mentions ? [...mentions.anchors] : given.all()
  // A fork that once had a ledger has anchors of its own, and its parent may have given the same ones to other lines.
  if (!beforeFork && !anchors.every((anchor) => given.has(anchor))) return undefined
  if (mentions) for (const view of parent.views) asAtFork(view, mentions)
  const views = parent.views.filter(({ cells, gone }) => cells.some((cell) => anchorIn(cell) >= 0) || gone.size > 0)
  return { anchors, views }
}

const nearestLedger = Effect.fnUntraced(function* (store: LedgerStoreService, caller: CallerInfo) {
  for (const agent of forkedFrom(caller)) {
    const ledger = yield* store.loadWithViews({ root: caller.root, agent })
    if (ledger) return ledger
  }
  return undefined
})

const create = Effect.fnUntraced(function* (store: LedgerStoreService, caller: CallerInfo, time: number) {
  const { family } = caller
  const parent = yield* nearestLedger(store, caller)
  const { anchors = [], views = [] } = (parent && inherit(parent, caller)) ?? {}
  const head = { salt: randomInt(2 ** 31), revision: randomUUID(), withdrawn: parent?.withdrawn ?? [] }
  yield* store.save(caller, { ...head, isNew: true, family, time, anchors, views: views.map((view) => ({ view })) })
  return { ...head, anchors: [anchors], files: views.map(({ key }) => key) } satisfies StoredLedger
})

/** The caller's ledger from the store, or a new one. `earlier` is the pool of a copy in memory that fell behind. */
export const startLedger = Effect.fnUntraced(function* (
  store: LedgerStoreService,
  caller: CallerInfo,
  now: number,
  earlier: AnchorPool | undefined,
) {
  const { root, family, transcript } = caller
  const { salt, anchors, withdrawn, revision, files } =
    (yield* store.load(caller)) ?? (yield* create(store, caller, now))
  const pool = retireAll(new AnchorPool(salt), anchors)
  pool.unsaved = earlier?.all().filter((anchor) => !pool.has(anchor)) ?? []
  for (const anchor of pool.unsaved) pool.retire(anchor)
  // Even a stored ledger can be behind its conversation, after a kill or a restored backup.
  for (const text of transcript?.() ?? []) for (const { anchor } of mentionsIn(text)) pool.retire(anchor)
  const limit = (time: number): number => (now - time < DAY_MS ? AVOIDED.today : AVOIDED.older)
  if (family !== undefined) retireAll(pool, yield* store.familyAnchors(root, family, limit))
  return { pool, withdrawn: new Set(withdrawn), revision, files: new Set(files) } satisfies Omit<LedgerState, "log">
})
