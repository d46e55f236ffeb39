/** What is known of one mapped folder, and how it is brought up to date by reading only the files that changed. */
import * as Effect from "effect/Effect"
import { addSearchTerms, factsOf, type FileFacts } from "./facts.ts"
import { isOwnCodeByName } from "./kinds.ts"
import { type History, NO_HISTORY } from "../scan/history.ts"
import type { Analysis } from "../project/analysis.ts"
import type { Walk } from "../scan/cachedListing.ts"
import { type Listing, type Scan, statAll } from "../scan/listing.ts"
import { eachPaced } from "../../walk/pace.ts"
import type { EntryInfo, Version } from "../../ports/LocalDisk.ts"

export interface FolderIndex {
  files: Map<string, FileFacts>
  history: History
  walk?: Walk | undefined
  analysis?: Analysis | undefined
  /** The work done since the index was last saved, which a new process would have to do again. */
  unsavedMs: number
}

export const emptyIndex = (): FolderIndex => ({ files: new Map(), history: NO_HISTORY, unsavedMs: 0 })

export interface ScanResult extends Omit<Listing, "paths"> {
  /** The files that can be shown, shallowest first. */
  readonly files: ReadonlyArray<FileFacts>
  readonly tooLarge: ReadonlyArray<{ readonly path: string; readonly size: number }>
}

export interface Needs {
  readonly maxFileSize: number
  /** For the project's own code. At least `maxFileSize`. */
  readonly maxSourceSize: number
  readonly filter: ((path: string) => boolean) | undefined
  readonly terms: boolean
}

const FILES_AT_ONCE = 128

export const refresh = Effect.fnUntraced(function* (index: FolderIndex, listing: Listing, needs: Needs, scan: Scan) {
  const { tree, pace, limits } = scan
  const dropped = { ...listing.dropped }
  const files: Array<FileFacts> = []
  const tooLarge: Array<ScanResult["tooLarge"][number]> = []
  const current: Array<FileFacts> = []
  let stoppedBy = listing.stoppedBy
  let bytesTaken = 0

  const analyse = (
    path: string,
    version: Version | undefined,
    known?: FileFacts,
  ): Effect.Effect<FileFacts | undefined> =>
    Effect.andThen(
      pace,
      tree.read(path, needs.maxSourceSize, (bytes) => {
        const startedAt = performance.now()
        const facts = known ?? factsOf(path, version, bytes)
        if (needs.terms && !facts.dropped) addSearchTerms(facts, bytes)
        // Kept at once, so that a scan which is cancelled has not been for nothing.
        index.files.set(path, facts)
        index.unsavedMs += performance.now() - startedAt
        return facts
      }),
    )

  const isTooLarge = (path: string, size: number): boolean =>
    size > needs.maxFileSize && (size > needs.maxSourceSize || !isOwnCodeByName(path))

  const isWanted = (path: string): boolean => {
    if (!needs.filter || needs.filter(path)) return true
    dropped.excluded++
    // The next map may want the file again.
    const known = index.files.get(path)
    if (known) current.push(known)
    return false
  }

  /** A file's facts, its size if it is too large, `undefined` if it is not there, or how to get them by reading it. */
  const look = (path: string, info: EntryInfo | undefined) => {
    if (!info?.isFile) return undefined
    if (isTooLarge(path, info.size)) return info.size
    const known = index.files.get(path)
    if (info.version === undefined || known?.version !== info.version) return () => analyse(path, info.version)
    return needs.terms && !known.terms && !known.dropped ? () => analyse(path, info.version, known) : known
  }

  for (let from = 0; from < listing.paths.length; from += FILES_AT_ONCE) {
    const late = from > 0 && performance.now() - scan.startedAt > limits.milliseconds
    if (late || bytesTaken > limits.bytes) {
      stoppedBy = late ? "milliseconds" : "bytes"
      break
    }
    const batch = listing.paths.slice(from, from + FILES_AT_ONCE)
    const paths = batch.filter(isWanted)
    const looks = (yield* statAll(tree, paths)).map((info, at) => look(paths[at]!, info))
    const reads = looks.filter((looked) => typeof looked === "function")
    const read = (
      reads.length > 0 ? yield* Effect.forEach(reads, (reading) => reading(), { concurrency: tree.concurrency }) : []
    ).values()
    const found = looks.map((looked) => (typeof looked === "function" ? read.next().value : looked))
    found.forEach((facts, at) => {
      if (facts === undefined) dropped.unreadable++
      else if (typeof facts === "number") {
        dropped.tooLarge++
        tooLarge.push({ path: paths[at]!, size: facts })
      } else {
        bytesTaken += facts.size
        current.push(facts)
        if (facts.dropped) dropped[facts.dropped]++
        else files.push(facts)
      }
    })
    scan.progress(from + batch.length)
    yield* pace
  }
  if (current.length < index.files.size) {
    const pruned = new Map<string, FileFacts>()
    yield* eachPaced(current, pace, (facts) => pruned.set(facts.path, facts))
    index.files = pruned
  }
  const { atPackageTops, skippedFolders } = listing
  return { files, tooLarge, dropped, atPackageTops, skippedFolders, stoppedBy } satisfies ScanResult
})
