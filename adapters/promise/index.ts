/** `dsh-belay/promise`: Belay's tools for a harness of your own, with no knowledge of Effect. */
import * as Effect from "effect/Effect"
import { statSync } from "node:fs"
import { resolve } from "node:path"
import * as NodeFiles from "../../src/files/NodeFiles.ts"
import { PointStore } from "../../src/points/PointStore.ts"
import { standaloneHome } from "../../src/store/locations.ts"
import { Settings } from "../../src/store/Settings.ts"
import { fileTools, GUIDANCE } from "../../src/tools/index.ts"
import { describeTool, makeAgent } from "./agent.ts"
import { BelayError } from "./BelayError.ts"
import { HeldResults } from "./HeldResults.ts"
import { makeRunner } from "./runner.ts"
import type { Belay, BelayOptions } from "./types.ts"

export type { CacheStats } from "../../src/cache/ReadCache.ts"
export type { Refusal } from "../../src/calls/Refusal.ts"
export type { ChangeResult } from "../../src/hashline/commit.ts"
export type { FolderMap } from "../../src/map/ReadingMap.ts"
export type { Digest } from "../../src/points/digest.ts"
export type { EventLog, LogEvent, Point, StashOptions } from "../../src/points/events.ts"
export type { SettingValues } from "../../src/store/settingValues.ts"
export type { GrepValue } from "../../src/tools/grep.ts"
export type { ReadValue } from "../../src/tools/read.ts"
export type { Outcome } from "../../src/tools/Tool.ts"
export type * from "./types.ts"
export { BelayError }

const badArguments = (message: string): BelayError => new BelayError({ code: "E_BAD_ARGUMENTS", message })

const requireFolder = (path: unknown): string => {
  if (typeof path === "string" && statSync(path, { throwIfNoEntry: false })?.isDirectory()) return resolve(path)
  throw badArguments(`The root ${JSON.stringify(path)} is not a folder. Call createBelay({ root: "path/to/project" }).`)
}

export const createBelay = async (options: BelayOptions): Promise<Belay> => {
  const root = requireFolder(options?.root)
  const { otherRoots = [], unconfined, home = standaloneHome(), config, reportsCompaction } = options
  const files = NodeFiles.make({ roots: [root, ...otherRoots.map(requireFolder)], unconfined })
  const { run, close } = makeRunner({ home: resolve(home), config })
  const { values: settings, problems } = await run(Effect.service(Settings))
  const workspace = { root, files, settings, run, held: reportsCompaction ? new HeldResults() : undefined }

  return {
    tools: fileTools(settings).map(describeTool),
    instructions: GUIDANCE,
    problems,
    agent: (id, agentOptions = {}) => {
      if (typeof id === "string" && id !== "") return makeAgent(workspace, id, agentOptions)
      throw badArguments('An agent needs an id that names its conversation, as in belay.agent("main").')
    },
    points: () => run(PointStore.use((store) => store.list(root))),
    close,
    [Symbol.asyncDispose]: close,
  }
}
