/** Turns one of Belay's tools into a plain-object DSH tool. */
import { isDeepStrictEqual } from "node:util"
import type { Refusal } from "../../src/calls/Refusal.ts"
import { type Outcome, refused, type Tool } from "../../src/tools/Tool.ts"
import { textBlocks } from "./conversation.ts"
import { callerOfCall, expectDelivery } from "./delivery.ts"
import type { Execution, HostTool, ToolResult } from "./host.ts"
import type { CallServices, Plugin } from "./Plugin.ts"
import { ESCALATION_FIELDS, escalate, isSandboxed } from "./sandbox.ts"

export interface HostToolOptions<Value> extends Pick<HostTool, "presentCall" | "presentResult"> {
  /** The value's JSON Schema, which types it for `run_code` programs. */
  readonly valueSchema?: object
  /** Stored in the session log, for the card. */
  readonly meta?: (value: Value) => unknown
  /**
   * Whether the result holds anchored rows. An abort then lets the call finish, because only its text says which rows
   * to withdraw.
   */
  readonly showsRows?: boolean
}

const outcomes = new WeakMap<Execution, Outcome>()

export const outcomeOf = (exec: Execution): Outcome | undefined => outcomes.get(exec)

export const refusalResult = ({ text, value }: { text: string; value: Refusal }): ToolResult => ({
  isError: true,
  error: { message: text, info: { name: "BelayRefusal", code: value.code } },
  content: textBlocks(text),
})

/** DSH words a thrown error as `Error: <message>` and drops its code. Only this stage can put both right. */
export const keepRefusalCodes = ({ ctx }: Plugin): void => {
  ctx.on("tools/execute", async (exec, next) => {
    const result = await next()
    const outcome = outcomes.get(exec)
    return outcome?.isError && result.error?.message === outcome.text ? refusalResult(outcome) : result
  })
}

const ABORTED_TOO_LATE =
  "Error: tool call aborted, but its change had already been made. Read the file before going on."

export const hostTool = <Value>(
  plugin: Plugin,
  tool: Tool<Value, CallServices>,
  { valueSchema = { type: "object" }, meta, showsRows = false, ...cards }: HostToolOptions<Value> = {},
): HostTool => {
  const { name, description, inputSchema, readOnly } = tool
  const escalation = !readOnly && isSandboxed(plugin.ctx) ? ESCALATION_FIELDS : {}
  // DSH renders from the arguments and a copy of the value, so the arguments are all that leads back to the text.
  const outcomeByArguments = new Map<unknown, Outcome<Value>>()

  const call = async (exec: Execution): Promise<Outcome<Value>> => {
    const session = exec.agent?.session
    if (!session) return refused({ code: "E_NO_AGENT", message: `${name} needs a session. Call it from an agent.` })
    const granted = readOnly ? undefined : await escalate(plugin.ctx, exec)
    if (granted && "code" in granted) return refused(granted)
    return plugin.runFor(session, tool.call(exec.arguments), {
      signal: showsRows ? undefined : exec.signal,
      caller: await callerOfCall(session, exec),
      files: plugin.filesFor(session, exec.signal, granted),
    })
  }

  return {
    name,
    description,
    parameters: { ...inputSchema, properties: { ...inputSchema.properties, ...escalation } },
    output: {
      schema: valueSchema,
      render: (args, value) => {
        const outcome = outcomeByArguments.get(args)
        // Another plugin may have replaced the value, to redact it for instance.
        return textBlocks(outcome && isDeepStrictEqual(outcome.value, value) ? outcome.text : JSON.stringify(value))
      },
      ...(meta && { presentationMeta: (_: unknown, value: unknown) => meta(value as Value) }),
    },
    isConcurrencySafe: () => readOnly,
    execute: async (args, exec) => {
      const outcome = await call(exec)
      outcomes.set(exec, outcome)
      if (showsRows) expectDelivery(exec, outcome.text)
      if (outcome.isError) throw new Error(outcome.text)
      outcomeByArguments.set(args, outcome)
      return outcome.value
    },
    finalizeContent: (exec, result) => {
      outcomeByArguments.delete(exec.arguments)
      const changed = Object(outcomes.get(exec)?.value).changed === true
      return changed && result.error?.info?.code === "ABORTED" ? textBlocks(ABORTED_TOO_LATE) : undefined
    },
    ...cards,
  }
}
