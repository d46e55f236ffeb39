/** Follows a session into a linked worktree, so that its relative paths do not change the checkout that it left. */
import { existsSync, readFileSync } from "node:fs"
import { dirname, join, relative, resolve } from "node:path"
import { isFolder } from "../files/isFolder.ts"
import { realPath } from "../files/localPaths.ts"

interface Checkout {
  readonly top: string
  /** The git folder that all worktrees of a repository share. */
  readonly common: string
  readonly isLinked: boolean
}

const checkoutOf = (folder: string): Checkout | undefined => {
  const dotGit = join(folder, ".git")
  if (!existsSync(dotGit)) return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder))
  const own = isFolder(dotGit) ? dotGit : resolve(folder, readFileSync(dotGit, "utf8").replace("gitdir:", "").trim())
  const pointer = join(own, "commondir")
  const isLinked = existsSync(pointer)
  return {
    top: folder,
    isLinked,
    common: realPath(isLinked ? resolve(own, readFileSync(pointer, "utf8").trim()) : own),
  }
}

/** If `folder` is in another, linked worktree of the repository that `root` is in, the same place there. Else `root`. */
export const inWorktreeOf = (folder: string, root: string): string => {
  const session = checkoutOf(realPath(folder))
  if (!session?.isLinked) return root
  const given = checkoutOf(realPath(root))
  return given?.common === session.common ? join(session.top, relative(given.top, realPath(root))) : root
}
