/** Runs ripgrep. An answer is whole, or says which files it could not read: a run that ends in any other way fails. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { text as textOf } from "node:stream/consumers"
import { describeCause } from "../../../ports/Refusal.ts"

const MAX_ERROR_CHARS = 600
const [EXIT_NO_MATCH, EXIT_ERROR] = [1, 2]
/** Windows takes a command line of 32,767 characters. */
const MAX_PATH_CHARS = 20_000

export class SearchFailed extends Schema.TaggedError<SearchFailed>()("SearchFailed", { detail: Schema.String }) {
  readonly code = "E_SEARCH"
  override get message(): string {
    return this.detail
  }
}

export interface Run {
  /** Globs start here. */
  readonly folder: string
  /** The files and folders to search, by their full paths. */
  readonly paths: ReadonlyArray<string>
  readonly flags: ReadonlyArray<string>
  /** Told of each file or folder that could not be read. */
  readonly onUnreadable?: (path: string) => void
}

export interface Hit {
  readonly path: string
  readonly line: number
  readonly text: string
  /** Set on a line that only stands near a match. */
  readonly isContext?: true
}

/** Takes the output so far and gives back what it has not used, or nothing once it has enough. */
type Parser = (output: Buffer) => Buffer | undefined

const COMMON_FLAGS = ["--no-config", "--no-ignore-messages", "--null", "--with-filename", "--color=never"]

/** The caller has no way to pass the flags that ripgrep suggests. */
const FLAG_ADVICE = /\s{0,8}Consider enabling [^]*/
const UNREADABLE = /^rg: (.+?): (?:IO error for operation on .*: )?[^:\n]*\(os error \d+\)\r?\n/gm

const runOnce = async (run: Run, signal: AbortSignal, ending: string, parse: Parser): Promise<"more" | "enough"> => {
  const { rgPath } = await import("@vscode/ripgrep")
  const child = spawn(rgPath, [...COMMON_FLAGS, ...run.flags, "--", ...run.paths], {
    cwd: run.folder,
    signal,
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  })
  const hasEnough = async (): Promise<boolean> => {
    let pieces: Array<Buffer> = []
    for await (const piece of child.stdout as AsyncIterable<Buffer>) {
      pieces.push(piece)
      // A long line comes in many pieces, which are joined only once.
      if (!piece.includes(ending)) continue
      const unused = parse(Buffer.concat(pieces))
      if (!unused) {
        child.kill()
        return true
      }
      pieces = [unused]
    }
    return false
  }
  const [enough, [code, killedBy], errors] = await Promise.all([
    hasEnough(),
    once(child, "close"),
    textOf(child.stderr),
  ])
  if (enough) return "enough"
  if (code === 0 || code === EXIT_NO_MATCH) return "more"
  const complaint = errors.replace(UNREADABLE, "").replace(FLAG_ADVICE, "").trim().slice(0, MAX_ERROR_CHARS)
  if (code !== EXIT_ERROR || errors === "") {
    throw new Error(`ripgrep stopped before the end of the search (${killedBy ?? `exit code ${code}`}). ${complaint}`)
  }
  if (complaint !== "") throw new Error(complaint)
  for (const [, path] of errors.matchAll(UNREADABLE)) run.onUnreadable?.(path!)
  return "more"
}

const inBatches = (paths: ReadonlyArray<string>): Iterable<Array<string>> => {
  let chars = 0
  return Map.groupBy(paths, (path) => Math.floor((chars += path.length + 3) / MAX_PATH_CHARS)).values()
}

/** Each record of the output ends in `ending`. */
const ripgrep = (run: Run, ending: string, parse: Parser): Effect.Effect<void, SearchFailed> =>
  Effect.tryPromise({
    try: async (signal) => {
      for (const paths of inBatches(run.paths)) {
        if ((await runOnce({ ...run, paths }, signal, ending, parse)) === "enough") return
      }
    },
    catch: (cause) => new SearchFailed({ detail: `${describeCause(cause).trim()}\nFix that and search again.` }),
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

/** Adds to `found` each path that ripgrep lists, so that a caller who stops waiting keeps those it has. */
export const listInto = (found: Set<string>, run: Run): Effect.Effect<void, SearchFailed> =>
  ripgrep(run, "\0", (output) => {
    const end = output.lastIndexOf(0)
    for (const path of output.toString("utf8", 0, end).split("\0")) found.add(path)
    return output.subarray(end + 1)
  })

/** Sets in `counts` how many lines match in each file that has any. A NUL does not end the search of a file. */
export const countInto = (counts: Map<string, number>, run: Run): Effect.Effect<void, SearchFailed> =>
  ripgrep(
    withFlags(run, "--count", "--binary"),
    "\n",
    eachLine((path, count) => Boolean(counts.set(path, Number(count.toString())))),
  )

const LINE_FLAGS = ["--text", "--threads=1", "--line-number", "--column", "--no-heading", "--no-context-separator"]
/** A match has a line and a column, counted in bytes from 1. A line of context has no column. */
const POSITION = /^(\d+)(?:-|:(\d+):)/
const MAX_POSITION_BYTES = 40

/** The first `maxHits` lines of the files, in their order. `show` gets a line and the byte at which it matches. */
export const findLines = (
  run: Run,
  maxHits: number,
  show: (line: Buffer, matchStart: number, path: string) => string,
): Effect.Effect<Array<Hit>, SearchFailed> =>
  Effect.suspend(() => {
    const hits: Array<Hit> = []
    const parse = eachLine((path, row) => {
      const [position = "", line, column] = POSITION.exec(row.toString("latin1", 0, MAX_POSITION_BYTES)) ?? []
      const text = show(row.subarray(position.length), Number(column ?? 1) - 1, path)
      return hits.push({ path, line: Number(line), text, ...(column === undefined && { isContext: true }) }) < maxHits
    })
    return Effect.as(ripgrep(withFlags(run, ...LINE_FLAGS), "\n", parse), hits)
  })
