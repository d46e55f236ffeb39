/** Decides what a search shows: the first few files, in path order. Whatever else matches, or was not searched, is reported. */
import * as Effect from "effect/Effect"
import { LRUCache } from "lru-cache"
import { isUtf8 } from "node:buffer"
import { ReadPermission } from "../../guards/ReadPermission.ts"
import { Files, type FilesService } from "../../ports/Files.ts"
import { type Matches, Search, SearchFailed, type SearchRequest } from "../../ports/Search.ts"
import { isSecretFile } from "../../text/secrets/secretFiles.ts"
import { excerptOf } from "./excerpt.ts"
import { briefly, goesBeyondAscii, linksOut, undecodedFiles } from "./gaps.ts"
import { inspect, mayRead } from "./inspect.ts"
import { inPathOrder, type Skipped, Skips } from "./Skips.ts"

const TIME_LIMIT_S = 30
const MAX_FILES_COUNTED = 5000
/** Ignored folders are often huge, and every search that finds nothing would wait for them. Windows is slow to start a program. */
const IGNORED_LIMIT_MS = { usual: process.platform === "win32" ? 2500 : 700, knownHuge: 100 }

/** The folders whose ignored files lately took too long to search. */
const knownHuge = new LRUCache<string, true>({ max: 64, ttl: 10 * 60_000 })

/** A secret file is searched only if `within` names it. */
export interface GrepRequest extends Omit<SearchRequest, "workspace"> {
  /** How many lines to give on each side of a match. They count towards `maxHits`. */
  readonly context: number
  /** Whether to give no lines. `maxHits` then limits the files. */
  readonly filesOnly: boolean
  readonly maxHits: number
  /** Of a longer line, only the part around the match is given. */
  readonly maxLineChars: number
}

export interface Hit {
  readonly path: string
  readonly line: number
  readonly text: string
  /** Set on a line that only stands near a match. */
  readonly isContext?: true
  /** The definition that a match is inside, and its lines. */
  readonly within?: { readonly name: string; readonly start: number; readonly end: number }
}

export interface Found {
  /** Under their real paths. */
  readonly hits: ReadonlyArray<Hit>
  readonly shownPaths: ReadonlyMap<string, string>
  /** How many lines match in each of those files. */
  readonly counts: ReadonlyMap<string, number>
  /** How many lines match, and in how many files. Past a limit on the files, there are more. */
  readonly total: { readonly matches: number; readonly files: number; readonly isPartial: boolean }
  readonly skipped: ReadonlyArray<Skipped>
  /** Whether the globs left no file to search. */
  readonly noFiles: boolean
}

/** A search, and what its steps share. */
interface Job extends GrepRequest {
  readonly files: FilesService
  readonly matches: Matches
  readonly skips: Skips
}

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
const chooseFiles = Effect.fnUntraced(function* (job: Job) {
  const { counts } = job.matches
  const { files, isFile, encoding, filesOnly, maxHits, skips } = job
  const shownPaths = new Map<string, string>()
  const total = { matches: 0, files: 0, isPartial: false }
  // To count a file, such a host must be asked about it, which takes longer than searching it.
  const countsOnlyShown = (yield* ReadPermission) !== undefined
  for (const key of inPathOrder(counts.keys())) {
    const isFull = (filesOnly ? total.files : total.matches) >= maxHits
    if (total.files === MAX_FILES_COUNTED || (isFull && countsOnlyShown)) {
      return { shownPaths, total: { ...total, isPartial: true } }
    }
    const isOnlyCounted = isFull && !isSecretFile(key)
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
const lookInIgnored = Effect.fnUntraced(function* (job: Job) {
  const [found, place] = [new Set<string>(), [job.within, ...job.globs].join("\0")]
  const isHuge = knownHuge.has(place)
  const finished = yield* briefly(job.matches.findWithIgnored(found), IGNORED_LIMIT_MS[isHuge ? "knownHuge" : "usual"])
  if (!finished && !isHuge) knownHuge.set(place, true)
  const ignored = inPathOrder(found).filter((key) => !job.matches.counts.has(key))
  for (const key of ignored.slice(0, job.maxHits)) {
    const file = yield* inspectMatch(job, key)
    if (file) job.skips.add(file.isSecret ? "secret" : "ignored", [key])
  }
  if (!finished && ignored.length === 0) job.skips.add("ignoredUnsearched", [job.within], { mayName: false })
})

const find = Effect.fnUntraced(function* (request: GrepRequest) {
  const files = yield* Files
  const { pattern, within, isFile, globs, encoding, context, filesOnly, maxHits, maxLineChars } = request
  const workspace = (yield* files.resolve(".")).key
  const matches = yield* (yield* Search).find({ pattern, within, isFile, workspace, globs, encoding })
  const job: Job = { ...request, files, matches, skips: new Skips() }
  for (const key of matches.unreadable) job.skips.add("unreadable", [key], { mayName: !isSecretFile(key) })
  const { shownPaths, total } = yield* chooseFiles(job)
  const hits: Array<Hit> = []
  yield* matches.readLines(filesOnly ? [] : [...shownPaths.keys()], context, ({ key, line, bytes, matchStart }) => {
    if (!isUtf8(bytes)) job.skips.add("encoding", [key])
    const text = excerptOf(bytes, matchStart ?? 0, maxLineChars)
    return hits.push({ path: key, line, text, ...(matchStart === undefined && { isContext: true }) }) < maxHits
  })

  const isEmpty = (filesOnly ? shownPaths.size : hits.length) === 0
  let noFiles = false
  const lookAtEncodings = Effect.map(undecodedFiles(files, matches, pattern), (keys) => job.skips.add("encoding", keys))
  const lookAtLinks = Effect.gen(function* () {
    const searched = yield* matches.listSearched
    noFiles = globs.length > 0 && searched.length + matches.counts.size === 0
    job.skips.add("link", yield* linksOut(files, within, searched))
  })
  yield* Effect.all(
    [
      ...(!encoding && (isEmpty || goesBeyondAscii(pattern)) ? [lookAtEncodings] : []),
      ...(isEmpty && !isFile ? [lookInIgnored(job), lookAtLinks] : []),
    ],
    { concurrency: "unbounded" },
  )
  return {
    hits,
    shownPaths,
    counts: matches.counts,
    total,
    skipped: job.skips.summary(workspace),
    noFiles,
  } satisfies Found
})

export const searchFiles = (request: GrepRequest) =>
  Effect.timeoutOrElse(find(request), {
    duration: `${TIME_LIMIT_S} seconds`,
    orElse: () =>
      new SearchFailed({ detail: `The search took over ${TIME_LIMIT_S} seconds. Narrow it with path or include.` }),
  })
