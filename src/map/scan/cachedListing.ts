/** Walks a folder only when the last walk no longer holds: checking each folder costs a fraction of listing it. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { hash } from "node:crypto"
import type { FileRef } from "../../ports/Files.ts"
import { pathWithin } from "../../text/pathWithin.ts"
import type { FolderIndex } from "../index/FolderIndex.ts"
import { ignoreRulesFor } from "../../walk/ignoreRules.ts"
import { listFiles, type Listing, type Scan, statAll } from "./listing.ts"
import type { EntryInfo, Tree, Version } from "../../ports/LocalDisk.ts"
import type { GitListing } from "../../ports/Git.ts"

export interface Walk {
  readonly listing: Listing
  /** Stands for git's own listing. */
  readonly gitVersion: string
  /** Every folder and rule file that the walk looked at, and their versions from just before. */
  readonly inputs: ReadonlyArray<string>
  readonly versions: ReadonlyArray<Version | undefined>
}

const CHECKED_AT_ONCE = 128

const versionIn = (info: EntryInfo | undefined): Version | undefined => (info ? info.version : "absent")

const gitVersionOf = (listing: GitListing | undefined): string => (listing ? hash("sha256", listing.version) : "")

const walk = Effect.fnUntraced(function* (root: FileRef, scan: Scan, gitListing: GitListing | undefined, home: string) {
  const [inputs, versions] = [[] as Array<string>, [] as Array<Version | undefined>]
  const recording = <A>(path: string, look: Effect.Effect<A>): Effect.Effect<A> =>
    Effect.flatMap(scan.tree.stat(path), (info) => {
      inputs.push(path)
      versions.push(versionIn(info))
      return look
    })
  const { localPath, list, read } = scan.tree
  // Only a local folder's version is known to change with its entries.
  const tree: Tree = localPath
    ? {
        ...scan.tree,
        list: (path) => recording(path, list(path)),
        read: (path, ...rest) => recording(path, read(path, ...rest)),
      }
    : scan.tree
  const rules = yield* ignoreRulesFor(tree, root, gitListing, scan.pace)
  const listing = yield* listFiles({ ...scan, tree }, rules, { root: root.key, home: pathWithin(root.key, home) })
  return { listing, gitVersion: gitVersionOf(gitListing), inputs, versions } satisfies Walk
})

const isUnchanged = Effect.fnUntraced(function* ({ inputs, versions }: Walk, { tree, pace }: Scan) {
  for (let from = 0; from < inputs.length; from += CHECKED_AT_ONCE) {
    const now = (yield* statAll(tree, inputs.slice(from, from + CHECKED_AT_ONCE))).map(versionIn)
    if (now.some((version, at) => version === undefined || version !== versions[from + at])) return false
    yield* pace
  }
  return true
})

/** `use` may run twice: first on the cached listing, while git is still deciding whether that is right. */
export const withListing = Effect.fnUntraced(function* <A>(
  root: FileRef,
  index: FolderIndex,
  scan: Scan,
  home: string,
  use: (listing: Listing) => Effect.Effect<A>,
) {
  const { localPath } = scan.tree
  const asking = yield* Effect.forkChild(localPath ? scan.git.listFiles(localPath) : Effect.undefined, {
    startImmediately: true,
  })
  const last = index.walk
  if (last && (yield* isUnchanged(last, scan))) {
    const result = yield* use(last.listing)
    if (gitVersionOf(yield* Fiber.join(asking)) === last.gitVersion) return result
  }
  const gitListing = yield* Fiber.join(asking)
  const startedAt = performance.now()
  const next = yield* walk(root, scan, gitListing, home)
  if (localPath && next.listing.stoppedBy !== "milliseconds") index.walk = next
  index.unsavedMs += performance.now() - startedAt
  return yield* use(next.listing)
})
