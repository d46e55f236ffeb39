/** What a call says of the conversation that made it. MCP has no place for this, so each client has its own way. */
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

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
})

export type Conversation = typeof Conversation.Type

/** What Claude Code's hook put among the arguments. */
export const fromHook = (argument: unknown): Conversation =>
  Option.getOrElse(Schema.decodeUnknownOption(Conversation)(argument), () => ({}))

const textOf = (value: unknown): string | undefined => (typeof value === "string" && value !== "" ? value : undefined)

/** Codex does not specify these keys, so any of them may be absent. */
export const fromCodex = (meta: Readonly<Record<string, unknown>> = {}): Conversation => {
  const turn: Record<string, unknown> = Object(meta["x-codex-turn-metadata"])
  const [thread, session] = [textOf(meta.threadId), textOf(meta.sessionId)]
  return {
    agent: thread && `codex-${thread}`,
    worksFor: session && session !== thread && turn.parent_thread_id ? `codex-${session}` : undefined,
    model: textOf(turn.model),
    window: textOf(meta.windowId),
    readOnly: turn.sandbox_mode === "read-only",
  }
}
