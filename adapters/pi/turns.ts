/** Records each prompt's changes, for rewind. */
import type { Context } from "./host.ts"
import { employerOf, type Session, WORKS_FOR } from "./session.ts"

export const recordTurns = ({ pi, agent: agentOf }: Session, belayTools: ReadonlySet<string>): void => {
  /** For each of pi's own tools that is running: what ends it. */
  const running = new Map<string, () => Promise<void>>()

  pi.on("before_agent_start", async ({ prompt }, ctx: Context) => {
    if (employerOf(ctx)) return undefined
    const agent = await agentOf(ctx)
    process.env[WORKS_FOR] = agent.id
    const { notice } = await agent.beginTurn(prompt, { wait: false, reportsTools: true })
    return notice && { message: { customType: "belay-rewind", content: notice, display: true } }
  })

  pi.on("agent_settled", async (_, ctx) => {
    if (!employerOf(ctx)) await (await agentOf(ctx)).endTurn()
  })

  pi.on("tool_call", async ({ toolCallId, toolName }, ctx) => {
    if (belayTools.has(toolName) || employerOf(ctx)) return
    const [begun, ended] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()]
    const untilEnded = () => {
      begun.resolve()
      return ended.promise
    }
    // A handler that fails would block the tool, which must run even if it cannot be recorded.
    const recorded = agentOf(ctx)
      .then((agent) => agent.runTool(untilEnded))
      .catch(() => begun.resolve())
    running.set(toolCallId, () => {
      ended.resolve()
      return recorded
    })
    await begun.promise
  })

  pi.on("tool_execution_end", async ({ toolCallId }) => {
    await running.get(toolCallId)?.()
    running.delete(toolCallId)
  })
}
