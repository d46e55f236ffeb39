/** On a network or FUSE mount, a file's lock is a folder beside it: the one place that all of its writers can see. */
import { hash } from "node:crypto"
import { basename, dirname, isAbsolute, join } from "node:path"
import { tryFolderLock } from "./folderLock.ts"
import { isRemote } from "../files/mounts.ts"

/** Far longer than any edit takes. A holder that outlasts it still checks the file's version before it writes. */
const EXPIRY_MS = 120_000

/** The same for every spelling of the file's name, and short however long that is. */
export const markerBeside = (path: string, kind: "lock" | "turn"): string =>
  join(dirname(path), `.belay-${hash("sha256", basename(path).normalize().toLowerCase()).slice(0, 16)}.${kind}`)

/** The lock's path, if the file needs one. */
export const lockBeside = (key: string): [] | [string] =>
  isAbsolute(key) && isRemote(key) ? [markerBeside(key, "lock")] : []

/** Takes the lock and gives the way to release it, or gives `undefined` at once if it is held. */
export const tryLockBeside = (lock: string): (() => void) | undefined => {
  try {
    return tryFolderLock(lock, EXPIRY_MS)
  } catch {
    // The file's folder is yet to be made, or takes nothing new. That leaves the check of the version.
    return () => {}
  }
}
