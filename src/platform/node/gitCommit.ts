/** The commit that a folder has checked out, read from git's own files so that git need not be installed. */
import { existsSync, readFileSync } from "node:fs"
import { dirname, join, resolve } from "node:path"

export const COMMIT = /^[0-9a-f]{40,64}$/

const contents = (...path: Array<string>): string | undefined => {
  try {
    return readFileSync(join(...path), "utf8").trim()
  } catch {
    return undefined
  }
}

const gitFolderOf = (folder: string): string | undefined => {
  const dotGit = join(folder, ".git")
  if (!existsSync(dotGit)) return dirname(folder) === folder ? undefined : gitFolderOf(dirname(folder))
  // In a worktree or a submodule, `.git` is a file that names the folder.
  const linked = contents(dotGit)?.match(/^gitdir: (.+)/)?.[1]
  return linked ? resolve(folder, linked) : dotGit
}

/** Null outside a repository, before its first commit, and where it keeps its references in a reftable. */
export const gitCommit = (root: string): string | null => {
  const own = gitFolderOf(resolve(root))
  if (!own) return null
  const shared = resolve(own, contents(own, "commondir") ?? ".")
  const packed = (ref: string): string | undefined =>
    contents(shared, "packed-refs")
      ?.split(/\r?\n/)
      .find((line) => line.endsWith(` ${ref}`))
      ?.split(" ")[0]
  const head = contents(own, "HEAD")
  const ref = head?.match(/^ref: (.+)/)?.[1]
  const commit = ref ? (contents(shared, ref) ?? packed(ref)) : head
  return commit && COMMIT.test(commit) ? commit : null
}
