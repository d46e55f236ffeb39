/** Runs a call of one of Belay's tools, under pi's guards. */
import { randomUUID } from "node:crypto"
import { resolve } from "node:path"
import type { Arguments } from "../../src/text/callArguments.ts"
import type { Agent, CallOptions, ChangeResult, Outcome, Preview, ToolMethods } from "../promise/index.ts"
import type { Result, Tool, ToolContext } from "./host.ts"
import { textOf } from "./messages.ts"
import type { Session } from "./session.ts"
import { asReplacements, drawnDiff, withPathExpanded } from "./spelling.ts"

/** For a tool that can reach files which guards do not see in its call: the tool of pi's that they know. */
const GUARDED_AS: Record<string, string> = { edit: "edit", undo_last_edit: "edit", reading_map: "read" }
const CHANGING = ["edit", "write", "undo_last_edit"]
const PICTURE = /\.(?:png|jpe?g|gif|webp|bmp)$/i

const toResult = (name: string, { text, value, isError }: Outcome): Result => {
  const change = !isError && CHANGING.includes(name) ? (value as ChangeResult) : undefined
  // pi draws a write from its content.
  const diff = change && name !== "write" ? drawnDiff(change.diffs) : undefined
  return { content: [{ type: "text", text }], isError, details: { changedPaths: change?.paths ?? [], diff } }
}

/** The model sees nothing of a script's call, so that goes to the typed method. */
const callForScript = (agent: Agent, name: string, args: Arguments, options: CallOptions): Promise<Outcome> => {
  const method = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()) as keyof ToolMethods
  return agent[method](args as never, options)
}

export const makeExecutor = ({ pi, sdk, agent: agentOf }: Session): ((name: string) => Tool["execute"]) => {
  const parents = new Map<string, string | undefined>()
  const sent = new Map<string, string>()
  /** The calls that are asking the guards. What they call is only a question. */
  const asking = new Set<string | undefined>()
  let batch: string | undefined

  pi.on("turn_start", () => void (batch = randomUUID()))
  pi.on("tool_execution_start", ({ toolCallId, parentToolCallId }) => void parents.set(toolCallId, parentToolCallId))
  pi.on("tool_execution_end", async ({ toolCallId, result }, ctx) => {
    const text = sent.get(toolCallId)
    sent.delete(toolCallId)
    parents.delete(toolCallId)
    // Another extension may have cut the result.
    if (text === undefined || text === textOf(result.content)) return
    await (await agentOf(ctx)).truncated(text, textOf(result.content))
  })

  /** Only a call reaches pi's guards, so each path gets one that does nothing. In plan mode there is no `edit` to call. */
  const objection = async (id: string, tool: string, paths: Array<string>, { diffs }: Preview, ctx: ToolContext) => {
    asking.add(id)
    try {
      for (const path of paths) {
        const edits = tool === "edit" ? asReplacements(diffs.find((diff) => diff.path === path)) : undefined
        const { isError, result } = await ctx.executeTool(tool, { path, edits })
        if (isError) return `[E_DENIED] pi does not allow ${tool} of ${path}: ${textOf(result.content)}`
      }
      return undefined
    } finally {
      asking.delete(id)
    }
  }

  return (name) => async (id, given, signal, onUpdate, ctx) => {
    if (asking.has(parents.get(id))) return { content: [{ type: "text", text: "Allowed." }], details: {} }
    const byScript = parents.get(id) !== undefined
    const args = withPathExpanded(given)
    const file = resolve(ctx.cwd, typeof args.path === "string" ? args.path : ".")
    const ownRead = () =>
      sdk
        .createReadToolDefinition(ctx.cwd, { autoResizeImages: pi.getSettings().images?.autoResize })
        .execute(id, given, signal, onUpdate, ctx)

    const call = async (agent: Agent, fingerprint?: string): Promise<Outcome> => {
      if (byScript) return callForScript(agent, name, args, { signal, fingerprint })
      return agent.call(name, args, { signal, fingerprint, batch })
    }

    const answer = (outcome: Outcome): Result => {
      if (!byScript) sent.set(id, outcome.text)
      return { ...toResult(name, outcome), ...(byScript && !outcome.isError && { structuredContent: outcome.text }) }
    }

    const read = async (): Promise<Result> => {
      const isPicture = () => sdk.detectSupportedImageMimeTypeFromFile(file).catch(() => null)
      // pi's read also finds a screenshot whose name was typed with other spaces.
      if (PICTURE.test(file)) return ownRead()
      const outcome = await call(await agentOf(ctx))
      if (outcome.isError)
        return outcome.value.code === "E_NOT_TEXT" && (await isPicture()) ? ownRead() : answer(outcome)
      // A script parses or rewrites what it reads, so it gets the bare text.
      const wantsText = byScript && !args.symbol && !args.outline && !args.encoding
      return wantsText ? ownRead().catch(() => answer(outcome)) : answer(outcome)
    }

    const guarded = async (): Promise<Result> => {
      const [agent, tool] = [await agentOf(ctx), GUARDED_AS[name]]
      if (!tool) return answer(await call(agent))
      const preview = await agent.preview(name, args, { signal, byHost: byScript })
      const unseen = preview.paths.filter((path) => tool !== name || resolve(ctx.cwd, path) !== file)
      const text = await objection(id, tool, unseen, preview, ctx)
      if (text !== undefined) return toResult(name, { isError: true, text, value: { code: "E_DENIED", message: text } })
      return answer(await call(agent, preview.fingerprint))
    }

    if (name === "read") return read()
    // pi runs a message's calls at once. Its queue keeps those on one file in order, other extensions' too.
    return CHANGING.includes(name) ? sdk.withFileMutationQueue(file, guarded) : guarded()
  }
}
