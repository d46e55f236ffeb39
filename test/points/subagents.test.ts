/** Which subagents of a continued session get the Point tools, in the real DSH. */
import { afterAll, beforeAll, expect, it } from "vitest"
import { delegate } from "../dsh/steps.ts"
import { call, createHost } from "../support/dshHost.ts"
import type { Web, WebSession } from "../support/dshWeb.ts"
import { continueFrom, pointToolsIn, stash } from "./dshSupport.ts"

const DELEGATIONS = [
  { toolName: "fork_all", provider: "fork", offered: ["point_read", "point_search"] },
  { toolName: "fork_reader", provider: "fork", toolFilter: { allow: ["read"] }, offered: [] },
  { toolName: "fork_allow", provider: "fork", toolFilter: { allow: ["read", "point_read"] }, offered: ["point_read"] },
  { toolName: "fork_deny", provider: "fork", toolFilter: { deny: ["point_read"] }, offered: ["point_search"] },
  { toolName: "spawn_allow", provider: "spawn", toolFilter: { allow: ["read", "point_read"] }, offered: [] },
]

const host = createHost()
let web: Web
let continued: WebSession
let point_id: string

beforeAll(async () => {
  const insert = DELEGATIONS.map(({ toolName, provider, toolFilter }) => ({
    id: toolName,
    name: "@deepseek-ai/dsh-tool-subagent",
    config: { toolName, provider, toolFilter, backgroundMode: "one-shot" },
  }))
  web = await host.startWeb({ patch: [{ insert }] })
  const main = await web.newSession(host.workspace())
  await main.turn(["The password is swordfish."])
  point_id = await stash(main)
  continued = await continueFrom(web, main, point_id)
  await continued.turn()
})
afterAll(host.dispose)

it.each(DELEGATIONS)(
  "offers $offered to a subagent from $toolName, and runs no other",
  async ({ toolName, offered }) => {
    const script = [call("point_read", { point_id }), call("point_search", { query: "password" })]
    const turn = await continued.turn([delegate(toolName)], { subagents: [script] })
    const child = web.model.requests.findLast(({ sessionId }) => sessionId !== continued.id)
    const answered = turn.subagentResults[0].filter(({ text }) => text.includes("swordfish")).map(({ name }) => name)

    expect(turn.subagentResults[0]).toHaveLength(2)
    expect(pointToolsIn({ turns: [child.body] })).toEqual(offered)
    expect(answered).toEqual(offered)
    expect(pointToolsIn(turn)).toEqual(["point_read", "point_search"])
  },
)
