import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { layerMemory } from "../../src/layers/index.ts"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import { Caller } from "../../src/ports/Caller.ts"
import { Files } from "../../src/ports/Files.ts"
import { Rewind } from "../../src/rewind/Rewind.ts"
import { LINES, openProject, replace } from "./support.ts"

const KEY = `-----BEGIN PRIVATE KEY-----\n${"k".repeat(64)}\n`

it.each([
  { path: "big.txt", reason: "large", content: LINES + `${"x".repeat(1023)}\n`.repeat(8200) },
  { path: "notes.txt", reason: "secret", content: LINES + KEY },
  { path: ".env", reason: "secret", content: LINES },
])("an edit of $path is named as $reason in its own turn, and in no other", async ({ path, reason, content }) => {
  await using project = await openProject({ [path]: content })
  const [agent, other] = [project.agent, project.belay.agent("other")]
  const [own, others] = [await agent.beginTurn("edit", { reportsTools: true }), await other.beginTurn("idle")]
  await replace(agent, path, "three", "changed")
  await agent.endTurn()
  await other.endTurn()
  expect((await agent.rewind(own.id)).reasons).toEqual({ [path]: reason })
  expect((await other.rewind(others.id)).reasons).toEqual({})
  expect((await agent.turns())[0].files).toEqual([{ path, status: "modified", notRestorable: reason }])
})

it("a file that held a key only in the middle of a turn is restored", async () => {
  await using project = await openProject({ a: LINES })
  const { id } = await project.agent.beginTurn("edit", { reportsTools: true })
  await replace(project.agent, "a", "three\n", KEY)
  await replace(project.agent, "a", KEY, "changed\n")
  await project.agent.endTurn()
  expect(await project.agent.rewind(id)).toMatchObject({ restored: ["a"], conflicts: [] })
  expect(project.text("a")).toBe(LINES)
})

it("rewind stands down past 100,000 files, and says why", async () => {
  const entries = Array.from({ length: 100_001 }, (_, n) => ({ name: `f${n}`, type: "file" as const }))
  const files = { ...MemoryFiles.make({ f0: "" }), list: () => Effect.succeed(entries) }
  const problem = await Rewind.use(({ beginTurn }) => Effect.flatMap(beginTurn("work"), ({ ready }) => ready)).pipe(
    Effect.provideService(Files, files),
    Effect.provideService(Caller, { agent: "main", root: "/" }),
    Effect.provide(layerMemory()),
    Effect.runPromise,
  )
  expect(problem).toContain("more than 100,000 files and folders")
})
