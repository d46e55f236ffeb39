/** The DSH plugin. Whatever goes wrong in it, DSH boots and keeps its built-in tools. */
import { describeCause } from "../../src/calls/Refusal.ts"
import type { HostContext } from "./host.ts"
import { keepRefusalCodes } from "./hostTool.ts"
import { startPlugin } from "./Plugin.ts"
import { warn } from "./warn.ts"

export const name = "dsh-belay"

/** A name that the profile lacks would stop the boot, so every other service is fetched with `ctx.get`. */
export const inject = ["tools", "fs", "systemPrompt"]

export const apply = async (ctx: HostContext): Promise<void> => {
  try {
    keepRefusalCodes(await startPlugin(ctx))
  } catch (cause) {
    warn(`could not start, so DSH keeps its built-in tools. ${describeCause(cause)}`)
  }
}
