/**
 * The folder where all of one user's Belay processes meet. Its place owes nothing to HOME, BELAY_HOME or TMPDIR, which
 * differ between hosts, unless the usual place cannot be used.
 */
import { accessSync, constants, lstatSync } from "node:fs"
import { tmpdir, userInfo } from "node:os"
import { join } from "node:path"
import { makeFolder } from "./makeFolder.ts"

const uid = process.geteuid?.()

const usualParent = (): string => (uid === undefined ? join(userInfo().homedir, "AppData", "Local", "Temp") : "/tmp")

const claim = (parent: string): string => {
  const folder = join(parent, `belay-shared-${uid ?? "user"}`)
  if (!lstatSync(folder, { throwIfNoEntry: false })) makeFolder(folder, 0o700)
  const stats = lstatSync(folder)
  if (!stats.isDirectory() || (uid !== undefined && stats.uid !== uid)) {
    throw new Error(`${folder} is not a folder of this user's. Remove it.`)
  }
  accessSync(folder, constants.W_OK)
  return folder
}

/** Checked on each use, because systems clear their temporary folder while processes run. */
export const sharedFolder = (part: "locks" | "writes"): string => {
  let folder: string
  try {
    folder = join(claim(usualParent()), part)
  } catch {
    folder = join(claim(tmpdir()), part)
  }
  if (!lstatSync(folder, { throwIfNoEntry: false })) makeFolder(folder)
  return folder
}
