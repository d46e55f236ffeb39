/** Rewind in DSH. Turns are kept in Belay's own store, so a session's log gains only the line that tells the model. */
import { serveChannel } from "../channel.ts"
import type { Plugin } from "../Plugin.ts"
import { rewindCommand } from "./command.ts"
import { turnsEndpoints } from "./endpoints.ts"
import { followTurns } from "./following.ts"
import { TURNS_CHANNEL } from "./protocol.ts"
import { makeRecordings } from "./recordings.ts"
import { makeTakingBack } from "./takingBack.ts"

export const applyRewind = (plugin: Plugin): void => {
  const recordings = makeRecordings(plugin)
  const takingBack = makeTakingBack(plugin, recordings)
  // Served in any case, since the page asks it whether to draw the tab.
  serveChannel(plugin, TURNS_CHANNEL, turnsEndpoints(plugin, takingBack))
  if (!plugin.settings.rewind) return
  followTurns(plugin, recordings)
  plugin.ctx.inject(["commands"], ({ commands }) => {
    try {
      commands.register(rewindCommand(takingBack))
    } catch (cause) {
      plugin.standDowns.report("rewindCommand", cause)
    }
  })
}
