import { homedir } from "node:os"
import { join } from "node:path"

/** The argument in which the hook tells the server of the conversation. The model never sees it. */
export const HOOK_ARGUMENT = "_belay"

/** The argument in which the hook shows the user a diff. The server ignores it. */
export const DIFF_ARGUMENT = "_diff"

export const TOOL_PREFIX = "mcp__plugin_belay_belay__"

/** Set to 1 in Claude Code's `env`, it has the plugin offer the tools that change files. */
export const EDITS_VARIABLE = "BELAY_CLAUDE_EDITS"

export const agentOf = (session: string): string => `claude-${session}`

export const claudeFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude")
