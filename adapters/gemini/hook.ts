/** Answers Gemini CLI's hooks. One runs before each of Belay's calls, so this loads little. */
import { type HookEvent, type Session, WRITING_TOOLS } from "../hooks/event.ts"
import { afterTurn, beforePrompt } from "../hooks/prompts.ts"
import { agentOf, TOOL_PREFIX } from "./names.ts"
import { leaveNote, ownArguments } from "./notes.ts"

/** Gemini CLI draws a hook's message as Markdown, which would drop a line's `*` and `_`. */
const asCode = (line: string): string => {
  const fence = "`".repeat(Math.max(0, ...Array.from(line.matchAll(/`+/g), ([run]) => run.length)) + 1)
  return line.trim() === "" ? line : `${fence} ${line} ${fence}`
}

export const answerHook = async (event: HookEvent): Promise<object> => {
  const { hook_event_name: name, session_id, cwd = process.cwd(), tool_name = "", tool_input } = event
  const events = async () => (await import("./transcript.ts")).geminiEvents(event.transcript_path ?? "")
  const session: Session = { agent: agentOf(session_id), project: cwd, client: "gemini-cli", events }
  if (name === "BeforeAgent") return beforePrompt(event, session)
  if (name === "AfterAgent") return afterTurn(session)
  if (name !== "BeforeTool") return {}
  const tool = tool_name.slice(TOOL_PREFIX.length)
  leaveNote(session_id, tool, tool_input)
  if (!WRITING_TOOLS.includes(tool)) return {}
  const { receipt: _, ...args } = ownArguments(tool_input)
  const diff = await (await import("../hooks/preview.ts")).diffOf(session, tool, args)
  // Only a message: the decision "ask" would also ask where the user has approved already.
  return diff ? { systemMessage: `${diff.lines.map(asCode).join("\n")}\n` } : {}
}
