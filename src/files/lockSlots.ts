/**
 * Locks between processes. Node has no `flock`, but SQLite takes the system's own file lock on every platform, and the
 * system drops it when its holder dies, so no lock is ever stale. A lock file cannot safely be removed while others may
 * want it; paths therefore hash onto a fixed set of empty files, and two that share one merely take turns.
 */
import { statSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { crc32 } from "node:zlib"
import { sharedFolder } from "./sharedFolder.ts"

const SLOTS = 4096
const SQLITE_BUSY = 5

/** What every name of one file has in common: hard links share an inode, and some file systems fold case. */
const identities = (path: string): Array<string> => {
  const folded = path.normalize().toLowerCase()
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false })
    return stats && stats.nlink > 1n ? [folded, `${stats.dev}:${stats.ino}`] : [folded]
  } catch {
    // The holder's own read or write reports what is wrong with the path.
    return [folded]
  }
}

export const slotsOf = (path: string): Array<number> => identities(path).map((identity) => crc32(identity) % SLOTS)

/** Takes a slot and gives the way to release it, or gives `undefined` at once if it is held. */
export const tryLockSlot = (slot: number): (() => void) | undefined => {
  const database = new DatabaseSync(join(sharedFolder("locks"), String(slot)))
  try {
    database.exec("pragma journal_mode = memory; begin immediate")
    return () => database.close()
  } catch (cause) {
    database.close()
    if ((((cause as { errcode?: number }).errcode ?? 0) & 0xff) === SQLITE_BUSY) return undefined
    throw cause
  }
}
