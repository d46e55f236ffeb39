/**
 * Where a ledger starts. Rows can outlive the ledger that made them: in a fork, after a reconnect, or when the store is
 * lost. Each such anchor is inherited with its line, or retired so that it can never name another.
 */
import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import { randomInt, randomUUID } from "node:crypto"
import type { CallerInfo } from "../../ports/Caller.ts"
import type { RuntimeStoreService } from "../../platform/sqlite/RuntimeStore.ts"
import type { LedgerState } from "./AgentLedger.ts"
import { AnchorPool } from "../anchors/AnchorPool.ts"
import * as rows from "../../platform/sqlite/ledgerRows.ts"
import { Mentions } from "../anchors/Mentions.ts"
import { mentionsIn } from "../anchors/rows.ts"
import { anchorIn, GAP_ABOVE, REFORMATTED, UNSEEN_CHANGE } from "./View.ts"

const DAY_MS = 86_400_000
/** How many of its family's anchors a new agent avoids: more of today's, at the price of dearer anchors for itself. */
const AVOIDED = { today: 200_000, older: 20_000 }

/** Takes out of a parent's view what the parent learned after the fork, and marks where it has moved, removed or indented lines. */
const rewind = ({ cells, gone, shownIndentation }: rows.StoredView, mentions: Mentions): void => {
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
    else if (!mentions.stoodTogether(anchorAt(line - 1), anchorAt(line))) cells[line]! |= GAP_ABOVE
  }
}

const loadState = Effect.fnUntraced(function* (sql: SqlClient, agent: string) {
  const row = yield* rows.loadAgent(sql, agent)
  if (!row) return undefined
  const withdrawn = rows.unpackAnchors(row.withdrawn)
  const batches = yield* rows.loadIssued(sql, agent)
  if (!withdrawn || batches.includes(undefined)) return undefined
  const pool = new AnchorPool(row.salt)
  for (const batch of batches) for (const anchor of batch ?? []) pool.retire(anchor)
  return { pool, withdrawn: new Set(withdrawn), revision: row.revision }
})

const create = Effect.fnUntraced(function* (sql: SqlClient, caller: CallerInfo, now: number) {
  const { agent, parent, family = null, transcript, beforeFork } = caller
  yield* rows.forgetAgent(sql, agent)
  const pool = new AnchorPool(randomInt(2 ** 31))
  const inherited = parent === undefined ? undefined : yield* loadState(sql, parent)
  const texts = inherited && (beforeFork ?? transcript)?.()
  const mentions = texts && new Mentions(texts)
  const anchors = mentions ? [...mentions.anchors] : (inherited?.pool.all() ?? [])
  // A fork that once had a ledger has anchors of its own, and its parent may have given the same ones to other lines.
  if (parent !== undefined && inherited && (beforeFork || anchors.every((anchor) => inherited.pool.has(anchor)))) {
    for (const anchor of anchors) pool.retire(anchor)
    yield* rows.saveIssued(sql, agent, anchors)
    for (const file of yield* rows.loadFiles(sql, parent)) {
      const view = yield* rows.loadView(sql, parent, file)
      if (view && mentions) rewind(view, mentions)
      if (view?.cells.some((cell) => anchorIn(cell) >= 0) || view?.gone.size) yield* rows.saveView(sql, agent, view)
    }
  }
  const state = { pool, withdrawn: inherited?.withdrawn ?? new Set<number>(), revision: randomUUID() }
  const withdrawn = rows.packAnchors(state.withdrawn)
  yield* rows.saveAgent(sql, { agent, family, salt: pool.salt, revision: state.revision, used: now, withdrawn })
  return state
})

const avoidFamily = Effect.fnUntraced(function* (sql: SqlClient, family: string, pool: AnchorPool, now: number) {
  const members = yield* sql<rows.AgentRow>`select agent, used from agents where family = ${family} order by used desc`
  let avoided = 0
  for (const { agent, used } of members) {
    if (avoided > (now - used < DAY_MS ? AVOIDED.today : AVOIDED.older)) return
    for (const batch of yield* rows.loadIssued(sql, agent)) {
      for (const anchor of batch ?? []) pool.retire(anchor)
      avoided += batch?.length ?? 0
    }
  }
})

/** The caller's ledger from the store, or a new one. `earlier` is the pool of a copy in memory that fell behind. */
export const startLedger = Effect.fnUntraced(function* (
  store: RuntimeStoreService,
  caller: CallerInfo,
  now: number,
  earlier: AnchorPool | undefined,
) {
  const { root, agent, family, transcript } = caller
  const stored = yield* store.query(root, (sql) => loadState(sql, agent))
  const state = stored ?? (yield* store.transact(root, (sql) => create(sql, caller, now)))
  const { pool } = state
  pool.unsaved = earlier?.all().filter((anchor) => !pool.has(anchor)) ?? []
  for (const anchor of pool.unsaved) pool.retire(anchor)
  // Even a stored ledger can be behind its conversation, after a kill or a restored backup.
  for (const text of transcript?.() ?? []) for (const { anchor } of mentionsIn(text)) pool.retire(anchor)
  if (family !== undefined) yield* store.query(root, (sql) => avoidFamily(sql, family, pool, now))
  return {
    ...state,
    files: new Set(yield* store.query(root, (sql) => rows.loadFiles(sql, agent))),
  } satisfies Omit<LedgerState, "log">
})
