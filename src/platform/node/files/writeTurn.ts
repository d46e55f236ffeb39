/**
 * Keeps another Belay from replacing a file between this one's check of its version and its own write. Other users,
 * containers and the machine that serves a mount share no locks with this process, but they do see the file's folder.
 */
import { closeSync, openSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import { markerBeside } from "../locks/lockBeside.ts"
import { revalidate } from "./mounts.ts"
import { errorCode, ignoringFailure } from "./nodeErrors.ts"
import { noteTemporaryFile } from "./pendingWrites.ts"
import { discard } from "../windows/heldFiles.ts"

/** A turn lasts a few system calls, so after this many tries, a millisecond or more apart, its holder has died. */
const TRIES = 2000

/** Windows refuses the name of a file that is still being deleted, with the same error as in a folder that is read-only. */
const TRIES_IF_DENIED = process.platform === "win32" ? 20 : 0

/** Where the folder takes no new file, there is no turn to wait for. */
const tryToMake = (marker: string, tries: number): boolean => {
  try {
    closeSync(openSync(marker, "wx"))
    return true
  } catch (cause) {
    if (errorCode(cause) !== "EEXIST") return tries >= TRIES_IF_DENIED
    // A mount may only be remembering it.
    revalidate(marker)
    return false
  }
}

export const inTurn = async <A>(path: string, checkAndWrite: () => A): Promise<A> => {
  const marker = markerBeside(path, "turn")
  const note = noteTemporaryFile(marker)
  for (let tries = 0; tries < TRIES && !tryToMake(marker, tries); tries++) await setTimeout(1)
  try {
    return checkAndWrite()
  } finally {
    ignoringFailure(() => discard(marker))
    discard(note)
  }
}
