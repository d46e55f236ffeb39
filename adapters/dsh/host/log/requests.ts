/** Reads from a session's events that a request was answered, or that the context was compacted. */
import { messageOf } from "./log.ts"
import { isCompactionSummary } from "./notices.ts"
import type { SessionEvent } from "../types.ts"

/** Who answered, if the event is a new answer. Every known version names the model in the message's source. */
export const answerIn = (event: SessionEvent): { readonly model: string | undefined } | undefined => {
  if (event.type !== "assistant/message" || typeof event.surfaceOp === "object") return undefined
  const { model } = Object(messageOf(event)?.source) as { model?: unknown }
  return { model: typeof model === "string" ? model : undefined }
}

export const isCompaction = (event: SessionEvent): boolean => {
  const message = messageOf(event)
  return message !== undefined && isCompactionSummary(message)
}
