/**
 * Searches local files in two passes. The first counts the matches in every file, on all cores. The second fetches the
 * lines of the first few files, in path order. Whatever matches and is not shown, or could not be searched, is reported.
 */
import * as Effect from "effect/Effect"
import { isUtf8 } from "node:buffer"
import { dirname } from "node:path"
import { isSecretFile } from "../../../text/secrets/secretFiles.ts"
import { Files, type FilesService } from "../../../ports/Files.ts"
import { mountOf, revalidate } from "../files/mounts.ts"
import { countInto, findLines, type Hit, listInto, type Run, SearchFailed } from "./ripgrep.ts"
import { excerptOf } from "./excerpt.ts"
import { briefly, goesBeyondAscii, linksOut, undecodedFiles } from "./gaps.ts"
import { inspect, mayRead } from "./inspect.ts"
import { type Scope, scopeOf } from "./scope.ts"
import { inPathOrder, type Skipped, Skips } from "./Skips.ts"

const TIME_LIMIT_S = 30
/** Ignored folders are often huge, and every search that finds nothing would wait for them. */
const IGNORED_LIMIT_MS = 700
const MAX_FILES_COUNTED = 5000

export interface Search {
  readonly pattern: string
  /** The real path of a file or folder. A file that is named so is searched even if it is ignored or secret. */
  readonly within: string
  readonly isFile: boolean
  /** Relative to the folder. They never add an ignored file. */
  readonly globs: ReadonlyArray<string>
  readonly encoding: string | undefined
  /** How many lines to give on each side of a match. They count towards `maxHits`. */
  readonly context: number
  readonly maxHits: number
  /** Of a longer line, only the part around the match is given. */
  readonly maxLineChars: number
  /** The full paths of files that git tracks although a rule ignores them. ripgrep knows only the rules. */
  readonly trackedAnyway: Effect.Effect<ReadonlyArray<string>>
}

export interface Found {
  /** Under their real paths. */
  readonly hits: ReadonlyArray<Hit>
  readonly shownPaths: ReadonlyMap<string, string>
  /** How many lines match, and in how many files. Past a limit on the files, there are more. */
  readonly total: { readonly matches: number; readonly files: number; readonly isPartial: boolean }
  readonly skipped: ReadonlyArray<Skipped>
  /** Whether the globs left no file to search. */
  readonly noFiles: boolean
}

const NEVER_SEARCHED = [".git", ".hg", ".svn", ".jj"].map((name) => `--glob=!${name}`)
const ONE_FILE: Scope = { flags: [], ignores: () => false, inRepository: false }

/** A search, and what its steps share. */
interface Job extends Search {
  readonly files: FilesService
  readonly scope: Scope
  readonly skips: Skips
}

const runOf = ({ within, isFile, globs }: Search, flags: ReadonlyArray<string>, paths = [within]): Run => ({
  folder: isFile ? dirname(within) : within,
  paths,
  flags: ["--hidden", ...flags, ...globs.map((glob) => `--glob=${glob}`), ...NEVER_SEARCHED],
})

const matching = ({ pattern, encoding }: Search): Array<string> => [
  "--crlf",
  `--regexp=${pattern}`,
  ...(encoding ? [`--encoding=${encoding}`] : []),
]

const listFiles = Effect.fnUntraced(function* (job: Job) {
  const found = new Set<string>()
  yield* listInto(found, runOf(job, ["--files", ...job.scope.flags]))
  return found
})

/** NFS and SMB ask the server when a file is opened. On FUSE, ripgrep would stop at the size that a file once had. */
const revalidateFiles = Effect.fnUntraced(function* (job: Job) {
  if (mountOf(job.within) !== "fuse") return
  for (const key of yield* listFiles(job))
    yield* Effect.andThen(
      Effect.sync(() => revalidate(key)),
      Effect.yieldNow,
    )
})

const countTracked = Effect.fnUntraced(function* (job: Job) {
  const tracked = new Set(job.scope.inRepository ? yield* job.trackedAnyway : [])
  const counts = new Map<string, number>()
  // By their folders, because globs do not apply to a file that is named.
  const folders = [...new Set(Array.from(tracked, dirname))]
  yield* countInto(counts, runOf(job, [...matching(job), "--no-ignore", "--max-depth=1"], folders))
  return [...counts].filter(([key]) => tracked.has(key))
})

const countMatches = Effect.fnUntraced(function* (job: Job) {
  const { scope, globs, isFile, skips } = job
  const counts = new Map<string, number>()
  const onUnreadable = (key: string): void =>
    skips.add("unreadable", scope.ignores(key) ? [] : [key], { mayName: !isSecretFile(key) })
  yield* revalidateFiles(job)
  const [allowed, tracked] = yield* Effect.all(
    [
      // To ripgrep a glob overrides the ignore rules, so `*.log` would bring in an ignored log.
      globs.length > 0 && !isFile ? listFiles({ ...job, globs: [] }) : Effect.undefined,
      countTracked(job),
      countInto(counts, { ...runOf(job, [...matching(job), ...scope.flags]), onUnreadable }),
    ],
    { concurrency: "unbounded" },
  )
  const isSearched = (key: string): boolean => (allowed?.has(key) ?? true) && !scope.ignores(key)
  return { counts: new Map([...[...counts].filter(([key]) => isSearched(key)), ...tracked]), isSearched }
})

