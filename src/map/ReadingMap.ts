/**
 * Maps a folder: what the project is, and which of its files are most worth reading, for a query or for any task. It
 * uses no model and no network, and the same tree and history give the same map, whatever the index already held.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import { ReadPermission } from "../guards/ReadPermission.ts"
import { Caller } from "../ports/Caller.ts"
import { FileError, type FileRef, Files } from "../ports/Files.ts"
import { Settings } from "../settings/Settings.ts"
import { hasGrammar } from "../syntax/grammars.ts"
import { Outlines } from "../syntax/Outlines.ts"
import { type Coverage, coverageOf } from "./scan/coverage.ts"
import { makeDescriber, type MapFile } from "./rank/details.ts"
import type { FileFacts } from "./index/facts.ts"
import { analysisOf } from "./project/analysis.ts"
import { type FolderIndex, refresh } from "./index/FolderIndex.ts"
import type { FolderSummary } from "./project/folders.ts"
import { filesTree } from "../walk/filesTree.ts"
import { type HistoryGap, readHistory } from "./scan/history.ts"
import { makeIndexes } from "./index/indexes.ts"
import { withListing } from "./scan/cachedListing.ts"
import type { Scan, ScanLimits } from "./scan/listing.ts"
import { makePace } from "../walk/pace.ts"
import { describeProject, type Project } from "./project/project.ts"
import { mayHoldNameIn, parseQuery } from "./rank/query.ts"
import { scoreRelevance } from "./rank/relevance.ts"
import { type Choice, choose } from "./rank/selection.ts"
import { LocalDisk, MAX_ENTRIES } from "../ports/LocalDisk.ts"
import { Git } from "../ports/Git.ts"
import type { MapIndexStore } from "../ports/stores/MapIndexStore.ts"

export interface MapRequest {
  readonly path: string
  readonly maxFiles?: number | undefined
  readonly previewLines?: number | undefined
  /** Without it, source over the default is still ranked and outlined, but has no preview. */
  readonly maxFileSize?: number | undefined
  /** Whether a file takes part, by its path in the folder. By default every one does. */
  readonly filter?: ((path: string) => boolean) | undefined
  /** With `false`, every preview is empty. */
  readonly previews?: boolean | undefined
  readonly query?: string | undefined
  /** Only this many of the best files get their definitions, and those that may define a name in the query. */
  readonly outlinedFiles?: number | undefined
}

export interface FolderMap {
  readonly root: string
  readonly project: Project
  readonly folders: ReadonlyArray<FolderSummary>
  /** With a query: how many files match it at all. They come first in `files`. */
  readonly matches?: number
  /** Set where the folder is in a repository, but the ranking lacked its commits. */
  readonly missingHistory?: HistoryGap
  readonly coverage: Coverage
  readonly files: ReadonlyArray<MapFile>
}

export const MAP_DEFAULTS = { maxFiles: 60, previewLines: 30, maxFileSize: 204_800 } as const
/** A request for more gets this much. */
export const MAP_CEILINGS = { maxFiles: 5000, maxFileSize: 4 * 1024 * 1024 } as const

const SCAN_LIMITS: ScanLimits = { entries: MAX_ENTRIES, bytes: 1024 * 1024 * 1024, milliseconds: 40_000 }
/** A repository's central file is often its largest. */
const MAX_SOURCE_SIZE = 2 * 1024 * 1024
const DESCRIBED_AT_ONCE = 8
const PROGRESS_STEP = 1000

const requireFolder = Effect.fnUntraced(function* (path: string) {
  const files = yield* Files
  const root = yield* files.resolve(path)
  const info = yield* files.stat(root)
  if (info?.type !== "directory")
    return yield* new FileError({ reason: info ? "NotDirectory" : "NotFound", path: root.path })
  return root
})

const reporter = (progress: Caller["Service"]["progress"]): Scan["progress"] => {
  let next = 0
  return (files) => {
    if (files < next) return
    next = files + PROGRESS_STEP
    progress?.(files, `Scanned ${files} files`)
  }
}

/** Those of the files that the host keeps from the caller. */
const withheldAmong = Effect.fnUntraced(function* (folder: string, files: ReadonlyArray<FileFacts>) {
  const mayRead = yield* ReadPermission
  const pathOf = ({ path }: FileFacts) => (folder === "." ? path : `${folder}/${path}`)
  return new Set(mayRead ? yield* Effect.filter(files, (file) => Effect.map(mayRead(pathOf(file)), (may) => !may)) : [])
})

