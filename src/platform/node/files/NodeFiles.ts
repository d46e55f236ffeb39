/**
 * `Files` on this machine. Paths stay inside the roots, through `..` and links too, and nothing is written into `.git`
 * or over a read-only file. A write is atomic and synced, and keeps what `localWrite.ts` says it keeps.
 * Calls that take microseconds are synchronous, because a trip to the thread pool costs many times more.
 */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import * as fs from "node:fs"
import { dirname, isAbsolute, resolve } from "node:path"
import { promisify } from "node:util"
import { isDependency } from "./dependencies.ts"
import {
  FileError,
  type FileInfo,
  type FileRef,
  Files,
  type FilesService,
  type FolderEntry,
} from "../../../ports/Files.ts"
import { isInGitFolder, realPath } from "./localPaths.ts"
import { pathWithin } from "../../../text/pathWithin.ts"
import { requireVersion, statIfPresent, SYNC_BYTES, syncFolder, versionOf, writeLocal } from "./localWrite.ts"
import { openUncached, revalidate } from "./mounts.ts"
import { attempt, attemptAsync, errorCode, toFileError } from "./nodeErrors.ts"
import { markPlain } from "./plainFiles.ts"
import { hasOwnAttributes } from "./attributes.ts"
import { recoverPendingWrites } from "./pendingWrites.ts"
import { windowsSpellingProblem } from "../../../text/windowsNames.ts"
import { attemptWhileHeld, whileHeld } from "../windows/heldFiles.ts"
import { requireUsableName } from "../windows/usableName.ts"

export interface NodeFilesOptions {
  /** The folders that may be used. The first is the workspace, where relative paths start. */
  readonly roots: ReadonlyArray<string>
  /** Allows paths outside the roots. */
  readonly unconfined?: boolean | undefined
  /** Whether to clean up after writes that a kill cut short, which may itself write. On by default. */
  readonly recovers?: boolean | undefined
}

const CHUNK_BYTES = 256 * 1024
const MAX_PATH_CHARS = 4096
const ANY_WRITE_BIT = 0o222n

const readFile = promisify(fs.readFile)

const typeOf = (entry: fs.BigIntStats | fs.Dirent): FileInfo["type"] =>
  entry.isFile() ? "file" : entry.isDirectory() ? "directory" : "other"

/** A stat that checks no roots. */
export const infoAt = (path: string): FileInfo | undefined => {
  const stats = statIfPresent(path)
  return (
    stats && {
      type: typeOf(stats),
      size: Number(stats.size),
      version: versionOf(stats),
      mode: Number(stats.mode) & 0o777,
    }
  )
}

const openRegular = (file: FileRef): { descriptor: number; size: number } => {
  revalidate(file.key)
  const descriptor = openUncached(file.key)
  const stats = fs.fstatSync(descriptor)
  if (stats.isFile()) return { descriptor, size: stats.size }
  fs.closeSync(descriptor)
  throw new FileError({ reason: "NotFile", path: file.path })
}

const read = (file: FileRef, maxBytes: number): Effect.Effect<Uint8Array, FileError> =>
  Effect.acquireUseRelease(
    attemptWhileHeld("open", file.path, () => openRegular(file)),
    ({ descriptor, size }) => {
      if (size > maxBytes) return Effect.fail(new FileError({ reason: "TooLarge", path: file.path }))
      if (size <= SYNC_BYTES) return attempt(file.path, () => fs.readFileSync(descriptor))
      return Effect.uninterruptible(attemptAsync(file.path, () => readFile(descriptor)))
    },
    ({ descriptor }) => Effect.sync(() => fs.closeSync(descriptor)),
  )

async function* chunksOf(file: FileRef): AsyncGenerator<Uint8Array> {
  const { descriptor } = await whileHeld("open", () => openRegular(file))
  yield* fs.createReadStream(file.key, { fd: descriptor, highWaterMark: CHUNK_BYTES })
}

const list = (folder: FileRef): Array<FolderEntry> => {
  try {
    return fs
      .readdirSync(folder.key, { withFileTypes: true })
      .map((entry) => ({ name: entry.name, type: entry.isSymbolicLink() ? "link" : typeOf(entry) }))
  } catch (cause) {
    const isFile = errorCode(cause) === "ENOTDIR" && statIfPresent(folder.key) !== undefined
    throw isFile ? new FileError({ reason: "NotDirectory", path: folder.path }) : cause
  }
}

const requireCreatable = (file: FileRef, folder: string): void => {
  const stats = statIfPresent(folder)
  if (!stats && dirname(folder) !== folder) return requireCreatable(file, dirname(folder))
  if (!stats?.isDirectory()) {
    throw new FileError({ reason: "BadPath", path: file.path, detail: `${folder} is not a folder.` })
  }
  fs.accessSync(folder, fs.constants.W_OK)
}

