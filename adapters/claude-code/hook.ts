/** Answers the hooks of Belay's Claude Code plugin. It runs before each of Belay's calls, so it loads little. */
import { createHash, randomUUID } from "node:crypto"
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { standaloneHome } from "../../src/platform/node/locations.ts"
import type { Conversation } from "../mcp/conversation.ts"
import { agentOf, EDITS_VARIABLE, HOOK_ARGUMENT } from "./names.ts"

export interface HookEvent {
  readonly hook_event_name: string
  readonly session_id: string
  readonly agent_id?: string
  readonly agent_type?: string
  readonly cwd?: string
  readonly model?: string
  readonly permission_mode?: string
  readonly prompt?: string
  readonly tool_name?: string
  readonly tool_input?: object
}

/** Claude Code takes its own editing tools from these subagents, and leaves them those of MCP servers. */
const READ_ONLY_AGENTS = ["Explore", "Plan"]
const READING_TOOL = /__(?:read|grep|reading_map|readcache)$/

/** Each hook is a new process, so a compaction is noted in a file. */
const compactionFile = ({ session_id }: HookEvent): string =>
  join(standaloneHome(), "compactions", createHash("sha256").update(session_id).digest("hex").slice(0, 16))

const beforeCall = (event: HookEvent): object => {
  const { session_id, agent_id, agent_type = "", permission_mode, tool_name = "" } = event
  const [main, file] = [agentOf(session_id), compactionFile(event)]
  const conversation: Conversation = {
    agent: agent_id ? `${main}-${agent_id}` : main,
    worksFor: agent_id && main,
    model: event.model,
    folder: event.cwd,
    window: existsSync(file) ? readFileSync(file, "utf8") : undefined,
    readOnly: permission_mode === "plan" || READ_ONLY_AGENTS.includes(agent_type),
  }
  // Just where Claude Code's own tools would not ask either.
  const isAllowed = READING_TOOL.test(tool_name) || permission_mode === "acceptEdits"
  return {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      updatedInput: { ...event.tool_input, [HOOK_ARGUMENT]: conversation },
      ...(isAllowed && { permissionDecision: "allow" }),
    },
  }
}

export const answerHook = async (event: HookEvent): Promise<object> => {
  const file = compactionFile(event)
  if (event.hook_event_name === "PreToolUse") return beforeCall(event)
  if (["UserPromptSubmit", "Stop"].includes(event.hook_event_name) && process.env[EDITS_VARIABLE] === "1") {
    return (await import("./turns.ts")).markTurn(event)
  }
  if (event.hook_event_name === "SessionEnd") rmSync(file, { force: true })
  if (event.hook_event_name === "PostCompact") {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, randomUUID())
  }
  return {}
}
