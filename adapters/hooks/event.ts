/** What Claude Code, Codex and Gemini CLI give a hook, and take from it. They agree on most names. */
import type { VisibleEvent } from "../../src/ports/Point.ts"
import type { Conversation } from "../mcp/conversation.ts"

export interface HookEvent {
  readonly hook_event_name: string
  readonly session_id: string
  readonly transcript_path?: string | null
  /** Set in a subagent, except by Gemini CLI. */
  readonly agent_id?: string
  readonly agent_type?: string
  readonly cwd?: string
  readonly model?: string
  readonly permission_mode?: string
  readonly prompt?: string
  readonly tool_name?: string
  readonly tool_input?: Readonly<Record<string, unknown>>
}

/** The conversation of an event. */
export interface Session extends Conversation {
  readonly agent: string
  /** The folder that the client gives its MCP server. */
  readonly project: string
  /** The client's name in MCP. */
  readonly client: string
  /** Reads the conversation from a transcript that the server does not follow. */
  readonly events?: () => Promise<ReadonlyArray<VisibleEvent>>
}

export const WRITING_TOOLS = ["edit", "write", "undo_last_edit"]

/** The answer that puts these texts before the model, with the user's prompt. */
export const addingContext = ({ hook_event_name }: HookEvent, ...texts: Array<string | undefined>): object => {
  const additionalContext = texts.filter(Boolean).join("\n\n")
  return additionalContext ? { hookSpecificOutput: { hookEventName: hook_event_name, additionalContext } } : {}
}
