/** Starts, forks, stops and resumes agents, each with a stored log. */
import { randomUUID } from "node:crypto"
import { makeAgent } from "./agentLoop.ts"

export const manageSessions = (dsh, loop) => {
  const storage = () => dsh.ctx.get("sessionPersistence")

  const run = async (session, handle, storedCount = 0) => {
    const unstored = session.snapshotEvents().slice(storedCount)
    if (unstored.length > 0) await handle.append(unstored)
    const leave = loop.sessions.enter(session)
    loop.sessions.announce(session)
    const agent = makeAgent(dsh, loop, session)
    const unregister = await loop.agents.register(agent)
    let stopped
    const stop = async () => {
      await unregister()
      await handle.close()
      leave()
    }
    agent.stop = () => (stopped ??= stop())
    dsh.cleanUp.push(agent.stop)
    return agent
  }

  const create = async (id, options) => {
    const session = loop.sessions.prepare(id, options)
    const { inheritedEventCount } = options
    return run(session, await storage().create(session.header, inheritedEventCount ? { inheritedEventCount } : {}))
  }

  return {
    create,
    newAgent: (files = {}) => create(randomUUID(), { meta: { cwd: dsh.workspace(files) } }),
    /** After 0.2.0 a fork does not name its source: api/session-controller/src/commands.ts. */
    fork: ({ session }, length = Infinity) => {
      const seed = session.snapshotEvents().slice(0, length)
      const source = dsh.release.registry ? {} : { parentSession: session.id }
      const meta = { cwd: session.header.cwd, isSeeded: true, ...source }
      return create(randomUUID(), { seed, inheritedEventCount: seed.length, meta })
    },
    resume: async (id) => {
      const handle = await storage().open(id, "write")
      const { events, eventState } = await handle.read()
      const { header: meta, inheritedEventCount } = handle
      const session = loop.sessions.prepare(id, { seed: [...events], meta, inheritedEventCount, eventState })
      return run(session, handle, events.length)
    },
  }
}
