import { afterAll, expect, test } from "vitest"
import { line, read as readStep } from "../dsh/steps.ts"
import { continueFrom as continueOnRc8, stash as stashOnRc8 } from "../points/dshSupport.ts"
import { createHost } from "../support/dshHost.ts"
import { boot } from "./support/mixedHost.ts"
import { change, CHANGED, digestsToldTo, FILES, graphOf, stash, succeeds, transcriptOf } from "./support/steps.ts"

const rc8 = createHost()
afterAll(rc8.dispose)

test("sessions and Points of the real rc.8 carry on after the storage of 0.1.5 has renumbered their logs", async () => {
  const web = await rc8.startWeb()
  const old = await web.newSession(rc8.workspace(FILES))
  const { results } = await old.turn([readStep("a.txt")], { text: "The first request." })
  const first = await stashOnRc8(old)
  await old.turn([readStep("b.txt")], { text: "The second request." })
  const second = await stashOnRc8(old)
  const oldFork = await old.fork()
  const oldBranch = await continueOnRc8(web, old, first)
  await oldBranch.turn()
  const turnEndsOnRc8 = (await old.history()).flatMap(({ event }) => (event.type === "turn/end" ? [event.seq] : []))
  await web.stop()

  await using dsh = await boot("0.1.5", { home: rc8.home })
  const parentsOf = async (agent, point) => (await graphOf(dsh, agent)).nodes.find(({ id }) => id === point).parents
  const agent = await dsh.resume(old.id)
  const turnEnds = agent.session.snapshotEvents().flatMap(({ type, seq }) => (type === "turn/end" ? [seq] : []))
  expect(agent.session.header.version).toBe(3)
  expect(turnEnds).toHaveLength(2)
  expect(turnEnds).not.toEqual(turnEndsOnRc8)

  const [early, late] = [await dsh.fork(agent, turnEnds[0] + 1), await dsh.fork(agent)]
  expect((await graphOf(dsh, early)).head).toBe(first)
  expect((await graphOf(dsh, late)).head).toBe(second)
  await succeeds(late.use("edit", { file_path: "a.txt", edits: [change(results[0])] }))
  expect(late.file("a.txt")).toBe(CHANGED)

  for (const [session, parent] of [
    [agent, second],
    [early, first],
    [await dsh.resume(oldFork.id), second],
  ]) {
    await session.turn(undefined, "A request after the upgrade.")
    const point = await stash(session)
    expect(await parentsOf(session, point)).toEqual([parent])
    const transcript = await transcriptOf(dsh, session, point)
    expect(transcript).toContain("A request after the upgrade.")
    expect(transcript).not.toContain(line(1))
  }

  const branch = await dsh.resume(oldBranch.id)
  await branch.turn()
  expect(digestsToldTo(branch)).toHaveLength(1)
  expect(await parentsOf(branch, await stash(branch))).toEqual([first])
  expect(dsh.warnings()).toEqual([])
})
