/** The rows of a new Point, and the transaction that adds them. The writer's thread runs this too. */
import { chunksOf } from "effect/Array"
import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import type { Point } from "../../../ports/Point.ts"
import { MIGRATIONS } from "../pointTables.ts"
import { makePool } from "../pool.ts"

export interface EventRow {
  readonly type: string
  readonly body: string
}

export interface PointRows {
  readonly point: Point
  /** Worked out before the transaction, so that other writers do not wait for them. */
  readonly terms: string
  readonly events: ReadonlyArray<EventRow>
}

export interface Appending extends PointRows {
  readonly expectedHead: string | undefined
  readonly log: string | undefined
}

const ROWS_PER_INSERT = 100

export const makePointsPool = (fileOf: (root: string) => string) =>
  makePool({ fileOf, migrations: MIGRATIONS, worth: "precious" })

export const rowOf = (sql: SqlClient, id: string | undefined) => sql`(select n from points where id = ${id ?? null})`

export const headRow = (sql: SqlClient, session: string) =>
  sql`coalesce((select max(n) from points where session = ${session}), (select inherited from sessions where id = ${session}))`

export const headId = (sql: SqlClient, session: string) =>
  Effect.map(sql<{ id: string }>`select id from points where n = ${headRow(sql, session)}`, ([head]) => head?.id)

export const saveLogPath = (sql: SqlClient, session: string, log: string | undefined) =>
  sql`insert into sessions (id, log) values (${session}, ${log ?? null}) on conflict do update set log = excluded.log`

/** Says whether the Point was new. */
export const insertPoint = Effect.fnUntraced(function* (
  sql: SqlClient,
  { point, terms, events }: PointRows,
  becomesHead: boolean,
) {
  const [row] = yield* sql<{ n: number }>`insert into points (id, parent, session)
    values (${point.id}, ${rowOf(sql, point.parents[0])}, ${becomesHead ? point.session : null})
    on conflict (id) do nothing returning n`
  if (!row) return false
  yield* sql`insert into records (point, body) values (${row.n}, ${JSON.stringify(point)})`
  yield* sql`insert into terms (rowid, list) values (cast(${row.n} as integer), ${terms})`
  const rows = events.map(({ type, body }, place) => ({ point: row.n, place, type, body }))
  for (const some of chunksOf(rows, ROWS_PER_INSERT)) yield* sql`insert into events ${sql.insert(some)}`
  return true
})

export const appendPoint = Effect.fnUntraced(function* (sql: SqlClient, appending: Appending) {
  const { session } = appending.point
  if ((yield* headId(sql, session)) !== appending.expectedHead) return false
  yield* saveLogPath(sql, session, appending.log)
  return yield* insertPoint(sql, appending, true)
})
