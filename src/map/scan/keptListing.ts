/** Walks a folder only when the last walk no longer holds: checking each folder costs a fraction of listing it. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type { FileRef } from "../../ports/Files.ts"
import { pathWithin } from "../../platform/node/files/localPaths.ts"
import type { FolderIndex } from "../index/FolderIndex.ts"
import { askGit, ignoreRulesFor } from "./ignoreRules.ts"
import { listFiles, type Listing, type Scan } from "./listing.ts"
import type { Tree, Version } from "./Tree.ts"

interface Walk {
  readonly listing: Listing
  readonly gitSaid: string | undefined
  /** Every folder and rule file that the walk looked at, with its version from just before. */
  readonly inputs: ReadonlyArray<readonly [string, Version | undefined]>
}

const walks = new WeakMap<FolderIndex, Walk>()

const versionAt = (tree: Tree, path: string): Effect.Effect<Version | undefined> =>
  Effect.map(tree.stamp(path), (stamp) => (stamp ? stamp.version : "absent"))

const walk = Effect.fnUntraced(function* (root: FileRef, scan: Scan, gitSaid: string | undefined, home: string) {
  const inputs: Array<Walk["inputs"][number]> = []
  const noting = <A>(path: string, look: Effect.Effect<A>): Effect.Effect<A> =>
    Effect.flatMap(versionAt(scan.tree, path), (version) => {
      inputs.push([path, version])
      return look
    })
  const { localPath, list, read } = scan.tree
  // Only a local folder's version is known to change with its entries.
  const tree: Tree = localPath
    ? {
        ...scan.tree,
        list: (path) => noting(path, list(path)),
        read: (path, ...rest) => noting(path, read(path, ...rest)),
      }
    : scan.tree
  const rules = yield* ignoreRulesFor(tree, root, gitSaid, scan.pace)
  const listing = yield* listFiles({ ...scan, tree }, rules, { root: root.key, home: pathWithin(root.key, home) })
  return { listing, gitSaid, inputs } satisfies Walk
})

const isUnchanged = Effect.fnUntraced(function* ({ inputs }: Walk, { tree, pace }: Scan) {
  for (const [path, version] of inputs) {
    if (version === undefined || version !== (yield* versionAt(tree, path))) return false
    yield* pace
  }
  return true
})

/** `use` may run twice: first on the kept listing, while git is still deciding whether that is right. */
export const withListing = Effect.fnUntraced(function* <A>(
  root: FileRef,
  index: FolderIndex,
  scan: Scan,
  home: string,
  use: (listing: Listing) => Effect.Effect<A>,
) {
  const asking = yield* Effect.forkChild(askGit(scan.tree), { startImmediately: true })
  const last = walks.get(index)
  if (last && (yield* isUnchanged(last, scan))) {
    const result = yield* use(last.listing)
    if ((yield* Fiber.join(asking)) === last.gitSaid) return result
  }
  const next = yield* walk(root, scan, yield* Fiber.join(asking), home)
  if (scan.tree.localPath && next.listing.stoppedBy !== "milliseconds") walks.set(index, next)
  return yield* use(next.listing)
})
