/**
 * The folders where all of one user's Belay processes meet. Their places owe nothing to HOME, BELAY_HOME or TMPDIR,
 * which differ between hosts, unless none of the usual ones can be used.
 */
import { accessSync, constants, lstatSync } from "node:fs"
import { homedir, tmpdir, userInfo } from "node:os"
import { join } from "node:path"
import { describeCause } from "../../../ports/Refusal.ts"
import { makeFolder } from "../files/makeFolder.ts"

export type SharedPart = "locks" | "writes"

const uid = process.geteuid?.()

/** Best first. Each is a function, because a user may have no entry in the system's list, and so no home. */
const parentsOf = (part: SharedPart): Array<() => string> => {
  if (uid === undefined) return [() => join(userInfo().homedir, "AppData", "Local", "Temp"), tmpdir]
  // A journal has to outlast a power cut, and most systems empty /tmp when they start.
  const usual = part === "writes" ? ["/var/tmp", "/tmp"] : ["/tmp", "/var/tmp"]
  const caches = [() => userInfo().homedir, homedir].map((home) => () => join(home(), ".cache"))
  return [...usual.map((parent) => () => parent), ...caches, tmpdir]
}

/** Gives `false` for a missing folder, and throws for one that another user could have prepared. */
const isOwn = (folder: string): boolean => {
  const stats = lstatSync(folder, { throwIfNoEntry: false })
  if (!stats) return false
  if (!stats.isDirectory() || (uid !== undefined && stats.uid !== uid)) {
    throw new Error(`${folder} is not a folder of this user's`)
  }
  accessSync(folder, constants.R_OK | constants.W_OK | constants.X_OK)
  return true
}

export interface SharedPlace {
  readonly folder: string
  /** Why each better place could not be used. */
  readonly passedOver: ReadonlyArray<string>
}

/** `ifMissing` makes a folder, or only checks that it could be made. It throws if not. */
export const findSharedFolder = (part: SharedPart, ifMissing: (folder: string) => void): SharedPlace => {
  const passedOver = new Set<string>()
  for (const parent of parentsOf(part)) {
    try {
      const base = join(parent(), `belay-shared-${uid ?? "user"}`)
      const folder = join(base, part)
      for (const level of [base, folder]) {
        if (isOwn(level)) continue
        ifMissing(level)
        // Another user may have made it first.
        isOwn(level)
      }
      return { folder, passedOver: [...passedOver] }
    } catch (cause) {
      passedOver.add(describeCause(cause))
    }
  }
  throw new Error(`Belay has no folder for its ${part}. Set TMPDIR to a writable one. (${[...passedOver].join("; ")})`)
}

/** Checked on each use, because systems clear their temporary folder while processes run. */
export const sharedFolder = (part: SharedPart): string =>
  findSharedFolder(part, (folder) => makeFolder(folder, 0o700)).folder
