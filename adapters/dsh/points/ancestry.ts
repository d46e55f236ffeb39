/** Gives each session that has an ancestry its two tools, and its digest whenever the model lacks that history. */
import * as Effect from "effect/Effect"
import { Points } from "../../../src/points/Points.ts"
import type { SessionHead } from "../../../src/ports/stores/PointStore.ts"
import { pointReadTool } from "../../../src/tools/pointRead.ts"
import { pointSearchTool } from "../../../src/tools/pointSearch.ts"
import { type Agent, DIGEST, type Dispose, findTool, inheritedCountOf, isCompactionSummary } from "../host/index.ts"
import { isNotice, keepToolsCurrent, logPathOf, type Message, neutralLog, notice, parentOf } from "../host/index.ts"
import type { PreStep, Session, SessionLog } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"
import { hostTool } from "../tools/hostTool.ts"

/** Gives an agent the Point tools if it now has an ancestry. Says whether they are new to it, and never fails. */
export type Reveal = (agent: Agent) => Promise<boolean>

/** A fork has a new id, so it first takes over the Points in the events that it copied. */
export const sessionHead = async ({ ctx, runFor }: Plugin, session: SessionLog): Promise<SessionHead | undefined> => {
  const parent = await parentOf(ctx, session)
  const find = Effect.gen(function* () {
    const points = yield* Points
    const head = yield* points.head
    if (head || !parent) return head
    yield* points.fork(parent, neutralLog(session, inheritedCountOf(session)), { logPath: logPathOf(ctx, session) })
    return yield* points.head
  })
  return runFor(session, find)
}

/** A broken store costs a session its ancestry for now, and never its turn. */
const orStandDown = <A>({ standDowns }: Plugin, work: Promise<A>): Promise<A | undefined> =>
  work.catch((cause) => {
    standDowns.report("points", cause)
    return undefined
  })

/**
 * What is registered on an agent escapes its tool filter, and no filter can name it. So the tools are registered for
 * all, and hidden from each agent until it has an ancestry.
 */
const offerTools = (plugin: Plugin): Reveal => {
  const { ctx } = plugin
  // Another plugin may have taken a name.
  const tools = [hostTool(plugin, pointReadTool), hostTool(plugin, pointSearchTool)].filter(
    ({ name }) => !findTool(ctx, name),
  )
  const hidden = new Map<Agent, Dispose>()

  const reveal: Reveal = async (agent) => {
    if (!hidden.has(agent) || !(await orStandDown(plugin, sessionHead(plugin, agent.session)))) return false
    hidden.get(agent)?.()
    hidden.delete(agent)
    return true
  }

  const admit = async (agent: Agent): Promise<void> => {
    const deny = tools.filter((tool) => findTool(ctx, tool.name, agent) === tool).map(({ name }) => name)
    if (deny.length > 0) hidden.set(agent, agent.ctx.tools.restrict({ deny }))
    await reveal(agent)
  }

  for (const tool of tools) ctx.tools.register(tool)
  for (const agent of ctx.get("agents")?.list() ?? []) void orStandDown(plugin, admit(agent))
  ctx.on("agent/created", ({ agent }) => orStandDown(plugin, admit(agent)))
  ctx.on("agent/disposed", ({ agent }) => void hidden.delete(agent))
  // A restriction on an agent would outlive the plugin.
  ctx.effect(() => () => hidden.forEach((lift) => lift()))
  keepToolsCurrent(ctx, { prepare: reveal })
  return reveal
}

/** A message, where a prompt section would be dropped by the `minimal` preset and read as a template. */
const tellDigest = (plugin: Plugin): void => {
  const missingDigest = async (session: Session): Promise<Message | undefined> => {
    const head = await sessionHead(plugin, session)
    if (!head) return undefined
    const messages = session.deriveMessages()
    const lacksHistory = (head.inherited && !head.forked) || messages.some(isCompactionSummary)
    if (!lacksHistory || messages.some((message) => isNotice(message, DIGEST))) return undefined
    const digest = Points.use((points) => points.digest(head.point.id))
    return notice(session, DIGEST, (await plugin.runFor(session, digest)).text)
  }

  plugin.ctx.on("agent/pre-step", async ({ agent, step }, next): Promise<PreStep> => {
    const decision = await next()
    // An empty first step ends the turn with no call to the model, and must stay empty.
    if (decision.kind !== "enter" || (step === 1 && decision.messages.length === 0)) return decision
    const digest = await orStandDown(plugin, missingDigest(agent.session))
    return digest ? { ...decision, messages: [digest, ...decision.messages] } : decision
  })
}

export const serveAncestry = (plugin: Plugin): Reveal => {
  tellDigest(plugin)
  return offerTools(plugin)
}
