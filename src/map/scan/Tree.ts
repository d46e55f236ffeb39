/** One mapped folder, as the scan reads it. Whatever cannot be read is `undefined`: one bad file never fails a map. */
import * as Effect from "effect/Effect"
import * as fs from "node:fs"
import { sep } from "node:path"
import type { FolderEntry } from "../../ports/Files.ts"
import { isRemote, openUncached, revalidate } from "../../platform/node/files/mounts.ts"
import { clockTickMs } from "../../cache/VersionTokens.ts"
import type { Pace } from "./pace.ts"

export type Version = string | number

export interface Stamp {
  readonly isFile: boolean
  readonly size: number
  /** `undefined` while a further change might leave it the same. */
  readonly version: Version | undefined
}

export interface Tree {
  /** The folder's path on this machine, where git can see it, if all that is in it may be seen. */
  readonly localPath: string | undefined
  /** How many requests are worth having in flight. */
  readonly concurrency: number
  /** Where some entries may not be seen: whether this one may. It is asked before the entry is listed or stamped. */
  readonly admits?: (path: string, entry: FolderEntry) => Effect.Effect<boolean>
  readonly list: (folder: string) => Effect.Effect<ReadonlyArray<FolderEntry> | undefined>
  readonly stamp: (path: string) => Effect.Effect<Stamp | undefined>
  /** The bytes are only lent to `use`: reading every file into one buffer spares the garbage collector. */
  readonly read: <A>(path: string, maxBytes: number, use: (bytes: Buffer) => A) => Effect.Effect<A | undefined>
}

/** The most files and folders that a scan meets. A listing may stop just past it. */
export const MAX_ENTRIES = 150_000

const SMALL_FOLDER_SIZE = 8192
const ENTRIES_AT_ONCE = 256

const orUndefined = <A>(run: () => A): A | undefined => {
  try {
    return run()
  } catch {
    return undefined
  }
}

const parts = new Float64Array(4)
const words = new Int32Array(parts.buffer)

/** A 53-bit hash, because printing four numbers for each file takes longer than the `stat` itself. */
const versionOf = (...numbers: [number, number, number, number]): number => {
  parts.set(numbers)
  let [high, low] = [1, 2]
  for (const word of words) {
    high = Math.imul(high ^ (high >>> 15) ^ word, 0x85ebca6b)
    low = Math.imul(low ^ (low >>> 13) ^ word, 0xc2b2ae35)
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0)
}

const stampOf = (file: string, remote: boolean): Stamp => {
  if (remote) revalidate(file)
  const stats = fs.lstatSync(file)
  const { size, ino, mtimeMs, ctimeMs } = stats
  const settled = Math.abs(Date.now() - ctimeMs) > clockTickMs(ctimeMs % 1000 === 0)
  return { isFile: stats.isFile(), size, version: settled ? versionOf(ino, size, mtimeMs, ctimeMs) : undefined }
}

const { O_RDONLY, O_NONBLOCK, O_NOFOLLOW } = fs.constants

let lent = Buffer.alloc(0)

/** The flags cover a file that became a FIFO or a link after it was listed. */
const readLent = (file: string, maxBytes: number, remote: boolean): Buffer | undefined => {
  if (lent.length <= maxBytes) lent = Buffer.allocUnsafeSlow(maxBytes + 1)
  const descriptor = remote ? openUncached(file, O_NOFOLLOW) : fs.openSync(file, O_RDONLY | O_NONBLOCK | O_NOFOLLOW)
  try {
    for (let length = 0; length <= maxBytes;) {
      const count = fs.readSync(descriptor, lent, length, maxBytes + 1 - length, length)
      if (count === 0) return lent.subarray(0, length)
      length += count
    }
    return undefined
  } finally {
    fs.closeSync(descriptor)
  }
}

const entryOf = (entry: fs.Dirent): FolderEntry => ({
  name: entry.name,
  type: entry.isFile() ? "file" : entry.isDirectory() ? "directory" : "other",
})

/** One folder may hold a million entries. */
const listInPieces = (path: string, pace: Pace): Effect.Effect<Array<FolderEntry> | undefined> => {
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
const listLocal = (path: string, pace: Pace): Effect.Effect<Array<FolderEntry> | undefined> => {
  const size = orUndefined(() => fs.lstatSync(path).size)
  if (!size || size > SMALL_FOLDER_SIZE) return listInPieces(path, pace)
  return Effect.succeed(orUndefined(() => fs.readdirSync(path, { withFileTypes: true }).map(entryOf)))
}

/** Synchronous calls are four times faster here than the thread pool, and the scan rests between them. */
export const localTree = (root: string, pace: Pace): Tree => {
  const prefix = root.endsWith(sep) ? root : root + sep
  // Asked once, because asking for each file would double the cost of a local scan.
  const remote = isRemote(root)
  return {
    localPath: root,
    concurrency: 1,
    list: (folder) => Effect.suspend(() => listLocal(prefix + folder, pace)),
    stamp: (path) => Effect.sync(() => orUndefined(() => stampOf(prefix + path, remote))),
    read: (path, maxBytes, use) =>
      Effect.sync(() => {
        const bytes = orUndefined(() => readLent(prefix + path, maxBytes, remote))
        return bytes && use(bytes)
      }),
  }
}

const decoder = new TextDecoder()

export const textOf = (bytes: Uint8Array): string => decoder.decode(bytes)
