import { type PlatformPath, posix, win32 } from "node:path"

const WINDOWS_ROOT = /^(?:[a-z]:\\|\\\\)/i

/** An absolute path tells its own kind. On Windows, files in memory or on a server still have POSIX paths. */
export const syntaxOf = (path: string): PlatformPath => (WINDOWS_ROOT.test(path) ? win32 : posix)

/** Editors pass `c:`, and the system gives `C:`. Other letters count, since a folder of Windows can tell case apart. */
const withUpperDrive = (path: string): string => (path[1] === ":" ? path[0]!.toUpperCase() + path.slice(1) : path)

const below = (folder: string, path: string, sep: string): string | undefined => {
  if (path === folder) return "."
  const prefix = folder.endsWith(sep) ? folder : folder + sep
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined
}

/** The way from `folder` down to `path`, with `/`, or `undefined` if it lies outside. Both are normalised. */
export const pathWithin = (folder: string, path: string): string | undefined =>
  syntaxOf(folder) === posix
    ? below(folder, path, "/")
    : below(withUpperDrive(folder), withUpperDrive(path), "\\")?.replaceAll("\\", "/")
