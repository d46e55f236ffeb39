/** Finds the paths that may differ from the latest snapshot. It reads no file but those with ignore rules. */
import * as Effect from "effect/Effect"
import type { FolderEntry } from "../../ports/Files.ts"
import type { Tree } from "../../ports/LocalDisk.ts"
import type { PathInfo } from "../../ports/WorkspaceDisk.ts"
import { digestOf } from "../../text/Document.ts"
import { type IgnoreRules, ignoreRulesFor } from "../../walk/ignoreRules.ts"
import { eachPaced } from "../../walk/pace.ts"
import { childOf, wordSet } from "../../walk/paths.ts"
import { MAX_FILE_BYTES, MAX_PATHS, type Snapshot } from "../entries.ts"
import { RewindUnavailable } from "../errors.ts"
import { statOne, type Workspace } from "./workspace.ts"

/** Version control's own data, Belay's store, and the temporary file of a write. */
const NEVER_COPIED = wordSet(".git .hg .svn .jj .belay")
const isTemporary = (name: string): boolean => name.startsWith(".belay-") && name.endsWith(".tmp")

const STATS_AT_ONCE = 256

/** A folder's entries, sorted by the ignore rules. Testing those costs more than the rest of a scan, so this is kept. */
interface Listing {
  readonly version: PathInfo["version"] | undefined
  readonly entries: ReadonlyArray<FolderEntry>
  readonly hasRules: boolean
  /** Stands for the text of every rule file that bears on the folder. */
  readonly ruleText: string
  readonly rules: IgnoreRules
  readonly included: ReadonlyArray<string>
  readonly ignored: ReadonlyArray<string>
}

export type Listings = ReadonlyMap<string, Listing>

export interface Scan {
  /** What is at each path that may have changed: something to look at, something ignored, or nothing. */
  readonly suspects: Map<string, PathInfo | "ignored" | null>
  readonly listings: Listings
}

export interface ScanOptions {
  readonly snapshot: Snapshot
  readonly listings: Listings
  /** Belay's home, if it is inside the workspace. */
  readonly home: string | undefined
  readonly maxBytes: number
}

/** The workspace as the ignore rules read it. `onRead` is told of each rule file. */
const treeForRules = (workspace: Workspace, onRead: (digest: string) => void): Tree => ({
  localPath: undefined,
  concurrency: 1,
  list: workspace.tree.list,
  stat: () => Effect.undefined,
  read: Effect.fnUntraced(function* (path, _maxBytes, use) {
    const info = yield* statOne(workspace, path)
    const bytes =
      info?.type === "file" && info.size <= MAX_FILE_BYTES ? yield* workspace.tree.read(path, info) : undefined
    onRead(bytes ? digestOf(bytes) : "-")
    return bytes && use(bytes)
  }),
})

export const scan = Effect.fnUntraced(function* (workspace: Workspace, options: ScanOptions) {
  const { tree, pace } = workspace
  const { snapshot, home } = options
  const [listings, suspects] = [new Map<string, Listing>(), new Map() as Scan["suspects"]]
  let rulesRead = ""
  const ruleTree = treeForRules(workspace, (digest) => (rulesRead += digest))
  const aboveRoot = { rules: yield* ignoreRulesFor(ruleTree, workspace.folder, undefined, pace), ruleText: rulesRead }

  const list = Effect.fnUntraced(function* (folder: string, info: PathInfo, outer: typeof aboveRoot) {
    const kept = options.listings.get(folder)
    const isSame = kept !== undefined && kept.version === info.version
    const entries = isSame ? kept.entries : yield* tree.list(folder)
    if (!entries) return undefined
    const hasRules = isSame ? kept.hasRules : entries.some(({ name }) => name === ".gitignore" || name === ".git")
    if (isSame && !hasRules && kept.ruleText === outer.ruleText) return kept
    rulesRead = outer.ruleText
    const rules = yield* outer.rules.inside(folder, entries)
    const ruleText = rulesRead
    if (isSame && kept.ruleText === ruleText) return kept
    const [included, ignored] = [[], []] as [Array<string>, Array<string>]
    yield* eachPaced(entries, pace, ({ name, type }) => {
      const path = childOf(folder, name)
      if (isTemporary(name)) return
      // `Files` follows a link, and cannot say where it points.
      const isOpaque = type === "other" || (type === "link" && !tree.direct)
      const isIgnored = isOpaque || NEVER_COPIED.has(name) || path === home || rules.ignores(path, type === "directory")
      ;(isIgnored ? ignored : included).push(path)
    })
    return { version: info.settled ? info.version : undefined, entries, hasRules, ruleText, rules, included, ignored }
  })

  let [pathCount, knownCount, bytes] = [0, 0, 0]
  const meet = (path: string, found: PathInfo | "ignored"): void => {
    const known = snapshot.get(path)
    if (known) knownCount++
    const isSame =
      found === "ignored" || found.type === "directory"
        ? known?.entry.kind === (found === "ignored" ? found : "folder")
        : known?.version === found.version
    if (!isSame) suspects.set(path, found)
  }

  const vanished = new Set<string>()
  const rootInfo = yield* statOne(workspace, "")
  const queue = rootInfo ? [{ folder: "", info: rootInfo, outer: aboveRoot }] : []
  for (const { folder, info, outer } of queue) {
    const listing = yield* list(folder, info, outer)
    // What is in a folder that cannot be listed is unknown, not deleted.
    if (folder !== "") meet(folder, listing ? info : "ignored")
    if (!listing) continue
    listings.set(folder, listing)
    if ((pathCount += listing.included.length) > MAX_PATHS)
      return yield* new RewindUnavailable({ reason: "TooManyFiles" })
    if (listing.ignored.length > 0) yield* eachPaced(listing.ignored, pace, (path) => meet(path, "ignored"))
    for (let at = 0; at < listing.included.length; at += STATS_AT_ONCE) {
      const paths = listing.included.slice(at, at + STATS_AT_ONCE)
      for (const [index, found] of (yield* tree.stat(paths)).entries()) {
        if (!found) vanished.add(paths[index]!)
        else if (found.type === "directory") queue.push({ folder: paths[index]!, info: found, outer: listing })
        else meet(paths[index]!, found)
        if (found?.type === "file" && found.size <= MAX_FILE_BYTES) bytes += found.size
      }
      yield* pace
    }
  }
  if (!listings.has("")) return yield* new RewindUnavailable({ reason: "Unreadable" })
  if (bytes > options.maxBytes) return yield* new RewindUnavailable({ reason: "TooManyBytes" })

  if (knownCount < snapshot.size) {
    const listed = new Set<string>()
    for (const { included, ignored } of listings.values()) {
      yield* eachPaced(included.concat(ignored), pace, (path) => listed.add(path))
    }
    yield* eachPaced(snapshot.keys(), pace, (path) => {
      if (!listed.has(path) || vanished.has(path)) suspects.set(path, null)
    })
  }
  return { suspects, listings } satisfies Scan
})
