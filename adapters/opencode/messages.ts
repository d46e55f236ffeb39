/** opencode's messages as Belay's neutral events. */
import type { FoldEvent } from "../promise/index.ts"
import type { Message, Part, TextPart, ToolPart } from "./host.ts"
import { belayName } from "./names.ts"

const PRUNED = "[Old tool result content cleared]"

export const isTool = (part: Part): part is ToolPart => part.type === "tool"
const isText = (part: Part): part is TextPart => part.type === "text" && !part.ignored

export const textOf = (parts: ReadonlyArray<Part>): string =>
  parts
    .filter(isText)
    .flatMap(({ text, synthetic }) => (synthetic ? [] : [text]))
    .join("\n")

export const toolParts = (messages: ReadonlyArray<Message>): Array<ToolPart> =>
  messages.flatMap(({ parts }) => parts.filter(isTool))

/** A reply that failed is left out of later requests, with its results. One that the user stopped is not. */
export const sentToModel = (messages: ReadonlyArray<Message>): Array<Message> =>
  messages.filter(({ info: { error } }) => !error || error.name === "MessageAbortedError")

const storedText = ({ state }: ToolPart): string => state.output ?? state.error ?? "[Tool execution was interrupted]"

export const isPruned = ({ state }: ToolPart): boolean => state.time?.compacted !== undefined

export const sentText = (part: ToolPart): string => (isPruned(part) ? PRUNED : storedText(part))

export const allTexts = (messages: ReadonlyArray<Message>): Array<string> =>
  messages.flatMap(({ parts }) =>
    parts.flatMap((part) => (isTool(part) ? [storedText(part)] : isText(part) ? [part.text] : [])),
  )

const blocksOf = (part: Part): Array<{ type: string; [key: string]: unknown }> => {
  if (isTool(part)) {
    return [{ type: "tool-call", id: part.callID, name: belayName(part.tool), arguments: part.state.input }]
  }
  const isWords = part.type === "text" || part.type === "reasoning"
  return isWords && !part.ignored ? [{ type: part.type, text: part.text }] : []
}

const resultOf = (part: ToolPart, text: string): FoldEvent => {
  const { status, metadata, attachments } = part.state
  // Only a plain text is ever folded, so blocks keep a result that brought rules or a picture.
  const bringsMore = Boolean(metadata?.loaded?.length || attachments?.length)
  const changedPaths = metadata?.belay?.changedPaths
  return {
    type: "tool-result",
    callId: part.callID,
    content: bringsMore ? [{ type: "text", text }, { type: "attachment" }] : text,
    isError: status !== "completed",
    ...(changedPaths && { changedPaths }),
  }
}

/** The events have one result for each of `toolParts(messages)`, in that order. */
export const eventsOf = (messages: ReadonlyArray<Message>, resultText = storedText): Array<FoldEvent> =>
  messages.flatMap(({ info: { role, time, tokens, summary, error }, parts }): Array<FoldEvent> => {
    const message = { time: time.created, content: parts.flatMap(blocksOf) }
    if (message.content.length === 0) return []
    if (role === "user") return [{ type: textOf(parts) === "" ? "context" : "user", ...message }]
    if (summary === true) return [{ type: "context", ...message }]
    const usage = tokens && { input: tokens.input + tokens.cache.read + tokens.cache.write, cached: tokens.cache.read }
    return [
      { type: "assistant", ...message, ...(usage && { usage }), ...(error && { interrupted: true }) },
      ...parts.filter(isTool).map((part) => resultOf(part, resultText(part))),
    ]
  })
