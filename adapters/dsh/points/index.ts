/** Points in DSH. They add no event type to a log, so every session still opens once the plugin is removed. */
import type { Plugin } from "../Plugin.ts"
import { serveAncestry } from "./ancestry.ts"
import { serveChannel } from "../channel.ts"
import { pointsEndpoints } from "./endpoints.ts"
import { POINTS_CHANNEL } from "../protocol.ts"
import { stashCommand } from "./stashCommand.ts"

export const applyPoints = (plugin: Plugin): void => {
  const reveal = serveAncestry(plugin)
  serveChannel(plugin, POINTS_CHANNEL, pointsEndpoints(plugin, reveal))
  plugin.ctx.inject(["commands"], ({ commands }) => {
    try {
      commands.register(stashCommand(plugin, reveal))
    } catch (cause) {
      plugin.standDowns.report("stash", cause)
    }
  })
}
