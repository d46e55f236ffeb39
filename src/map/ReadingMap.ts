/**
 * Maps a folder: what the project is, and which of its files are most worth reading, for a query or for any task. It
 * uses no model and no network, and the same tree and history give the same map, whatever the index already held.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Caller } from "../calls/Caller.ts"
import { FileError, type FileRef, Files } from "../files/Files.ts"
import { pathWithin } from "../files/localPaths.ts"
import { Settings } from "../store/Settings.ts"
import { hasGrammar } from "../syntax/grammars.ts"
import { Outlines } from "../syntax/Outlines.ts"
import { type Coverage, coverageOf } from "./coverage.ts"
import { describeFile, ensureDefinitions, type MapFile } from "./details.ts"
import { findEntryPoints } from "./entryPoints.ts"
import { type FolderIndex, type Needs, refresh } from "./FolderIndex.ts"
import { readHistory } from "./history.ts"
import { ignoreRulesFor } from "./ignoreRules.ts"
import { scoreImportance } from "./importance.ts"
import { makeIndexes } from "./indexes.ts"
import { listFiles, type Scan, type ScanLimits } from "./listing.ts"
import { makePace } from "./pace.ts"
import { describeProject, type FolderSummary, type Project, summariseFolders } from "./project.ts"
import { parseQuery } from "./query.ts"
import { scoreRelevance } from "./relevance.ts"
import { type Choice, choose } from "./selection.ts"
import { treeAt } from "./Tree.ts"

export interface MapRequest {
  readonly path: string
  readonly maxFiles?: number | undefined
  readonly previewLines?: number | undefined
  readonly maxFileSize?: number | undefined
  readonly query?: string | undefined
}

export interface FolderMap {
  readonly root: string
  readonly project: Project
  readonly folders: ReadonlyArray<FolderSummary>
  /** With a query: how many files match it at all. They come first in `files`. */
  readonly matches?: number
  readonly coverage: Coverage
  readonly files: ReadonlyArray<MapFile>
}

export const MAP_DEFAULTS = { maxFiles: 60, previewLines: 30, maxFileSize: 204_800 } as const
/** A request for more gets this much. */
export const MAP_CEILINGS = { maxFiles: 5000, maxFileSize: 4 * 1024 * 1024 } as const

const SCAN_LIMITS: ScanLimits = { entries: 150_000, bytes: 1024 * 1024 * 1024, milliseconds: 40_000 }
const PROGRESS_STEP = 1000

const requireFolder = Effect.fnUntraced(function* (path: string) {
  const files = yield* Files
  const root = yield* files.resolve(path)
  const info = yield* files.stat(root)
  if (info?.type !== "directory")
    return yield* new FileError({ reason: info ? "NotDirectory" : "NotFound", path: root.path })
  // An unreadable folder inside a map is merely counted, but here it must be an error.
  yield* files.list(root)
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

const make = Effect.fnUntraced(function* (limits: ScanLimits) {
  const outlines = yield* Outlines
  const { home } = yield* Settings
  const withIndex = yield* makeIndexes(home)

  const survey = Effect.fnUntraced(function* (root: FileRef, index: FolderIndex, needs: Needs, scan: Scan) {
    const rules = yield* ignoreRulesFor(scan.tree, root, scan.pace)
    const listing = yield* listFiles(scan, rules, scan.tree.localPath && pathWithin(root.key, home))
    // The parser's process starts up while the files are read.
    const parsable = index.files.size === 0 && listing.paths.findLast(hasGrammar)
    if (parsable) yield* Effect.forkChild(outlines.overview(parsable, ""), { startImmediately: true })
    return yield* refresh(index, listing, needs, scan)
  })

  const build = Effect.fnUntraced(function* (root: FileRef, index: FolderIndex, request: MapRequest, scan: Scan) {
    const { tree, pace } = scan
    const query = request.query?.trim() ? parseQuery(request.query) : undefined
    const maxFiles = Math.min(request.maxFiles ?? MAP_DEFAULTS.maxFiles, MAP_CEILINGS.maxFiles)
    const maxFileSize = Math.min(request.maxFileSize ?? MAP_DEFAULTS.maxFileSize, MAP_CEILINGS.maxFileSize)
    const previewLines = request.previewLines ?? MAP_DEFAULTS.previewLines
    const [found, history] = yield* Effect.all(
      [
        survey(root, index, { maxFileSize, terms: query !== undefined }, scan),
        readHistory(tree.localPath, index.history, pace),
      ],
      { concurrency: 2 },
    )
    index.history = history
    const { files } = found
    const relevance = query && (yield* scoreRelevance(files, history, query, pace))
    const importance = yield* scoreImportance(files, history, pace)
    const chosen = choose({ files, entryPoints: yield* findEntryPoints(files, pace), importance, relevance }, maxFiles)

    const describe = Effect.fnUntraced(function* (choice: Choice) {
      const bytes = yield* tree.read(choice.file.path, maxFileSize)
      if (bytes) yield* ensureDefinitions(choice.file, bytes, outlines, index)
      yield* pace
      return describeFile(choice, bytes ?? Buffer.alloc(0), previewLines, query)
    })
    const [folders, shown] = yield* Effect.all(
      [summariseFolders(files, pace), Effect.forEach(chosen, describe, { concurrency: Math.max(2, tree.concurrency) })],
      { concurrency: 2 },
    )
    return {
      root: tree.localPath ?? root.path,
      project: describeProject(found),
      folders,
      ...(relevance && { matches: relevance.filter((score) => score > -Infinity).length }),
      coverage: coverageOf(found, chosen.length, limits),
      files: shown,
    } satisfies FolderMap
  })

  const map = Effect.fn("ReadingMap.map")(function* (request: MapRequest) {
    const caller = yield* Caller
    const root = yield* requireFolder(request.path)
    const tree = treeAt(yield* Files, root)
    const pace = makePace()
    const place = tree.localPath ? { local: tree.localPath } : { remote: `${caller.root}\0${root.key}` }
    return yield* withIndex(place, pace, (index) => {
      const scan = { tree, pace, limits, startedAt: performance.now(), progress: reporter(caller.progress) }
      return build(root, index, request, scan)
    })
  })
  return ReadingMap.of({ map })
})

export class ReadingMap extends Context.Service<
  ReadingMap,
  { readonly map: (request: MapRequest) => Effect.Effect<FolderMap, FileError, Files | Caller> }
>()("dsh-belay/map/ReadingMap") {
  /** With other bounds on a scan than the usual ones. */
  static readonly layerWithin = (limits: Partial<ScanLimits>): Layer.Layer<ReadingMap, never, Outlines | Settings> =>
    Layer.effect(ReadingMap, make({ ...SCAN_LIMITS, ...limits }))

  static readonly layer = ReadingMap.layerWithin({})
}
