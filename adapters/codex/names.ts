import { homedir } from "node:os"
import { join } from "node:path"

export const NAMESPACE = "mcp__belay"

export const agentOf = (thread: string): string => `codex-${thread}`

export const codexFolder = (): string => process.env.CODEX_HOME || join(homedir(), ".codex")
