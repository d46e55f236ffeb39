import * as Effect from "effect/Effect"
import { randomBytes } from "node:crypto"
import { expect, it } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { layer } from "../../src/layers/index.ts"
import { verifyPoints } from "../../src/points/maintenance.ts"
import { LINES, openProject } from "./support.ts"

const talk = (rounds) =>
  Array.from({ length: rounds }, (_, n) => [
    { type: "user", content: `Step ${n}` },
    { type: "assistant", content: "Done." },
  ]).flat()

const changedIn = (point) => point.files.filter(({ changed }) => changed).map(({ path }) => path)

it("a Point lists what the shell changed since the last one, renames included, and still verifies", async () => {
  await using project = await openProject({ a: "a", b: "b" })
  await project.turn(() => project.shell("mv a moved"))
  project.put("by-user", "")
  expect(changedIn(await project.agent.stash(talk(1)))).toEqual(["a", "moved"])
  await project.agent.beginTurn("still open")
  project.shell("echo more >> b")
  expect(changedIn(await project.agent.stash(talk(2)))).toEqual(["b"])
  const verified = await Effect.runPromise(Effect.provide(verifyPoints(project.root), layer({ home: project.home })))
  expect(verified.problems).toEqual([])
})

it("a Point's files come back on every branch, and other sessions' and the user's work stays", async () => {
  await using project = await openProject({ a: LINES, notes: "" })
  const { agent, belay } = project
  const change = (from, to) => project.put("a", project.text("a").replace(from, to))
  await project.turn(() => change("one", "first"))
  const first = await agent.stash(talk(1))
  await project.turn(() => [change("three", "second"), project.put("later", "")])
  const second = await agent.stash(talk(2))
  await project.turn(() => change("seven", "stranger"), belay.agent("stranger"))
  project.put("notes", "the user's")

  const branch = belay.agent("branch")
  await branch.continueFrom(first.id)
  await branch.restorePoint(first.id)
  expect([project.text("a"), project.has("later")]).toEqual([
    LINES.replace("one", "first").replace("seven", "stranger"),
    false,
  ])
  await project.turn(() => change("five", "branch"), branch)

  const before = project.tree()
  const done = await belay.agent("third").restorePoint(second.id.slice(0, 8))
  expect(project.text("a")).toBe("first\ntwo\nsecond\nfour\nfive\nsix\nstranger\n")
  expect([project.has("later"), project.text("notes")]).toEqual([true, "the user's"])
  await belay.agent("third").rewind(done.id)
  expect(project.tree()).toEqual(before)
})

it("a Point that was stashed with no snapshot has no files to restore", async () => {
  await using project = await openProject({ a: "a" })
  await using without = await createBelay({ root: project.root, home: project.home, config: { rewind: false } })
  const { id } = await without.agent("main").stash(talk(1))
  await expect(project.agent.restorePoint(id)).rejects.toThrow("That Point has no files to restore")
})

it("the oldest turns go when the store is over its budget, and what a Point needs stays", async () => {
  await using project = await openProject({}, { rewind_max_bytes: 600_000 })
  const ids = [await project.turn(() => project.put("data", randomBytes(100_000)))]
  const [point, atStash] = [await project.agent.stash(talk(1)), project.tree()]
  for (let turn = 0; turn < 12; turn++) ids.push(await project.turn(() => project.put("data", randomBytes(100_000))))
  const kept = (await project.agent.turns()).map(({ id }) => id)
  expect(kept.length).toBeLessThan(6)
  expect(kept).toEqual(ids.slice(-kept.length))
  await expect(project.agent.rewind(ids[1])).rejects.toMatchObject({ code: "E_UNKNOWN_TURN" })
  expect(await project.agent.rewind(kept[0], { dryRun: true })).toMatchObject({ restored: ["data"], conflicts: [] })
  await project.agent.restorePoint(point.id)
  expect(project.tree()).toEqual(atStash)
})
