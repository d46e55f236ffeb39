/** What the Belay page in Settings asks for. It is served even if the plugin could not start, to say why. */
import * as Schema from "effect/Schema"
import { ReadCache } from "../../src/cache/ReadCache.ts"
import { Stats } from "../../src/stats/Stats.ts"
import { endpoint, type Endpoints, serveChannel } from "./channel.ts"
import type { HostContext } from "./host/index.ts"
import type { Plugin } from "./Plugin.ts"
import { SETTINGS_CHANNEL, type SettingsApi } from "./protocol.ts"
import type { StandDowns } from "./standDowns.ts"

export const serveSettingsPage = (ctx: HostContext, standDowns: StandDowns, plugin: Plugin | undefined): void => {
  const Nothing = Schema.Record(Schema.String, Schema.Never)
  const endpoints: Endpoints<SettingsApi> = {
    features: endpoint(Nothing, async () => ({
      points: plugin?.settings.points ?? false,
    })),
    standDowns: endpoint(Nothing, async () => standDowns.list()),
    stats: endpoint(Nothing, async () =>
      plugin ? { ...(await plugin.run(ReadCache.use((cache) => cache.stats))), enabled: plugin.settings.cache } : null,
    ),
    models: endpoint(Nothing, async () => (await plugin?.run(Stats.use(({ report }) => report))) ?? null),
    clear: endpoint(Nothing, async () => (await plugin?.run(ReadCache.use((cache) => cache.clear)), null)),
  }
  serveChannel({ ctx, standDowns }, SETTINGS_CHANNEL, endpoints)
}
