/**
 * Locks between processes. Node has no `flock`, but SQLite takes the system's own file lock on every platform, and the
 * system drops it when its holder dies, so no lock is ever stale. A lock file cannot safely be removed while others may
 * want it; paths therefore hash onto a fixed set of empty files, and two that share one merely take turns.
 */
import { LRUCache } from "lru-cache"
import { statSync } from "node:fs"
import { isAbsolute, join } from "node:path"
import type { DatabaseSync } from "node:sqlite"
import { crc32 } from "node:zlib"
import { inodeOf } from "../../sqlite/inode.ts"
import { loadSqlite } from "../../sqlite/sqlite.ts"
import { sharedFolder } from "./sharedFolder.ts"

const SLOTS = 4096
const IDLE_FILES = 32
const SQLITE_BUSY = 5

/** What every name of one file has in common: hard links share an inode, and some file systems fold case. */
const identities = (path: string): Array<string> => {
  const folded = path.normalize().toLowerCase()
  if (!isAbsolute(path)) return [folded]
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false })
    return stats && stats.nlink > 1n ? [folded, `${stats.dev}:${stats.ino}`] : [folded]
  } catch {
    // The holder's own read or write reports what is wrong with the path.
    return [folded]
  }
}

export const slotsOf = (path: string): Array<number> => identities(path).map((identity) => crc32(identity) % SLOTS)

interface SlotFile {
  readonly database: DatabaseSync
  readonly path: string
  readonly inode: bigint | undefined
}

/** Opening costs several times more than locking, so the files of recent slots stay open between uses. */
const idle = new LRUCache<number, SlotFile>({
  max: IDLE_FILES,
  dispose: ({ database }, _slot, reason) => {
    if (reason !== "delete") database.close()
  },
})

const openSlot = (slot: number): SlotFile => {
  const kept = idle.get(slot)
  idle.delete(slot)
  // Once the temporary folder has been cleared, a kept file is one that no other process can see.
  if (kept && kept.inode === inodeOf(kept.path)) return kept
  kept?.database.close()
  const path = join(sharedFolder("locks"), String(slot))
  const database = new (loadSqlite().DatabaseSync)(path)
  database.exec("pragma journal_mode = memory")
  return { database, path, inode: inodeOf(path) }
}

const lockSlot = (slot: number): (() => void) | undefined => {
  const file = openSlot(slot)
  try {
    file.database.exec("begin immediate")
  } catch (cause) {
    idle.set(slot, file)
    if ((((cause as { errcode?: number }).errcode ?? 0) & 0xff) === SQLITE_BUSY) return undefined
    throw cause
  }
  return () => {
    file.database.exec("rollback")
    idle.set(slot, file)
  }
}

/** Takes a slot of `key` and gives the way to release it, or gives `undefined` at once if it is held. */
export const tryLockSlot = (slot: number, key: string): (() => void) | undefined => {
  try {
    return lockSlot(slot)
  } catch (cause) {
    if (isAbsolute(key)) throw cause
    // A key that is no path guards no file's bytes. Reads take one, and must work where nothing can be written.
    return () => {}
  }
}
