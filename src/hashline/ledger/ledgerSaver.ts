/** When ledgers reach the store. Baselines are large and only spare a refusal, so they wait for a quiet moment. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { randomUUID } from "node:crypto"
import type { CallerInfo } from "../../ports/Caller.ts"
import type { Document } from "../../text/Document.ts"
import { trimBaselines } from "../../platform/sqlite/housekeeping.ts"
import { RuntimeStore } from "../../platform/sqlite/RuntimeStore.ts"
import { Settings } from "../../settings/Settings.ts"
import { holdsSecrets } from "../../text/secrets/secretFiles.ts"
import type { AgentLedger } from "./AgentLedger.ts"
import * as rows from "../../platform/sqlite/ledgerRows.ts"

export type Owner = Pick<CallerInfo, "root" | "agent" | "family">

/** How long calls must pause before each kind of save, and how many such pauses it waits for at most. */
const LEDGER_PAUSE = { ms: 5, waits: 40 }
const BASELINE_PAUSE = { ms: 200, waits: 25 }

export const makeLedgerSaver = Effect.gen(function* () {
  const store = yield* RuntimeStore
  const { values: settings } = yield* Settings
  const scope = yield* Effect.scope
  const oneSave = yield* Semaphore.make(1)
  const waitingLedgers = new Map<AgentLedger, Owner>()
  /** By workspace, then by agent and file, so that only a file's latest version is written. */
  const waitingBaselines = new Map<string, Map<string, Document>>()
  const calls = { begun: 0, ended: 0 }

  /** Marks a call, so that no save that can wait holds up its reply. */
  const asCall = <A, E, R>(call: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.acquireUseRelease(
      Effect.sync(() => calls.begun++),
      () => call,
      () => Effect.sync(() => calls.ended++),
    )

  const inNextPause = (pause: typeof LEDGER_PAUSE, save: Effect.Effect<unknown>): Effect.Effect<void> =>
    Effect.gen(function* () {
      for (let waits = 0; waits < pause.waits; waits++) {
        const begunBefore = calls.begun
        yield* Effect.sleep(pause.ms)
        const wasQuiet = calls.begun === begunBefore && calls.ended === begunBefore
        if (wasQuiet) break
      }
      yield* save
    }).pipe(Effect.forkIn(scope, { uninterruptible: false }), Effect.asVoid)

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
      const wasIdle = waitingBaselines.size === 0
      for (const saved of views) {
        const { key, document } = saved.view
        if (ledger.unsaved.get(key) === saved) ledger.unsaved.delete(key)
        if (saved.span || document.lineCount === 0 || document.raw.length > settings.baseline_max_bytes) continue
        // Without its baseline, a file's anchors hold after a restart only if it is unchanged.
        if (ledger.openedAsSecret.has(key) || holdsSecrets(key, document.raw)) continue
        waitingBaselines.set(root, (waitingBaselines.get(root) ?? new Map()).set(`${agent}\0${key}`, document))
      }
      if (wasIdle && waitingBaselines.size > 0) yield* inNextPause(BASELINE_PAUSE, saveBaselines)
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
      return wasIdle ? inNextPause(LEDGER_PAUSE, saveWaiting) : Effect.void
    })

  /** Ends once every save that was asked for, or is under way, has. */
  const settle = Effect.andThen(saveWaiting, oneSave.withPermit(Effect.void))

  yield* Effect.addFinalizer(() => Effect.andThen(settle, saveBaselines))
  return { asCall, saveNow, saveAnchors, saveSoon, settle, saveBaselines }
})
