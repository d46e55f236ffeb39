/** The DSH plugin. Whatever goes wrong in it, DSH boots and keeps its built-in tools. */
import { nodeProblem } from "../../src/platform/node/nodeVersion.ts"
import { type BelayTool, readcacheTool, readingMapTool } from "../../src/tools/index.ts"
import type { HostContext } from "./host/index.ts"
import type { Part } from "./parts.ts"
import { startPlugin } from "./Plugin.ts"
import { applyPoints } from "./points/index.ts"
import { applyRewind } from "./rewind/index.ts"
import { serveSettingsPage } from "./settingsPage.ts"
import { makeStandDowns } from "./standDowns.ts"
import { followCalls } from "./tools/calls.ts"
import { applyFileTools } from "./tools/fileTools.ts"
import { hostTool, type HostToolOptions } from "./tools/hostTool.ts"
import { applyFolding } from "./tools/folding.ts"

export const name = "dsh-belay"

/** A name that the profile lacks would stop the boot, so every other service is fetched with `ctx.get`. */
export const inject = ["tools", "fs", "systemPrompt"]

export const apply = async (ctx: HostContext): Promise<void> => {
  const standDowns = makeStandDowns()
  /** A part that fails does not keep the others from starting. */
  const start = async <A>(part: Part, action: () => A): Promise<Awaited<A> | undefined> => {
    try {
      return await action()
    } catch (cause) {
      standDowns.report(part, cause)
      return undefined
    }
  }

  const plugin = await start("plugin", () => {
    const problem = nodeProblem()
    if (problem) throw new Error(problem)
    return startPlugin(ctx, standDowns)
  })
  await start("pages", () => serveSettingsPage(ctx, standDowns, plugin))
  if (!plugin) return
  followCalls(ctx)
  const shared: Array<string> = []
  const share = async (part: "map" | "cache", tool: BelayTool, options?: HostToolOptions<unknown>): Promise<void> => {
    if (!plugin.settings[part]) return
    if (await start(part, () => ctx.tools.register(hostTool(plugin, tool, options)))) shared.push(tool.name)
  }
  await share("map", readingMapTool, { showsRows: true, runsLong: true })
  await share("cache", readcacheTool)
  await start("anchors", () => applyFileTools(plugin, shared))
  if (plugin.settings.fold) await start("fold", () => applyFolding(plugin))
  await start("rewind", () => applyRewind(plugin))
  if (plugin.settings.points) await start("points", () => applyPoints(plugin))
}
