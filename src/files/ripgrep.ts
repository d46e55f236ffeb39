/** Searches local files with ripgrep, in path order, and stops it as soon as there are enough hits. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { spawn } from "node:child_process"
import { describeCause } from "../calls/Refusal.ts"

const TIME_LIMIT_MS = 30_000
const MAX_ERROR_CHARS = 600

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
  /** The folder that `include` is relative to. */
  readonly cwd: string
  readonly include: string | undefined
  readonly maxHits: number
}

export interface Hit {
  readonly path: string
  readonly line: number
  readonly text: string
}

const FLAGS = [
  "--no-config",
  "--no-messages",
  "--no-require-git",
  "--crlf",
  "--null",
  "--line-number",
  "--with-filename",
  "--no-heading",
  "--color=never",
  "--sort=path",
  "--max-columns=8192",
  "--max-columns-preview",
]

const run = (program: string, { pattern, within, cwd, include, maxHits }: Search, signal: AbortSignal) =>
  new Promise<Array<Hit>>((resolve, reject) => {
    const globs = include ? [`--glob=${include}`] : []
    const child = spawn(program, [...FLAGS, ...globs, `--regexp=${pattern}`, "--", within], {
      cwd,
      signal,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    })
    const hits: Array<Hit> = []
    let [output, errors] = ["", ""]
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      output += chunk
      let used = 0
      for (const [whole, path = "", line, text = ""] of output.matchAll(/([^\0]+)\0(\d+):([^\n]*)\n/gy)) {
        if (hits.length < maxHits) hits.push({ path, line: Number(line), text: text.replace(/\r$/, "") })
        used += whole.length
      }
      output = output.slice(used)
      if (hits.length === maxHits) child.kill()
    })
    child.stderr
      .setEncoding("utf8")
      .on("data", (chunk: string) => (errors = (errors + chunk).slice(0, MAX_ERROR_CHARS)))
    child.on("error", reject)
    child.on("close", (code) =>
      code === 2 && errors !== "" && hits.length === 0 ? reject(new Error(errors.trim())) : resolve(hits),
    )
  })

export const ripgrep = (search: Search): Effect.Effect<Array<Hit>, SearchFailed> =>
  Effect.tryPromise({
    try: async (signal) => run((await import("@vscode/ripgrep")).rgPath, search, signal),
    catch: (cause) => new SearchFailed({ detail: `${describeCause(cause)}\nFix that and search again.` }),
  }).pipe(
    Effect.timeoutOrElse({
      duration: TIME_LIMIT_MS,
      orElse: () => new SearchFailed({ detail: "The search took over 30 seconds. Narrow it with path or include." }),
    }),
  )
