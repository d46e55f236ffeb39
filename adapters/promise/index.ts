/** `dsh-belay/promise`: Belay's tools for a harness of your own, with no knowledge of Effect. */
import * as Effect from "effect/Effect"
import { resolve } from "node:path"
import { nodeProblem } from "../../src/platform/node/nodeVersion.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { listPoints } from "../../src/points/digest/reading.ts"
import { standaloneHome } from "../../src/platform/node/locations.ts"
import { Settings } from "../../src/settings/Settings.ts"
import { fileTools, GUIDANCE } from "../../src/tools/index.ts"
import { describeTool, makeAgent, POINT_TOOLS } from "./agent.ts"
import { BelayError } from "./BelayError.ts"
import { Forks } from "./Forks.ts"
import { HeldResults } from "./HeldResults.ts"
import { absoluteRoot, checkAgent, checkBelayOptions } from "./options.ts"
import { makeRunner } from "./runner.ts"
import type { Belay, BelayOptions } from "./types.ts"

export type { CacheStats } from "../../src/cache/ReadCache.ts"
export type { Refusal } from "../../src/ports/Refusal.ts"
export type { ChangeResult } from "../../src/tools/render/changeText.ts"
export type { DiffHunk, FileDiff } from "../../src/hashline/edit/diffs.ts"
export type { Preview } from "../../src/hashline/edit/preview.ts"
export type { FoldEvent, Folding, FoldOptions, Replacement, Usage } from "../../src/fold/types.ts"
export type { FolderMap } from "../../src/map/ReadingMap.ts"
export type { Digest } from "../../src/points/digest/digest.ts"
export type { EventLog, LogEvent, Point, StashOptions } from "../../src/ports/Point.ts"
export type { SettingValues } from "../../src/settings/settingValues.ts"
export type { GrepValue } from "../../src/tools/grep.ts"
export type { ReadValue } from "../../src/tools/read.ts"
export type { Outcome } from "../../src/tools/Tool.ts"
export type * from "./turnTypes.ts"
export type * from "./types.ts"
export { type StrictProvider, strictSchema } from "../../src/tools/arguments/strictSchema.ts"
export { BelayError }

export const createBelay = async (options: BelayOptions): Promise<Belay> => {
  const problem = nodeProblem()
  if (problem) throw new BelayError({ code: "E_NODE_VERSION", message: problem })
  checkBelayOptions(options)
  const { otherRoots = [], unconfined, home, config, reportsCompaction } = options
  const root = absoluteRoot(options.root)
  const files = NodeFiles.make({ roots: [root, ...otherRoots.map(absoluteRoot)], unconfined })
  const { run, close } = makeRunner({ home: home ? resolve(home) : standaloneHome(), config })
  const { values: settings, problems } = await run(Effect.service(Settings))
  const workspace = {
    root,
    files,
    settings,
    run,
    forks: new Forks(),
    held: reportsCompaction ? new HeldResults() : undefined,
  }

  return {
    tools: fileTools(settings).map(describeTool),
    pointTools: settings.points ? POINT_TOOLS.map(describeTool) : [],
    instructions: GUIDANCE,
    problems,
    agent: (id, agentOptions = {}) => {
      checkAgent(id, agentOptions)
      return makeAgent(workspace, id, agentOptions)
    },
    points: () => run(listPoints(root)),
    close,
    [Symbol.asyncDispose]: close,
  }
}
