/** Checks the folders where Belay's processes keep their locks and journals, without making them. */
import { describeCause } from "../../../src/ports/Refusal.ts"
import { findSharedFolder, type SharedPart } from "../../../src/platform/node/locks/sharedFolder.ts"
import type { Finding } from "./Finding.ts"
import { requireWritable } from "./homes.ts"

const checkPart = (part: SharedPart): Array<Finding> => {
  try {
    const { folder, passedOver } = findSharedFolder(part, requireWritable)
    if (passedOver.length === 0) return []
    const message = `${passedOver.join("; ")}. Belay uses ${folder} instead.`
    return [{ status: "note", check: "locks", message }]
  } catch (cause) {
    return [{ status: "problem", check: "locks", message: describeCause(cause) }]
  }
}

/** Finds nothing to say while the usual folders can be used. */
export const checkSharedFolders = (): Array<Finding> => [...checkPart("locks"), ...checkPart("writes")]
