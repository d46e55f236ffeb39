/** Opens a session that continues from a Point, in the workspace and preset of the session that asks. */
import { randomUUID } from "node:crypto"
import type { Point } from "../../../src/points/events.ts"
import { shortHash } from "../../../src/points/hashes.ts"
import { Points } from "../../../src/points/Points.ts"
import { eventsOf, rootOf } from "../conversation.ts"
import type { Agent, HostContext, Session } from "../host.ts"
import type { Plugin } from "../Plugin.ts"
import { isNotice, notice, OPENING } from "./notices.ts"
import { narrowest, permissionsOf, presetOf, setPermissions } from "./permissions.ts"
import { logPathOf } from "./services.ts"

export type Continue = (from: Session, point: Point, newBranch: boolean) => Promise<string>

/** DSH cannot bring an archived session back, so those are passed over. */
const chooseBranch = async (ctx: HostContext, from: Session, point: Point, newBranch: boolean) => {
  const stored = newBranch ? ((await ctx.get("sessionPersistence")?.list()) ?? []) : []
  const taken = new Set([...(ctx.get("workspaceRegistry")?.archivedSessionIds ?? []), ...stored.map(({ id }) => id)])
  // DSH refuses to reopen an id in another folder or preset, so both are part of it.
  const place = shortHash(JSON.stringify([rootOf(from), presetOf(from)])).slice(0, 8)
  for (let branch = 1; ; branch++) {
    const sessionId = `point-${point.id}-${place}-${branch}`
    if (!taken.has(sessionId) && !(newBranch && ctx.get("sessions")?.get(sessionId))) return { sessionId, branch }
  }
}

const createOrResume = async (ctx: HostContext, from: Session, sessionId: string): Promise<Agent> => {
  const workspace = await ctx.get("workspaceRegistry")?.resolveByPath(rootOf(from))
  const place = workspace ? { workspaceId: workspace.id } : { cwd: rootOf(from) }
  const payload = { sessionId, agentPreset: presetOf(from), ...place }
  const { result } = (await ctx.get("apiProxy")?.sessions.create({ rpcId: randomUUID(), payload })) ?? {}
  const agent = ctx.get("agents")?.get(sessionId)
  if (result?.ok && agent) return agent
  throw new Error(`DSH could not open the session. ${result?.ok === false ? result.error.message : "Try again."}`)
}

export const makeContinue = ({ ctx, runFor }: Plugin): Continue => {
  // A session with no turn is hidden, and "New Session" reuses it. The opening notice gives it one, with no model call.
  ctx.on(
    "agent/pre-step",
    async ({ agent, messages }, next) => {
      if (!messages.some((message) => isNotice(message, OPENING))) return next()
      for (const message of messages) if (!isNotice(message, OPENING)) agent.inject(message)
      return { kind: "enter", messages: [] }
    },
    { prepend: true },
  )

  const open: Continue = async (from, point, newBranch) => {
    const { sessionId, branch } = await chooseBranch(ctx, from, point, newBranch)
    const agent = await createOrResume(ctx, from, sessionId)
    const { session } = agent
    const isNew = !eventsOf(session).some(({ type }) => type === "turn/start")
    const own = isNew ? [] : [permissionsOf(ctx, session)]
    setPermissions(ctx, session, narrowest(point.host, permissionsOf(ctx, from), ...own))
    if (isNew) {
      agent.followup(notice(OPENING, `Continued from Point ${point.id}.`))
      await agent.whenIdle()
      const title = branch === 1 ? point.title : `${point.title} (${branch})`
      await ctx.get("apiProxy")?.sessions.rename({ rpcId: randomUUID(), payload: { sessionId, title: `↳ ${title}` } })
    }
    await ctx.get("sessions")?.flush(session)
    // Last, so that a crash never leaves a blank session, which unrelated work could get, with an ancestry.
    await runFor(
      session,
      Points.use((points) => points.continueFrom(point.id, { logPath: logPathOf(ctx, session) })),
    )
    return sessionId
  }

  // One at a time, so that two clicks agree on which branches exist.
  let queue: Promise<unknown> = Promise.resolve()
  return (...request) => {
    const opened = queue.then(() => open(...request))
    queue = opened.catch(() => {})
    return opened
  }
}
