import { execFileSync } from "node:child_process"
import { mkdirSync } from "node:fs"
import { join } from "node:path"

/** Enough for `git log` and the map to be of use, and quick to copy. */
const HISTORY_DEPTH = 100

export const git = (repository: string, args: Array<string>, env: Record<string, string> = {}): string =>
  execFileSync("git", ["-C", repository, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, ...env },
  })

/** A new repository at `commit`. It has no later object, no remote and no note of where it came from. */
export const checkOut = (repository: string, commit: string, workspace: string): void => {
  mkdirSync(workspace, { recursive: true })
  git(workspace, ["init", "--quiet"])
  const fetch = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", `--depth=${HISTORY_DEPTH}`]
  git(workspace, ["-c", "protocol.version=2", ...fetch, repository, commit])
  git(workspace, ["checkout", "--quiet", "-B", "main", commit])
}

/** The id of a tree that holds the files as they are now. The model's own index is left alone. */
export const snapshot = (workspace: string): string => {
  const env = { GIT_INDEX_FILE: join(workspace, ".git", "snapshot") }
  git(workspace, ["read-tree", "HEAD"], env)
  git(workspace, ["add", "--all"], env)
  return git(workspace, ["write-tree"], env).trim()
}

export const diff = (repository: string, from: string, to: string): string =>
  git(repository, ["diff", "--no-color", "--no-ext-diff", "--src-prefix=a/", "--dst-prefix=b/", from, to])
