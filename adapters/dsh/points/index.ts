/** Points in DSH. They add no event type to a log, so every session still opens once the plugin is removed. */
import type { Plugin } from "../Plugin.ts"
import { serveAncestry } from "./ancestry.ts"
import { serveChannel } from "./channel.ts"
import { pointsEndpoints } from "./endpoints.ts"
import { POINTS_CHANNEL } from "./protocol.ts"
import { stashCommand } from "./stashCommand.ts"

export { serveSettingsPage } from "./settingsPage.ts"

export const applyPoints = (plugin: Plugin): void => {
  serveAncestry(plugin)
  serveChannel(plugin.ctx, POINTS_CHANNEL, pointsEndpoints(plugin))
  plugin.ctx.inject(["commands"], ({ commands }) => void commands.register(stashCommand(plugin)))
}
