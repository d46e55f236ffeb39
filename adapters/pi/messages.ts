/** pi's messages as Belay's neutral events. */
import type { Block, Content } from "../../src/ports/Point.ts"
import type { FoldEvent } from "../promise/index.ts"
import type * as Host from "./host.ts"

const toBlock = (block: Host.Block): Block => {
  if (block.type === "thinking") return { type: "reasoning", text: block.thinking ?? "" }
  if (block.type !== "toolCall") return { ...block }
  return { type: "tool-call", id: block.id, name: block.name, arguments: block.arguments }
}

const toContent = (content: Host.Message["content"]): Content =>
  typeof content === "string" ? content : content.map(toBlock)

export const textOf = (content: Host.Message["content"]): string =>
  typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []).join("\n")

export const toEvent = (sdk: Host.Sdk, message: Host.Message, id?: string): FoldEvent => {
  // Summaries, the user's shell commands and extensions' messages reach the model as the user's, or not at all.
  const [sent] = sdk.convertToLlm([message])
  if (!sent || sent.role === "system") return { type: "other" }
  const common = { id, time: message.timestamp, content: toContent(sent.content) }
  const { role, usage, stopReason, toolCallId = "", isError, details, nestedCalls } = message
  if (role === "assistant") {
    return {
      ...common,
      type: "assistant",
      interrupted: stopReason === "aborted" || stopReason === "error",
      usage: usage && { input: usage.input + usage.cacheRead + usage.cacheWrite, cached: usage.cacheRead },
    }
  }
  if (role !== "toolResult") return { ...common, type: role === "user" ? "user" : "context" }
  const changedPaths = details?.changedPaths
  // Belay's own results list their files, and the calls under them only asked the guards. pi keeps no inner result.
  const inner = (changedPaths ? undefined : nestedCalls)?.calls.map((call) => ({
    name: call.name,
    arguments: call.arguments ?? {},
    content: "",
    isError: call.status !== "ok",
  }))
  return { ...common, type: "tool-result", callId: toolCallId, isError, changedPaths, inner }
}

export const logOf = (sdk: Host.Sdk, entries: ReadonlyArray<Host.Entry>): Array<FoldEvent> =>
  entries.flatMap((entry) => sdk.sessionEntryToContextMessages(entry).map((message) => toEvent(sdk, message, entry.id)))

export const textsOf = (sdk: Host.Sdk, entries: ReadonlyArray<Host.Entry>): Array<string> =>
  sdk
    .convertToLlm(entries.flatMap((entry) => sdk.sessionEntryToContextMessages(entry)))
    .map(({ content }) => textOf(content))
