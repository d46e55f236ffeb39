/** Finds the Belay homes that hold a workspace's Points, and runs a job in each. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { existsSync } from "node:fs"
import { resolve } from "node:path"
import { pointsFile } from "../../src/points/connections.ts"
import { PointStore } from "../../src/points/PointStore.ts"
import { dshHome, homeUnderDsh, standaloneHome } from "../../src/store/locations.ts"
import { Settings } from "../../src/store/Settings.ts"
import { DEFAULTS } from "../../src/store/settingValues.ts"

type Job<A> = Effect.Effect<A, unknown, PointStore>

export interface Homes {
  /** One answer for each home, DSH's first. */
  readonly inEach: <A>(job: Job<A>) => Promise<Array<A>>
  readonly inFirst: <A>(job: Job<A>) => Promise<A>
}

export const findHomes = (root: string, given: string | undefined, signal: AbortSignal): Homes => {
  const usual = given === undefined ? [...new Set([homeUnderDsh(), standaloneHome()])] : [resolve(given)]
  const holding = usual.filter((home) => existsSync(pointsFile(home, root)))
  const first = holding[0] ?? (usual.at(existsSync(dshHome()) ? 0 : -1) as string)

  const run = <A>(home: string, job: Job<A>): Promise<A> => {
    // No setting bears on Points, and a look at them should not write a `config.yaml`.
    const settings = Layer.succeed(Settings, { home, values: DEFAULTS, problems: [] })
    return Effect.runPromise(Effect.provide(job, Layer.provide(PointStore.layer, settings)), { signal })
  }

  return {
    inEach: (job) => Promise.all([first, ...holding.slice(1)].map((home) => run(home, job))),
    inFirst: (job) => run(first, job),
  }
}
