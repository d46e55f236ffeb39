/** The DSH plugin. Whatever goes wrong in it, DSH boots and keeps its built-in tools. */
import { describeCause } from "../../src/calls/Refusal.ts"
import { type BelayTool, readcacheTool, readingMapTool } from "../../src/tools/index.ts"
import { applyAnchoredGrep } from "./anchoredGrep.ts"
import { applyAnchoredWrite } from "./anchoredWrite.ts"
import { applyCachedRead } from "./cachedRead.ts"
import { followDeliveries } from "./delivery.ts"
import { fileToolShadows } from "./fileTools.ts"
import type { HostContext } from "./host.ts"
import { hostTool, keepRefusalCodes } from "./hostTool.ts"
import { type Plugin, startPlugin } from "./Plugin.ts"
import { applyPoints, serveSettingsPage } from "./points/index.ts"
import { applyShadows } from "./shadows.ts"
import { warn } from "./warn.ts"

export const name = "dsh-belay"

/** A name that the profile lacks would stop the boot, so every other service is fetched with `ctx.get`. */
export const inject = ["tools", "fs", "systemPrompt"]

/** A part that fails does not keep the others from starting. */
const start = async <A>(part: string, action: () => A): Promise<Awaited<A> | undefined> => {
  try {
    return await action()
  } catch (cause) {
    warn(`${part} could not start, and DSH goes on without it. ${describeCause(cause)}`)
    return undefined
  }
}

const applyFileTools = (plugin: Plugin, shared: ReadonlyArray<string>): void => {
  const { hashline, cache } = plugin.settings
  followDeliveries(plugin)
  const shadows = applyShadows(plugin, { shadows: hashline ? fileToolShadows(plugin) : [], shared })
  applyAnchoredWrite(plugin, shadows)
  applyAnchoredGrep(plugin, shadows)
  if (!hashline && cache) applyCachedRead(plugin)
}

export const apply = async (ctx: HostContext): Promise<void> => {
  const plugin = await start("The plugin", () => startPlugin(ctx))
  if (!plugin) return
  keepRefusalCodes(plugin)
  const { map, cache, points } = plugin.settings
  const shared: Array<string> = []
  const tools: ReadonlyArray<BelayTool> = [...(map ? [readingMapTool] : []), ...(cache ? [readcacheTool] : [])]
  for (const tool of tools) {
    if (await start(tool.name, () => ctx.tools.register(hostTool(plugin, tool)))) shared.push(tool.name)
  }
  await start("Anchored editing", () => applyFileTools(plugin, shared))
  await start("The Settings page", () => serveSettingsPage(plugin))
  if (points) await start("Points", () => applyPoints(plugin))
}
