/** The files that one call may use: the roots, followed into the session's worktree, behind the guards. */
import { LRUCache } from "lru-cache"
import { join } from "node:path"
import { guardedFiles, type Guards } from "../../src/guards/guardedFiles.ts"
import { statIfPresent } from "../../src/platform/node/files/localWrite.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { inWorktreeOf } from "../../src/platform/node/git/worktrees.ts"
import type { FilesService } from "../../src/ports/Files.ts"
import { traitsOf } from "./clients.ts"
import type { Allowance } from "./options.ts"
import type { Roots } from "./roots.ts"

export interface Place {
  readonly roots: Roots
  /** Where the conversation works. */
  readonly folder: string
  readonly client: string | undefined
  readonly readOnly: boolean
  readonly allow: ReadonlyArray<Allowance>
}

/** Changes when a path comes to lead to another folder, or `folder` becomes a checkout or ceases to be one. */
const identityOf = ({ roots, folder }: Place): Array<string> =>
  [...new Set([...roots, folder, join(folder, ".git")])].map((path) => {
    const stats = statIfPresent(path)
    return `${stats?.dev}:${stats?.ino}:${stats?.birthtimeNs}`
  })

/** Following links and finding the worktree take longer than a small read, so they are done once for each place. */
const places = new LRUCache<string, { root: string; plain: FilesService }, Place>({
  max: 50,
  memoMethod: (_key, _old, { context: { roots: given, folder, readOnly } }) => {
    const roots = given.map((root) => inWorktreeOf(folder, root))
    return { root: roots[0]!, plain: NodeFiles.make({ roots, recovers: !readOnly }) }
  },
})

/** `turnRules` are for a client whose path rules belong to a turn, and are not in its settings files. */
export const workspaceAt = (place: Place, turnRules?: Pick<Guards, "denyRead" | "denyWrite">) => {
  const { roots: given, client, allow } = place
  const { root, plain } = places.memo(JSON.stringify([place, identityOf(place)]), { context: place })
  const rules = turnRules ?? traitsOf(client).pathRules?.(root === given[0] ? [root] : [root, given[0]])
  const guards = { secrets: !allow.includes("secrets"), clientConfig: !allow.includes("client-config"), ...rules }
  // A map leaves secret files out by itself, and scans plain files several times faster.
  const filesFor = (tool: string): FilesService =>
    tool === "reading_map" && !guards.denyRead ? plain : guardedFiles(plain, guards)
  return { root, filesFor }
}
