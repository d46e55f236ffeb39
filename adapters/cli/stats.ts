import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { resolve } from "node:path"
import { homeUnderDsh, standaloneHome } from "../../src/platform/node/locations.ts"
import * as NodeSettings from "../../src/platform/node/NodeSettings.ts"
import * as SqliteStatsStore from "../../src/platform/sqlite/SqliteStatsStore.ts"
import * as References from "effect/References"
import type { ModelStats, SparedTokens, StatsReport } from "../../src/stats/report.ts"
import { SOURCE_NAMES } from "../../src/stats/sourceNames.ts"
import { Stats } from "../../src/stats/Stats.ts"
import { defineCommand, EXIT } from "./Command.ts"
import { print, printError, printJson } from "./terminal.ts"

interface HomeStats extends Partial<StatsReport> {
  readonly home: string
  /** Why its counts cannot be read. */
  readonly problem?: string
}

const statsIn = (home: string, signal: AbortSignal): Promise<HomeStats> => {
  const layer = Stats.layer.pipe(
    Layer.provide(SqliteStatsStore.layer),
    Layer.provide(NodeSettings.layer({ home, readOnly: true })),
  )
  return Stats.use(({ report }) => report).pipe(
    Effect.provide(layer),
    Effect.match({
      onSuccess: (report) => ({ home, ...report }),
      onFailure: ({ message }) => ({ home, problem: message }),
    }),
    Effect.provideService(References.LogToStderr, true),
    (effect) => Effect.runPromise(effect, { signal }),
  )
}

const number = (value: number): string => value.toLocaleString("en")
const signed = (value: number): string => value.toLocaleString("en", { signDisplay: "exceptZero" })
const row = (name: string, ...cells: Array<string>): string =>
  `  ${name.padEnd(32)}${cells.map((cell) => cell.padStart(14)).join("")}`
const tokensRow = (name: string, { tokens, billed }: SparedTokens): string =>
  row(`  ${name}`, signed(tokens), signed(billed))

const describeModel = ({ model, since, requests, net, spared, edits, refusals }: ModelStats): string =>
  [
    `${model}, since ${since.slice(0, 10)}`,
    requests > 0
      ? `  Requests: ${number(requests)}`
      : "  No requests reported: tokens count once, and the text in every request is left out.",
    row("Tokens spared, estimated", "Tokens", "As billed"),
    ...spared
      .filter(({ tokens, billed }) => tokens || billed)
      .map((part) => tokensRow(SOURCE_NAMES[part.source], part)),
    tokensRow(net.billed < 0 ? "Net loss" : "Net", net),
    ...(edits.length > 0 ? [row("Edits", "First try", "Of")] : []),
    ...edits.map(({ form, firstTry, tried }) => row(`  ${form}`, number(firstTry), number(tried))),
    ...(refusals.length > 0 ? ["  Refusals"] : []),
    ...refusals.map(({ code, count }) => row(`  ${code}`, number(count))),
  ].join("\n")

const describeHome = ({ home, prices, models = [] }: HomeStats): Array<string> =>
  prices && models.length > 0
    ? [
        `In ${home}\nAs billed, a fresh token counts 1, a cached one ${prices.cached}, and one that the model types ${prices.typed}.`,
        ...models.map(describeModel),
      ]
    : []

export const stats = defineCommand({
  help: `Usage: belay stats [--home DIR] [--json]

Shows for each model the tokens that Belay spared, less those that it added, the edits that went through at the first
try, and the refusals. Tokens are estimates. The counts never leave this machine.

  --home DIR  One Belay home. Default: DSH's and the standalone one.`,
  options: { home: { type: "string" } },
  maxPositionals: 0,
  run: async ({ values }, signal) => {
    const places = values.home === undefined ? [...new Set([homeUnderDsh(), standaloneHome()])] : [resolve(values.home)]
    const homes = await Promise.all(places.map((home) => statsIn(home, signal)))
    const problems = homes.flatMap(({ problem }) => problem ?? [])
    const text = homes.flatMap(describeHome).join("\n\n")
    if (values.json) printJson({ homes })
    else if (text || problems.length === 0) print(text || `Nothing has been counted yet in ${places.join(" or ")}.`)
    for (const problem of problems) printError(problem, "E_STORE")
    return problems.length > 0 ? EXIT.refused : EXIT.done
  },
})
