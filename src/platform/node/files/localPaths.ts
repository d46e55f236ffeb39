/** Where a path on this machine really leads. */
import { readlinkSync, realpathSync } from "node:fs"
import { basename, dirname, join, resolve } from "node:path"
import { isMissing } from "./nodeErrors.ts"
import { storedSpelling } from "./storedSpelling.ts"

const MAX_DANGLING_LINKS = 40

const linkTarget = (path: string): string | undefined => {
  try {
    return readlinkSync(path)
  } catch {
    return undefined
  }
}

/** Follows every link in an absolute path, even one whose target is missing: a write would create that target. */
export const realPath = (path: string, linksLeft = MAX_DANGLING_LINKS): string => {
  try {
    const real = realpathSync.native(path)
    return process.platform === "linux" ? storedSpelling(real) : real
  } catch (cause) {
    if (!isMissing(cause) || dirname(path) === path) throw cause
  }
  const folder = realPath(dirname(path), linksLeft)
  const named = join(folder, basename(path))
  const target = linkTarget(named)
  if (target === undefined) return named
  if (linksLeft === 0) throw Object.assign(new Error("too many symbolic links"), { code: "ELOOP" })
  return realPath(resolve(folder, target), linksLeft - 1)
}

/** Also true of the spellings that Windows and macOS take for `.git`. */
export const isInGitFolder = (path: string): boolean => /(^|[\\/])\.git[. ]*([\\/:]|$)/i.test(path)
