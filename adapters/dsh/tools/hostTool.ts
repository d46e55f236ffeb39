/** Turns one of Belay's tools into a plain-object DSH tool. */
import { type Outcome, refused, type Tool } from "../../../src/tools/Tool.ts"
import { textBlocks } from "../conversation.ts"
import type { Execution, HostTool } from "../host/index.ts"
import type { CallServices, Plugin } from "../Plugin.ts"
import { ESCALATION_FIELDS, isSandboxed } from "../sandbox.ts"
import { callWithApproval } from "./approval.ts"
import { type Call, callOf, callThatGave, findCall, keepReturned } from "./calls.ts"
import { callerOfCall } from "./delivery.ts"

export interface HostToolOptions<Value> extends Pick<HostTool, "presentCall" | "presentResult"> {
  /** The value's JSON Schema, which types it for `run_code` programs. */
  readonly valueSchema?: object
  /** A field of the tool's value that DSH is not given. */
  readonly leavesOut?: keyof Value
  /** Stored in the session log, for the card. There is no `call` if another plugin has replaced the value. */
  readonly meta?: (value: Value, call: Call | undefined) => unknown
  /**
   * Whether the result holds anchored rows. An abort then lets the call finish, because only its text says which rows
   * to withdraw.
   */
  readonly showsRows?: boolean
  /** Lets an abort stop the call all the same, where it can run long and shows its few rows only as it ends. */
  readonly runsLong?: boolean
}

const ABORTED_TOO_LATE =
  "Error: tool call aborted, but its change had already been made. Read the file before going on."

/** The field is not read, as that may be what works it out. */
const without = (value: unknown, field: PropertyKey): object =>
  Object.fromEntries(Object.keys(Object(value)).flatMap((key) => (key === field ? [] : [[key, Object(value)[key]]])))

export const hostTool = <Value>(
  plugin: Plugin,
  tool: Tool<Value, CallServices>,
  {
    valueSchema = { type: "object" },
    leavesOut,
    meta,
    showsRows = false,
    runsLong = false,
    ...cards
  }: HostToolOptions<Value> = {},
): HostTool => {
  const { name, description, inputSchema, readOnly } = tool
  const escalation = !readOnly && isSandboxed(plugin.ctx) ? ESCALATION_FIELDS : {}

  const call = async (exec: Execution): Promise<Outcome<Value>> => {
    const { agent } = exec
    if (!agent) return refused({ code: "E_NO_AGENT", message: `${name} needs a session. Call it from an agent.` })
    if (!readOnly) return callWithApproval(plugin, tool, exec, agent)
    return plugin.runFor(agent.session, tool.call(exec.arguments), {
      signal: showsRows && !runsLong ? undefined : exec.signal,
      caller: await callerOfCall(plugin, agent.session, exec),
      files: await plugin.filesFor(exec, agent),
    })
  }

  return {
    name,
    description,
    parameters: { ...inputSchema, properties: { ...inputSchema.properties, ...escalation } },
    output: {
      schema: valueSchema,
      render: (args, value) => textBlocks(callThatGave(args, value)?.returned?.text ?? JSON.stringify(value)),
      ...(meta && {
        presentationMeta: (args: unknown, value: unknown) => meta(value as Value, callThatGave(args, value)),
      }),
    },
    isConcurrencySafe: () => readOnly,
    execute: async (_, exec) => {
      const outcome = await call(exec)
      callOf(exec).outcome = outcome
      if (showsRows) callOf(exec).sent = outcome.text
      if (outcome.isError) throw new Error(outcome.text)
      const value = leavesOut ? without(outcome.value, leavesOut) : outcome.value
      keepReturned(exec, value, outcome.text)
      return value
    },
    finalizeContent: (exec, result) => {
      const changed = Object(findCall(exec)?.outcome?.value).changed === true
      return changed && result.error?.info?.code === "ABORTED" ? textBlocks(ABORTED_TOO_LATE) : undefined
    },
    ...cards,
  }
}
