/**
 * A DSH log as neutral events. The transcript is the appended messages; chunks, the system prompt and compaction's
 * rewrites are not. Whatever belongs to the conversation and has a shape that is not known here is refused.
 */
import type { Ending, EventLog, InnerCall, LogEvent, ToolResultEvent } from "../../../../src/ports/Point.ts"
import { eventsOf, formatOf, lastSet, messageOf, UnknownLog } from "./log.ts"
import { DIGEST, isNotice } from "./notices.ts"
import type { SessionEvent, SessionLog } from "../types.ts"
import type { AnyMessage } from "../variants.ts"

/** The fields that are read beside an event's message. */
interface Data extends Partial<InnerCall> {
  readonly rootCallId?: string
  readonly interrupted?: boolean
  readonly reason?: { readonly kind?: string }
  readonly turn?: number
  readonly step?: number
  readonly usage?: object
  readonly error?: object
  readonly cwd?: string
  readonly callId?: string
  readonly meta?: { readonly changes?: unknown; readonly diffs?: unknown }
}

const PROGRAM_CALLS = new Set(["tool/code-dispatch", "tool/ptc-dispatch"])
const PROMPT_PARTS = new Set(["system/message", "developer/message"])
const CONVERSATION = new Set(["user/message", "assistant/message", "tool/result"])
export const FOLDER_CHANGE = "working-directory/change"

const ENDINGS = new Map<string | undefined, Ending>([
  ["aborted", "stopped"],
  ["blocked", "stopped"],
  ["error", "failed"],
  // DSH closes a turn so after a crash.
  ["interrupted", "failed"],
  ["max-tokens", "cut"],
])

/** After a Stop that comes before the model's first byte, DSH ends the step but logs no end of the turn. */
const endsTurn = (events: ReadonlyArray<SessionEvent>, place: number): boolean => {
  if (events[place]?.type !== "step/end") return events[place]?.type === "turn/end"
  let next = place + 1
  while (next < events.length && !/^(turn|step)\//.test(events[next]?.type ?? "")) next++
  return next === events.length || events[next]?.type === "turn/start"
}

const unknown = ({ type, seq }: SessionEvent, what = "an event"): UnknownLog =>
  new UnknownLog(`${what} of type "${type}" (number ${seq})`)

const resultIn = (event: SessionEvent, message: AnyMessage): Pick<ToolResultEvent, "content" | "isError"> => {
  if (message.role === "tool" || !message.source) return { content: message.content, isError: message.isError }
  const [block, other] = message.content
  if (block?.type !== "tool-result" || !block.content || other) throw unknown(event, "a new shape of result")
  return { content: block.content, isError: (block as Data).isError }
}

/** The message that an event adds to the conversation, if it adds one. */
const addedBy = (event: SessionEvent): AnyMessage | undefined => {
  const { type, surfaceOp } = event
  const isRewrite = typeof surfaceOp === "object" && Reflect.get(surfaceOp, "op") === "replace"
  if (isRewrite || PROMPT_PARTS.has(type) || (surfaceOp === undefined && !CONVERSATION.has(type))) return undefined
  if (!CONVERSATION.has(type)) throw unknown(event, "a message")
  const message = messageOf(event)
  // An event that holds nothing is damaged rather than new, and a stash reports it as a fault of the log.
  if (!event.data || (message?.content.length === 0 && !message.source)) return message ?? ({} as AnyMessage)
  if (surfaceOp !== "append" || typeof message?.source?.kind !== "string")
    throw unknown(event, "a new shape of message")
  // The digest is made of Points, so storing it would copy their history into each descendant.
  return isNotice(message, DIGEST) ? undefined : message
}

/**
 * The files that a change's card lists. An earlier Belay logged only the first few diffs: those say less than an edit's
 * arguments, but more than an undo's.
 */
const changedPathsIn = (meta: Data["meta"], isUndo: boolean): Array<string> | undefined => {
  const inDiffs = isUndo && Array.isArray(meta?.diffs) && meta.diffs.length > 0 && meta.diffs
  const files = meta?.changes ?? inDiffs
  const paths = Array.isArray(files) && files.map((file) => file?.path)
  return Array.isArray(paths) && paths.every((path) => typeof path === "string") ? paths : undefined
}

/** `folder` is where the session worked just before these events, if it had ever said so. */
const translate = (events: ReadonlyArray<SessionEvent>, folder: string | undefined): Array<LogEvent> => {
  const innerCalls = new Map<string, Array<InnerCall>>()
  const toolNames = new Map<string | undefined, string | undefined>()

  return events.map((event, place): LogEvent => {
    const { type, seq, time } = event
    const data = (event.data ?? {}) as Data
    if (type === "turn/start") return { type: "turn-start", seq }
    if (endsTurn(events, place))
      return { type: "turn-end", seq, ending: type === "turn/end" ? ENDINGS.get(data.reason?.kind) : "stopped" }
    if (type === "tool/call") toolNames.set(data.callId, data.name)
    if (type === FOLDER_CHANGE) folder = data.cwd
    if (data.rootCallId !== undefined && data.content !== undefined) {
      if (!PROGRAM_CALLS.has(type)) throw unknown(event, "a program's call")
      const { rootCallId, name = "", arguments: args, content, isError } = data
      if (!innerCalls.has(rootCallId)) innerCalls.set(rootCallId, [])
      innerCalls.get(rootCallId)?.push({ name, arguments: args, content, isError })
    }
    const added = addedBy(event)
    if (!added) return { type: "other", seq }

    const { id, content, source } = added
    const { turn, step, usage, error, interrupted } = data
    const message = { seq, time, id, content, source }
    if (type === "assistant/message") return { type: "assistant", ...message, interrupted, meta: { turn, step, usage } }
    if (type === "user/message") return { type: source?.kind === "user" ? "user" : "context", ...message }

    const callId = source?.callId as string
    const inner = innerCalls.get(callId)
    innerCalls.delete(callId)
    const result = resultIn(event, added)
    const changedPaths = changedPathsIn(data.meta, toolNames.get(callId) === "undo_last_edit")
    return {
      type: "tool-result",
      ...message,
      ...result,
      callId,
      changedPaths,
      inner,
      folder,
      meta: { turn, step, error },
    }
  })
}

/** The first `length` events as they are now. Throws `UnknownLog`, here or when they are asked for. */
export const neutralLog = (session: SessionLog, length = Infinity): EventLog => {
  formatOf(session)
  const events = eventsOf(session).slice(0, length)
  return { slice: (from) => translate(events.slice(from), lastSet(events.slice(0, from), FOLDER_CHANGE, "cwd")) }
}
