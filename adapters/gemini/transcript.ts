/**
 * A session's transcript, as Belay's neutral events. Gemini CLI does not specify it. A message is written again each time
 * that it grows. Later patches to it, by which old results are masked or compacted, are passed over: a Point keeps the originals.
 */
import { JsonLines } from "../../src/platform/node/JsonLines.ts"
import type { VisibleEvent } from "../../src/ports/Point.ts"
import { withWholeAnswers } from "../../src/tools/hosting/Transcript.ts"
import { TOOL_PREFIX } from "./names.ts"

interface Part {
  readonly text?: string
  readonly functionResponse?: { readonly response?: { readonly output?: unknown; readonly error?: unknown } }
}

interface Message {
  readonly id?: string
  readonly timestamp?: string
  readonly type?: string
  readonly content?: string | ReadonlyArray<Part>
  readonly toolCalls?: ReadonlyArray<{
    readonly id: string
    readonly name: string
    readonly args: unknown
    readonly status: string
    readonly result?: ReadonlyArray<Part>
  }>
  /** In a line of its own: this message and the later ones are abandoned. */
  readonly $rewindTo?: string
  /** In a line of its own, after a compaction. The new messages just before it are the summary, and copies of what is kept. */
  readonly $patch?: { readonly removeIds?: ReadonlyArray<string> }
}

/** What Gemini CLI writes in the user's name. */
const NOT_TYPED = /^\s*<(?:session_context|hook_context)>/

const textsIn = (content: Message["content"] = []): Array<string> =>
  (typeof content === "string" ? [content] : content.map(({ text }) => text ?? "")).filter((text) => text !== "")

const resultText = (parts: ReadonlyArray<Part> = []): string =>
  parts
    .flatMap(({ text, functionResponse }) => [
      text,
      functionResponse?.response?.output,
      functionResponse?.response?.error,
    ])
    .filter((text) => typeof text === "string")
    .join("\n")

const toEvents = ({ id, timestamp, type, content, toolCalls = [] }: Message): Array<VisibleEvent> => {
  const [texts, time] = [textsIn(content), Date.parse(timestamp ?? "") || undefined]
  if (type === "user") {
    return texts.map((text, index) => ({
      type: NOT_TYPED.test(text) ? "context" : type,
      id: `${id} ${index}`,
      time,
      content: text,
    }))
  }
  if (type !== "gemini" || texts.length + toolCalls.length === 0) return []
  const calls = toolCalls.map(({ id, name, args }) => ({
    type: "tool-call",
    id,
    name: name.replace(TOOL_PREFIX, ""),
    arguments: args,
  }))
  return [
    { type: "assistant", id, time, content: [...texts.map((text) => ({ type: "text", text })), ...calls] },
    ...toolCalls.map(({ id: callId, status, result }): VisibleEvent => {
      return {
        type: "tool-result",
        id: `${id} ${callId}`,
        callId,
        isError: status !== "success",
        content: resultText(result),
      }
    }),
  ]
}

export const geminiEvents = (path: string): Array<VisibleEvent> => {
  const messages = new Map<string, Message>()
  let justAdded: Array<string> = []
  for (const line of new JsonLines<Message>(path).added()) {
    if (line.$patch?.removeIds) for (const id of justAdded) messages.delete(id)
    if (line.id === undefined || messages.has(line.id)) justAdded = []
    else justAdded.push(line.id)
    if (line.id !== undefined && line.type !== undefined) messages.set(line.id, line)
    if (line.$rewindTo === undefined || !messages.has(line.$rewindTo)) continue
    const ids = [...messages.keys()]
    for (const id of ids.slice(ids.indexOf(line.$rewindTo))) messages.delete(id)
  }
  return withWholeAnswers([...messages.values()].flatMap(toEvents))
}
