/** The surface is the part of a log that the model is sent. A later event can take the place of one on it. */
import { eventsOf, formatOf, messageOf } from "./log.ts"
import type { ContentBlock, HostContext, Session, SessionEvent } from "../types.ts"
import { type AnyMessage, type AnySession, variantsOf } from "../variants.ts"

export const surfaceOf = (session: AnySession): Array<SessionEvent> => {
  const events = eventsOf(session)
  return (session.surface?.nodes ?? []).map((seq) => events[seq]!)
}

/** Until 0.2, a result's message has one block, which holds the result. */
export const resultOf = (message: AnyMessage): { content: ReadonlyArray<ContentBlock>; isError?: boolean } =>
  message.role === "tool" ? message : { content: [], ...message.content[0] }

/** Shows the model `text` in place of a result, with the two events that DSH's own pruner logs. The log keeps the result. */
export const replaceResult = (ctx: HostContext, session: Session, event: SessionEvent, text: string): void => {
  const { seq } = event
  const range = formatOf(session) === 0 ? { start: seq, end: seq } : { startSeq: seq, endSeq: seq }
  const message = messageOf(event)!
  const blocks = [{ type: "text", text }]
  const content = message.role === "tool" ? blocks : [{ ...message.content[0], content: blocks }]

  // Without this, the gauge of the context would go on counting the result.
  const shadowedTokenCount = variantsOf(ctx).get("tokenMeter")?.estimateMessage(message)
  if (shadowedTokenCount !== undefined) {
    const shadowedRange = { start: seq, end: seq }
    session.append("compaction/prune", { shadowedRange, shadowedSeqs: [seq], shadowedTokenCount })
  }
  session.append(
    "tool/result",
    { ...event.data, message: { ...message, content } },
    { surfaceOp: { op: "replace", ...range }, sourceEventSeqs: [seq] },
  )
}
