/** What keeps the runtime stores bounded. Everything removed here is safe to lose: its anchors are then refused. */
import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import { readdirSync, rmSync, statSync } from "node:fs"
import { join } from "node:path"
import { expiry } from "../../settings/expiry.ts"
import type { SettingValues } from "../../settings/settingValues.ts"
import { ignoringFailure } from "../node/files/nodeErrors.ts"

export const STORE_FILE = "hash-store.sqlite"

const MAX_AGENTS = 2000
const MAX_UNDO_ROWS = 20_000

export const sweepStore = Effect.fnUntraced(function* (sql: SqlClient, settings: SettingValues, now: number) {
  yield* sql`delete from agents where used < ${expiry(now, settings.store_max_age_s)}
    or agent in (select agent from agents order by used desc limit -1 offset ${MAX_AGENTS})`
  yield* sql`delete from issued where agent not in (select agent from agents)`
  yield* sql`delete from views where agent not in (select agent from agents)`
  yield* sql`delete from baselines where digest not in (select digest from views)`
  if (settings.undo_ttl_s < 0) return
  yield* sql`delete from undo where change in (select change from undo
    where made < ${expiry(now, settings.undo_ttl_s)} or id <= (select max(id) from undo) - ${MAX_UNDO_ROWS})`
})

/** Removes the central stores, other than `keep`, that nothing has written for longer than anchors and undo last. */
export const sweepCentralStores = (folder: string, keep: string, settings: SettingValues, now: number): void => {
  const oldest = Math.min(expiry(now, settings.store_max_age_s), expiry(now, settings.undo_ttl_s))
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const store = join(folder, entry.name)
    if (!entry.isDirectory() || store === keep) continue
    const names = readdirSync(store)
    const isStale = (name: string): boolean =>
      name.startsWith(STORE_FILE) && statSync(join(store, name)).mtimeMs < oldest
    // On Windows, a store that an idle process has open cannot be removed.
    if (names.length > 0 && names.every(isStale)) ignoringFailure(() => rmSync(store, { recursive: true, force: true }))
  }
}
