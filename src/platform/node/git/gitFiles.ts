/** What is read from a repository's own files, so that git need not be installed. */
import { existsSync, readFileSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { COMMIT_ID } from "../../../ports/Git.ts"

const contents = (...path: Array<string>): string | undefined => {
  try {
    return readFileSync(join(...path), "utf8").trim()
  } catch {
    return undefined
  }
}

/** The top of the repository that holds the folder. */
export const repositoryOf = (folder: string): string | undefined => {
  if (existsSync(join(folder, ".git"))) return folder
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder))
}

const gitFolderOf = (top: string): string => {
  const dotGit = join(top, ".git")
  // In a worktree or a submodule, `.git` is a file that names the folder.
  const linked = contents(dotGit)?.match(/^gitdir: (.+)/)?.[1]
  return linked ? resolve(top, linked) : dotGit
}

/** The checkout that holds the folder, with its `own` git folder and the one that is `shared` by all worktrees. */
export const checkoutOf = (folder: string): { top: string; own: string; shared: string } | undefined => {
  const top = repositoryOf(folder)
  if (!top) return undefined
  const own = gitFolderOf(top)
  return { top, own, shared: resolve(own, contents(own, "commondir") ?? ".") }
}

/** The commit that is checked out. Null outside a repository, before its first commit, and where it keeps its references in a reftable. */
export const gitCommit = (root: string): string | null => {
  const checkout = checkoutOf(resolve(root))
  if (!checkout) return null
  const { own, shared } = checkout
  const packed = (ref: string): string | undefined =>
    contents(shared, "packed-refs")
      ?.split(/\r?\n/)
      .find((line) => line.endsWith(` ${ref}`))
      ?.split(" ")[0]
  const head = contents(own, "HEAD")
  const ref = head?.match(/^ref: (.+)/)?.[1]
  const commit = ref ? (contents(shared, ref) ?? packed(ref)) : head
  return commit && COMMIT_ID.test(commit) ? commit : null
}
