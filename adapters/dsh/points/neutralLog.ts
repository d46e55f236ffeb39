/** A DSH log as neutral events. The transcript is the appended messages; chunks and compaction's rewrites are not. */
import type { Content, EventLog, InnerCall, LogEvent } from "../../../src/points/events.ts"
import type { SessionEvent } from "../host.ts"
import { DIGEST, isNotice } from "./notices.ts"
import type { PluginMessage } from "./services.ts"

interface Logged {
  readonly id: string
  readonly content: Content
  readonly source?: PluginMessage["source"] & { readonly callId?: string }
}

/** Every field that is read from any kind of event. Projection checks what is made of them. */
interface Data extends Logged, InnerCall {
  readonly message?: Logged
  readonly rootCallId: string
  readonly interrupted?: boolean
  readonly turn?: number
  readonly step?: number
  readonly usage?: object
  readonly error?: object
}

/** After a Stop that comes before the model's first byte, DSH ends the step but logs no end of the turn. */
const endsTurn = (events: ReadonlyArray<SessionEvent>, place: number): boolean => {
  if (events[place]?.type !== "step/end") return events[place]?.type === "turn/end"
  let next = place + 1
  while (next < events.length && !/^(turn|step)\//.test(events[next]?.type ?? "")) next++
  return next === events.length || events[next]?.type === "turn/start"
}

const translate = (events: ReadonlyArray<SessionEvent>): Array<LogEvent> => {
  const innerCalls = new Map<string, Array<InnerCall>>()

  return events.map(({ type, seq, time, surfaceOp, data: given }, place): LogEvent => {
    const data = (given ?? {}) as Data
    if (type === "turn/start") return { type: "turn-start", seq }
    if (endsTurn(events, place)) return { type: "turn-end", seq }
    if (type === "tool/code-dispatch") {
      const { rootCallId, name, arguments: args, content, isError } = data
      if (!innerCalls.has(rootCallId)) innerCalls.set(rootCallId, [])
      innerCalls.get(rootCallId)?.push({ name, arguments: args, content, isError })
    }
    // The digest is made of Points, so storing it would copy their history into each descendant.
    if (surfaceOp !== "append" || isNotice(data, DIGEST)) return { type: "other", seq }

    const { id, content, source } = data.message ?? data
    const { turn, step, usage, error, interrupted } = data
    const message = { seq, time, id, content, source }
    if (type === "assistant/message") return { type: "assistant", ...message, interrupted, meta: { turn, step, usage } }
    if (type !== "tool/result") return { type: source?.kind === "user" ? "user" : "context", ...message }

    const callId = source?.callId as string
    const inner = innerCalls.get(callId)
    innerCalls.delete(callId)
    const result = content?.[0] as Partial<InnerCall> | undefined
    return {
      type: "tool-result",
      ...message,
      content: result?.content ?? content,
      callId,
      isError: result?.isError,
      inner,
      meta: { turn, step, error },
    }
  })
}

/** The agent must be idle. */
export const neutralLog = (events: ReadonlyArray<SessionEvent>): EventLog => ({
  slice: (from) => translate(events.slice(from)),
})
