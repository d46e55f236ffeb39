/** Where a path on this machine really leads. */
import { readlinkSync, realpathSync } from "node:fs"
import { basename, dirname, join, resolve } from "node:path"
import { errorCode, isMissing } from "./nodeErrors.ts"
import { storedName, storedSpelling } from "./storedSpelling.ts"

const MAX_DANGLING_LINKS = 40

const linkTarget = (path: string): string | undefined => {
  try {
    return readlinkSync(path)
  } catch {
    return undefined
  }
}

/** Windows has no real path for a file on some RAM disks and virtual drives. It is then worked out name by name. */
const isUnanswered = (cause: unknown): boolean =>
  process.platform === "win32" && ["EISDIR", "UNKNOWN"].includes(errorCode(cause))

/** Follows every link in an absolute path, even one whose target is missing: a write would create that target. */
export const realPath = (path: string, linksLeft = MAX_DANGLING_LINKS): string => {
  let name = basename(path)
  try {
    const real = realpathSync.native(path)
    return process.platform === "linux" ? storedSpelling(real) : real
  } catch (cause) {
    const isTop = dirname(path) === path
    if (isTop && isUnanswered(cause)) return path
    // A short name, such as `GIT~1`, is in no listing, and could stand for anything.
    const stored = isUnanswered(cause) ? storedName(dirname(path), name) : undefined
    if (isTop || !(stored ?? isMissing(cause))) throw cause
    name = stored ?? name
  }
  const folder = realPath(dirname(path), linksLeft)
  const named = join(folder, name)
  const target = linkTarget(named)
  if (target === undefined) return named
  if (linksLeft === 0) throw Object.assign(new Error("too many symbolic links"), { code: "ELOOP" })
  return realPath(resolve(folder, target), linksLeft - 1)
}

/** Also true of the spellings that Windows and macOS take for `.git`. */
export const isInGitFolder = (path: string): boolean => /(^|[\\/])\.git[. ]*([\\/:]|$)/i.test(path)