const requireWritable = (file: FileRef): void => {
  const { key, path } = file
  if (isInGitFolder(key) || isInGitFolder(path)) {
    throw new FileError({ reason: "Denied", path, detail: "Belay never writes into .git. Use a git command." })
  }
  requireUsableName(file)
  // A link may have taken the place of a folder since the path was resolved.
  if (realPath(key) !== key) throw new FileError({ reason: "Changed", path })
  const stats = statIfPresent(key)
  if (stats && !stats.isFile()) throw new FileError({ reason: "NotFile", path })
  // The system lets root write anything, so the mode is asked as well.
  if (stats && (stats.mode & ANY_WRITE_BIT) === 0n) throw new FileError({ reason: "ReadOnly", path })
  try {
    if (stats) fs.accessSync(key, fs.constants.W_OK)
    else requireCreatable(file, dirname(key))
  } catch (cause) {
    throw ["EACCES", "EPERM"].includes(errorCode(cause)) ? new FileError({ reason: "ReadOnly", path }) : cause
  }
}

const realOrGiven = (root: string): string => {
  try {
    return realPath(resolve(root))
  } catch {
    // Each path under an unusable root then fails with the cause.
    return resolve(root)
  }
}

export const make = ({ roots: givenRoots, unconfined = false, recovers = true }: NodeFilesOptions): FilesService => {
  const roots = givenRoots.map(realOrGiven)
  const workspace = roots[0] ?? process.cwd()
  const allows = (key: string): boolean => unconfined || roots.some((root) => pathWithin(root, key) !== undefined)
  const mayRestore = (key: string): boolean => allows(key) && realPath(key) === key

  const confined = (file: FileRef): Effect.Effect<FileRef, FileError> =>
    allows(resolve(file.key))
      ? Effect.succeed(file)
      : Effect.fail(new FileError({ reason: "OutsideRoots", path: file.path, detail: `They are: ${roots.join(", ")}` }))

  /**
   * Before content is read or replaced, a file that a killed process left half written is put back. `resolve` does it
   * too: a call starts there, so the version that it then takes, and what ripgrep or a map reads, is of the whole file.
   */
  const recovered = (file: FileRef): Effect.Effect<FileRef, FileError> =>
    Effect.suspend(() => {
      if (recovers) recoverPendingWrites(mayRestore)
      return confined(file)
    })

  const locate = (path: string): FileRef => {
    if (path === "" || path.length > MAX_PATH_CHARS || path.includes("\0") || !path.isWellFormed()) {
      throw new FileError({ reason: "BadPath", path: JSON.stringify(path.slice(0, 200)) })
    }
    const detail = process.platform === "win32" ? windowsSpellingProblem(path) : undefined
    if (detail) throw new FileError({ reason: "BadPath", path, detail })
    const spelled = resolve(workspace, path)
    const key = realPath(spelled)
    return { key, path: pathWithin(workspace, spelled) ?? pathWithin(workspace, key) ?? spelled }
  }

  const inDependencyFolder = ({ key, path }: FileRef): boolean =>
    isDependency(key, [isAbsolute(path) ? "" : path, ...roots.map((root) => pathWithin(root, key) ?? "")])

  const inside = <A>(file: FileRef, run: (file: FileRef) => A): Effect.Effect<A, FileError> =>
    Effect.flatMap(confined(file), () => attempt(file.path, () => run(file)))

  const change = <A>(file: FileRef, run: () => Promise<A>): Effect.Effect<A, FileError> =>
    recovered(file).pipe(
      Effect.andThen(attempt(file.path, () => requireWritable(file))),
      Effect.andThen(Effect.uninterruptible(attemptAsync(file.path, run))),
    )

  return markPlain<FilesService>({
    local: true,
    utf8Only: false,
    resolve: (path) =>
      Effect.flatMap(
        attempt(path, () => locate(path)),
        recovered,
      ),
    stat: (file) => inside(file, () => infoAt(file.key)),
    read: (file, maxBytes) => Effect.flatMap(recovered(file), () => read(file, maxBytes)),
    stream: (file) =>
      Stream.unwrap(
        Effect.map(recovered(file), () =>
          Stream.fromAsyncIterable(chunksOf(file), (cause) => toFileError(file.path, cause)),
        ),
      ),
    list: (folder) => inside(folder, list),
    checkWritable: (file) => inside(file, requireWritable),
    write: (file, bytes, expected, mode) =>
      change(file, () => writeLocal(file, bytes, expected, inDependencyFolder, mode)),
    hasAttributes: ({ key }) => Effect.sync(() => hasOwnAttributes(key)),
    remove: (file, expected) =>
      change(file, async () => {
        await whileHeld("replace", () => {
          requireVersion(file, expected)
          fs.unlinkSync(file.key)
        })
        await syncFolder(dirname(file.key))
      }),
  })
}

export const layer = (options: NodeFilesOptions): Layer.Layer<Files> => Layer.sync(Files, () => make(options))
