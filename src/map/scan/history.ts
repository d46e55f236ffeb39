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

export interface History {
  /** Differs whenever the commits do. */
  readonly head: string
  readonly commits: ReadonlyArray<Commit>
}

export const NO_HISTORY: History = { head: "", commits: [] }

const COMMITS = 1000
/** A commit that touches more is a reformat, an import or a move, and says nothing about any one file. */
const MAX_FILES = 50
const MAX_SUBJECT_CHARS = 300

const underCurrentNames = Effect.fnUntraced(function* (log: Iterable<GitCommit>, pace: Pace) {
  const commits: Array<Commit> = []
  const currentNames = new Map<string, string>()
  const today = (path: string): string => currentNames.get(path) ?? path
  const readCommit = ({ subject, changes }: GitCommit, age: number): void => {
    const paths: Array<string> = []
    for (const { path, renamedTo } of changes) {
      if (renamedTo !== undefined) currentNames.set(path, today(renamedTo))
      else if (paths.length <= MAX_FILES) paths.push(today(path))
    }
    if (paths.length === 0 || paths.length > MAX_FILES) return
    commits.push({ age, subject: termsOfText(subject.slice(0, MAX_SUBJECT_CHARS)), paths })
  }
  yield* eachPaced(log, pace, readCommit, 4)
  return commits
})

/** Gives `known` again while it is still true. */
export const readHistory = Effect.fnUntraced(function* ({ tree: { localPath }, git, pace }: Scan, known: History) {
  const head = localPath && (yield* git.logVersion(localPath))
  if (!localPath || !head) return NO_HISTORY
  if (head === known.head) return known
  const log = yield* git.log(localPath, COMMITS)
  return log ? { head, commits: yield* underCurrentNames(log, pace) } : NO_HISTORY
})
