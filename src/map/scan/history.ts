/** The recent commits of a repository, with each file under the name that it has today. */
import * as Effect from "effect/Effect"
import type { GitCommit } from "../../ports/Git.ts"
import type { Scan } from "./listing.ts"
import { eachPaced, type Pace } from "../../walk/pace.ts"
import { termsOfText } from "../index/TermCounter.ts"
import type { Terms } from "../index/terms.ts"

export interface Commit {
  /** How many commits came after it. */
  readonly age: number
  readonly subject: Terms
  readonly paths: ReadonlyArray<string>
}

/** `unreadable`: git is absent, refuses another owner's repository, lacks the trees of a partial clone, or is too slow. */
export type HistoryGap = "shallow" | "unreadable"

export interface History {
  /** Differs whenever the commits do. */
  readonly head: string
  readonly commits: ReadonlyArray<Commit>
  readonly gap?: HistoryGap | undefined
}

export const NO_HISTORY: History = { head: "", commits: [] }
const UNREADABLE: History = { ...NO_HISTORY, gap: "unreadable" }

const COMMITS = 1000
/** A commit that touches more is a reformat, an import or a move, and says nothing about any one file. */
const MAX_FILES = 50
const MAX_SUBJECT_CHARS = 300

const underCurrentNames = Effect.fnUntraced(function* (log: Iterable<GitCommit>, pace: Pace) {
  const commits: Array<Commit> = []
  const currentNames = new Map<string, string>()
  const today = (path: string): string => currentNames.get(path) ?? path
  let logged = 0
  const readCommit = ({ subject, changes }: GitCommit, age: number): void => {
    logged++
    const paths: Array<string> = []
    for (const { path, renamedTo } of changes) {
      if (renamedTo !== undefined) currentNames.set(path, today(renamedTo))
      else if (paths.length <= MAX_FILES) paths.push(today(path))
    }
    if (paths.length === 0 || paths.length > MAX_FILES) return
    commits.push({ age, subject: termsOfText(subject.slice(0, MAX_SUBJECT_CHARS)), paths })
  }
  yield* eachPaced(log, pace, readCommit, 4)
  return { commits, logged }
})

/** Gives `known` again while it is still true. */
export const readHistory = Effect.fnUntraced(function* ({ tree: { localPath }, git, pace }: Scan, known: History) {
  if (!localPath) return NO_HISTORY
  const version = yield* git.logVersion(localPath)
  if (!version) return (yield* git.head(localPath)) ? UNREADABLE : NO_HISTORY
  if (version.id === known.head) return known
  const log = yield* git.log(localPath, COMMITS)
  if (!log) return UNREADABLE
  const { commits, logged } = yield* underCurrentNames(log, pace)
  return {
    head: version.id,
    commits,
    gap: version.isShallow && logged < COMMITS ? "shallow" : undefined,
  } satisfies History
})
