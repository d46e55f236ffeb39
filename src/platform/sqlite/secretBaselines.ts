/** Clears a runtime store of the copies of secret files that an earlier Belay kept. Its tables stay as they are. */
import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import { asBuffer } from "../../text/Document.ts"
import { holdsSecrets } from "../../text/secrets/secretFiles.ts"

/** In the file's header once it has been cleared. A new format would lock out the earlier Belay for no reason. */
const CLEARED = 1

export const clearSecretBaselines = Effect.fnUntraced(function* (sql: SqlClient) {
  const [header] = yield* sql<{ application_id: number }>`pragma application_id`
  if (header?.application_id === CLEARED) return
  yield* sql`delete from baselines where digest not in (select digest from views)`
  const kept = yield* sql<{ file: string; digest: string }>`
    select distinct file, digest from views where digest in (select digest from baselines)`
  for (const { file, digest } of kept) {
    const [row] = yield* sql`select bytes from baselines where digest = ${digest}`
    if (row?.bytes instanceof Uint8Array && holdsSecrets(file, asBuffer(row.bytes))) {
      yield* sql`delete from baselines where digest = ${digest}`
    }
  }
  // Rows that were deleted long ago are still in the file's free pages, and in its log.
  const [used] = yield* sql<{ used: number }>`
    select exists (select 1 from agents) or freelist_count > 0 as used from pragma_freelist_count`
  if (used?.used) yield* Effect.andThen(sql`vacuum`, sql`pragma wal_checkpoint(truncate)`)
  yield* sql.unsafe(`pragma application_id = ${CLEARED}`)
})
