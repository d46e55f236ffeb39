/** Points over real SQLite and real files in a temporary folder, and short ways to write a log. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Caller } from "../../src/ports/Caller.ts"
import { Files } from "../../src/ports/Files.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { pointsFile } from "../../src/platform/sqlite/pointTables.ts"
import type { EventLog, LogEvent } from "../../src/ports/Point.ts"
import { type HostStashOptions, Points } from "../../src/points/Points.ts"
import { PointStore } from "../../src/ports/stores/PointStore.ts"
import * as NodeSettings from "../../src/platform/node/NodeSettings.ts"
import * as MemoryPointStore from "../../src/platform/memory/MemoryPointStore.ts"
import * as SqlitePointStore from "../../src/platform/sqlite/SqlitePointStore.ts"
import { listPoints } from "../../src/points/digest/reading.ts"
import { Projection } from "../../src/points/log/Projection.ts"
import { pointReadTool } from "../../src/tools/pointRead.ts"
import { pointSearchTool } from "../../src/tools/pointSearch.ts"
import * as NodeGit from "../../src/platform/node/git/NodeGit.ts"

export const STORES = [
  { name: "SQLite", layer: SqlitePointStore.layer },
  { name: "memory", layer: MemoryPointStore.layer },
]

export const openPoints = (home: string, root: string, storeLayer = SqlitePointStore.layer) => {
  const runtime = ManagedRuntime.make(
    Points.layerWithoutDependencies.pipe(
      Layer.provide(NodeGit.layer),
      Layer.provideMerge([storeLayer, Projection.layer]),
      Layer.provide(NodeSettings.layer({ home })),
    ),
  )
  const files = NodeFiles.make({ roots: [root] })
  const run = (effect, agent = "nobody") =>
    runtime.runPromise(effect.pipe(Effect.provideService(Caller, { agent, root }), Effect.provideService(Files, files)))
  const session = (agent: string) => {
    const use = (job) => run(Points.use(job), agent)
    return {
      stash: (log: EventLog, options?: HostStashOptions) => use((points) => points.stash(log, options)),
      continueFrom: (id: string) => use((points) => points.continueFrom(id)),
      fork: (parent: string, inherited) => use((points) => points.fork(parent, inherited)),
      head: () => use((points) => points.head),
      read: (args: unknown) => run(pointReadTool.call(args), agent),
      search: (args: unknown) => run(pointSearchTool.call(args), agent),
    }
  }
  const store = (job) => run(PointStore.use(job))
  return {
    home,
    root,
    file: pointsFile(home, root),
    run,
    session,
    list: () => run(listPoints(root)),
    chain: (id: string) => store((points) => points.chain(root, id)),
    events: (id: string) => store((points) => points.events(root, id, 0, Number.MAX_SAFE_INTEGER)),
    digest: (id: string) => run(Points.use((points) => points.digest(id))),
    close: () => runtime.dispose(),
  }
}

/** For `await using`. */
export const tempPoints = (storeLayer?) => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "belay-points-")))
  mkdirSync(join(folder, "workspace"))
  const points = openPoints(join(folder, "home"), join(folder, "workspace"), storeLayer)
  return {
    ...points,
    folder,
    async [Symbol.asyncDispose]() {
      await points.close()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

export const chat = (request: string, answer = "Done."): Array<LogEvent> => [
  { type: "user", content: request },
  { type: "assistant", content: answer },
]

export const toolUse = (name: string, args: unknown, result = "ok", isError = false): Array<LogEvent> => [
  { type: "assistant", content: [{ type: "tool-call", id: "call", name, arguments: args }] },
  { type: "tool-result", callId: "call", content: result, isError },
]
