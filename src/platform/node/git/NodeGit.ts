/** `Git` on this machine. A repository is not trusted: nothing in its config can start a command or reach the network. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { dirname } from "node:path"
import { Git, type GitCommit } from "../../../ports/Git.ts"
import { gitCommit, repositoryOf } from "./gitFiles.ts"
import { runProgram } from "../runProgram.ts"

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

/** `core.fsmonitor` is empty, because a git older than 2.36 would take "false" for a command. */
const SAFETY_FLAGS = ["--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"]

/** What git printed, or `undefined` with no git, no repository, or too much output. */
const git = Effect.fnUntraced(
  function* (folder: string, command: string) {
    if (!repositoryOf(folder)) return undefined
    const pieces: Array<Buffer> = []
    let bytes = 0
    const { status } = yield* runProgram(
      "git",
      [...SAFETY_FLAGS, "-C", folder, ...command.split(/\s+/)],
      // Windows looks for a program in the working folder first, so that must not be the repository.
      { cwd: dirname(process.execPath), env: environment() },
      (piece) => pieces.push(piece) > 0 && (bytes += piece.length) <= MAX_OUTPUT_BYTES,
    )
    return status === 0 ? Buffer.concat(pieces).toString() : undefined
  },
  Effect.timeout(TIMEOUT_MS),
  Effect.orElseSucceed(() => undefined),
)

function* lazily<A>(records: Array<string>, parse: (record: string) => A): Generator<A> {
  for (const record of records) yield parse(record)
}

const recordsOf = (output: string): Array<string> => output.split("\0").slice(0, -1)

/** Each option is spelled out, so that no config changes the output or names a program. Exact renames need no blobs. */
const LOG_FLAGS = `-z --no-merges --root --relative --name-status -M100% --format=%x01%s --encoding=UTF-8
  --no-show-signature --no-ext-diff --no-textconv --no-notes --no-color --ignore-submodules`

const parseCommit = (record: string): GitCommit => {
  const [subject = "", ...fields] = record.split("\0")
  const changes: Array<GitCommit["changes"][number]> = []
  // A status is followed by one path, or for a rename by the old and the new.
  for (let at = 0; at + 1 < fields.length;) {
    const [isRename, path] = [fields[at]!.endsWith("R100"), fields[at + 1]!]
    changes.push(isRename ? { path, renamedTo: fields[at + 2]! } : { path })
    at += isRename ? 3 : 2
  }
  return { subject, changes }
}

/** Each path follows a letter and a space, and `?` marks the untracked. */
const parseListed = (record: string) => ({
  path: record.slice(2, record.endsWith("/") ? -1 : undefined),
  tracked: record[0] !== "?",
})

export const layer: Layer.Layer<Git> = Layer.succeed(Git, {
  head: Effect.fn("Git.head")((folder) => Effect.sync(() => gitCommit(folder))),
  logVersion: Effect.fn("Git.logVersion")(function* (folder) {
    const id = yield* git(folder, "rev-parse --is-shallow-repository --show-prefix HEAD")
    return id ? { id, isShallow: id.startsWith("true") } : undefined
  }),
  log: Effect.fn("Git.log")(function* (folder, count) {
    const log = yield* git(folder, `log -n${count} ${LOG_FLAGS} HEAD --`)
    return log === undefined ? undefined : lazily(log.slice(1).split("\0\x01"), parseCommit)
  }),
  listFiles: Effect.fn("Git.listFiles")(function* (folder) {
    const output = yield* git(folder, "ls-files -z -t --cached --others --exclude-standard")
    return output ? { version: output, files: () => lazily(recordsOf(output), parseListed) } : undefined
  }),
  trackedButIgnored: Effect.fn("Git.trackedButIgnored")(function* (folder) {
    return recordsOf((yield* git(folder, "ls-files -z --cached --ignored --exclude-standard")) ?? "")
  }),
})
