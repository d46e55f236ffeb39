/** Stored counts as the figures that users see. `docs/stats.md` defines each. */
import type { ModelCounts } from "../ports/stores/StatsStore.ts"
import { EDITS_PASSED, EDITS_TRIED, REFUSALS, REQUESTS, type Source, SOURCES, tokensName } from "./counts.ts"

/** As multiples of a fresh token's price. */
export interface Prices {
  readonly cached: number
  readonly typed: number
}

/** Estimates. A loss is negative. */
export interface SparedTokens {
  /** Summed over the requests that had them. */
  readonly tokens: number
  /** The same at the provider's prices, in fresh tokens. */
  readonly billed: number
}

export interface ModelStats {
  readonly model: string
  /** An ISO time. */
  readonly since: string
  /** Those that the host reported. With none, each token counts once. */
  readonly requests: number
  readonly net: SparedTokens
  readonly spared: ReadonlyArray<SparedTokens & { readonly source: Source }>
  readonly edits: ReadonlyArray<{ readonly form: string; readonly tried: number; readonly firstTry: number }>
  readonly refusals: ReadonlyArray<{ readonly code: string; readonly count: number }>
}

export interface StatsReport {
  readonly prices: Prices
  /** The latest used first. */
  readonly models: ReadonlyArray<ModelStats>
}

/** Adding zero turns -0 into 0. */
const whole = (tokens: number): number => Math.round(tokens) + 0

const statsOf = ({ model, since, counts }: ModelCounts, prices: Prices): ModelStats => {
  const count = (name: string): number => counts.get(name) ?? 0
  const mostFirst = (prefix: string): Array<[string, number]> =>
    [...counts]
      .flatMap(([name, times]): Array<[string, number]> =>
        name.startsWith(prefix) ? [[name.slice(prefix.length), times]] : [],
      )
      .sort((one, other) => other[1] - one[1] || (one[0] < other[0] ? -1 : 1))
  const spared = SOURCES.map((source) => {
    const [fresh, cached] = [count(tokensName(source, "fresh")), count(tokensName(source, "cached"))]
    const billed = fresh + prices.cached * cached + prices.typed * count(tokensName(source, "typed"))
    return { source, tokens: whole(fresh + cached), billed: whole(billed) }
  })
  const sum = (field: keyof SparedTokens): number => spared.reduce((total, part) => total + part[field], 0)
  return {
    model,
    since: new Date(since).toISOString(),
    requests: count(REQUESTS),
    net: { tokens: sum("tokens"), billed: sum("billed") },
    spared,
    edits: mostFirst(EDITS_TRIED).map(([form, tried]) => ({ form, tried, firstTry: count(EDITS_PASSED + form) })),
    refusals: mostFirst(REFUSALS).map(([code, count]) => ({ code, count })),
  }
}

export const reportOf = (models: ReadonlyArray<ModelCounts>, prices: Prices): StatsReport => ({
  prices,
  models: models.map((counts) => statsOf(counts, prices)),
})
