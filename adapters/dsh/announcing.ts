/**
 * Hooks, guards and the loading of a folder's AGENTS.md all go by a call's `file_path`. A call that names a file in any
 * other way therefore runs inside a nested call that does nothing but name it so, which they can deny or follow up.
 */
import { MAX_FILES } from "../../src/hashline/edits.ts"
import { textOf } from "./conversation.ts"
import type { Execution, HostContext, HostTool } from "./host.ts"

export interface Announcing {
  readonly pathsIn: (args: unknown) => ReadonlyArray<string>
  /** What a nested call answers. It must fit the tool's output schema. */
  readonly blank: unknown
}

type Body = (exec: Execution) => Promise<unknown>

/** By the token of the call that made it, what a nested call has to run. */
const nestedBodies = new Map<symbol | undefined, Body>()

/** Fails as `body` does, or with the words of a hook that stopped the nested call or its result. */
const insideCallFor = async (ctx: HostContext, outer: Execution, file_path: string, body: Body): Promise<unknown> => {
  const { callId, rootCallId, name, agent, signal, token } = outer
  let running: Promise<unknown> | undefined
  nestedBodies.set(token, (nested) => (running = body(nested)))
  const result = await ctx.tools
    .execute({ callId, rootCallId, name, arguments: { file_path }, agent, signal, parent: token })
    .finally(() => nestedBodies.delete(token))
  for (const context of result.additionalContexts ?? []) outer.deferContext(context)
  const value = await running
  // The outer call reports an abort by itself, and knows whether a change was made before it.
  if (running && (!result.isError || signal.aborted)) return value
  const reason = result.error?.message ?? textOf(result.content)
  throw new Error(`${file_path}: ${reason}\n${running ? `The ${name} itself was done.` : "Nothing was done."}`)
}

export const announcingFiles = (ctx: HostContext, tool: HostTool, { pathsIn, blank }: Announcing): HostTool => ({
  ...tool,
  execute: async (args, exec) => {
    const nestedBody = nestedBodies.get(exec.parent)
    if (nestedBody) return nestedBody(exec).then(() => blank)
    const { file_path: named } = Object(args) as { file_path?: unknown }
    // A call with more files than this is refused whole.
    const others = pathsIn(args)
      .filter((path) => path !== named)
      .slice(0, MAX_FILES)
    const announce = (outer: Execution, [path, ...rest]: ReadonlyArray<string>): Promise<unknown> =>
      path === undefined ? tool.execute(args, exec) : insideCallFor(ctx, outer, path, (inner) => announce(inner, rest))
    return announce(exec, others)
  },
})
