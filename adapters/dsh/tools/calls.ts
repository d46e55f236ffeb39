/** What Belay knows of one call in DSH, from its start to its final result. */
import { isDeepStrictEqual } from "node:util"
import type { Preview } from "../../../src/hashline/edit/preview.ts"
import type { CallerInfo } from "../../../src/ports/Caller.ts"
import type { Outcome } from "../../../src/tools/Tool.ts"
import { textBlocks } from "../conversation.ts"
import type { Execution, HostContext, WriteIntent } from "../host/index.ts"

export interface Call {
  /** The change that hooks were told of, or the user is asked about. The call may write no other. */
  proposal?: Preview
  asksUser?: boolean
  outcome?: Outcome
  /** What Belay's tool returned, and the text for it, which DSH asks for later. */
  returned?: { readonly value: unknown; readonly text: string }
  /** The text whose rows now count as shown. */
  sent?: string
  /** The versions of files that DSH's guard is told of, once the model has the result. */
  readonly observations: Array<Parameters<NonNullable<CallerInfo["observed"]>>>
  /** What hooks held against the call's other files. */
  complaint?: string
  /** For DSH's `write`: on what condition it may write, and the version that it made. */
  write?: { readonly intent: WriteIntent; version?: string }
}

const calls = new WeakMap<Execution, Call>()
/** DSH renders from the arguments and a copy of the value, so the arguments are all that leads back to the call. */
const callsToRender = new Map<unknown, Call>()

export const findCall = (exec: Execution | undefined): Call | undefined => exec && calls.get(exec)

export const callOf = (exec: Execution): Call => {
  if (!calls.has(exec)) calls.set(exec, { observations: [] })
  return calls.get(exec)!
}

export const keepReturned = (exec: Execution, value: unknown, text: string): void => {
  callOf(exec).returned = { value, text }
  callsToRender.set(exec.arguments, callOf(exec))
}

/** The call that gave `value`, unless another plugin has replaced that, to redact it for instance. */
export const callThatGave = (args: unknown, value: unknown): Call | undefined => {
  const call = callsToRender.get(args)
  return call && isDeepStrictEqual(call.returned?.value, value) ? call : undefined
}

export const followCalls = (ctx: HostContext): void => {
  // DSH words a thrown error as `Error: <message>` and drops its code. Only this stage can put both right.
  ctx.on("tools/execute", async (exec, next) => {
    const result = await next()
    const outcome = findCall(exec)?.outcome
    if (!outcome?.isError || result.error?.message !== outcome.text) return result
    const error = { message: outcome.text, info: { name: "BelayRefusal", code: outcome.value.code } }
    return { isError: true, error, content: textBlocks(outcome.text) }
  })
  ctx.on("tools/result", (exec) => void callsToRender.delete(exec.arguments))
}
