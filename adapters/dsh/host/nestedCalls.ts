/** Runs a piece of one call as a call of its own, which hooks and guards can deny or follow up. */
import { randomUUID } from "node:crypto"
import { describeCause } from "../../../src/ports/Refusal.ts"
import { isReviewed } from "./permissions.ts"
import { fixesToolsForStep } from "./toolRegistry.ts"
import type { Execution, HostContext, PostDecision, ToolResult } from "./types.ts"
import { type AnyExecution, type BatchCalls, type SingleCalls, variantsOf } from "./variants.ts"

export type CallBody = (exec: Execution) => Promise<unknown>

export interface NestedCalls {
  /** Calls the tool of `outer` again, for one file. The tool must ask `bodyOf` what to run. */
  readonly run: (outer: Execution, file_path: string, body: CallBody) => Promise<ToolResult>
  readonly bodyOf: (exec: Execution) => CallBody | undefined
}

/** A nested call has the id of the call that it is part of, or where ids must differ, that id and a UUID. */
export const outerCallId = (callId: string): string => callId.replace(/(?::[\da-f-]{36})+$/, "")

const REVIEWED = "Under the Auto preset, send one call for each file, and name it as file_path."

const failure = (message: string): ToolResult => ({
  isError: true,
  error: { message },
  content: [{ type: "text", text: message }],
})

/** A program's calls cannot be sent as a batch, so here they are taken through the stages that hooks listen to. */
const makeRunByHand = (ctx: HostContext) => {
  const dsh = variantsOf(ctx)
  /** What limits an event to the listeners of a call's agent. Only a listener is given it. */
  const scopes = new WeakMap<Execution, object>()
  ctx.on(
    "tools/pre-execute",
    function (exec, next) {
      scopes.set(exec, this)
      return next()
    },
    { prepend: true },
  )

  const denialOf = async (scope: object | undefined, exec: Execution): Promise<string | undefined> => {
    const { agent, name: toolName, callId, signal } = exec
    const allow = async () => ({ kind: "allow" })
    const gate = await dsh.waterfall<{ kind: string; reason?: string }>(scope, "tools/pre-execute", exec, allow)
    const { kind, reason = "A hook did not allow it." } = gate
    const answer =
      kind === "ask" && agent && (await ctx.get("approval")?.request({ agent, toolName, callId, reason, signal }))
    if (kind !== "allow" && answer !== "allowed-once") return reason
    const denial = (ctx.tools as unknown as BatchCalls).checkGuards(exec)
    return typeof denial === "object" ? denial.reason : denial
  }

  return async (outer: Execution, args: object, body: CallBody): Promise<ToolResult> => {
    const scope = scopes.get(outer)
    const exec = { ...outer, arguments: args, token: Symbol("nested call"), parent: outer.token }
    const denial = await denialOf(scope, exec)
    if (denial !== undefined) return failure(denial)
    const own: ToolResult = await body(exec).then(
      (value) => ({ isError: false, value, content: [{ type: "text", text: JSON.stringify(value) }] }),
      (cause) => failure(describeCause(cause)),
    )
    const accept = async (): Promise<PostDecision> => ({ kind: "accept" })
    const {
      kind,
      feedback = [],
      ...changes
    } = await dsh.waterfall<PostDecision>(scope, "tools/post-execute", exec, own, accept)
    const result = kind === "block" ? { ...changes, isError: true, content: feedback } : { ...own, ...changes }
    // DSH's own checks of this event require it.
    for (const part of [exec, result, result.content]) Object.freeze(part)
    try {
      dsh.emit(scope, "tools/result", exec, result)
    } catch {
      // As in DSH, a listener that only watches cannot fail a call.
    }
    return result
  }
}

export const makeNestedCalls = (ctx: HostContext): NestedCalls => {
  const runByHand = fixesToolsForStep(ctx) ? makeRunByHand(ctx) : undefined
  /** By the token of the call that made it, or by its own id where a call has no parent. */
  const bodies = new Map<symbol | string | undefined, CallBody>()
  const withBody = <A>(key: symbol | string, body: CallBody, call: () => Promise<A>): Promise<A> => {
    bodies.set(key, body)
    return call().finally(() => bodies.delete(key))
  }

  // The reviewer denies any call that the model did not make.
  const isUnderReview = ({ agent }: Execution): boolean => !!agent && isReviewed(agent.session)

  const run: NestedCalls["run"] = async (outer: AnyExecution, file_path, body) => {
    const { callId, rootCallId, name, agent, signal, token, toolSet, toolStep } = outer
    if (isUnderReview(outer)) return failure(REVIEWED)
    const args = { file_path }
    if (!runByHand) {
      const call = { callId, rootCallId, name, arguments: args, agent, signal, parent: token }
      return withBody(token, body, () => (ctx.tools as unknown as SingleCalls).execute(call))
    }
    if (outer.parent !== undefined) return runByHand(outer, args, body)
    const call = {
      type: "tool-call",
      id: `${rootCallId}:${randomUUID()}`,
      name,
      arguments: JSON.stringify(args),
    } as const
    const batch = { calls: [call], agent, signal, toolSet, toolStep }
    const { results } = await withBody(call.id, body, () => (ctx.tools as unknown as BatchCalls).execute(batch))
    return results[0]?.result ?? failure("DSH gave no result for it.")
  }

  return { run, bodyOf: (exec) => bodies.get(exec.parent ?? exec.callId) }
}
