/** Follows a session into a linked worktree, so that its relative paths do not change the checkout that it left. */
import { join, relative } from "node:path"
import { realPath } from "../files/localPaths.ts"
import { checkoutOf } from "./gitFiles.ts"

/** If `folder` is in another, linked worktree of the repository that `root` is in, the same place there. Else `root`. */
export const inWorktreeOf = (folder: string, root: string): string => {
  const session = checkoutOf(realPath(folder))
  if (!session || session.own === session.shared) return root
  const given = checkoutOf(realPath(root))
  if (!given || realPath(given.shared) !== realPath(session.shared)) return root
  return join(session.top, relative(given.top, realPath(root)))
}
