/** What a check of the laws takes, and the two ways in which it ends. */
import { inspect } from "node:util"

export interface LawOptions {
  /** Picks the cases. The default is fixed, so a check repeats. */
  readonly seed?: number | undefined
  /** How many cases of each law are tried. The default is 25. */
  readonly runs?: number | undefined
  /** Where the scratch folder is made. The default is the workspace. */
  readonly under?: string | undefined
}

export interface LawReport {
  /** The laws that held. One about `remove` is not tried on a `Files` that has none. */
  readonly laws: ReadonlyArray<string>
  readonly seed: number
  /** The scratch folder. `Files` cannot remove folders, so that is left to the caller. */
  readonly folder: string
}

interface Breach extends Omit<LawReport, "laws"> {
  readonly law: string
  readonly counterexample: unknown
  readonly cause: unknown
}

export class LawBroken extends Error {
  override readonly name = "LawBroken"
  readonly law: string
  /** The smallest failing case that was found. */
  readonly counterexample: unknown
  readonly seed: number
  readonly folder: string

  constructor({ law, counterexample, seed, folder, cause }: Breach) {
    const example = inspect(counterexample, { depth: null, breakLength: 120, compact: 8 })
    const reason = cause instanceof Error ? cause.message : String(cause)
    super(`This law is broken: ${law}.\nSmallest case found (seed ${seed}): ${example}\n${reason}`, { cause })
    this.law = law
    this.counterexample = counterexample
    this.seed = seed
    this.folder = folder
  }
}
