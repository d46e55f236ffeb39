/** Gives each session that has an ancestry its two tools, and its digest whenever the model lacks that history. */
import * as Effect from "effect/Effect"
import { describeCause } from "../../../src/calls/Refusal.ts"
import { Points } from "../../../src/points/Points.ts"
import type { Standing } from "../../../src/points/PointStore.ts"
import { pointReadTool } from "../../../src/tools/pointRead.ts"
import { pointSearchTool } from "../../../src/tools/pointSearch.ts"
import type { Agent, Dispose, Session } from "../host.ts"
import { hostTool } from "../hostTool.ts"
import type { Plugin } from "../Plugin.ts"
import { warn } from "../warn.ts"
import { DIGEST, isNotice, notice } from "./notices.ts"
import { logPathOf, type PluginMessage, type PreStep } from "./services.ts"

/** Where a session stands. A fork has a new id, so it first takes over the Points in the events that it copied. */
export const standingOf = ({ ctx, runFor }: Plugin, session: Session): Promise<Standing | undefined> =>
  runFor(
    session,
    Effect.gen(function* () {
      const points = yield* Points
      const { parentSession, seedLength } = session.header
      const standing = yield* points.standing
      if (standing || !parentSession || !seedLength) return standing
      yield* points.fork(parentSession, seedLength, { logPath: logPathOf(ctx, session) })
      return yield* points.standing
    }),
  )

/** A broken store costs a session its ancestry for now, and never its turn. */
const warnOfEachCause = () => {
  let last: string | undefined
  return (cause: unknown): undefined => {
    const problem = describeCause(cause)
    if (problem !== last) warn(`Points are not available. ${problem}`)
    last = problem
  }
}

/**
 * What is registered on an agent escapes its tool filter, and no filter can name it. So the tools are registered for
 * all, and hidden from each agent until it has an ancestry.
 */
const offerTools = (plugin: Plugin): void => {
  const { ctx } = plugin
  // Another plugin may have taken a name.
  const tools = [hostTool(plugin, pointReadTool), hostTool(plugin, pointSearchTool)].filter(
    ({ name }) => !ctx.tools.get(name),
  )
  const hidden = new Map<Agent, Dispose>()
  const report = warnOfEachCause()

  /** Whether the agent has only now got its tools. */
  const reveal = async (agent: Agent): Promise<boolean> => {
    if (!hidden.has(agent) || !(await standingOf(plugin, agent.session))) return false
    hidden.get(agent)?.()
    hidden.delete(agent)
    return true
  }

  const admit = (agent: Agent): void => {
    const deny = tools.filter((tool) => ctx.tools.get(tool.name, agent) === tool).map(({ name }) => name)
    if (deny.length > 0) hidden.set(agent, agent.ctx.tools.restrict({ deny }))
    reveal(agent).catch(report)
  }

  for (const tool of tools) ctx.tools.register(tool)
  ctx.get("agents")?.list().forEach(admit)
  ctx.on("agent/created", ({ agent }) => admit(agent))
  ctx.on("agent/disposed", ({ agent }) => void hidden.delete(agent))
  // A restriction on an agent would outlive the plugin.
  ctx.effect(() => () => hidden.forEach((lift) => lift()))
  // DSH lists the tools before it asks any listener, so tools that are new by then need a second assembly.
  ctx.on(
    "system-prompt/assemble",
    async (_, request, next) => {
      const added = request.agent && (await reveal(request.agent).catch(report))
      return added ? ctx.systemPrompt.assemble(request) : next()
    },
    { prepend: true },
  )
}

const isCompactionSummary = ({ source }: PluginMessage): boolean => source?.plugin === "compact"

/** A message, where a prompt section would be dropped by the `minimal` preset and read as a template. */
const tellDigest = (plugin: Plugin): void => {
  const report = warnOfEachCause()

  const missingDigest = async (session: Session): Promise<string | undefined> => {
    const standing = await standingOf(plugin, session)
    if (!standing) return undefined
    const messages = session.deriveMessages()
    const lacksHistory = (standing.inherited && !standing.forked) || messages.some(isCompactionSummary)
    if (!lacksHistory || messages.some((message) => isNotice(message, DIGEST))) return undefined
    const digest = Points.use((points) => points.digest(standing.point.id))
    return (await plugin.runFor(session, digest)).text
  }

  plugin.ctx.on("agent/pre-step", async ({ agent, step }, next): Promise<PreStep> => {
    const decision = await next()
    // An empty first step ends the turn with no call to the model, and must stay empty.
    if (decision.kind !== "enter" || (step === 1 && decision.messages.length === 0)) return decision
    const text = await missingDigest(agent.session).catch(report)
    return text ? { ...decision, messages: [notice(DIGEST, text), ...decision.messages] } : decision
  })
}

export const serveAncestry = (plugin: Plugin): void => {
  offerTools(plugin)
  tellDigest(plugin)
}
