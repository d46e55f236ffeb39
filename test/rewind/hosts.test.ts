import { it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/testing/TestClock"
import * as fs from "node:fs"
import { join } from "node:path"
import { describe, expect, onTestFinished, vi } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { layerMemory } from "../../src/layers/index.ts"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import { Caller } from "../../src/ports/Caller.ts"
import { FileError, Files } from "../../src/ports/Files.ts"
import { Rewind } from "../../src/rewind/Rewind.ts"
import { writeTool } from "../../src/tools/index.ts"
import { openBelay } from "../support/belay.ts"
import { openProject, treeOf } from "./support.ts"
import { needLinks } from "../support/system.ts"

const turn = (work) =>
  Effect.gen(function* () {
    const { beginTurn, endTurn } = yield* Rewind
    const { id, ready } = yield* beginTurn("work")
    yield* Effect.all([ready, work, endTurn])
    return id
  })

const apply = (id) => Rewind.use((rewind) => rewind.apply(id))

const BINARY = Buffer.of(0, 255, 1)

describe("with a host's own Files", () => {
  const limited = (files) => ({
    ...files,
    utf8Only: true,
    remove: undefined,
    write: (file, bytes, expected) =>
      bytes.includes(255) ? Effect.die("not UTF-8") : files.write(file, bytes, expected),
  })

  const changeAll = async (belay) => {
    const before = treeOf(belay.root)
    const id = await belay.run(
      turn(Effect.sync(() => ["binary", "new", "text"].forEach((path) => belay.put(path, "changed")))),
    )
    return { id, before, after: treeOf(belay.root) }
  }

  it("what it cannot delete or write is done on the local disk", async () => {
    await using belay = openBelay({ binary: BINARY, text: "old" }, { wrap: limited })
    const { id, before } = await changeAll(belay)
    expect((await belay.run(apply(id))).conflicts).toEqual([])
    expect(treeOf(belay.root)).toEqual(before)
  })

  it("what it cannot do is named, where the disk may not be used directly", async () => {
    const wrap = (files) => ({ ...limited(files), read: (...args) => files.read(...args) })
    await using belay = openBelay({ binary: BINARY, text: "old" }, { wrap })
    const { id } = await changeAll(belay)
    expect(await belay.run(apply(id))).toMatchObject({
      restored: ["text"],
      reasons: { binary: "unsupported", new: "unsupported" },
    })
  })

  it("its sandbox also stops what would be done directly", async () => {
    needLinks()
    const checkWritable = ({ path }) => Effect.fail(new FileError({ reason: "Denied", path }))
    await using belay = openBelay({ binary: BINARY }, { wrap: (files) => ({ ...limited(files), checkWritable }) })
    const id = await belay.run(
      turn(
        Effect.sync(() => [
          belay.put("binary", "x"),
          belay.put("deep/new", ""),
          fs.symlinkSync("binary", join(belay.root, "link")),
        ]),
      ),
    )
    const after = treeOf(belay.root)
    expect((await belay.run(apply(id))).reasons).toEqual({ binary: "denied", "deep/new": "denied", link: "denied" })
    expect(treeOf(belay.root)).toEqual(after)
  })

  it("a write that fails leaves every file as it was", async () => {
    const wrap = (files) => ({
      ...files,
      write: (file, ...rest) =>
        file.path === "text"
          ? Effect.fail(new FileError({ reason: "Io", path: file.path }))
          : files.write(file, ...rest),
    })
    await using belay = openBelay({ binary: BINARY, text: "old" }, { wrap })
    const { id, after } = await changeAll(belay)
    await expect(belay.run(apply(id))).rejects.toMatchObject({ code: "E_IO" })
    expect(treeOf(belay.root)).toEqual(after)
    expect(await belay.run(Rewind.use(({ turns }) => turns()))).toHaveLength(1)
  })
})

describe("in memory", () => {
  const inMemory = (effect) =>
    effect.pipe(
      Effect.provideService(Files, MemoryFiles.make({ kept: "kept" })),
      Effect.provideService(Caller, { agent: "main", root: "/" }),
      Effect.provide(layerMemory({ config: { rewind_max_age_s: 10 } })),
    )
  const write = (file_path) => writeTool.call({ file_path, content: "new" })

  it.effect("a turn is taken back, and so is its rewind", () =>
    Effect.gen(function* () {
      const files = yield* Files
      const names = Effect.map(files.list({ key: "/", path: "." }), (entries) => entries.map(({ name }) => name))
      const done = yield* apply(yield* turn(write("deep/new")))
      expect(yield* names).toEqual(["kept"])
      yield* apply(done.id)
      expect(yield* names).toEqual(["kept", "deep"])
    }).pipe(inMemory),
  )

  it.effect("a turn past the age limit is forgotten", () =>
    Effect.gen(function* () {
      yield* turn(write("old"))
      yield* TestClock.adjust("11 seconds")
      const id = yield* turn(write("recent"))
      expect(yield* Rewind.use(({ turns }) => turns())).toMatchObject([{ id }])
      expect((yield* apply(id)).restored).toEqual(["recent"])
    }).pipe(inMemory),
  )
})

describe("rewind stands down, says so, and lets the turn go on", () => {
  const expectStandDown = async (agent, reason) => {
    const { id, problem } = await agent.beginTurn("work")
    expect(problem).toContain(reason)
    expect(await agent.endTurn()).toEqual({})
    await expect(agent.rewind(id)).rejects.toThrow(reason)
  }

  it("in a home folder", async () => {
    await using project = await openProject()
    vi.stubEnv("HOME", project.root).stubEnv("USERPROFILE", project.root)
    onTestFinished(() => void vi.unstubAllEnvs())
    await expectStandDown(project.agent, "home folder")
  })

  it("where the files alone are over the budget", async () => {
    await using project = await openProject({ a: "x".repeat(2000) }, { rewind_max_bytes: 1000 })
    await expectStandDown(project.agent, "rewind_max_bytes")
  })

  it("where the store cannot be made", async () => {
    await using project = await openProject({ "../home/rewind": "a file in the way" })
    await expectStandDown(project.agent, "cannot be used")
    expect((await project.agent.write({ file_path: "a", content: "a" })).isError).toBe(false)
  })
})

it("Belay's home is no part of a workspace that holds it", async () => {
  await using project = await openProject()
  await using belay = await createBelay({ root: project.root, home: join(project.root, "belay-home") })
  const agent = belay.agent("main")
  const id = await project.turn(() => agent.write({ file_path: "a", content: "a" }), agent)
  expect(await agent.rewind(id)).toMatchObject({ restored: ["a"], conflicts: [] })
})