/**
 * What a file with a match is, if it can be read. One that `Files` withholds is not even counted, since a pattern could
 * spell out its content by trial. The exception is a name that is not UTF-8, which `Files` cannot find.
 */
const inspectMatch = ({ files, isFile, skips }: Job, key: string) =>
  Effect.catch(inspect(files, key), (error) => {
    if (isFile) return Effect.fail(error)
    if (error.reason === "Io" || key.includes("\ufffd")) skips.add("unreadable", [key])
    return Effect.undefined
  })

/** The first files that may be shown, until they hold enough matches, with their shown paths; and the total of all. */
const chooseFiles = Effect.fnUntraced(function* (job: Job, counts: ReadonlyMap<string, number>) {
  const { files, isFile, encoding, maxHits, skips } = job
  const shownPaths = new Map<string, string>()
  const total = { matches: 0, files: 0, isPartial: false }
  for (const key of inPathOrder(counts.keys())) {
    if (total.files === MAX_FILES_COUNTED) return { shownPaths, total: { ...total, isPartial: true } }
    const isOnlyCounted = total.matches >= maxHits && !isSecretFile(key)
    if (!isOnlyCounted) {
      const file = yield* inspectMatch(job, key)
      if (file?.isSecret && !isFile) skips.add("secret", [key])
      else if (file?.kind === "binary" && !isFile) skips.add("binary", [key])
      else if (file?.kind === "utf16" && !file.marked && !encoding) skips.add("encoding", [key])
      else if (file) shownPaths.set(key, file.path)
    }
    if (isOnlyCounted ? yield* mayRead(files, key) : shownPaths.has(key)) {
      total.matches += counts.get(key)!
      total.files++
    }
  }
  return { shownPaths, total }
})

/** Where the pattern is among the files that the rules left out. */
const lookInIgnored = Effect.fnUntraced(function* (job: Job, counted: ReadonlySet<string>) {
  const counts = new Map<string, number>()
  const finished = yield* briefly(
    countInto(counts, runOf(job, [...matching(job), "--no-ignore", "--line-buffered"])),
    IGNORED_LIMIT_MS,
  )
  const ignored = inPathOrder(counts.keys()).filter((key) => !counted.has(key))
  for (const key of ignored.slice(0, job.maxHits)) {
    const file = yield* inspectMatch(job, key)
    if (file) job.skips.add(file.isSecret ? "secret" : "ignored", [key])
  }
  if (!finished && ignored.length === 0) job.skips.add("ignoredUnsearched", [job.within], { mayName: false })
})

const find = Effect.fnUntraced(function* (search: Search) {
  const files = yield* Files
  const { pattern, within, isFile, globs, encoding, context, maxHits, maxLineChars } = search
  const workspace = (yield* files.resolve(".")).key
  const job: Job = { ...search, files, scope: isFile ? ONE_FILE : scopeOf(within, workspace), skips: new Skips() }
  const { counts, isSearched } = yield* countMatches(job)
  const counted = new Set(counts.keys())
  const { shownPaths, total } = yield* chooseFiles(job, counts)
  const hits = yield* findLines(
    runOf(job, [...matching(job), `--context=${context}`], [...shownPaths.keys()]),
    maxHits,
    (line, matchStart, key) => {
      if (!isUtf8(line)) job.skips.add("encoding", [key])
      return excerptOf(line, matchStart, maxLineChars)
    },
  )

  let noFiles = false
  const lookAtEncodings = Effect.map(undecodedFiles(files, runOf(job, job.scope.flags), pattern, isSearched), (keys) =>
    job.skips.add("encoding", keys),
  )
  const lookAtLinks = Effect.gen(function* () {
    const searched = [...(yield* listFiles(job))].filter(isSearched)
    noFiles = globs.length > 0 && searched.length + counted.size === 0
    job.skips.add("link", yield* linksOut(files, within, searched))
  })
  yield* Effect.all(
    [
      ...(!encoding && (hits.length === 0 || goesBeyondAscii(pattern)) ? [lookAtEncodings] : []),
      ...(hits.length === 0 && !isFile ? [lookInIgnored(job, counted), lookAtLinks] : []),
    ],
    { concurrency: "unbounded" },
  )
  return { hits, shownPaths, total, skipped: job.skips.summary(workspace), noFiles } satisfies Found
})

export const searchFiles = (search: Search) =>
  Effect.timeoutOrElse(find(search), {
    duration: `${TIME_LIMIT_S} seconds`,
    orElse: () =>
      new SearchFailed({ detail: `The search took over ${TIME_LIMIT_S} seconds. Narrow it with path or include.` }),
  })
