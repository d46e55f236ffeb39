/** When ledgers reach the store. Baselines are large and only spare a refusal, so they wait for a quiet moment. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { randomUUID } from "node:crypto"
import type { CallerInfo } from "../calls/Caller.ts"
import type { Document } from "../files/Document.ts"
import { trimBaselines } from "../store/housekeeping.ts"
import { RuntimeStore } from "../store/RuntimeStore.ts"
import { Settings } from "../store/Settings.ts"
import type { AgentLedger } from "./AgentLedger.ts"
import * as rows from "./ledgerRows.ts"

export type Owner = Pick<CallerInfo, "root" | "agent" | "family">

const AFTER_REPLY_MS = 5
const QUIET_MS = 200
const MAX_QUIET_WAITS = 15

export const makeLedgerSaver = Effect.gen(function* () {
  const store = yield* RuntimeStore
  const { values: settings } = yield* Settings
  const scope = yield* Effect.scope
  const oneSave = yield* Semaphore.make(1)
  const waitingLedgers = new Map<AgentLedger, Owner>()
  /** By workspace, then by agent and file, so that only a file's latest version is written. */
  const waitingBaselines = new Map<string, Map<string, Document>>()
  let saves = 0

  const warn = Effect.catch((error: Error) => Effect.logWarning(error.message))

  const saveBaselines = Effect.suspend(() => {
    const batches = [...waitingBaselines]
    waitingBaselines.clear()
    return Effect.forEach(batches, ([root, documents]) =>
      warn(
        store.transact(root, (sql) =>
          Effect.andThen(rows.saveBaselines(sql, documents.values()), trimBaselines(sql, settings)),
        ),
      ),
    )
  }).pipe(Effect.uninterruptible)

  const saveBaselinesWhenQuiet = Effect.gen(function* () {
    for (let waits = 0, seen = -1; seen !== saves && waits < MAX_QUIET_WAITS; waits++) {
      seen = saves
      yield* Effect.sleep(QUIET_MS)
    }
    yield* saveBaselines
  })

  const saveNow = Effect.fnUntraced(
    function* (ledger: AgentLedger, { root, agent, family }: Owner) {
      if (ledger.savedChanges === ledger.changes && ledger.pool.unsaved.length === 0) return
      const { changes, pool } = ledger
      const [anchors, views, revision] = [[...pool.unsaved], [...ledger.unsaved.values()], randomUUID()]
      const withdrawn = rows.packAnchors(ledger.withdrawn)
      const used = yield* Clock.currentTimeMillis
      yield* store.transact(
        root,
        Effect.fnUntraced(function* (sql) {
          yield* rows.saveAgent(sql, { agent, family: family ?? null, salt: pool.salt, revision, used, withdrawn })
          if (anchors.length > 0) yield* rows.saveIssued(sql, agent, anchors)
          for (const { view, span } of views) {
            const { digest, encoding } = view.document
            yield* rows.saveView(sql, agent, { ...view, digest, encoding }, span)
          }
        }),
      )
      ledger.revision = revision
      ledger.savedChanges = changes
      pool.unsaved = pool.unsaved.slice(anchors.length)
      saves++
      const wasIdle = waitingBaselines.size === 0
      for (const saved of views) {
        const { key, document } = saved.view
        if (ledger.unsaved.get(key) === saved) ledger.unsaved.delete(key)
        if (saved.span || document.lineCount === 0 || document.raw.length > settings.baseline_max_bytes) continue
        waitingBaselines.set(root, (waitingBaselines.get(root) ?? new Map()).set(`${agent}\0${key}`, document))
      }
      if (wasIdle && waitingBaselines.size > 0)
        yield* Effect.forkIn(saveBaselinesWhenQuiet, scope, { uninterruptible: false })
    },
    Effect.uninterruptible,
    oneSave.withPermits(1),
  )

  const saveAnchors = Effect.fnUntraced(
    function* ({ pool }: AgentLedger, { root, agent }: Owner) {
      const anchors = [...pool.unsaved]
      if (anchors.length > 0) yield* store.query(root, (sql) => rows.saveIssued(sql, agent, anchors))
      pool.unsaved = pool.unsaved.slice(anchors.length)
    },
    Effect.uninterruptible,
    oneSave.withPermits(1),
  )

  const saveWaiting = Effect.suspend(() =>
    Effect.forEach([...waitingLedgers], ([ledger, owner]) => {
      waitingLedgers.delete(ledger)
      return warn(saveNow(ledger, owner))
    }),
  ).pipe(Effect.uninterruptible)

  const saveSoon = (ledger: AgentLedger, { root, agent, family }: Owner): Effect.Effect<void> =>
    Effect.suspend(() => {
      if (ledger.savedChanges === ledger.changes) return Effect.void
      const wasIdle = waitingLedgers.size === 0
      waitingLedgers.set(ledger, { root, agent, family })
      const later = Effect.delay(saveWaiting, AFTER_REPLY_MS)
      return wasIdle ? Effect.asVoid(Effect.forkIn(later, scope, { uninterruptible: false })) : Effect.void
    })

  /** Ends once every save that was asked for, or is under way, has. */
  const settle = Effect.andThen(saveWaiting, oneSave.withPermit(Effect.void))

  yield* Effect.addFinalizer(() => Effect.andThen(settle, saveBaselines))
  return { saveNow, saveAnchors, saveSoon, settle, saveBaselines }
})
