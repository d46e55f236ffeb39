import envPaths from "env-paths"
import { createHash } from "node:crypto"
import { realpathSync } from "node:fs"
import { homedir } from "node:os"
import { basename, join, resolve } from "node:path"

export const dshHome = (): string => resolve(process.env.DSH_HOME || join(homedir(), ".dsh"))

/** Belay's home when it runs inside DSH. */
export const homeUnderDsh = (): string => resolve(process.env.BELAY_HOME || join(dshHome(), "plugins", "dsh-belay"))

/** Belay's home everywhere else. */
export const standaloneHome = (): string => resolve(process.env.BELAY_HOME || envPaths("belay", { suffix: "" }).data)

const realRoot = (root: string): string => {
  try {
    return realpathSync.native(root)
  } catch {
    // A remote or in-memory workspace has no real path here.
    return resolve(root)
  }
}

/** `<name>-<hash8>`: readable, safe as a file name, and the same for every spelling of the workspace's path. */
export const workspaceName = (root: string): string => {
  const real = realRoot(root)
  const name = basename(real).replace(/[^\p{L}\p{N}._-]+/gu, "_")
  return `${Array.from(name).slice(0, 40).join("") || "root"}-${createHash("sha256").update(real).digest("hex").slice(0, 8)}`
}
