import { homedir } from "node:os"
import { join } from "node:path"

export const TOOL_PREFIX = "mcp_belay_"

export const agentOf = (session: string): string => `gemini-${session}`

export const geminiFolder = (): string => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini")
