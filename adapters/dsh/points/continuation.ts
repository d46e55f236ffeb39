/** Opens a session that continues from a Point, in the workspace and preset of the session that asks. */
import { describeCause } from "../../../src/ports/Refusal.ts"
import type { Point } from "../../../src/ports/Point.ts"
import { shortHash } from "../../../src/points/log/hashes.ts"
import { Points } from "../../../src/points/Points.ts"
import { rootOf } from "../conversation.ts"
import { type Agent, eventsOf, type HostContext, isNotice, logPathOf, notice, OPENING } from "../host/index.ts"
import { openSession, permissionsOf, renameSession, type SessionLog, setPermissions } from "../host/index.ts"
import { findSession, setWorkingFolder, storedHeaders } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"
import { warn } from "../standDowns.ts"
import type { Reveal } from "./ancestry.ts"
import { narrowest, presetOf } from "./permissions.ts"

export type Continue = (from: SessionLog, point: Point, newBranch: boolean) => Promise<string>

/** An archived session would stay hidden, so those are passed over. */
const chooseBranch = async (ctx: HostContext, from: SessionLog, point: Point, newBranch: boolean) => {
  const stored = newBranch ? await storedHeaders(ctx) : []
  const taken = new Set([...(ctx.get("workspaceRegistry")?.archivedSessionIds ?? []), ...stored.map(({ id }) => id)])
  // DSH refuses to reopen an id in another folder or preset, so both are part of it.
  const place = shortHash(JSON.stringify([rootOf(from), presetOf(from)])).slice(0, 8)
  for (let branch = 1; ; branch++) {
    const sessionId = `point-${point.id}-${place}-${branch}`
    if (!taken.has(sessionId) && !(newBranch && ctx.get("sessions")?.get(sessionId))) return { sessionId, branch }
  }
}

/** The session that a plain Continue would reopen, and whether it has had a prompt. Null if it would make one. */
export const existingContinuation = async (ctx: HostContext, from: SessionLog, point: Point) => {
  const { sessionId } = await chooseBranch(ctx, from, point, false)
  const session = await findSession(ctx, sessionId).catch(() => undefined)
  return session ? { sessionId, isUsed: eventsOf(session).some(({ type }) => type === "user/message") } : null
}

const createOrResume = async ({ ctx, standDowns }: Plugin, from: SessionLog, sessionId: string): Promise<Agent> => {
  try {
    const workspace = await ctx.get("workspaceRegistry")?.resolveByPath(rootOf(from))
    const place = workspace ? { workspaceId: workspace.id } : { cwd: rootOf(from) }
    const agent = await openSession(ctx, { sessionId, agentPreset: presetOf(from), ...place })
    standDowns.clear("continuing")
    return agent
  } catch (cause) {
    const problem = `DSH could not open the session. ${describeCause(cause)}`
    standDowns.report("continuing", problem)
    throw new Error(problem, { cause })
  }
}

export const makeContinue = (plugin: Plugin, reveal: Reveal): Continue => {
  const { ctx, runFor } = plugin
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
    const agent = await createOrResume(plugin, from, sessionId)
    const { session } = agent
    const isNew = !eventsOf(session).some(({ type }) => type === "turn/start")
    const own = isNew ? [] : [permissionsOf(ctx, session)]
    setPermissions(ctx, session, narrowest(point.host, permissionsOf(ctx, from), ...own))
    if (isNew) {
      // Without its worktree, the work goes on in the workspace's own folder.
      if (point.host.folder) await setWorkingFolder(ctx, agent, point.host.folder).catch(() => {})
      agent.followup(notice(session, OPENING, `Continued from Point ${point.id}.`))
      await agent.whenIdle()
      const title = branch === 1 ? point.title : `${point.title} (${branch})`
      // A session that keeps DSH's own title is still the one that was asked for.
      await renameSession(ctx, session.id, `↳ ${title}`).catch((cause) => warn(describeCause(cause)))
    }
    await ctx.get("sessions")?.flush(session)
    // Last, so that a crash never leaves a blank session, which unrelated work could get, with an ancestry.
    await runFor(
      session,
      Points.use((points) => points.continueFrom(point.id, { logPath: logPathOf(ctx, session) })),
    )
    await reveal(agent)
    return session.id
  }

  // One at a time, so that two clicks agree on which branches exist.
  let queue: Promise<unknown> = Promise.resolve()
  return (...request) => {
    const opened = queue.then(() => open(...request))
    queue = opened.catch(() => {})
    return opened
  }
}
