/** Tells `Stats` of each request in a session: which model answered, and how much of Belay's own text it carried. */
import { tokensOfTool } from "../../src/stats/counts.ts"
import { Stats } from "../../src/stats/Stats.ts"
import { pointReadTool } from "../../src/tools/pointRead.ts"
import { pointSearchTool } from "../../src/tools/pointSearch.ts"
import { rootOf } from "./conversation.ts"
import { type Agent, answerIn, findTool, type HostTool, isCompaction } from "./host/index.ts"
import type { Plugin } from "./Plugin.ts"

const POINT_TOOLS = [pointReadTool.name, pointSearchTool.name]

export const tokensOfTools = (tools: ReadonlyArray<HostTool>): number =>
  tools.reduce((sum, { name, description, parameters }) => sum + tokensOfTool(name, description, parameters), 0)

/** `shared` names Belay's tools that replace nothing, and `shadowTokens` is what the others add to an agent's requests. */
export const countRequests = (
  { ctx, run }: Plugin,
  shared: ReadonlyArray<string>,
  shadowTokens: (agent: Agent) => number,
): void => {
  const standingTokens = (agent: Agent): number =>
    shadowTokens(agent) + tokensOfTools([...shared, ...POINT_TOOLS].flatMap((name) => findTool(ctx, name, agent) ?? []))

  ctx.on("session/event", (session, event) => {
    const answer = answerIn(event)
    if (!answer && !isCompaction(event)) return
    const counted = Stats.use((stats) => {
      const [owner, agent] = [{ agent: session.id, root: rootOf(session) }, ctx.get("agents")?.get(session.id)]
      if (!answer) return stats.compacted(owner)
      return stats.request({ ...owner, ...answer }, agent ? standingTokens(agent) : 0)
    })
    // A count that is lost is no reason to disturb the session.
    run(counted).catch(() => {})
  })
}
