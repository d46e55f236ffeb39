/**
 * Takes old results out of a model's context, and gives them back on request. Nothing is stored: the host's log keeps
 * every text, and a stub names its text by a hash.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Metric from "effect/Metric"
import * as Schema from "effect/Schema"
import { LRUCache } from "lru-cache"
import { anchorText } from "../hashline/anchors/anchors.ts"
import { cutLine, type ParsedRow, pathOfRead, rowsIn } from "../hashline/anchors/rows.ts"
import { Ledger } from "../hashline/ledger/Ledger.ts"
import { anchorIn, type View } from "../hashline/ledger/View.ts"
import { Caller, type Owner } from "../ports/Caller.ts"
import { Files } from "../ports/Files.ts"
import { VersionTokens } from "../cache/VersionTokens.ts"
import { Settings } from "../settings/Settings.ts"
import { counting } from "../stats/Stats.ts"
import { handleOf } from "../text/foldedText.ts"
import { FoldState } from "./FoldState.ts"
import type { FoldEvent, Folding, FoldOptions, Recalled } from "./types.ts"

export class NotFolded extends Schema.TaggedError<NotFolded>()("NotFolded", { handle: Schema.String }) {
  readonly code = "E_NOT_FOLDED"
  override get message(): string {
    return `This conversation has no result ${this.handle}. Copy the name from its stub, or make the original call again.`
  }
}

export interface FoldService {
  /** Call it before each request, with the messages of that request. With `fold: false` it replaces nothing. */
  readonly fold: (events: ReadonlyArray<FoldEvent>, options?: FoldOptions) => Effect.Effect<Folding, never, Caller>
  /** The text that a stub names, from the events last given to `fold`, or else from the caller's `transcript`. */
  readonly recall: (handle: string) => Effect.Effect<Recalled, NotFolded, Files | Caller>
}

/** An agent that drops out is worked out again from its events. */
const REMEMBERED_AGENTS = 64
const NOTHING: Folding = { replacements: [], sparedTokens: 0, refreshedTokens: 0 }

const counter = (name: string, description: string) => Metric.counter(name, { description, incremental: true })
const folded = counter("belay_folded_results", "Results that were folded")
const recalled = counter("belay_recalled_results", "Folded results that were read again")
const spared = counter("belay_fold_spared_tokens", "Estimated tokens that stubs kept out of requests")
const refreshed = counter("belay_fold_refreshed_tokens", "Estimated tokens that folds turned from cached into fresh")

const keyOf = ({ root, agent }: Owner): string => JSON.stringify([root, agent])

const findText = (handle: string, texts: Iterable<string> = []): string | undefined => {
  for (const text of texts) if (handleOf(text) === handle) return text
  return undefined
}

/** The runs of `rows` that `view` no longer has, each by its first and last anchor. */
const changedRuns = (rows: ReadonlyArray<ParsedRow>, { cells, document }: View): Array<[string, string]> => {
  const lines = new Map(Array.from(cells.subarray(0, document.lineCount), (cell, line) => [anchorIn(cell), line]))
  const runs: Array<[string, string]> = []
  let isInRun = false
  for (const { anchor, text } of rows) {
    const line = lines.get(anchor)
    const isChanged = line === undefined || cutLine(document.line(line)) !== text
    if (isChanged) runs.push([isInRun ? runs.pop()![0] : anchorText(anchor), anchorText(anchor)])
    isInRun = isChanged
  }
  return runs
}

const make = Effect.gen(function* () {
  const { values: settings } = yield* Settings
  const ledgers = yield* Ledger
  const tokens = yield* VersionTokens
  const states = new LRUCache<string, FoldState>({ max: REMEMBERED_AGENTS })
  const prices = {
    cachedPrice: settings.fold_cached_price,
    cacheLifetime: settings.fold_cache_ttl_s < 0 ? Infinity : settings.fold_cache_ttl_s * 1000,
  }

  const fold: FoldService["fold"] = Effect.fn("Fold.fold")(function* (events, options = {}) {
    if (!settings.fold) return NOTHING
    const caller = yield* Caller
    const state = states.get(keyOf(caller)) ?? new FoldState(caller.root, prices)
    // A state that fails halfway through its events is not used again.
    states.delete(keyOf(caller))
    const folding = state.next(events, options)
    states.set(keyOf(caller), state)
    yield* Metric.update(folded, folding.replacements.filter(({ isNew }) => isNew).length)
    yield* Metric.update(spared, folding.sparedTokens)
    yield* Metric.update(refreshed, folding.refreshedTokens)
    yield* counting((stats, by) => stats.fold(by, folding))
    return folding
  })

  /** A dry run, so that the ledger does not take the model to have seen the file as it is now. */
  const compare = Effect.fnUntraced(function* (path: string, rows: ReadonlyArray<ParsedRow>) {
    const file = yield* (yield* Files).resolve(path)
    const view = yield* ledgers.use(
      [],
      (ledger) => Effect.flatMap(tokens.stamp(file), (stamp) => ledgers.open(ledger, file, stamp)),
      { dryRun: true },
    )
    return { path, runs: changedRuns(rows, view) }
  })

  const recall: FoldService["recall"] = Effect.fn("Fold.recall")(function* (handle) {
    const caller = yield* Caller
    const text = findText(handle, states.get(keyOf(caller))?.texts) ?? findText(handle, caller.transcript?.())
    if (text === undefined) return yield* new NotFolded({ handle })
    yield* Metric.update(recalled, 1)
    const [path, rows] = [pathOfRead(text), rowsIn(text)]
    if (path === undefined || rows.length === 0) return { text }
    return { text, changed: yield* Effect.orElseSucceed(compare(path, rows), () => undefined) }
  })

  return Fold.of({ fold, recall })
})

export class Fold extends Context.Service<Fold, FoldService>()("dsh-belay/fold/Fold") {
  static readonly layer: Layer.Layer<Fold, never, Settings | Ledger | VersionTokens> = Layer.effect(Fold, make)
}
