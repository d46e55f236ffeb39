/** One mapped folder, as the scan reads it. Whatever cannot be read is `undefined`: one bad file never fails a map. */
import * as Effect from "effect/Effect"
import * as fs from "node:fs"
import { sep } from "node:path"
import type { FileRef, FilesService, FolderEntry } from "../files/Files.ts"

export interface Stamp {
  readonly size: number
  /** `undefined` while a further change might leave it the same. */
  readonly version: string | undefined
}

export interface Tree {
  /** The folder's path on this machine, where git can see it. */
  readonly localPath: string | undefined
  /** How many requests are worth having in flight. */
  readonly concurrency: number
  readonly list: (folder: string) => Effect.Effect<ReadonlyArray<FolderEntry> | undefined>
  /** Only regular files have one. */
  readonly stamp: (path: string) => Effect.Effect<Stamp | undefined>
  readonly read: (path: string, maxBytes: number) => Effect.Effect<Buffer | undefined>
}

const REMOTE_CONCURRENCY = 16
/** How long after a change another may get the same time: a kernel tick, or two seconds where times are whole. */
const FINE_CLOCK_MS = 20
const COARSE_CLOCK_MS = 2000

const orUndefined = <A>(run: () => A): Effect.Effect<A | undefined> =>
  Effect.sync(() => {
    try {
      return run()
    } catch {
      return undefined
    }
  })

const stampOf = (file: string): Stamp | undefined => {
  const stats = fs.lstatSync(file)
  if (!stats.isFile()) return undefined
  const { size, ino, mtimeMs, ctimeMs } = stats
  const settled = Math.abs(Date.now() - ctimeMs) > (ctimeMs % 1000 === 0 ? COARSE_CLOCK_MS : FINE_CLOCK_MS)
  return { size, version: settled ? `${ino}:${size}:${mtimeMs}:${ctimeMs}` : undefined }
}

/** The flags cover a file that became a FIFO or a link after it was listed. */
const readRegular = (file: string, maxBytes: number): Buffer | undefined => {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOFOLLOW)
  try {
    const stats = fs.fstatSync(descriptor)
    if (!stats.isFile() || stats.size > maxBytes) return undefined
    const bytes = Buffer.allocUnsafe(stats.size)
    return bytes.subarray(0, fs.readSync(descriptor, bytes))
  } finally {
    fs.closeSync(descriptor)
  }
}

const entryOf = (entry: fs.Dirent): FolderEntry => ({
  name: entry.name,
  type: entry.isFile() ? "file" : entry.isDirectory() ? "directory" : "other",
})

/** Synchronous calls are four times faster here than the thread pool, and the scan rests between them. */
const localTree = (root: string): Tree => {
  const prefix = root.endsWith(sep) ? root : root + sep
  return {
    localPath: root,
    concurrency: 1,
    list: (folder) => orUndefined(() => fs.readdirSync(prefix + folder, { withFileTypes: true }).map(entryOf)),
    stamp: (path) => orUndefined(() => stampOf(prefix + path)),
    read: (path, maxBytes) => orUndefined(() => readRegular(prefix + path, maxBytes)),
  }
}

const remoteTree = (files: FilesService, root: FileRef): Tree => {
  const at = <A>(path: string, use: (file: FileRef) => Effect.Effect<A, unknown>): Effect.Effect<A | undefined> =>
    files.resolve(`${root.path}/${path || "."}`).pipe(
      Effect.flatMap(use),
      Effect.orElseSucceed(() => undefined),
    )
  return {
    localPath: undefined,
    concurrency: REMOTE_CONCURRENCY,
    list: (folder) => at(folder, files.list),
    stamp: (path) => Effect.map(at(path, files.stat), (info) => (info?.type === "file" ? info : undefined)),
    read: (path, maxBytes) =>
      at(path, (file) =>
        Effect.map(files.read(file, maxBytes), (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
      ),
  }
}

export const treeAt = (files: FilesService, root: FileRef): Tree =>
  files.local ? localTree(root.key) : remoteTree(files, root)

const decoder = new TextDecoder()

export const textOf = (bytes: Uint8Array): string => decoder.decode(bytes)
