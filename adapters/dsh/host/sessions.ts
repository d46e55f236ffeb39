/** Finds, opens and names sessions, running or only stored. */
import { randomUUID } from "node:crypto"
import { eventsOf, inheritedCountOf, messageOf } from "./log/log.ts"
import type { Agent, HostContext, SessionLog } from "./types.ts"
import { type AnySession, type Header, type NewSession, variantsOf } from "./variants.ts"

const storageOf = (ctx: HostContext) => variantsOf(ctx).get("sessionPersistence")

/** A session that is not running is read from its log, and no agent is started for it. */
export const findSession = async (ctx: HostContext, id: string): Promise<SessionLog> => {
  const live = ctx.get("sessions")?.get(id)
  if (live) return live
  const storage = storageOf(ctx)
  const inspected = await storage?.inspect?.(id)
  if (inspected) return { id, header: inspected.meta, events: inspected.events } as AnySession
  const handle = await storage?.open?.(id, "read")
  if (!handle) throw new Error("it is not stored")
  try {
    const { header, inheritedEventCount } = handle
    return { id, header, inheritedEventCount, events: (await handle.read()).events } as AnySession
  } finally {
    await handle.close()
  }
}

export const storedHeaders = async (ctx: HostContext): Promise<Array<Header>> =>
  ((await storageOf(ctx)?.list()) ?? []).map((item) => ("header" in item ? item.header : item))

/** The file that holds a session's log, where the profile keeps one for each session. */
export const logPathOf = (ctx: HostContext, session: SessionLog): string | undefined =>
  storageOf(ctx)?.locate?.(session.header)?.path

/**
 * For a fork that does not name its source: the session in which its last inherited message was first logged. That is
 * usually the newest one of the folder that is older than the message, so few logs are read.
 */
const searchForParent = async (ctx: HostContext, fork: AnySession): Promise<string | undefined> => {
  const inherited = eventsOf(fork).slice(0, inheritedCountOf(fork))
  const last = inherited.findLast((event) => event.surfaceOp === "append" && messageOf(event))
  if (!last) return undefined
  const loggedIt = (session: AnySession): boolean => {
    const event = eventsOf(session)[last.seq]
    return !!event && last.seq >= inheritedCountOf(session) && messageOf(event)?.id === messageOf(last)?.id
  }
  const running = ctx.get("sessions")?.list().find(loggedIt)
  if (running) return running.id
  const candidates = (await storedHeaders(ctx))
    .filter(({ cwd, createdAt = 0 }) => cwd === fork.header.cwd && createdAt <= last.time)
    .sort((a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0))
  for (const { id } of candidates) if (await findSession(ctx, id).then(loggedIt, () => false)) return id
  return undefined
}

const parents = new WeakMap<SessionLog, Promise<string | undefined>>()

/** The session whose first events this one copied. A subagent that starts empty has none. */
export const parentOf = async (ctx: HostContext, session: AnySession): Promise<string | undefined> => {
  if (inheritedCountOf(session) === 0) return undefined
  if (session.header.parentSession) return session.header.parentSession
  if (!parents.has(session)) {
    // Without a parent the fork's old anchors are refused, which costs a read and no more.
    const search = searchForParent(ctx, session).catch(() => undefined)
    parents.set(session, search)
  }
  return parents.get(session)
}

const throughProxy = async (call: Promise<{ result: { ok: true } | { ok: false; error: { message: string } } }>) => {
  const { result } = await call
  if (!result.ok) throw new Error(result.error.message)
}

const createOrResume = async (ctx: HostContext, request: NewSession): Promise<string> => {
  const controller = variantsOf(ctx).get("sessionController")
  const proxy = variantsOf(ctx).get("apiProxy")
  if (controller) {
    // Asked to create a session that has had a turn, the controller makes another, under an id of its own.
    const { agent, error } = (await controller.resolveAgent?.(request.sessionId)) ?? {}
    if (error && error.code !== "session/not-found") throw new Error(error.message)
    return agent?.id ?? (await controller.create(request)).sessionId
  }
  if (!proxy) throw new Error("It has no service for that which Belay knows. Update Belay.")
  await throughProxy(proxy.sessions.create({ rpcId: randomUUID(), payload: request }))
  return request.sessionId
}

/** Resumes the session, or makes it. DSH may give a new one another id. */
export const openSession = async (ctx: HostContext, request: NewSession): Promise<Agent> => {
  const agent = ctx.get("agents")?.get(await createOrResume(ctx, request))
  if (!agent) throw new Error("Try again.")
  return agent
}

export const renameSession = async (ctx: HostContext, sessionId: string, title: string): Promise<void> => {
  const controller = variantsOf(ctx).get("sessionController")
  const proxy = variantsOf(ctx).get("apiProxy")
  if (controller) await controller.rename({ sessionId, title })
  else if (proxy) await throughProxy(proxy.sessions.rename({ rpcId: randomUUID(), payload: { sessionId, title } }))
}
