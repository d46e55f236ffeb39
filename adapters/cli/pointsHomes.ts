/** Finds the Belay homes that hold a workspace's Points, and runs a job in each. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { existsSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { pointsFile } from "../../src/platform/sqlite/pointTables.ts"
import type { Point } from "../../src/ports/Point.ts"
import { PointStore } from "../../src/ports/stores/PointStore.ts"
import * as SqlitePointStore from "../../src/platform/sqlite/SqlitePointStore.ts"
import { maskPoint } from "../../src/points/digest/masking.ts"
import { UnknownPoint } from "../../src/points/digest/reading.ts"
import { dshHome, homeUnderDsh, standaloneHome } from "../../src/platform/node/locations.ts"
import { Settings } from "../../src/settings/Settings.ts"
import { DEFAULTS } from "../../src/settings/settingValues.ts"

type Job<A> = Effect.Effect<A, unknown, PointStore>

export interface Homes {
  readonly hasPoints: boolean
  /** The homes that were looked in. */
  readonly searched: ReadonlyArray<string>
  /** One answer for each home, DSH's first. */
  readonly inEach: <A>(job: Job<A>) => Promise<Array<A>>
  /** In the first home that holds any Point. Failing that in DSH's, if DSH is installed. */
  readonly inFirst: <A>(job: Job<A>) => Promise<A>
  /** On the one Point of all the homes whose id starts with `prefix`. */
  readonly withPoint: <A>(prefix: string, job: (point: Point) => Job<A>) => Promise<A>
}

/** An import can leave a Point in two homes. It counts once, where it first comes. */
export const merged = <A>(answers: ReadonlyArray<ReadonlyArray<A>>, keyOf: (item: A) => string): Array<A> => [
  ...new Map(answers.flat().map((item) => [keyOf(item), item])).values(),
]

export const findHomes = (root: string, given: string | undefined, signal: AbortSignal): Homes => {
  const named = given === undefined ? undefined : resolve(given)
  const usual = named ? [named] : [...new Set([homeUnderDsh(), standaloneHome()])]
  const holding = usual.filter((home) => existsSync(pointsFile(home, root)))
  const first = holding[0] ?? named ?? (existsSync(dshHome()) ? homeUnderDsh() : standaloneHome())

  const run = <A>(home: string, job: Job<A>): Promise<A> => {
    // No setting bears on Points, and a look at them should not write a `config.yaml`.
    const settings = Layer.succeed(Settings, { home, values: DEFAULTS, problems: [] })
    return Effect.runPromise(Effect.provide(job, Layer.provide(SqlitePointStore.layer, settings)), { signal })
  }

  const homes = holding.length > 0 ? holding : [first]
  const inEach: Homes["inEach"] = (job) => Promise.all(homes.map((home) => run(home, job)))

  const withPoint: Homes["withPoint"] = async (prefix, job) => {
    const matches = await inEach(PointStore.use((store) => store.find(root, prefix)))
    const [point, other] = merged(matches, ({ id }) => id)
    const home = homes.find((_, place) => matches[place]?.length)
    if (!point || !home || other) throw new UnknownPoint({ id: prefix, ambiguous: other !== undefined })
    return run(home, job(maskPoint(point)))
  }

  return { hasPoints: holding.length > 0, searched: usual, inEach, inFirst: (job) => run(first, job), withPoint }
}

/** The nearest folder at or above `start` that has Points. A git repository is not part of a workspace above it. */
export const workspaceAbove = (start: string, hasPoints: (folder: string) => boolean): string | undefined => {
  if (hasPoints(start)) return start
  const isTop = dirname(start) === start || existsSync(join(start, ".git"))
  return isTop ? undefined : workspaceAbove(dirname(start), hasPoints)
}
