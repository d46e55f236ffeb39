/** What a call says of the conversation that made it. MCP has no place for this, so each client has its own way. */
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { agentOf } from "../codex/names.ts"

/** Any agent of this family may have the rows of another, after a fork or a reconnect, so none is given their anchors. */
export const FAMILY = "mcp"

const Text = Schema.optional(Schema.String)

const Conversation = Schema.Struct({
  agent: Text,
  /** For a subagent, the agent at the top. */
  worksFor: Text,
  model: Text,
  /** Where it works, which may be a worktree that the server did not start in. */
  folder: Text,
  /** Changes when the conversation is compacted. */
  window: Text,
  readOnly: Schema.optional(Schema.Boolean),
  /** Where its record is: Claude Code's file, or Codex's thread. */
  transcript: Text,
  thread: Text,
  /** The id of this call there. */
  call: Text,
  /** Of the diff that the user was shown. */
  fingerprint: Text,
})

export type Conversation = typeof Conversation.Type

const decodeConversation = Schema.decodeUnknownOption(Schema.fromJsonString(Conversation))

type Meta = Readonly<Record<string, unknown>>

const textOf = (value: unknown): string | undefined => (typeof value === "string" && value !== "" ? value : undefined)

/** What Claude Code's hook put among the arguments. */
export const fromHook = (argument: unknown, meta: Meta = {}): Conversation => ({
  ...Option.getOrUndefined(decodeConversation(argument)),
  call: textOf(meta["claudecode/toolUseId"]),
})

/** Codex does not specify these keys, so any of them may be absent. */
export const fromCodex = (meta: Meta = {}): Conversation => {
  const turn: Record<string, unknown> = Object(meta["x-codex-turn-metadata"])
  const [thread, session] = [textOf(meta.threadId), textOf(meta.sessionId)]
  return {
    agent: thread && agentOf(thread),
    worksFor: session && session !== thread && turn.parent_thread_id ? agentOf(session) : undefined,
    model: textOf(turn.model),
    window: textOf(meta.windowId),
    thread,
    call: textOf(meta.callId),
    readOnly: turn.sandbox_mode === "read-only",
  }
}
