/** Lists every regular file of a tree that its ignore rules leave in. It follows no link. */
import * as Effect from "effect/Effect"
import type { Tree } from "../ports/LocalDisk.ts"
import type { IgnoreRules } from "./ignoreRules.ts"
import { eachPaced, type Pace } from "./pace.ts"
import { childOf } from "./paths.ts"

/** With no `rules`, nothing is ignored. A file that the tree would not let anybody read is still listed. */
export const walkFiles = Effect.fnUntraced(function* (
  tree: Tree,
  rules: IgnoreRules | undefined,
  skippedNames: ReadonlyArray<string>,
  pace: Pace,
) {
  const [files, unreadableFolders] = [[], []] as [Array<string>, Array<string>]
  const queue = [{ folder: "", outer: rules }]
  for (const { folder, outer } of queue) {
    if (tree.isVisible && !(yield* tree.isVisible(folder, { name: folder, type: "directory" }))) continue
    const entries = yield* tree.list(folder)
    if (!entries) unreadableFolders.push(folder)
    const inner = entries && outer && (yield* outer.inside(folder, entries))
    yield* eachPaced(entries ?? [], pace, ({ name, type }) => {
      const path = childOf(folder, name)
      if (skippedNames.includes(name) || inner?.ignores(path, type === "directory")) return
      if (type === "directory") queue.push({ folder: path, outer: inner })
      else if (type === "file") files.push(path)
    })
  }
  return { files, unreadableFolders }
})
