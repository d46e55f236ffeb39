export const TOOL_PREFIX = "mcp_belay_"

export const agentOf = (session: string): string => `gemini-${session}`
