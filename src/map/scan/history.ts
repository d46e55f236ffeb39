/** The recent commits of a repository, with each file under the name that it has today. */
import * as Effect from "effect/Effect"
import { git } from "../../platform/node/git.ts"
import { eachPaced, type Pace } from "./pace.ts"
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

/** Each option is spelled out, so that no config changes the output or names a program. Exact renames need no blobs. */
const LOG = `log -z -n${COMMITS} --no-merges --root --relative --name-status -M100% --format=%x01%s --encoding=UTF-8
  --no-show-signature --no-ext-diff --no-textconv --no-notes --no-color --ignore-submodules HEAD --`.split(/\s+/)

const parseLog = Effect.fnUntraced(function* (log: string, pace: Pace) {
  const commits: Array<Commit> = []
  const renamedTo = new Map<string, string>()
  const today = (path: string): string => renamedTo.get(path) ?? path
  const readCommit = (record: string, age: number): void => {
    const [subject = "", ...fields] = record.split("\0")
    const paths: Array<string> = []
    // A status is followed by one path, or for a rename by the old and the new.
    for (let at = 0; at + 1 < fields.length;) {
      const isRename = fields[at]!.endsWith("R100")
      const path = fields[at + 1]!
      if (isRename) renamedTo.set(path, today(fields[at + 2]!))
      else if (paths.length <= MAX_FILES) paths.push(today(path))
      at += isRename ? 3 : 2
    }
    if (paths.length === 0 || paths.length > MAX_FILES) return
    commits.push({ age, subject: termsOfText(subject.slice(0, MAX_SUBJECT_CHARS)), paths })
  }
  yield* eachPaced(log.slice(1).split("\0\x01"), pace, readCommit, 4)
  return commits
})

/** Gives `known` again while it is still true. */
export const readHistory = Effect.fnUntraced(function* (folder: string | undefined, known: History, pace: Pace) {
  const head = folder && (yield* git(folder, ["rev-parse", "--is-shallow-repository", "--show-prefix", "HEAD"]))
  if (!folder || !head) return NO_HISTORY
  if (head === known.head) return known
  const log = yield* git(folder, LOG)
  return log === undefined ? NO_HISTORY : { head, commits: yield* parseLog(log, pace) }
})
