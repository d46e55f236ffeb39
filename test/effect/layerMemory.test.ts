import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { execFile } from "node:child_process"
import { readdirSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import * as Belay from "../../adapters/effect/index.ts"
import * as NodeDisk from "../../src/platform/node/files/NodeDisk.ts"
import { folderWith } from "../files/support.ts"

const { Caller, layerMemory, listPoints, MemoryFiles, Points } = Belay

const workspace = () =>
  Layer.merge(MemoryFiles.layer({ "a.ts": "const a = 1\n" }), Layer.succeed(Caller, { agent: "main", root: "/" }))
const stash = Points.use((points) => points.stash([{ type: "user", content: "Hello" }]))

// Under the permission model a write that is ignored when it fails would go unnoticed, so there is a run without it.
it.each([
  [
    "may write nowhere",
    [
      process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
      "--allow-fs-read=*",
      "--allow-child-process",
    ],
  ],
  ["could write, and leaves its home, temporary and working folders empty", []],
])("runs every tool in a process that %s", async (_, flags) => {
  const folder = folderWith()
  const names = ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "BELAY_HOME"]
  const env = { SYSTEMROOT: process.env.SYSTEMROOT, ...Object.fromEntries(names.map((name) => [name, folder])) }
  const args = [...flags, "--no-warnings", join(import.meta.dirname, "memoryProgram.ts")]
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: folder, env })
  expect(JSON.parse(stdout)).toEqual({
    edit: expect.stringMatching(/\w│export const retries = 5/),
    edited: "export const retries = 5\n",
    undone: "export const retries = 3\n",
    grep: expect.stringMatching(/src\/wait\.ts[^]*\w│export function backOff/),
    map: expect.stringMatching(/wait\.ts[^]*backOff/),
    digest: expect.stringMatching(/No file listed here has changed[^]*Why does it retry\?[^]*src\/limits\.ts/),
    search: expect.stringContaining("export const retries = 3"),
    page: expect.stringContaining("#1 user\nWhy does it retry?"),
  })
  expect(stderr).toBe("")
  expect(readdirSync(folder)).toEqual([])
})

it.live("takes its settings from config, and refuses a bad one", () =>
  Effect.gen(function* () {
    const { values } = yield* Effect.provide(Belay.Settings, layerMemory({ config: { baseline_max_bytes: 4_000_000 } }))
    expect(values.baseline_max_bytes).toBe(4_000_000)
    const bad = layerMemory({ config: { baseline_max_bytes: -1 } })
    expect(yield* Effect.flip(Effect.provide(Belay.Settings, bad))).toMatchObject({ code: "E_BAD_SETTINGS" })
  }),
)

it.live("shares nothing with a Belay that is provided round it", () =>
  Effect.gen(function* () {
    yield* Effect.provide(stash, layerMemory())
    yield* Effect.provide(stash, Belay.layer({ home: folderWith() }))
    expect(yield* listPoints("/")).toEqual([])
  }).pipe(Effect.provide([Belay.layer({ home: folderWith() }), workspace()])),
)

it.live("is built once where one layer is used in two places", () => {
  const belay = layerMemory()
  const stashed = Layer.provide(Layer.effectDiscard(stash), [belay, workspace()])
  return Effect.map(listPoints("/"), (points) => expect(points).toHaveLength(1)).pipe(Effect.provide([belay, stashed]))
})

it.live("uses a store that was taken from another Belay and handed to it", () =>
  Effect.gen(function* () {
    const store = yield* Effect.provide(Belay.PointStore, layerMemory())
    yield* Effect.provide(stash, [Layer.provide(layerMemory(), Layer.succeed(Belay.PointStore, store)), workspace()])
    expect(yield* store.list("/")).toHaveLength(1)
  }),
)

const useEverything = Effect.gen(function* () {
  yield* Belay.readTool.call({ file_path: "a.ts" })
  yield* Belay.writeTool.call({ file_path: "a.ts", content: "const a = 2\n" })
  yield* Belay.grepTool.call({ pattern: "a" })
  yield* Belay.readingMapTool.call({})
  yield* stash
})

describe.each([
  ["layerMemory", () => layerMemory()],
  ["layer", () => Belay.layer({ home: folderWith() })],
])("%s", (_, belay) => {
  const PORTS =
    "LedgerStore UndoStore JournalStore AnchorLogStore PointStore MapIndexStore FileLocks LocalDisk Search Parser Git"
  it.live.each(PORTS.split(" "))("calls the %s that it is given", (name) =>
    Effect.gen(function* () {
      let calls = 0
      const service = Reflect.get(Belay, name)
      const counted = ([key, member]) => [
        key,
        typeof member === "function" ? (...args) => (calls++, member(...args)) : member,
      ]
      const watched = Effect.map(service, (port) => Object.fromEntries(Object.entries(port).map(counted)))
      const port = Layer.provide(Layer.effect(service, watched), layerMemory())
      // The map stores an index only of a folder that it reads straight from the disk.
      const supplied = name === "MapIndexStore" ? Layer.merge(port, NodeDisk.layer) : port
      const root = folderWith({ "a.ts": "const a = 1\n" })
      const local = [Belay.NodeFiles.layer({ roots: [root] }), Layer.succeed(Caller, { agent: "main", root })]
      yield* Effect.provide(useEverything, [Layer.provide(belay(), supplied), ...local])
      expect(calls).toBeGreaterThan(0)
    }),
  )
})
