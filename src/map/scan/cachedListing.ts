/** Walks a folder only when the last walk no longer holds: checking each folder costs a fraction of listing it. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type { FileRef } from "../../ports/Files.ts"
import { pathWithin } from "../../text/pathWithin.ts"
import type { FolderIndex } from "../index/FolderIndex.ts"
import { ignoreRulesFor } from "../../walk/ignoreRules.ts"
import { listFiles, type Listing, type Scan } from "./listing.ts"
import type { Tree, Version } from "../../ports/LocalDisk.ts"
import type { GitListing } from "../../ports/Git.ts"

interface Walk {
  readonly listing: Listing
  readonly gitVersion: string | undefined
  /** Every folder and rule file that the walk looked at, with its version from just before. */
  readonly inputs: ReadonlyArray<readonly [string, Version | undefined]>
}

const walks = new WeakMap<FolderIndex, Walk>()

const versionAt = (tree: Tree, path: string): Effect.Effect<Version | undefined> =>
  Effect.map(tree.stat(path), (info) => (info ? info.version : "absent"))

const walk = Effect.fnUntraced(function* (root: FileRef, scan: Scan, gitListing: GitListing | undefined, home: string) {
  const inputs: Array<Walk["inputs"][number]> = []
  const recording = <A>(path: string, look: Effect.Effect<A>): Effect.Effect<A> =>
    Effect.flatMap(versionAt(scan.tree, path), (version) => {
      inputs.push([path, version])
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
  return { listing, gitVersion: gitListing?.version, inputs } satisfies Walk
})

const isUnchanged = Effect.fnUntraced(function* ({ inputs }: Walk, { tree, pace }: Scan) {
  for (const [path, version] of inputs) {
    if (version === undefined || version !== (yield* versionAt(tree, path))) return false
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
  const last = walks.get(index)
  if (last && (yield* isUnchanged(last, scan))) {
    const result = yield* use(last.listing)
    if ((yield* Fiber.join(asking))?.version === last.gitVersion) return result
  }
  const next = yield* walk(root, scan, yield* Fiber.join(asking), home)
  if (localPath && next.listing.stoppedBy !== "milliseconds") walks.set(index, next)
  return yield* use(next.listing)
})
