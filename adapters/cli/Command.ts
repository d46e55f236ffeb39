/** What a `belay` command is. Every command takes `--help` and `--json`. */
import { statSync } from "node:fs"
import { resolve } from "node:path"
import { parseArgs, type ParseArgsConfig } from "node:util"
import { describeCause } from "../../src/calls/Refusal.ts"
import { print } from "./terminal.ts"

export const EXIT = { done: 0, refused: 1, usage: 2, interrupted: 130 } as const

/** A command line that cannot be run. Any other error that a command throws is shown as a refusal. */
export class UsageError extends Error {
  readonly code = "E_USAGE"
}

type Options = NonNullable<ParseArgsConfig["options"]>

const COMMON = { help: { type: "boolean", short: "h" }, json: { type: "boolean" } } as const

type Parsed<Own extends Options> = ReturnType<
  typeof parseArgs<{ options: Own & typeof COMMON; allowPositionals: true }>
>

/** Gives the exit code. `signal` aborts on Ctrl+C. */
export type Command = (args: ReadonlyArray<string>, signal: AbortSignal) => Promise<number>

export interface CommandDefinition<Own extends Options> {
  readonly help: string
  readonly options: Own
  /** The most arguments that it takes besides options. */
  readonly maxPositionals: number
  readonly run: (given: Parsed<Own>, signal: AbortSignal) => Promise<number>
}

export const defineCommand =
  <const Own extends Options>({ help, options, maxPositionals, run }: CommandDefinition<Own>): Command =>
  async (args, signal) => {
    let given: Parsed<Own>
    try {
      given = parseArgs({ args: [...args], options: { ...options, ...COMMON }, allowPositionals: true })
    } catch (cause) {
      throw new UsageError(describeCause(cause))
    }
    if ("help" in given.values) {
      print(help)
      return EXIT.done
    }
    const extra = given.positionals[maxPositionals]
    if (extra !== undefined) throw new UsageError(`Unexpected argument ${JSON.stringify(extra)}.`)
    return run(given, signal)
  }

export const required = (value: string | undefined, name: string): string => {
  if (value === undefined) throw new UsageError(`${name} is missing.`)
  return value
}

export const wholeNumber = (value: string | undefined, option: string): number | undefined => {
  if (value === undefined) return undefined
  if (!/^\d{1,15}$/.test(value)) throw new UsageError(`${option} takes a whole number, not ${JSON.stringify(value)}.`)
  return Number(value)
}

/** The absolute path of a folder that the user named, or of the current one. */
export const existingFolder = (path = "."): string => {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return resolve(path)
  throw new UsageError(`${path} is not a folder.`)
}
