/** Walks a folder, shallowest first, so that a walk which has to stop early has seen the top of everything. */
import * as Effect from "effect/Effect"
import type { FolderEntry } from "../../ports/Files.ts"
import type { IgnoreRules } from "../../walk/ignoreRules.ts"
import { isManifest } from "../index/kinds.ts"
import { eachPaced, type Pace, sortPaced } from "../../walk/pace.ts"
import { childOf, compareText } from "../../walk/paths.ts"
import { DROP_REASONS, dropByName, type DropReason, marksDisposableFolder, skipsFolder } from "./skipRules.ts"
import type { EntryInfo, Tree } from "../../ports/LocalDisk.ts"
import type { GitService } from "../../ports/Git.ts"

export interface ScanLimits {
  /** Files and folders met. */
  readonly entries: number
  /** The sum of the sizes of the files taken in. */
  readonly bytes: number
  readonly milliseconds: number
}

export interface Scan {
  readonly tree: Tree
  readonly git: GitService
  readonly pace: Pace
  readonly limits: ScanLimits
  readonly startedAt: number
  readonly progress: (files: number) => void
}

export interface Listing {
  readonly paths: ReadonlyArray<string>
  /** Every entry, dropped or not, of the mapped folder itself and of each folder that holds a manifest. */
  readonly atPackageTops: ReadonlySet<string>
  readonly dropped: Readonly<Record<DropReason, number>>
  readonly skippedFolders: ReadonlyArray<string>
  readonly stoppedBy: keyof ScanLimits | undefined
}

interface Folder {
  readonly path: string
  readonly rules: IgnoreRules
}

interface Places {
  /** The mapped folder's own path, which can make secret files of those in it, as `.kube` does. */
  readonly root: string
  /** Belay's home, relative to the mapped folder, if it is inside. */
  readonly home: string | undefined
}

const ASKED_AT_ONCE = 128

export const statAll = (
  { stat, statNow, concurrency }: Tree,
  paths: ReadonlyArray<string>,
): Effect.Effect<ReadonlyArray<EntryInfo | undefined>> =>
  statNow ? Effect.sync(() => paths.map(statNow)) : Effect.forEach(paths, (path) => stat(path), { concurrency })

export const listFiles = Effect.fnUntraced(function* (scan: Scan, rules: IgnoreRules, { root, home }: Places) {
  const { tree, pace, limits } = scan
  const paths: Array<string> = []
  const skippedFolders: Array<string> = []
  const dropped = Object.fromEntries(DROP_REASONS.map((reason) => [reason, 0])) as Record<DropReason, number>
  const queue: Array<Folder> = [{ path: "", rules }]
  const atPackageTops = new Set<string>()
  let met = 0
  let stoppedBy: Listing["stoppedBy"]

  const take = (folder: Folder, entries: ReadonlyArray<FolderEntry>): Effect.Effect<void> => {
    const atPackageTop = folder.path === "" || entries.some(({ name }) => isManifest(name))
    const { ignores, tracks, isSurelyUntracked } = folder.rules
    const place = ({ name, type }: FolderEntry): void => {
      if (name === ".git") return
      const path = childOf(folder.path, name)
      if (atPackageTop) atPackageTops.add(path)
      if (type === "directory") {
        const skipped =
          path === home ||
          ignores(path, true) ||
          skipsFolder(name, { atPackageTop, tracked: tracks(path), surelyUntracked: isSurelyUntracked(path) })
        if (skipped) skippedFolders.push(path)
        else queue.push({ path, rules: folder.rules })
        return
      }
      const reason =
        type !== "file" ? "unreadable" : ignores(path, false) ? "ignored" : dropByName(`${root}/${path}`, name)
      if (reason) dropped[reason]++
      else paths.push(path)
    }
    // Few at a time, because each may be tried against thousands of ignore rules.
    return eachPaced(entries, pace, place, 16)
  }

  // Half, so that there is time left to read what was found.
  const isLate = (): boolean => performance.now() - scan.startedAt > limits.milliseconds / 2

  const visibleOf = Effect.fnUntraced(function* (folder: string, entries: ReadonlyArray<FolderEntry>) {
    const { isVisible, concurrency } = tree
    if (!isVisible) return entries
    const kept: Array<FolderEntry> = []
    for (let from = 0; from < entries.length && met + kept.length <= limits.entries; from += ASKED_AT_ONCE) {
      if (from > 0 && isLate()) {
        stoppedBy = "milliseconds"
        break
      }
      const some = entries.slice(from, from + ASKED_AT_ONCE)
      kept.push(
        ...(yield* Effect.filter(some, (entry) => isVisible(childOf(folder, entry.name), entry), { concurrency })),
      )
      yield* pace
    }
    return kept
  })

  const open = Effect.fnUntraced(function* ({ path, rules: outer }: Folder) {
    const entries = yield* tree.list(path)
    yield* pace
    if (!entries || (path !== "" && entries.some(({ name }) => marksDisposableFolder(name)))) return { path }
    const sorted = yield* sortPaced(entries, pace, (a, b) => compareText(a.name, b.name))
    return { path, entries: yield* visibleOf(path, sorted), rules: yield* outer.inside(path, entries) }
  })

  for (let next = 0; next < queue.length && !stoppedBy;) {
    const batch = queue.slice(next, next + tree.concurrency)
    next += batch.length
    for (const folder of yield* Effect.forEach(batch, open, { concurrency: tree.concurrency })) {
      if (!folder.entries) {
        skippedFolders.push(folder.path)
        continue
      }
      const entries = folder.entries.slice(0, limits.entries - met)
      met += entries.length
      if (entries.length < folder.entries.length) stoppedBy = "entries"
      yield* take(folder, entries)
    }
    if (next < queue.length && isLate()) stoppedBy = "milliseconds"
  }
  return { paths, atPackageTops, dropped, skippedFolders, stoppedBy } satisfies Listing
})
