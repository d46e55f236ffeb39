/** Points in a running `dsh web`, driven as its browser half drives them. */
import type { Web, WebSession } from "../support/dshWeb.ts"

export const ask = (web: Web, endpoint: string, payload: unknown) => web.rpc(endpoint, payload, "/belay-points")

/** The command's chat row. */
export const runStash = async (session: WebSession, input = "") =>
  (await session.command(`/point-stash ${input}`)).result

/** The new Point's id. */
export const stash = async (session: WebSession, input = "") => {
  const { text } = await runStash(session, input)
  const id = /^Stashed Point (\w{16})/.exec(text)?.[1]
  if (!id) throw new Error(text)
  return id
}

export const continueFrom = async (web: Web, from: WebSession, pointId: string, newBranch = false) => {
  const { value, refusal } = await ask(web, "continue", { sessionId: from.id, pointId, newBranch })
  if (refusal) throw new Error(refusal.message)
  return web.session(value.sessionId, from.workspace)
}

/** The Point tools that the first request of a turn offered to the model. */
export const pointToolsIn = ({ turns }) =>
  turns[0].tools.map((tool) => tool.function.name).filter((name) => name.startsWith("point_"))
