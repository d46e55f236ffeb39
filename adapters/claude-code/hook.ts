/** Answers the hooks of Belay's Claude Code plugin. It runs before each of Belay's calls, so it loads little. */
import { createHash, randomUUID } from "node:crypto"
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { standaloneHome } from "../../src/platform/node/locations.ts"
import { type HookEvent, type Session, WRITING_TOOLS } from "../hooks/event.ts"
import { afterTurn, beforePrompt } from "../hooks/prompts.ts"
import type { Conversation } from "../mcp/conversation.ts"
import { agentOf, DIFF_ARGUMENT, EDITS_VARIABLE, HOOK_ARGUMENT, TOOL_PREFIX } from "./names.ts"

/** Claude Code takes its own editing tools from these subagents, and leaves them those of MCP servers. */
const READ_ONLY_AGENTS = ["Explore", "Plan"]
const MODES_THAT_NEVER_ASK = ["acceptEdits", "bypassPermissions", "dontAsk"]

/** Each hook is a new process, so a compaction is noted in a file. */
const compactionFile = ({ session_id }: HookEvent): string =>
  join(standaloneHome(), "compactions", createHash("sha256").update(session_id).digest("hex").slice(0, 16))

/** A subagent's hooks are given the session's transcript. Its own lies in a folder beside that. */
const transcriptOf = ({ transcript_path: path, session_id, agent_id }: HookEvent): string | undefined =>
  path && agent_id ? join(dirname(path), session_id, "subagents", `agent-${agent_id}.jsonl`) : (path ?? undefined)

const conversationOf = (event: HookEvent): Conversation & Pick<Session, "agent"> => {
  const { session_id, agent_id, agent_type = "", permission_mode } = event
  const [main, file] = [agentOf(session_id), compactionFile(event)]
  return {
    agent: agent_id ? `${main}-${agent_id}` : main,
    worksFor: agent_id && main,
    model: event.model,
    folder: event.cwd,
    window: existsSync(file) ? readFileSync(file, "utf8") : undefined,
    readOnly: permission_mode === "plan" || READ_ONLY_AGENTS.includes(agent_type),
    transcript: transcriptOf(event),
  }
}

const sessionOf = (event: HookEvent): Session => ({
  ...conversationOf(event),
  project: process.env.CLAUDE_PROJECT_DIR || event.cwd || process.cwd(),
  client: "claude-code",
})

/**
 * The diff goes among the arguments, which the approval prompt shows. The decision "ask" could carry it too, but would
 * also ask where the user's rules allow the call, and so fail a headless run.
 */
const beforeCall = async (event: HookEvent): Promise<object> => {
  const { permission_mode: mode = "", tool_name = "", tool_input = {} } = event
  const { [DIFF_ARGUMENT]: _diff, [HOOK_ARGUMENT]: _conversation, ...args } = tool_input
  const [tool, conversation] = [tool_name.replace(TOOL_PREFIX, ""), conversationOf(event)]
  const writes = WRITING_TOOLS.includes(tool)
  const mayAsk = !MODES_THAT_NEVER_ASK.includes(mode)
  const hasScreen = process.env.CLAUDE_CODE_ENTRYPOINT === "cli"
  const isShown = writes && !conversation.readOnly && (mayAsk || hasScreen)
  const diff = isShown ? await (await import("../hooks/preview.ts")).diffOf(sessionOf(event), tool, args) : undefined
  const text = diff?.lines.join("\n")
  return {
    // Claude Code draws this once the call is made, as it does the diffs of its own edits.
    systemMessage: hasScreen ? text : undefined,
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      updatedInput: {
        [DIFF_ARGUMENT]: mayAsk ? text : undefined,
        ...args,
        // As text, since the prompt would spread an object over ten lines.
        [HOOK_ARGUMENT]: JSON.stringify({ ...conversation, fingerprint: mayAsk ? diff?.fingerprint : undefined }),
      },
      // Just where Claude Code's own tools would not ask either.
      ...((!writes || mode === "acceptEdits") && { permissionDecision: "allow" }),
    },
  }
}

export const answerHook = async (event: HookEvent): Promise<object> => {
  const { hook_event_name: name } = event
  const [file, marksTurns] = [compactionFile(event), process.env[EDITS_VARIABLE] === "1"]
  if (name === "PreToolUse") return beforeCall(event)
  if (name === "UserPromptSubmit") return beforePrompt(event, sessionOf(event), { marksTurns })
  if (name === "Stop" && marksTurns) return afterTurn(sessionOf(event))
  if (name === "SessionEnd") rmSync(file, { force: true })
  if (name === "PostCompact") {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, randomUUID(), { mode: 0o600 })
  }
  return {}
}
