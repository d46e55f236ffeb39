/** What DSH's agent loop does around one tool call, without a model. */
import { randomUUID } from "node:crypto"

const STEP = { turn: 1, step: 1 }

/**
 * Every stage of the tool pipeline, entered where the loop enters it. `ctx.tools.execute` runs the same stages behind a
 * plugin's proxy, whose cost no call from a model pays.
 */
export const runAsTheLoopDoes = async (ctx, call: object) => {
  const { tools } = ctx
  const key = Object.getOwnPropertySymbols(tools).find(({ description }) => description?.endsWith(".scheduler"))!
  const { kind, exec } = await tools[key].prepare(call)
  if (kind !== "dispatch") throw new Error("DSH did not let the call run.")
  const dispatched = await tools[key].dispatch(exec)
  return tools[key][dispatched.kind === "post-result" ? "finalize" : "finish"](exec, dispatched.result)
}

/** Logs a call, waits until the log is on disk, and gives the way to log its result. */
export const conversationLog = (ctx, session) => async (callId: string, name: string, args: object) => {
  const block = { name, arguments: JSON.stringify(args) }
  const asking = {
    id: randomUUID(),
    role: "assistant",
    source: { kind: "model", provider: "scripted", model: "scripted" },
    content: [{ type: "tool-call", id: callId, ...block }],
  }
  session.append("assistant/message", { ...STEP, message: asking }, { surfaceOp: "append" })
  const { seq } = session.append("tool/call", { ...STEP, callId, ...block })
  await ctx.get("sessions").flush(session)
  return ({ content, isError, meta }) => {
    const message = {
      id: randomUUID(),
      role: "user",
      source: { kind: "tool", callId },
      content: [{ type: "tool-result", toolCallId: callId, content, isError }],
    }
    const data = { ...STEP, message, ...(meta && { meta }) }
    session.append("tool/result", data, { surfaceOp: "append", sourceEventSeqs: [seq] })
  }
}
