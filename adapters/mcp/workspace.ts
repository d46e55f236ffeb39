/** The files that one call may use: the roots, followed into the session's worktree, behind the guards. */
import { guardedFiles } from "../../src/guards/guardedFiles.ts"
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

export const workspaceAt = ({ roots: given, folder, client, readOnly, allow }: Place) => {
  const roots = given.map((root) => inWorktreeOf(folder, root))
  const root = roots[0]!
  const plain = NodeFiles.make({ roots, recovers: !readOnly })
  const rules = traitsOf(client).pathRules?.(root === given[0] ? [root] : [root, given[0]])
  const guards = { secrets: !allow.includes("secrets"), clientConfig: !allow.includes("client-config"), ...rules }
  // A map leaves secret files out by itself, and scans plain files several times faster.
  const filesFor = (tool: string): FilesService =>
    tool === "reading_map" && !guards.denyRead ? plain : guardedFiles(plain, guards)
  return { root, filesFor }
}
