/** Runs a call of one of Belay's tools, under pi's guards. */
import { randomUUID } from "node:crypto"
import { existsSync } from "node:fs"
import { resolve } from "node:path"
import type { Arguments } from "../../src/text/callArguments.ts"
import { mayReplaceInFolder, pathsNamedBy } from "../../src/tools/arguments/editArguments.ts"
import type { Agent, CallOptions, ChangeResult, Outcome, ToolMethods } from "../promise/index.ts"
import { Guards } from "./Guards.ts"
import type { Result, Tool } from "./host.ts"
import { textOf } from "./messages.ts"
import type { Session } from "./session.ts"
import { drawnDiff, withPathExpanded } from "./spelling.ts"

const SEARCHING = ["grep", "reading_map"]
const CHANGING = ["edit", "write", "undo_last_edit"]
const PICTURE = /\.(?:png|jpe?g|gif|webp|bmp)$/i

const toResult = (name: string, { text, value, isError }: Outcome): Result => {
  const change = !isError && CHANGING.includes(name) ? (value as ChangeResult) : undefined
  // pi draws a write from its content.
  const diff = change && name !== "write" ? drawnDiff(change.diffs) : undefined
  return { content: [{ type: "text", text }], isError, details: { changedPaths: change?.paths ?? [], diff } }
}

/** Whether an edit can reach only this file, which exists. */
const staysIn = (args: Arguments, file: string, cwd: string): boolean => {
  const paths = pathsNamedBy(args)
  const isAlone = paths.length > 0 && paths.every((path) => resolve(cwd, path) === file)
  return isAlone && !mayReplaceInFolder(args) && existsSync(file)
}

/** The model sees nothing of a script's call, so that goes to the typed method. */
const callForScript = (agent: Agent, name: string, args: Arguments, options: CallOptions): Promise<Outcome> => {
  const method = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()) as keyof ToolMethods
  return agent[method](args as never, options)
}

export const makeExecutor = ({ pi, sdk, agent: agentOf }: Session): ((name: string) => Tool["execute"]) => {
  const parents = new Map<string, string | undefined>()
  const sent = new Map<string, string>()
  const guards = new Guards(pi)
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

  return (name) => async (id, given, signal, onUpdate, ctx) => {
    if (guards.isAsking(parents.get(id))) return { content: [{ type: "text", text: "Allowed." }], details: {} }
    const byScript = parents.get(id) !== undefined
    const args = withPathExpanded(given)
    const file = resolve(ctx.cwd, typeof args.path === "string" ? args.path : ".")
    const ownRead = () =>
      sdk
        .createReadToolDefinition(ctx.cwd, { autoResizeImages: pi.getSettings().images?.autoResize })
        .execute(id, given, signal, onUpdate, ctx)

    const call = (agent: Agent, options?: CallOptions): Promise<Outcome> =>
      byScript
        ? callForScript(agent, name, args, { signal, ...options })
        : agent.call(name, args, { signal, batch, ...options })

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

    const denied = (message: string): Result =>
      toResult(name, { isError: true, text: `[E_DENIED] ${message}`, value: { code: "E_DENIED", message } })

    const mayRead = async (path: string) => (await guards.againstReading(id, path, ctx)) === undefined

    const search = async (): Promise<Result> => {
      const folder = typeof args.path === "string" ? args.path : "."
      // Guards know grep, but not the map.
      const objection = name === "reading_map" ? await guards.againstReading(id, folder, ctx) : undefined
      if (objection) return denied(objection)
      return answer(await call(await agentOf(ctx), { mayRead }))
    }

    const change = async (): Promise<Result> => {
      const agent = await agentOf(ctx)
      if (name === "write") return answer(await call(agent))
      // A preview would plan the edit twice, only to name the file that guards have seen.
      if (name === "edit" && staysIn(args, file, ctx.cwd)) {
        const objection = await guards.againstReading(id, String(args.path), ctx)
        return objection ? denied(objection) : answer(await call(agent))
      }
      const preview = await agent.preview(name, args, { signal, byHost: byScript, mayRead })
      const objection = await guards.againstChanging(id, preview, name === "edit" ? file : undefined, ctx)
      return objection ? denied(objection) : answer(await call(agent, { fingerprint: preview.fingerprint, mayRead }))
    }

    if (name === "read") return read()
    if (SEARCHING.includes(name)) return search()
    // pi runs a message's calls at once. Its queue keeps those on one file in order, other extensions' too.
    return CHANGING.includes(name) ? sdk.withFileMutationQueue(file, change) : answer(await call(await agentOf(ctx)))
  }
}
