/** Searches local files with ripgrep, in path order, and stops it as soon as there are enough hits. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { dirname } from "node:path"
import { text as textOf } from "node:stream/consumers"
import { describeCause } from "../calls/Refusal.ts"

const TIME_LIMIT_S = 30
const MAX_ERROR_CHARS = 600
const EXIT_NO_MATCH = 1

export class SearchFailed extends Schema.TaggedError<SearchFailed>()("SearchFailed", { detail: Schema.String }) {
  readonly code = "E_SEARCH"
  override get message(): string {
    return this.detail
  }
}

export interface Search {
  readonly pattern: string
  /** The real path of a file or folder. */
  readonly within: string
  readonly isFile: boolean
  /** Relative to the folder. They never add an ignored file, and add a hidden one only by spelling out its dot. */
  readonly globs: ReadonlyArray<string>
  /** How many lines to give on each side of a match. They count towards `maxHits`. */
  readonly context: number
  readonly maxHits: number
}

export interface Hit {
  readonly path: string
  readonly line: number
  readonly text: string
  /** Set on a line that only stands near a match. */
  readonly isContext?: true
}

export interface Found {
  readonly hits: ReadonlyArray<Hit>
  /** Whether the globs left no file to search. */
  readonly noFiles: boolean
}

const COMMON_FLAGS = ["--no-config", "--no-require-git", "--null"]

const SEARCH_FLAGS = [
  "--crlf",
  "--line-number",
  "--with-filename",
  "--no-heading",
  "--no-context-separator",
  "--color=never",
  "--sort=path",
  "--max-columns=8192",
  "--max-columns-preview",
]

const HIT = /([^\0]+)\0(\d+)([:-])([^\n]*)\n/gy
const NAMES_HIDDEN = /(^|[/{,])\./
/** The caller has no way to pass the flags that ripgrep suggests. */
const FLAG_ADVICE = /\s*Consider enabling [^]*/

/** A file that was asked for by name is searched to its end, or refused. In a folder, an unreadable one is passed over. */
const scopeFlags = ({ isFile, globs }: Search): Array<string> => {
  if (isFile) return ["--text"]
  return globs.some((glob) => NAMES_HIDDEN.test(glob)) ? ["--no-messages", "--hidden"] : ["--no-messages"]
}

/** Gives `take` each piece of the output, until it answers that it has enough. */
const run = async (
  search: Search,
  flags: ReadonlyArray<string>,
  signal: AbortSignal,
  take: (chunk: string) => "more" | "enough",
): Promise<void> => {
  const { rgPath } = await import("@vscode/ripgrep")
  const { within, isFile } = search
  const child = spawn(rgPath, [...COMMON_FLAGS, ...scopeFlags(search), ...flags, "--glob=!.git", "--", within], {
    cwd: isFile ? dirname(within) : within,
    signal,
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  })
  let hasOutput = false
  child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
    hasOutput = true
    if (take(chunk) === "enough") child.kill()
  })
  const [[code, killedBy], errors] = await Promise.all([once(child, "close"), textOf(child.stderr)])
  if (killedBy !== null && !child.killed) throw new Error(`ripgrep was stopped by ${killedBy}.`)
  if (code > EXIT_NO_MATCH && errors !== "" && !hasOutput) {
    throw new Error(errors.replace(FLAG_ADVICE, "").trim().slice(0, MAX_ERROR_CHARS))
  }
}

const globFlags = ({ globs }: Search): Array<string> => globs.map((glob) => `--glob=${glob}`)

const listFiles = async (search: Search, flags: Array<string>, signal: AbortSignal): Promise<Array<string>> => {
  let listing = ""
  await run(search, ["--files", ...flags], signal, (chunk) => {
    listing += chunk
    return "more"
  })
  return listing.split("\0").slice(0, -1)
}

const findHits = async (search: Search, signal: AbortSignal): Promise<Found> => {
  const { pattern, within, isFile, globs, context, maxHits } = search
  // To ripgrep a glob overrides the ignore rules, so `*` would bring in `.env`.
  const allowed = globs.length > 0 && !isFile ? new Set(await listFiles(search, [], signal)) : undefined
  const flags = [...SEARCH_FLAGS, ...globFlags(search), `--context=${context}`, `--regexp=${pattern}`]
  const hits: Array<Hit> = []
  let unread = ""
  await run(search, flags, signal, (chunk) => {
    unread += chunk
    let used = 0
    for (const [whole, beforeNul = "", line, mark, text = ""] of unread.matchAll(HIT)) {
      // A line that says that the file before turned out to be binary may stand above the path.
      const path = beforeNul.slice(beforeNul.lastIndexOf(`\n${within}`) + 1)
      const hit: Hit = { path, line: Number(line), text: text.replace(/\r$/, "") }
      if (!allowed || allowed.has(path)) hits.push(mark === "-" ? { ...hit, isContext: true } : hit)
      used += whole.length
    }
    unread = unread.slice(used)
    return hits.length < maxHits ? "more" : "enough"
  })
  if (hits.length > 0 || !allowed) return { hits: hits.slice(0, maxHits), noFiles: false }
  const included = await listFiles(search, globFlags(search), signal)
  return { hits, noFiles: !included.some((path) => allowed.has(path)) }
}

export const ripgrep = (search: Search): Effect.Effect<Found, SearchFailed> =>
  Effect.tryPromise({
    try: (signal) => findHits(search, signal),
    catch: (cause) => new SearchFailed({ detail: `${describeCause(cause)}\nFix that and search again.` }),
  }).pipe(
    Effect.timeoutOrElse({
      duration: `${TIME_LIMIT_S} seconds`,
      orElse: () =>
        new SearchFailed({ detail: `The search took over ${TIME_LIMIT_S} seconds. Narrow it with path or include.` }),
    }),
  )
