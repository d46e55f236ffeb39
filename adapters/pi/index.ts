/** Belay as an extension of the pi coding agent. */
import { describeCause } from "../../src/ports/Refusal.ts"
import { registerCommands, tell } from "./commands.ts"
import type { Pi, Sdk } from "./host.ts"
import { logOf, textOf, toEvent } from "./messages.ts"
import { makeSession, openBelay, type Session } from "./session.ts"
import { registerTools } from "./tools.ts"
import { recordTurns } from "./turns.ts"

/**
 * Belay is shown each request after other extensions have had their say. So it also learns which results the model
 * still has, whatever compaction, a move in the session's tree or pruning took away.
 */
const foldRequests = ({ pi, sdk, agent, sent }: Session): void => {
  pi.on("context_with_system", async ({ messages }, ctx) => {
    sent([])
    const { replacements } = await (await agent(ctx)).fold(messages.map((message) => toEvent(sdk, message)))
    const folded = [...messages]
    for (const { index, text } of replacements)
      folded[index] = { ...messages[index]!, content: [{ type: "text", text }] }
    sent(folded.flatMap(({ role, content }) => (role === "toolResult" ? textOf(content) : [])))
    return replacements.length > 0 ? { messages: folded } : undefined
  })
  pi.on("session_compact", async (_, ctx) => (await agent(ctx)).compacted())
}

export const install = async (pi: Pi, sdk: Sdk): Promise<void> => {
  const warn = (text: string) => pi.on("session_start", (_, ctx) => tell(ctx, text, "warning"))
  try {
    // This one only describes the tools: the session's folder is not known yet.
    await using belay = await openBelay(process.cwd())
    const session = makeSession(pi, sdk)
    recordTurns(session, registerTools(session, belay))
    foldRequests(session)
    registerCommands(session)
    pi.on("session_start", async (_, ctx) => {
      const { sessionManager } = ctx
      if (!sessionManager.getHeader()?.parentSession) return
      await (await session.agent(ctx)).inheritPoints(logOf(sdk, sessionManager.getBranch()))
    })
    pi.on("session_shutdown", session.close)
    for (const problem of belay.problems) warn(`Belay: ${problem}`)
  } catch (cause) {
    warn(`Belay is off, and pi keeps its own tools. ${describeCause(cause)}`)
  }
}