const make = Effect.fnUntraced(function* (limits: ScanLimits) {
  const outlines = yield* Outlines
  const { home } = yield* Settings
  const withIndex = yield* makeIndexes
  const git = yield* Git
  const disk = yield* LocalDisk
  const describe = makeDescriber(outlines)

  const build = Effect.fnUntraced(function* (root: FileRef, index: FolderIndex, request: MapRequest, scan: Scan) {
    const { tree, pace } = scan
    const query = request.query?.trim() ? parseQuery(request.query) : undefined
    const maxFiles = Math.min(request.maxFiles ?? MAP_DEFAULTS.maxFiles, MAP_CEILINGS.maxFiles)
    const maxFileSize = Math.min(request.maxFileSize ?? MAP_DEFAULTS.maxFileSize, MAP_CEILINGS.maxFileSize)
    const maxSourceSize = request.maxFileSize === undefined ? MAX_SOURCE_SIZE : maxFileSize
    const needs = { maxFileSize, maxSourceSize, filter: request.filter, terms: query !== undefined }
    const previewLines = request.previewLines ?? MAP_DEFAULTS.previewLines
    const { outlinedFiles = Infinity } = request
    const mayHoldName = mayHoldNameIn(request.query ?? "")
    const isOutlined = ({ rank, file }: Choice): boolean => rank <= outlinedFiles || mayHoldName(file.terms)
    const wanted = { query, previewLines, isOutlined, maxPreviewedSize: request.previews === false ? 0 : maxFileSize }

    const history = yield* Effect.forkChild(readHistory(scan, index.history), { startImmediately: true })
    const scanned = yield* withListing(root, index, scan, home, (listing) => {
      // The parser's process starts up while the files are read. A query nearly always brings new files to parse.
      const parsable = (index.files.size === 0 || query !== undefined) && listing.paths.findLast(hasGrammar)
      return Effect.andThen(
        parsable ? Effect.forkChild(outlines.overview(parsable, ""), { startImmediately: true }) : Effect.void,
        refresh(index, listing, needs, scan),
      )
    })
    index.history = yield* Fiber.join(history)

    const { files } = scanned
    const { entryPoints, importance, configs, folders } = yield* analysisOf(index, files, pace)
    const relevance = query && (yield* scoreRelevance(files, index.history, query, pace))
    const best = choose({ files, entryPoints, importance, configs, relevance }, maxFiles)
    const withheld = yield* withheldAmong(request.path, [...configs, ...best.map(({ file }) => file)])
    const chosen = best.filter(({ file }) => !withheld.has(file))
    yield* pace
    return {
      root: root.path,
      project: describeProject(
        scanned,
        configs.filter((file) => !withheld.has(file)),
      ),
      folders,
      ...(relevance && { matches: relevance.filter((score) => score > -Infinity).length }),
      ...(index.history.gap && { missingHistory: index.history.gap }),
      coverage: coverageOf(scanned, chosen.length, limits),
      // Several at once, so that the parser always has a file while the previews are made.
      files: yield* Effect.forEach(chosen, (choice) => describe(choice, wanted, index, scan), {
        concurrency: Math.max(DESCRIBED_AT_ONCE, tree.concurrency),
      }),
    } satisfies FolderMap
  })

  const map = Effect.fn("ReadingMap.map")(function* (request: MapRequest) {
    const caller = yield* Caller
    const root = yield* requireFolder(request.path)
    const pace = makePace()
    const files = yield* Files
    // An unreadable folder inside a map is merely counted, but both of these fail for an unreadable root.
    const tree = (yield* disk.openTree(root, pace)) ?? (yield* Effect.as(files.list(root), filesTree(files, root)))
    const place = tree.localPath ? { local: tree.localPath } : { remote: `${caller.root}\0${root.key}` }
    return yield* withIndex(place, pace, (index) => {
      const scan = { tree, git, pace, limits, startedAt: performance.now(), progress: reporter(caller.progress) }
      return build(files.local ? { ...root, path: root.key } : root, index, { ...request, path: root.path }, scan)
    })
  })
  return ReadingMap.of({ map })
})

export class ReadingMap extends Context.Service<
  ReadingMap,
  { readonly map: (request: MapRequest) => Effect.Effect<FolderMap, FileError, Files | Caller> }
>()("dsh-belay/map/ReadingMap") {
  /** With other bounds on a scan than the usual ones. */
  static readonly layerWithin = (
    limits: Partial<ScanLimits>,
  ): Layer.Layer<ReadingMap, never, Outlines | Settings | Git | LocalDisk | MapIndexStore> =>
    Layer.effect(ReadingMap, make({ ...SCAN_LIMITS, ...limits }))

  static readonly layer = ReadingMap.layerWithin({})
}
