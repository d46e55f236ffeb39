/** The work of a session's subagents, which DSH logs in sessions of their own. */
import type { SubagentLog } from "../../../../src/ports/Point.ts"
import { eventsOf, inheritedCountOf } from "./log.ts"
import { neutralLog } from "./neutralLog.ts"
import { findSession, parentOf, storedHeaders } from "../sessions.ts"
import type { HostContext, SessionLog } from "../types.ts"
import type { Header } from "../variants.ts"

export const isSubagent = ({ header }: { readonly header: Header }): boolean =>
  Reflect.get(header, "origin") === "subagent"

const tops = new WeakMap<SessionLog, string>()

/** The session that a subagent works for, at any depth. Any other session, a fork included, is its own. */
export const topSessionOf = async (ctx: HostContext, session: SessionLog): Promise<string> => {
  const { parentSession }: Header = session.header
  if (!isSubagent(session) || parentSession === undefined) return session.id
  if (!tops.has(session)) {
    const above = findSession(ctx, parentSession).then((parent) => topSessionOf(ctx, parent))
    tops.set(session, await above.catch(() => parentSession))
  }
  return tops.get(session)!
}

/** The logs of every subagent below `session`, at any depth, each without the events that it copied. */
export const subagentLogs = async (ctx: HostContext, session: SessionLog): Promise<Array<SubagentLog>> => {
  const running: Array<Header> = (ctx.get("sessions")?.list() ?? []).map(({ header }) => header)
  const headers = new Map([...(await storedHeaders(ctx)), ...running].map((header) => [header.id, header]))
  const subagents = [...headers.values()].filter((header) => isSubagent({ header }))
  const byParent = Map.groupBy(subagents, ({ parentSession }) => parentSession)

  const below = async (id: string, until = Infinity): Promise<Array<SubagentLog>> => {
    const logs: Array<SubagentLog> = []
    for (const child of byParent.get(id) ?? []) {
      if ((child.createdAt ?? 0) > until) continue
      const log = await findSession(ctx, child.id)
      logs.push({ agent: child.id, events: neutralLog(log).slice(inheritedCountOf(log)) }, ...(await below(child.id)))
    }
    return logs
  }

  // A fork's copied turns were its parent's, and so were the subagents that those turns started.
  const parent = await parentOf(ctx, session)
  const forkedAt = eventsOf(session)[inheritedCountOf(session) - 1]?.time
  return [...(parent ? await below(parent, forkedAt) : []), ...(await below(session.id))]
}
