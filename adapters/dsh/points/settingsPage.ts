/** What the Belay page in Settings asks for. It is served whether or not Points are switched on. */
import * as Schema from "effect/Schema"
import { ReadCache } from "../../../src/cache/ReadCache.ts"
import type { Plugin } from "../Plugin.ts"
import { endpoint, type Endpoints, serveChannel } from "./channel.ts"
import { SETTINGS_CHANNEL, type SettingsApi } from "./protocol.ts"

export const serveSettingsPage = ({ ctx, run, settings }: Plugin): void => {
  const Nothing = Schema.Record(Schema.String, Schema.Never)
  const endpoints: Endpoints<SettingsApi> = {
    features: endpoint(Nothing, async () => ({ points: settings.points })),
    stats: endpoint(Nothing, async () => ({
      ...(await run(ReadCache.use((cache) => cache.stats))),
      enabled: settings.cache,
    })),
    clear: endpoint(Nothing, () => run(ReadCache.use((cache) => cache.clear)).then(() => null)),
  }
  serveChannel(ctx, SETTINGS_CHANNEL, endpoints)
}
