/** When ledgers reach the store. Baselines are large and only spare a refusal, so they wait for a quiet moment. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { randomUUID } from "node:crypto"
import type { CallerInfo } from "../../ports/Caller.ts"
import { LedgerStore } from "../../ports/stores/LedgerStore.ts"
import type { Document } from "../../text/Document.ts"
import { Settings } from "../../settings/Settings.ts"
import { holdsSecrets } from "../../text/secrets/secretFiles.ts"
import type { AgentLedger } from "./AgentLedger.ts"

type Member = Pick<CallerInfo, "root" | "agent" | "family">

/** How long calls must pause before each kind of save, and how many such pauses it waits for at most. */
const LEDGER_PAUSE = { ms: 5, waits: 40 }
const BASELINE_PAUSE = { ms: 200, waits: 25 }

export const makeLedgerSaver = Effect.gen(function* () {
  const store = yield* LedgerStore
  const { values: settings } = yield* Settings
  const scope = yield* Effect.scope
  const oneSave = yield* Semaphore.make(1)
  const waitingLedgers = new Map<AgentLedger, Member>()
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

  /**
   * Gives an effect that asks for `save` in the next pause. Requests that are made while it waits share one save. Its
   * fiber belongs to the layer's scope, whose closing ends the wait; the finalizer below then saves what is left.
   */
  const inNextPause = (pause: typeof LEDGER_PAUSE, save: Effect.Effect<unknown>): Effect.Effect<void> => {
    let isWaiting = false
    const waitAndSave = Effect.gen(function* () {
      for (let waits = 0; waits < pause.waits; waits++) {
        const begunBefore = calls.begun
        yield* Effect.sleep(pause.ms)
        const wasQuiet = calls.begun === begunBefore && calls.ended === begunBefore
        if (wasQuiet) break
      }
      isWaiting = false
      yield* save
    })
    return Effect.suspend(() => {
      if (isWaiting) return Effect.void
      isWaiting = true
      return Effect.asVoid(Effect.forkIn(waitAndSave, scope, { uninterruptible: false }))
    })
  }

  const warn = Effect.catch((error: Error) => Effect.logWarning(error.message))

  const saveBaselines = Effect.suspend(() => {
    const batches = [...waitingBaselines]
    waitingBaselines.clear()
    return Effect.forEach(batches, ([root, documents]) => warn(store.saveBaselines(root, [...documents.values()])))
  }).pipe(Effect.uninterruptible)
  const saveBaselinesSoon = inNextPause(BASELINE_PAUSE, saveBaselines)

  const saveNow = Effect.fnUntraced(
    function* (ledger: AgentLedger, { root, agent, family }: Member) {
      if (ledger.savedChanges === ledger.changes && ledger.pool.unsaved.length === 0) return
      const { changes, pool } = ledger
      const [anchors, views, revision] = [[...pool.unsaved], [...ledger.unsaved.values()], randomUUID()]
      const stored = views.map(({ view: { key, document, cells, gone, shownIndentation }, span }) => ({
        view: { key, digest: document.digest, encoding: document.encoding, cells, gone, shownIndentation },
        span,
      }))
      const head = { salt: pool.salt, revision, withdrawn: [...ledger.withdrawn], family, allAnchors: () => pool.all() }
      yield* store.save({ root, agent }, { ...head, time: yield* Clock.currentTimeMillis, anchors, views: stored })
      ledger.revision = revision
      ledger.savedChanges = changes
      pool.unsaved = pool.unsaved.slice(anchors.length)
      for (const saved of views) {
        const { key, document } = saved.view
        if (ledger.unsaved.get(key) === saved) ledger.unsaved.delete(key)
        if (saved.span || document.lineCount === 0 || document.raw.length > settings.baseline_max_bytes) continue
        // Without its baseline, a file's anchors hold after a restart only if it is unchanged.
        if (ledger.openedAsSecret.has(key) || holdsSecrets(key, document.raw)) continue
        waitingBaselines.set(root, (waitingBaselines.get(root) ?? new Map()).set(`${agent}\0${key}`, document))
      }
      if (waitingBaselines.size > 0) yield* saveBaselinesSoon
    },
    Effect.uninterruptible,
    oneSave.withPermits(1),
  )

  const saveAnchors = Effect.fnUntraced(
    function* ({ pool }: AgentLedger, owner: Member) {
      const anchors = [...pool.unsaved]
      if (anchors.length > 0) yield* store.addAnchors(owner, anchors)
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
  const saveWaitingSoon = inNextPause(LEDGER_PAUSE, saveWaiting)

  const saveSoon = (ledger: AgentLedger, { root, agent, family }: Member): Effect.Effect<void> =>
    Effect.suspend(() => {
      if (ledger.savedChanges === ledger.changes) return Effect.void
      waitingLedgers.set(ledger, { root, agent, family })
      return saveWaitingSoon
    })

  /** Ends once every save that was asked for, or is under way, has. */
  const settle = Effect.andThen(saveWaiting, oneSave.withPermit(Effect.void))

  yield* Effect.addFinalizer(() => Effect.andThen(settle, saveBaselines))
  return { asCall, saveNow, saveAnchors, saveSoon, settle, saveBaselines }
})
