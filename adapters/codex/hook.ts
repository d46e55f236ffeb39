/** Answers Codex's hooks. Its calls name their own conversation, so a hook runs only before those that write, to show the diff. */
import type { HookEvent, Session } from "../hooks/event.ts"
import { afterTurn, beforePrompt } from "../hooks/prompts.ts"
import { agentOf, NAMESPACE } from "./names.ts"

export const answerHook = async (event: HookEvent): Promise<object> => {
  const { hook_event_name: name, session_id, agent_id, cwd = process.cwd(), tool_name = "", tool_input } = event
  const thread = agent_id ?? session_id
  const session: Session = { agent: agentOf(thread), thread, project: cwd, client: "codex" }
  if (name === "PreToolUse") {
    const { diffOf } = await import("../hooks/preview.ts")
    const diff = await diffOf(session, tool_name.slice(`${NAMESPACE}__`.length), tool_input)
    return diff ? { systemMessage: diff.lines.join("\n") } : {}
  }
  // A subagent's work belongs to its parent's turn.
  if (agent_id !== undefined) return {}
  if (name === "UserPromptSubmit") return beforePrompt(event, session)
  return name === "Stop" || name === "Interrupt" ? afterTurn(session) : {}
}
