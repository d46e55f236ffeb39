/**
 * What Belay spares and costs each model, from local counts. Counting only touches memory and never fails. The counts
 * reach the store in one batch a little later, or when the layer closes.
 */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Semaphore from "effect/Semaphore"
import { LRUCache } from "lru-cache"
import { Caller, type CallerInfo, type Owner } from "../ports/Caller.ts"
import { StatsStore } from "../ports/stores/StatsStore.ts"
import type { StoreError } from "../ports/stores/StoreError.ts"
import { Settings } from "../settings/Settings.ts"
import { AgentCounts, type CountedCall, type CountedFolding, type Counts } from "./AgentCounts.ts"
import { reportOf, type StatsReport } from "./report.ts"
import { Tally } from "./Tally.ts"

export type Counted = Owner & Pick<CallerInfo, "model" | "batch">

export interface StatsService {
  readonly call: (by: Counted, call: CountedCall) => Effect.Effect<void>
  /** The stubs that the agent's next request will have. */
  readonly fold: (by: Owner, folding: CountedFolding) => Effect.Effect<void>
  /** A request to the model, with this many tokens of Belay's tool schemas and advice. Later calls count for its model. */
  readonly request: (by: Counted, standingTokens: number) => Effect.Effect<void>
  /** The agent's earlier results have left its context. */
  readonly compacted: (by: Owner) => Effect.Effect<void>
  /** All that was counted in this home, by any process. */
  readonly report: Effect.Effect<StatsReport, StoreError>
}

const SAVE_DELAY_MS = 2000
/** A store that another process has locked must not hold up an exit for long. */
const SAVE_PATIENCE_MS = 500
const REMEMBERED_AGENTS = 1000
const MAX_NAME_CHARS = 100
/** Providers charge two to five times a fresh token's price. The lowest claims the least. */
const TYPED_PRICE = 2

const nameOf = (model: unknown): string =>
  (typeof model === "string" ? model : "")
    .slice(0, MAX_NAME_CHARS)
    .toWellFormed()
    .replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, " ")
    .trim() || "unknown"

const make = Effect.gen(function* () {
  const { values: settings } = yield* Settings
  const store = yield* StatsStore
  const scope = yield* Effect.scope
  const oneSave = yield* Semaphore.make(1)
  const agents = new LRUCache<string, AgentCounts>({ max: REMEMBERED_AGENTS, memoMethod: () => new AgentCounts() })
  const agentOf = ({ root, agent }: Owner): AgentCounts => agents.memo(`${root}\0${agent}`)
  let unsaved = new Tally()
  let isWaiting = false

  /** What the store refuses waits for the next save. */
  const save = Effect.suspend(() => {
    const taken = unsaved
    const batch = taken.list()
    if (batch.length === 0) return Effect.void
    unsaved = new Tally()
    const putBack = Effect.sync(() => {
      taken.addAll(unsaved.list())
      unsaved = taken
    })
    return Effect.tapError(store.add(batch), () => putBack)
  }).pipe(oneSave.withPermits(1))

  const waitAndSave = Effect.sleep(SAVE_DELAY_MS).pipe(
    Effect.andThen(Effect.sync(() => (isWaiting = false))),
    Effect.andThen(Effect.uninterruptible(Effect.ignoreCause(save))),
  )
  yield* Effect.addFinalizer(() =>
    save.pipe(Effect.timeout(SAVE_PATIENCE_MS), Effect.interruptible, Effect.ignoreCause),
  )

  const count = (by: Counted, countsOf: (agent: AgentCounts) => Counts): Effect.Effect<void> =>
    Clock.clockWith((clock) => {
      const agent = agentOf(by)
      const counts = countsOf(agent)
      if (counts.length === 0) return Effect.void
      unsaved.add(nameOf(by.model ?? agent.model), Math.floor(clock.currentTimeMillisUnsafe()), counts)
      if (isWaiting) return Effect.void
      isWaiting = true
      return Effect.asVoid(Effect.forkIn(waitAndSave, scope, { uninterruptible: false }))
    })

  const report = Effect.fn("Stats.report")(function* () {
    yield* Effect.uninterruptible(save)
    return reportOf(yield* store.list, { cached: settings.fold_cached_price, typed: TYPED_PRICE })
  })

  // The counting methods have no spans: one would cost more than they do.
  return Stats.of({
    call: (by, call) => count(by, (agent) => agent.call(call, by.batch)),
    fold: (by, folding) => Effect.sync(() => agentOf(by).fold(folding)),
    request: (by, standingTokens) =>
      count(by, (agent) => {
        agent.model = by.model
        return agent.request(standingTokens)
      }),
    compacted: (by) => Effect.sync(() => agentOf(by).compacted()),
    report: Effect.suspend(report),
  })
})

export class Stats extends Context.Service<Stats, StatsService>()("dsh-belay/stats/Stats") {
  static readonly layer: Layer.Layer<Stats, never, Settings | StatsStore> = Layer.effect(Stats, make)
}

/** Counts for the current caller, unless it is the host's own code, or the program's layers have no `Stats`. */
export const counting = (count: (stats: StatsService, by: Counted) => Effect.Effect<void>): Effect.Effect<void> =>
  Effect.contextWith((context: Context.Context<never>) => {
    const [stats, caller] = [Context.getOption(context, Stats), Context.getOption(context, Caller)]
    if (Option.isNone(stats) || Option.isNone(caller) || caller.value.byHost) return Effect.void
    return Effect.ignoreCause(Effect.suspend(() => count(stats.value, caller.value)))
  })
