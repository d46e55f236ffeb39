/**
 * DSH loads a folder's AGENTS.md when a `read`, `write` or `edit` names a file in it as `file_path`. For a file named
 * any other way, Belay makes a nested `read` that does nothing, which DSH takes as the same cue.
 */
import { dirname, resolve } from "node:path"
import { rootOf } from "./conversation.ts"
import type { Execution, HostContext } from "./host.ts"

const cueing = new Set<symbol>()

export const isCue = (exec: Execution): boolean => exec.parent !== undefined && cueing.has(exec.parent)

export const loadInstructionsFor = async (
  ctx: HostContext,
  exec: Execution,
  paths: ReadonlyArray<string>,
): Promise<void> => {
  const { agent, callId, rootCallId, signal, token } = exec
  const { file_path: named } = Object(exec.arguments) as { file_path?: unknown }
  const root = rootOf(agent?.session)
  const folderOf = (path: string): string => dirname(resolve(root, path))
  const folders = new Map(paths.map((path) => [folderOf(path), path]))
  // The workspace's own instructions are always loaded, and `file_path` is a cue already.
  folders.delete(resolve(root))
  if (typeof named === "string") folders.delete(folderOf(named))
  cueing.add(token)
  try {
    for (const [index, file_path] of [...folders.values()].entries()) {
      const cue = { callId: `${callId}:cue:${index}`, name: "read", arguments: { file_path } }
      await ctx.tools.execute({ ...cue, agent, rootCallId, signal, parent: token })
    }
  } finally {
    cueing.delete(token)
  }
}
