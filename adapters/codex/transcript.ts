/**
 * A thread, from its rollout. That has each result as the model got it, even a cut one. The count of compactions in a call's
 * metadata would not do as proof: it stays the same when the user rewinds the conversation, and says nothing of scripts.
 */
import { BAR } from "../../src/hashline/anchors/rows.ts"
import { JsonLines } from "../../src/platform/node/JsonLines.ts"
import type { VisibleEvent } from "../../src/ports/Point.ts"
import { type Transcript, type TurnState, withWholeAnswers } from "../../src/tools/hosting/Transcript.ts"
import { agentOf, NAMESPACE } from "./names.ts"
import { codexPathRules } from "./pathRules.ts"
import { basesOf, type Line, newestRollout, type Payload, textOf } from "./rollouts.ts"

const toEvent = ({ type: kind, timestamp, payload = {}, metadata }: Line, source: string): VisibleEvent | undefined => {
  if (kind !== "response_item" || metadata?.compaction_output) return undefined
  const { type = "", id, role, call_id: callId = "", name, namespace } = payload
  const common = { id, time: Date.parse(timestamp ?? "") || undefined }
  if (type === "function_call" || type === "custom_tool_call") {
    const fullName = namespace === undefined || namespace === NAMESPACE ? name : `${namespace}.${name}`
    const call = {
      type: "tool-call",
      id: callId,
      name: fullName,
      arguments: payload.arguments ?? { input: payload.input },
    }
    return { ...common, type: "assistant", content: [call] }
  }
  if (type === "function_call_output" || type === "custom_tool_call_output")
    return { ...common, type: "tool-result", callId, source, content: textOf(payload.output) }
  const text = textOf(type === "reasoning" ? payload.summary : payload.content)
  if (text === "" || role === "developer" || role === "system") return undefined
  if (type === "reasoning") return { ...common, type: "assistant", content: [{ type, text }] }
  if (role === "assistant") return { ...common, type: role, content: text }
  const kinds = payload.internal_chat_message_metadata_passthrough?.content_item_kinds
  const isTyped = role === "user" && (kinds?.some((origin) => origin.startsWith("user.")) ?? true)
  return { ...common, type: isTyped ? "user" : "context", content: text }
}

function* eventsIn(file: string): Generator<VisibleEvent> {
  for (const { path, end } of [...basesOf(file), { path: file, end: Infinity }]) {
    let head: Payload | undefined
    for (const line of new JsonLines<Line>(path).added(end)) {
      head ??= line.payload ?? {}
      const isCopied = (line.ordinal ?? Infinity) < (head.subagent_history_start_ordinal ?? 0)
      const event = toEvent(line, agentOf(String(isCopied ? head.forked_from_id : head.id)))
      if (event) yield event
    }
  }
}

/** What one rollout says of the present. */
class Present {
  held: Array<string> = []
  state: TurnState = {}
  /** The direct calls that have no result yet. A script's calls are not among them. */
  readonly calls = new Set<string | undefined>()
  readonly lines: JsonLines<Line>

  constructor(file: string) {
    this.lines = new JsonLines(file)
    for (const { path, end } of basesOf(file)) this.add(new JsonLines<Line>(path).added(end))
    this.add(this.lines.added())
  }

  add(lines: Iterable<Line>): void {
    for (const { type, payload = {} } of lines) {
      if (type === "turn_context") {
        const readOnly = payload.collaboration_mode?.mode === "plan"
        this.state = { folder: payload.cwd, readOnly, pathRules: () => codexPathRules(payload) }
      }
      if (type === "compacted" || payload.type === "thread_rolled_back") this.held = []
      if (payload.type === "function_call") this.calls.add(payload.call_id)
      if (payload.type !== "function_call_output") continue
      this.calls.delete(payload.call_id)
      const text = textOf(payload.output)
      if (text.includes(BAR)) this.held.push(text)
    }
  }
}

export const codexTranscript = (thread: string): Transcript => {
  let present: Present | undefined
  let lastWindow: string | undefined
  return {
    find: (call, window) => {
      present?.add(present.lines.added())
      if (!present?.calls.has(call)) {
        const file = newestRollout(thread)
        if (file !== undefined && file !== present?.lines.path) present = new Present(file)
      }
      if (!present?.calls.has(call)) return undefined
      // A new window has no earlier result, whether or not the rollout says so in a way that is known here.
      if (lastWindow !== undefined && window !== lastWindow) present.held = []
      lastWindow = window
      return { held: [...present.held] }
    },
    state: () => present?.state ?? {},
    events: () => {
      const file = newestRollout(thread)
      return file === undefined ? [] : withWholeAnswers(eventsIn(file))
    },
  }
}
