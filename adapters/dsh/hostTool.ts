/** Turns one of Belay's tools into a plain-object DSH tool. */
import { isDeepStrictEqual } from "node:util"
import { type Outcome, refused, type Tool } from "../../src/tools/Tool.ts"
import { callerOf, textBlocks } from "./conversation.ts"
import type { Execution, HostTool } from "./host.ts"
import type { CallServices, Plugin } from "./Plugin.ts"
import { ESCALATION_FIELDS, escalate, isSandboxed } from "./sandbox.ts"

export interface Presentation<Value> extends Pick<HostTool, "presentCall" | "presentResult"> {
  /** The value's JSON Schema, which types it for `run_code` programs. */
  readonly valueSchema?: object
  /** Stored in the session log, for the card. */
  readonly meta?: (value: Value) => unknown
}

const outcomes = new WeakMap<Execution, Outcome>()

/** DSH words a thrown error as `Error: <message>` and drops its code. Only this stage can put both right. */
export const keepRefusalCodes = ({ ctx }: Plugin): void => {
  ctx.on("tools/execute", async (exec, next) => {
    const result = await next()
    const outcome = outcomes.get(exec)
    if (!outcome?.isError || result.error?.message !== outcome.text) return result
    const error = { message: outcome.text, info: { name: "BelayRefusal", code: outcome.value.code } }
    return { ...result, error, content: textBlocks(outcome.text) }
  })
}

export const hostTool = <Value>(
  plugin: Plugin,
  tool: Tool<Value, CallServices>,
  { valueSchema = { type: "object" }, meta, ...cards }: Presentation<Value> = {},
): HostTool => {
  const { name, description, inputSchema, readOnly } = tool
  const mayEscalate = !readOnly && isSandboxed(plugin.ctx)
  // DSH renders from the arguments and a copy of the value, so the arguments are all that leads back to the text.
  const outcomeByArguments = new Map<unknown, Outcome<Value>>()

  const call = async (exec: Execution): Promise<Outcome<Value>> => {
    const session = exec.agent?.session
    if (!session) return refused({ code: "E_NO_AGENT", message: `${name} needs a session. Call it from an agent.` })
    const granted = readOnly ? undefined : await escalate(plugin.ctx, exec)
    if (granted && "code" in granted) return refused(granted)
    return plugin.runFor(session, tool.call(exec.arguments), {
      signal: exec.signal,
      caller: callerOf(session, exec),
      files: plugin.filesFor(session, exec.signal, granted),
    })
  }

  return {
    name,
    description,
    parameters: { ...inputSchema, properties: { ...inputSchema.properties, ...(mayEscalate && ESCALATION_FIELDS) } },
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
      if (outcome.isError) throw new Error(outcome.text)
      outcomeByArguments.set(args, outcome)
      return outcome.value
    },
    finalizeContent: (exec) => void outcomeByArguments.delete(exec.arguments),
    ...cards,
  }
}
