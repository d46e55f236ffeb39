/** Runs git in a repository that is not trusted: nothing in its config can start a command or reach the network. */
import * as Effect from "effect/Effect"
import { execFile } from "node:child_process"
import { dirname } from "node:path"

/** Git waits for ever on a rule file that is a FIFO. */
const TIMEOUT_MS = 8000
const MAX_OUTPUT_BYTES = 24 * 1024 * 1024

/** A host started from a git hook has these pointing at another repository. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY)$/

const environment = (): NodeJS.ProcessEnv => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name))),
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone fetches what it lacks, by a transport that its config names. Older gits know only the second.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
})

/** What git printed, or `undefined` with no git, no repository, or too much output. */
export const git = (folder: string, args: ReadonlyArray<string>): Effect.Effect<string | undefined> =>
  Effect.tryPromise(
    (signal) =>
      new Promise<string | undefined>((resolve) => {
        const options = {
          // Windows looks for a program in the working folder first, so that must not be the repository.
          cwd: dirname(process.execPath),
          env: environment(),
          timeout: TIMEOUT_MS,
          maxBuffer: MAX_OUTPUT_BYTES,
          windowsHide: true,
          signal,
        }
        // Empty, because a git older than 2.36 would take "false" for a command.
        const safely = ["--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null", "-C", folder]
        execFile("git", [...safely, ...args], options, (error, output) => resolve(error ? undefined : output))
      }),
  ).pipe(Effect.orElseSucceed(() => undefined))
