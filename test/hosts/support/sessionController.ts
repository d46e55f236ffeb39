/** api/session-controller/src/{index,commands,agent}.ts */
import { randomUUID } from "node:crypto"

export const provideSessionController = (dsh) => {
  const { ctx, release } = dsh
  dsh.titles = new Map()

  const find = async (id) => {
    const stored = await ctx.get("sessionPersistence").list()
    return ctx.agents.get(id) ?? (stored.some(({ header }) => header.id === id) ? dsh.resume(id) : undefined)
  }

  const create = async ({ sessionId, cwd }) => {
    const known = await find(sessionId)
    const hasHadTurn = known?.session.snapshotEvents().some(({ type }) => type === "turn/start")
    // Later releases reuse only a blank session, and do not say that they have made another.
    if (known && !(release.registry && hasHadTurn)) return { sessionId }
    return { sessionId: (await dsh.create(known ? `session-${randomUUID()}` : sessionId, { meta: { cwd } })).id }
  }

  const resolveAgent = async (id) => {
    const agent = await find(id)
    return agent ? { agent } : { error: { code: "session/not-found", message: `session "${id}" not found` } }
  }

  dsh.removeController = ctx.provide("sessionController", {
    create,
    rename: async ({ sessionId, title }) => void dsh.titles.set(sessionId, title),
    ...(release.registry && { resolveAgent }),
  })
}
