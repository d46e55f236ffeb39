/** `LocalDisk` on this machine. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as fs from "node:fs"
import { sep } from "node:path"
import { Files, type FolderEntry } from "../../../ports/Files.ts"
import { clockTickMs, LocalDisk, MAX_ENTRIES, type EntryInfo, type Tree } from "../../../ports/LocalDisk.ts"
import { isRemote, openUncached, revalidate } from "./mounts.ts"
import { attempt } from "./nodeErrors.ts"
import { isPlainLocal } from "./plainFiles.ts"
import { makePatientReads } from "../windows/heldFiles.ts"

const SMALL_FOLDER_SIZE = 8192
const ENTRIES_AT_ONCE = 256

export const orUndefined = <A>(run: () => A): A | undefined => {
  try {
    return run()
  } catch {
    return undefined
  }
}

const parts = new Float64Array(4)
const words = new Int32Array(parts.buffer)

/** A 53-bit hash, because printing four numbers for each file takes longer than the `stat` itself. */
export const versionOf = (...numbers: [number, number, number, number]): number => {
  for (let at = 0; at < parts.length; at++) parts[at] = numbers[at]!
  let high = 1
  let low = 2
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!
    high = Math.imul(high ^ (high >>> 15) ^ word, 0x85ebca6b)
    low = Math.imul(low ^ (low >>> 13) ^ word, 0xc2b2ae35)
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0)
}

const infoOf = (file: string, remote: boolean): EntryInfo => {
  if (remote) revalidate(file)
  const stats = fs.lstatSync(file)
  const { size, ino, mtimeMs, ctimeMs } = stats
  const settled = Math.abs(Date.now() - ctimeMs) > clockTickMs(ctimeMs % 1000 === 0)
  return { isFile: stats.isFile(), size, version: settled ? versionOf(ino, size, mtimeMs, ctimeMs) : undefined }
}

const { O_RDONLY, O_NONBLOCK, O_NOFOLLOW } = fs.constants

let sharedBuffer = Buffer.alloc(0)

/** The flags cover a file that became a FIFO or a link after it was listed. */
const readIntoShared = (file: string, maxBytes: number, remote: boolean): Buffer | undefined => {
  if (sharedBuffer.length <= maxBytes) sharedBuffer = Buffer.allocUnsafeSlow(maxBytes + 1)
  const descriptor = remote ? openUncached(file, O_NOFOLLOW) : fs.openSync(file, O_RDONLY | O_NONBLOCK | O_NOFOLLOW)
  try {
    for (let length = 0; length <= maxBytes;) {
      const count = fs.readSync(descriptor, sharedBuffer, length, maxBytes + 1 - length, length)
      if (count === 0) return sharedBuffer.subarray(0, length)
      length += count
    }
    return undefined
  } finally {
    fs.closeSync(descriptor)
  }
}

export const typeOf = (entry: fs.Dirent<string | Buffer> | fs.Stats): FolderEntry["type"] =>
  entry.isFile() ? "file" : entry.isDirectory() ? "directory" : entry.isSymbolicLink() ? "link" : "other"

const entryOf = (entry: fs.Dirent): FolderEntry => ({ name: entry.name, type: typeOf(entry) })

/** One folder may hold a million entries. */
const listInPieces = (path: string, pace: Effect.Effect<void>): Effect.Effect<Array<FolderEntry> | undefined> => {
  const folder = orUndefined(() => fs.opendirSync(path, { bufferSize: ENTRIES_AT_ONCE }))
  if (!folder) return Effect.undefined
  const entries: Array<FolderEntry> = []
  const readOn = (): Effect.Effect<Array<FolderEntry> | undefined> => {
    for (let count = 0; count < ENTRIES_AT_ONCE; count++) {
      const entry = orUndefined(() => folder.readSync())
      if (!entry || entries.length > MAX_ENTRIES) return Effect.succeed(entry === undefined ? undefined : entries)
      entries.push(entryOf(entry))
    }
    return Effect.flatMap(pace, readOn)
  }
  return Effect.ensuring(
    Effect.suspend(readOn),
    Effect.sync(() => orUndefined(() => folder.closeSync())),
  )
}

/** A folder's size grows with its entries, except on Windows, where it is 0. */
export const listLocal = (path: string, pace: Effect.Effect<void>): Effect.Effect<Array<FolderEntry> | undefined> => {
  const size = orUndefined(() => fs.lstatSync(path).size)
  if (!size || size > SMALL_FOLDER_SIZE) return listInPieces(path, pace)
  return Effect.succeed(orUndefined(() => fs.readdirSync(path, { withFileTypes: true }).map(entryOf)))
}

/** Synchronous calls are four times faster here than the thread pool, and the scan rests between them. */
const localTree = (root: string, pace: Effect.Effect<void>): Tree => {
  const prefix = root.endsWith(sep) ? root : root + sep
  // Asked once, because asking for each file would double the cost of a local scan.
  const remote = isRemote(root)
  const patiently = makePatientReads()
  const statNow = (path: string): EntryInfo | undefined => orUndefined(() => infoOf(prefix + path, remote))
  return {
    localPath: root,
    concurrency: 1,
    list: (folder) => Effect.suspend(() => listLocal(prefix + folder, pace)),
    stat: (path) => Effect.sync(() => statNow(path)),
    statNow,
    read: (path, maxBytes, use) =>
      patiently(
        () => readIntoShared(prefix + path, maxBytes, remote),
        (bytes) => bytes && use(bytes),
      ),
  }
}

export const layer: Layer.Layer<LocalDisk> = Layer.succeed(LocalDisk, {
  mayBeStale: isRemote,
  openTree: Effect.fn("LocalDisk.openTree")(function* (root, pace) {
    if (!isPlainLocal(yield* Files)) return undefined
    yield* attempt(root.path, () => fs.opendirSync(root.key).closeSync())
    return localTree(root.key, pace)
  }),
})
