/** Looks tools up, and finds the moments at which an agent's tools may change. */
import type { Agent, HostContext, HostTool } from "./types.ts"
import { variantsOf } from "./variants.ts"

/** Whether a tool that is registered again in the middle of a step drops out of that step. Calls then come in batches. */
export const fixesToolsForStep = (ctx: HostContext): boolean => {
  const { resolve, setRoot } = variantsOf(ctx).tools
  return typeof (resolve ?? setRoot) === "function"
}

/** The tool that the agent has under this name, whether the model calls it directly or from a program. */
export const findTool = (ctx: HostContext, name: string, agent?: Agent): HostTool | undefined => {
  const { tools } = variantsOf(ctx)
  return tools.registered ? tools.registered(name, agent) : tools.get(name, agent)
}

/** Where the system prompt has the advice on one of its file tools. */
export const adviceOrder = (ctx: HostContext, tool: "read" | "edit" | "grep"): number =>
  variantsOf(ctx).systemPrompt.getSectionOrder?.(`TOOL_${tool.toUpperCase()}`) ??
  { read: 100, edit: 102, grep: 104 }[tool]

/** Built-ins that change files behind `edit`'s back, and that the prompt tells the model to prefer to it. */
export const RIVALS_OF_EDIT = ["apply_patch"]

export interface ToolKeeper {
  /** Finds out, before a step, whatever takes time. It may add tools, but must not register one again. Says if it added any. */
  readonly prepare: (agent: Agent) => Promise<boolean>
  /** Brings the agent's tools up to date. Says whether they differ now. */
  readonly update?: (agent: Agent) => boolean
}

/** Runs `update` between steps, and within one too where DSH allows it, so that a change holds from the next call. */
export const keepToolsCurrent = (ctx: HostContext, { prepare, update }: ToolKeeper): void => {
  const updateInStep = fixesToolsForStep(ctx) ? undefined : update
  const refresh = async (agent: Agent | undefined): Promise<boolean> => {
    if (!agent) return false
    const wasUpdated = updateInStep?.(agent)
    const wasAdded = await prepare(agent)
    return Boolean(updateInStep?.(agent) || wasUpdated || wasAdded)
  }

  // DSH lists the tools before it asks any listener, so a change by then needs a second assembly.
  ctx.on(
    "system-prompt/assemble",
    async (_, context, next) => ((await refresh(context.agent)) ? ctx.systemPrompt.assemble(context) : next()),
    { prepend: true },
  )
  if (!update) return
  ctx.on("session/event", (session, { type }) => {
    const agent = type === "turn/start" || type === "step/end" ? ctx.get("agents")?.get(session.id) : undefined
    if (agent) update(agent)
  })
  ctx.on("tools/execute", async (exec, next) => {
    await refresh(exec.agent)
    return next()
  })
}
