/** What a digest says of work that the real DSH did through subagents, the shell and goals. */
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { delegate, read, write } from "../dsh/steps.ts"
import { call, createHost } from "../support/dshHost.ts"
import { until, type Web } from "../support/dshWeb.ts"
import { ask, stash } from "./dshSupport.ts"

const host = createHost()
let web: Web

beforeAll(async () => void (web = await host.startWeb()))
afterAll(host.dispose)

const digestOf = async (session) =>
  (await ask(web, "detail", { sessionId: session.id, pointId: await stash(session) })).value.digest

it("lists a subagent's edits, and a file that changed after it was read", async () => {
  const session = await web.newSession(host.workspace())
  for (const name of ["read.ts", "kept.ts"]) writeFileSync(join(session.workspace, name), "one\n")
  await session.turn([read("read.ts"), read("kept.ts"), delegate()], { subagents: [[write("made.ts", "new\n")]] })
  writeFileSync(join(session.workspace, "read.ts"), "two\n")
  const { files, text } = await digestOf(session)
  expect(files).toMatchObject([
    { path: "made.ts", changed: true, since: "same" },
    { path: "kept.ts", changed: false, since: "same" },
    { path: "read.ts", changed: false, since: "modified" },
  ])
  expect(text).not.toContain("subagents")

  // The next Point does not record the subagent's file again, which would hide this change.
  writeFileSync(join(session.workspace, "made.ts"), "newer\n")
  await session.turn()
  expect((await digestOf(session)).files[0]).toMatchObject({ path: "made.ts", since: "modified" })
})

it("takes the title and the request from a goal", async () => {
  const session = await web.newSession(host.workspace())
  const complete = ({ last }) => {
    const { id, revision } = JSON.parse(last).goal
    return call("update_goal", { goal_id: id, revision, action: "complete" })
  }
  web.model.play([call("get_goal"), complete, "Lint passes."], session.workspace, session.id)
  await session.command("/goal Make lint pass")
  await until(async () => (await session.history()).some(({ event }) => event.type === "turn/end"), "the round")
  expect((await digestOf(session)).text).toMatch(/ Make lint pass\n\n.*\n- Make lint pass\n {2}Answer: Lint passes\.$/)
})
