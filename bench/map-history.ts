/** Reads what a repository's developers did, as ground truth for the map's ranking and the syntax check. */
import { execFileSync } from "node:child_process"
import { resolve } from "node:path"

export const git = (repository: string, ...args: Array<string>): string =>
  execFileSync("git", ["-C", repository, ...args], { encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" })

/** The text of each `commit:path`, or "" where the repository lacks it. */
export const textsOf = (repository: string, names: ReadonlyArray<string>): Array<string> => {
  const input = names.map((name) => `${name}\n`).join("")
  const output = execFileSync("git", ["-C", repository, "cat-file", "--batch=%(objectsize)"], {
    input,
    maxBuffer: 2 ** 30,
  })
  let at = 0
  return names.map(() => {
    const start = output.indexOf("\n", at) + 1
    const size = Number(output.toString("utf8", at, start))
    at = Number.isNaN(size) ? start : start + size + 1
    return output.toString("utf8", start, start + (size || 0))
  })
}

export interface Change {
  readonly commit: string
  readonly message: string
  /** Files that were there before the commit and after it. */
  readonly modified: ReadonlyArray<string>
}

/** The newest first. */
export const changesIn = (repository: string, ...range: Array<string>): Array<Change> =>
  git(repository, "log", "-z", "--no-merges", "--no-renames", "--name-status", "--format=%x01%H%x00%B", ...range, "--")
    .split("\x01")
    .slice(1)
    .map((record) => {
      const [commit = "", message = "", ...fields] = record.split("\0")
      return { commit, message, modified: fields.filter((_, at) => at % 2 === 1 && fields[at - 1]!.trim() === "M") }
    })

/** Kept apart from the map's own rules, so that the map is not scored against its own opinion. */
const isSource = (path: string): boolean =>
  /\.(py|[cm]?[jt]sx?|go|rs|java|kt|c|h|cc|cpp|hpp|cs|rb|php|swift|scala|lua|dart)$/.test(path) &&
  !/(^|\/)(_*tests?_*|specs?|e2e|fixtures|testdata|docs?|examples?|bench\w*|playground|vendor|third_party)\//i.test(
    path,
  ) &&
  !/[._-](test|spec)\.\w+$|(^|\/)test_[^/]*$|Tests?\.\w+$/.test(path)

const asQuery = (message: string): string =>
  message
    .replace(/^[\w-]+-(by|url):.*$|https?:\S+|\(?#\d+\)?|\b[\da-f]{7,40}\b|@[\w-]+/gim, "")
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, 600)

export interface Future {
  /** How often each source file was edited after the base. */
  readonly touches: ReadonlyMap<string, number>
  /** Each commit that changed one to three source files, with its message as the query. */
  readonly tasks: ReadonlyArray<{ readonly query: string; readonly files: ReadonlyArray<string> }>
}

/** Checks out into `folder` the tree as it was about `commits` before `tip`, and gives what happened since. */
export const rewind = (repository: string, folder: string, commits: number, tip = "HEAD"): Future => {
  const mainLine = git(repository, "rev-list", "--first-parent", `-n${commits + 1}`, tip)
    .trim()
    .split("\n")
  const since = (base: string): number =>
    Number(git(repository, "rev-list", "--count", "--no-merges", `${base}..${tip}`))
  const earliest = mainLine.filter((_, at) => at % 10 === 0).find((commit) => since(commit) >= commits)
  const base = earliest ?? mainLine[Math.floor(mainLine.length * 0.9)]!
  git(".", "clone", "-q", "--shared", "--no-checkout", resolve(repository), folder)
  git(folder, "checkout", "-q", "--detach", base)

  const present = new Set(git(folder, "ls-files", "-z").split("\0").filter(isSource))
  const touches = new Map<string, number>()
  const tasks: Array<Future["tasks"][number]> = []
  for (const { message, modified } of changesIn(repository, `${base}..${tip}`)) {
    const files = modified.filter(isSource)
    if (files.length > 30) continue
    for (const path of files) if (present.has(path)) touches.set(path, (touches.get(path) ?? 0) + 1)
    const query = asQuery(message)
    const isTask = files.length >= 1 && files.length <= 3 && files.every((path) => present.has(path))
    if (isTask && Buffer.byteLength(query) >= 25 && !/^(revert|release|bump|merge)|typo/i.test(query)) {
      tasks.push({ query, files })
    }
  }
  return { touches, tasks }
}
