/**
 * What a `belay` command is. Every command takes `--help` and `--json`.
 *
 * This uses Node's parser rather than `effect/cli`. Bundled, on Node 22.19, that declares `read` in 12 lines against 17
 * and runs it in the same CPU time (114 ms against 111), but takes 79 ms against 23 for `--version`. It also answers a
 * bad command line with help on stdout, where `--json` promises JSON.
 */
import { resolve } from "node:path"
import { parseArgs, type ParseArgsConfig } from "node:util"
import { describeCause } from "../../src/ports/Refusal.ts"
import { isFolder } from "../../src/platform/node/files/isFolder.ts"
import { print } from "./terminal.ts"

export const EXIT = { done: 0, refused: 1, usage: 2, interrupted: 130 } as const

/** A command line that cannot be run. Any other error that a command throws is shown as a refusal. */
export class UsageError extends Error {
  readonly code = "E_USAGE"
}

type Options = NonNullable<ParseArgsConfig["options"]>

const COMMON = { help: { type: "boolean", short: "h" }, json: { type: "boolean" } } as const

type Parsed<Own extends Options> = ReturnType<
  typeof parseArgs<{ options: Own & typeof COMMON; allowPositionals: true; tokens: true }>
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

const parse = <Own extends Options>(args: ReadonlyArray<string>, options: Own): Parsed<Own> => {
  try {
    return parseArgs({ args: [...args], options: { ...options, ...COMMON }, allowPositionals: true, tokens: true })
  } catch (cause) {
    throw new UsageError(describeCause(cause))
  }
}

/** `parseArgs` keeps only the last value, which would drop the first of two edits without a word. */
const refuseRepeats = ({ tokens }: Pick<Parsed<Options>, "tokens">, options: Options): void => {
  const seen = new Set<string>()
  for (const token of tokens) {
    if (token.kind !== "option" || token.value === undefined || options[token.name]?.multiple) continue
    if (seen.has(token.name)) throw new UsageError(`${token.rawName} is given twice. Give it once.`)
    seen.add(token.name)
  }
}

export const defineCommand =
  <const Own extends Options>({ help, options, maxPositionals, run }: CommandDefinition<Own>): Command =>
  async (args, signal) => {
    const given = parse(args, options)
    if ("help" in given.values) {
      print(help)
      return EXIT.done
    }
    refuseRepeats(given, options)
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
  if (isFolder(path)) return resolve(path)
  throw new UsageError(`${JSON.stringify(path)} is not a folder.`)
}
