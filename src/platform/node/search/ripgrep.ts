/** Runs ripgrep. An answer is whole, or says which files it could not read: a run that ends in any other way fails. */
import * as Effect from "effect/Effect"
import { describeCause } from "../../../ports/Refusal.ts"
import { type FoundLine, SearchFailed } from "../../../ports/Search.ts"
import { runProgram } from "../runProgram.ts"

const MAX_ERROR_CHARS = 600
const [EXIT_NO_MATCH, EXIT_ERROR] = [1, 2]
/** Windows takes a command line of 32,767 characters. */
const MAX_PATH_CHARS = 20_000

export interface Run {
  /** Globs start here. */
  readonly folder: string
  /** The files and folders to search, by their full paths. */
  readonly paths: ReadonlyArray<string>
  readonly flags: ReadonlyArray<string>
  /** Told of each file or folder that could not be read. */
  readonly onUnreadable?: (path: string) => void
}

/** Takes the output so far and gives back what it has not used, or nothing once it has enough. */
type Parser = (output: Buffer) => Buffer | undefined

const COMMON_FLAGS = ["--no-config", "--no-ignore-messages", "--null", "--with-filename", "--color=never"]

/** The caller has no way to pass the flags that ripgrep suggests. */
const FLAG_ADVICE = /\s{0,8}Consider enabling [^]*/
const UNREADABLE = /^rg: (.+?): (?:IO error for operation on .*: )?[^:\n]*\(os error \d+\)\r?\n/gm

const failure = (cause: unknown): SearchFailed =>
  new SearchFailed({ detail: `${describeCause(cause).trim()}\nFix that and search again.` })

/** Whether `parse` still wants more. */
const runOnce = Effect.fnUntraced(function* (run: Run, ending: string, parse: Parser) {
  const { rgPath } = yield* Effect.tryPromise({ try: () => import("@vscode/ripgrep"), catch: failure })
  let pieces: Array<Buffer> = []
  const take = (piece: Buffer): boolean => {
    pieces.push(piece)
    // A long line comes in many pieces, which are joined only once.
    if (!piece.includes(ending)) return true
    const unused = parse(Buffer.concat(pieces))
    pieces = unused ? [unused] : []
    return unused !== undefined
  }
  const args = [...COMMON_FLAGS, ...run.flags, "--", ...run.paths]
  const { status, errors } = yield* Effect.mapError(runProgram(rgPath, args, { cwd: run.folder }, take), failure)
  if (status === undefined) return false
  if (status === 0 || status === EXIT_NO_MATCH) return true
  const complaint = errors.replace(UNREADABLE, "").replace(FLAG_ADVICE, "").trim().slice(0, MAX_ERROR_CHARS)
  if (status !== EXIT_ERROR || errors === "") {
    const how = typeof status === "number" ? `exit code ${status}` : status
    return yield* failure(`ripgrep stopped before the end of the search (${how}). ${complaint}`)
  }
  if (complaint !== "") return yield* failure(complaint)
  for (const [, path] of errors.matchAll(UNREADABLE)) run.onUnreadable?.(path!)
  return true
})

const inBatches = (paths: ReadonlyArray<string>): Iterable<Array<string>> => {
  let chars = 0
  return Map.groupBy(paths, (path) => Math.floor((chars += path.length + 3) / MAX_PATH_CHARS)).values()
}

/** Each record of the output ends in `ending`. */
const ripgrep = Effect.fnUntraced(function* (run: Run, ending: string, parse: Parser) {
  for (const paths of inBatches(run.paths)) if (!(yield* runOnce({ ...run, paths }, ending, parse))) return
})

/** For output in which a path and a NUL stand before each line. `take` answers whether it wants more. */
const eachLine =
  (take: (path: string, line: Buffer) => boolean): Parser =>
  (output) => {
    for (let start = 0; ;) {
      const nul = output.indexOf(0, start)
      const end = nul < 0 ? -1 : output.indexOf("\n", nul)
      if (end < 0) return output.subarray(start)
      if (!take(output.toString("utf8", start, nul), output.subarray(nul + 1, end))) return undefined
      start = end + 1
    }
  }

const withFlags = (run: Run, ...flags: Array<string>): Run => ({ ...run, flags: [...run.flags, ...flags] })

/** Gives `add` each path as ripgrep lists it. */
export const listPaths = (run: Run, add: (path: string) => void): Effect.Effect<void, SearchFailed> =>
  ripgrep(run, "\0", (output) => {
    const end = output.lastIndexOf(0)
    for (const path of output.toString("utf8", 0, end).split("\0")) add(path)
    return output.subarray(end + 1)
  })

/** Tells `add` how many lines match in each file that has any. A NUL does not end the search of a file. */
export const countLines = (run: Run, add: (path: string, count: number) => void): Effect.Effect<void, SearchFailed> =>
  ripgrep(
    withFlags(run, "--count", "--binary"),
    "\n",
    eachLine((path, count) => {
      add(path, Number(count.toString()))
      return true
    }),
  )

const LINE_FLAGS = ["--text", "--threads=1", "--line-number", "--column", "--no-heading", "--no-context-separator"]
/** A match has a line and a column, counted in bytes from 1. A line of context has no column. */
const POSITION = /^(\d+)(?:-|:(\d+):)/
const MAX_POSITION_BYTES = 40

export const readLines = (run: Run, take: (line: FoundLine) => boolean): Effect.Effect<void, SearchFailed> =>
  ripgrep(
    withFlags(run, ...LINE_FLAGS),
    "\n",
    eachLine((key, row) => {
      const [position = "", line, column] = POSITION.exec(row.toString("latin1", 0, MAX_POSITION_BYTES)) ?? []
      const matchStart = column === undefined ? undefined : Number(column) - 1
      return take({ key, line: Number(line), bytes: row.subarray(position.length), matchStart })
    }),
  )
