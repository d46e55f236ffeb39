/**
 * Each workspace's Points, in a fully synced database of their own. A session's head is not stored: it is the
 * session's latest Point, so no crash can leave the two out of step.
 */
import { chunksOf } from "effect/Array"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import type { Point, StoredEvent } from "../../ports/Point.ts"
import { type EventSearch, type NewPoint, PointStore, type StoredSession } from "../../ports/stores/PointStore.ts"
import { describeCause } from "../../ports/Refusal.ts"
import { StoreError } from "../../ports/stores/StoreError.ts"
import { Settings } from "../../settings/Settings.ts"
import { indexTerms, likePattern, queryTerms } from "./pointIndex.ts"
import { MIGRATIONS, pointsFile } from "./pointTables.ts"
import { makePool } from "./pool.ts"

/** A record or an event, as JSON. */
interface Body {
  readonly body: string
}

type BodyQuery = (sql: SqlClient) => Effect.Effect<ReadonlyArray<Body>, SqlError>

/** An event's place in the whole database: the row of its Point, and its place in that. */
interface Position {
  readonly row: number
  readonly place: number
}

const ROWS_PER_INSERT = 100
const POINTS_PER_SCAN = 200
const EVENTS_PER_SCAN = 64

/** Arguments that came as JSON text may spell characters as escapes, which hides them from a LIKE pattern. */
const ESCAPED = String.raw`*\\u*`
const ESCAPED_INNER = `*"inner":${ESCAPED}`

const parsed = <A>(file: string, rows: ReadonlyArray<Body>): Effect.Effect<Array<A>, StoreError> =>
  Effect.try({
    try: () => rows.map(({ body }) => JSON.parse(body) as A),
    catch: (cause) => new StoreError({ reason: "Damaged", file, detail: describeCause(cause) }),
  })

const rowOf = (sql: SqlClient, id: string | undefined) => sql`(select n from points where id = ${id ?? null})`

/** Ids are hexadecimal, so those with a prefix lie in a range that the index can find. An empty prefix names none. */
const idStartsWith = (sql: SqlClient, prefix: string) =>
  sql`${prefix} <> '' and id >= ${prefix} and id < ${`${prefix}g`} and instr(id, ${prefix}) = 1`

const headRow = (sql: SqlClient, session: string) =>
  sql`coalesce((select max(n) from points where session = ${session}), (select inherited from sessions where id = ${session}))`

const headId = (sql: SqlClient, session: string) =>
  Effect.map(sql<{ id: string }>`select id from points where n = ${headRow(sql, session)}`, ([head]) => head?.id)

/**
 * Defines `chain` as the row of a Point and those of its ancestors. `parent < n` ends the walk even in a damaged file.
 * In `+n in chain`, the plus keeps SQLite from looking up each ancestor in place of using a narrower index.
 */
const withChain = (sql: SqlClient, id: string) =>
  sql`with recursive chain (n) as (
    select ${rowOf(sql, id)} union all select parent from points join chain using (n) where parent < n)`

const allRecords: BodyQuery = (sql) => sql<Body>`select body from records order by point`

const allSessions = (sql: SqlClient) => sql<StoredSession>`
  select known.id, points.id as head, sessions.log
  from (select session as id from points union select id from sessions) as known
  left join sessions on sessions.id = known.id
  join points on points.n = coalesce((select max(n) from points where session = known.id), sessions.inherited)
  union all select body ->> 'session', id, null from points join records on point = n where session is null`

const saveLogPath = (sql: SqlClient, session: string, log: string | undefined) =>
  sql`insert into sessions (id, log) values (${session}, ${log ?? null}) on conflict do update set log = excluded.log`

/** The index terms are worked out here, before the transaction, so that other writers do not wait for them. */
const prepareInsert = ({ point, events, bodies, texts }: NewPoint) => {
  const terms = indexTerms(texts)
  return Effect.fnUntraced(function* (sql: SqlClient, becomesHead: boolean) {
    const [row] = yield* sql<{ n: number }>`insert into points (id, parent, session)
      values (${point.id}, ${rowOf(sql, point.parents[0])}, ${becomesHead ? point.session : null})
      on conflict (id) do nothing returning n`
    if (!row) return false
    yield* sql`insert into records (point, body) values (${row.n}, ${JSON.stringify(point)})`
    yield* sql`insert into terms (rowid, list) values (cast(${row.n} as integer), ${terms})`
    const rows = events.map(({ type }, place) => ({ point: row.n, place, type, body: bodies[place] }))
    for (const some of chunksOf(rows, ROWS_PER_INSERT)) yield* sql`insert into events ${sql.insert(some)}`
    return true
  })
}

/** The rows of the Points that the index says may hold `text`, newest first. */
const candidatePoints = (sql: SqlClient, text: string, within: string | undefined) => {
  const terms = queryTerms(text)
  const found = terms ? sql`select rowid as n from terms where terms match ${terms}` : sql`select n from points`
  const inChain =
    within === undefined ? found : sql`${withChain(sql, within)} select n from (${found}) where +n in chain`
  // As one value, because an object for each of 10,000 rows would cost more than finding them.
  const list = sql<{ list: string }>`select json_group_array(n) as list from (${inChain})`
  return Effect.map(list, ([all]) => (JSON.parse(all?.list ?? "[]") as Array<number>).sort((a, b) => b - a))
}

/** The next few events of those Points whose JSON may hold `text`, newest first, starting just before a position. */
const candidateEvents = (sql: SqlClient, rows: ReadonlyArray<number>, text: string, { row, place }: Position) =>
  sql<Position & Body & { readonly id: string }>`
    select point as row, (select id from points where n = point) as id, place, body from events
    where point in (select value from json_each(${JSON.stringify(rows)}) where value <= ${row})
      and (point < ${row} or place < ${place})
      and (body like ${likePattern(text)} or body glob iif(type = 'assistant', ${ESCAPED}, ${ESCAPED_INNER}))
    order by point desc, place desc limit ${EVENTS_PER_SCAN}`

const make = Effect.gen(function* () {
  const { home } = yield* Settings
  const fileOf = (root: string): string => pointsFile(home, root)
  const { read, write } = yield* makePool({ fileOf, migrations: MIGRATIONS, worth: "precious" })

  const select = <Row>(root: string, query: (sql: SqlClient) => Effect.Effect<ReadonlyArray<Row>, SqlError>) =>
    read<ReadonlyArray<Row>>(root, [], query)

  const selectJson = <A>(root: string, query: BodyQuery) =>
    read<Array<A>>(root, [], (sql, file) => Effect.flatMap(query(sql), (rows) => parsed<A>(file, rows)))

  /** The values of the column named `value`. */
  const selectValues = <A>(root: string, query: (sql: SqlClient) => Effect.Effect<ReadonlyArray<object>, SqlError>) =>
    Effect.map(select(root, query), (rows) => rows.map((row) => (row as { value: A }).value))

  const search = Effect.fn("PointStore.search")(function* <A>(root: string, options: EventSearch<A>) {
    const { text, within, match, limit, onePerPoint } = options
    const results: Array<A> = []
    let finishedRow: number | undefined
    for (const rows of chunksOf(yield* select(root, (sql) => candidatePoints(sql, text, within)), POINTS_PER_SCAN)) {
      let from: Position = { row: Number.MAX_SAFE_INTEGER, place: 0 }
      while (true) {
        const batch = yield* select(root, (sql) => candidateEvents(sql, rows, text, from))
        if (batch.length === 0) break
        const events = yield* parsed<StoredEvent>(fileOf(root), batch)
        for (const [index, { row, id, place }] of batch.entries()) {
          const result = row === finishedRow ? undefined : match({ id, place, event: events[index]! })
          if (result !== undefined && results.push(result) >= limit) return results
          if (result !== undefined && onePerPoint) finishedRow = row
          from = { row, place: row === finishedRow ? 0 : place }
        }
      }
    }
    return results
  })

  return PointStore.of({
    list: (root) => selectJson(root, allRecords),

    find: (root, prefix) =>
      selectJson(
        root,
        (sql) => sql`select body from points join records on point = n
        where ${idStartsWith(sql, prefix)} limit 2`,
      ),

    chain: (root, id) =>
      selectJson(root, (sql) => sql`${withChain(sql, id)} select body from chain join records on point = n order by n`),

    findInChain: (root, id, prefix) =>
      selectValues(
        root,
        (sql) => sql`${withChain(sql, id)} select id as value from points
        where ${idStartsWith(sql, prefix)} and +n in chain limit 2`,
      ),

    search,

    events: (root, id, from, count) =>
      selectJson(
        root,
        (sql) => sql`select body from events
        where point = ${rowOf(sql, id)} and place >= ${from} order by place limit ${count}`,
      ),

    bodies: (root, id) =>
      selectValues(root, (sql) => sql`select body as value from events where point = ${rowOf(sql, id)} order by place`),

    assistantEventBefore: (root, id, place) =>
      selectJson<StoredEvent>(
        root,
        (sql) => sql`select body from events
        where point = ${rowOf(sql, id)} and place < ${place} and type = 'assistant' order by place desc limit 1`,
      ).pipe(Effect.map(([event]) => event)),

    promptPlaces: (root, id) =>
      selectValues(
        root,
        (sql) => sql`select place as value from events
        where point = ${rowOf(sql, id)} 
          and (type = 'user' or type = 'context' and body ->> '$.source.kind' = 'goal') order by place`,
      ),

    head: Effect.fnUntraced(function* (root, session) {
      const [row] = yield* select(
        root,
        (sql) => sql<Body & { copied: number | null; inherited: string | null }>`
        select body, copied, (select id from points where n = inherited) as inherited
        from records left join sessions on sessions.id = ${session} where point = ${headRow(sql, session)}`,
      )
      const [point] = row ? yield* parsed<Point>(fileOf(root), [row]) : []
      return row && point && { point, inherited: row.inherited, forked: row.copied === 1 }
    }),

    sessions: (root) => select(root, allSessions),

    append: Effect.fn("PointStore.append")(function* (root, made, expectedHead, log) {
      const insert = prepareInsert(made)
      return yield* write(
        root,
        Effect.fnUntraced(function* (sql) {
          if ((yield* headId(sql, made.point.session)) !== expectedHead) return false
          yield* saveLogPath(sql, made.point.session, log)
          return yield* insert(sql, true)
        }),
      )
    }),

    inherit: Effect.fn("PointStore.inherit")(function* (root, session, id, { forked, log }) {
      yield* write(root, (sql) =>
        Effect.andThen(
          saveLogPath(sql, session, log),
          sql`update sessions set inherited = ${rowOf(sql, id)}, copied = ${Number(forked)}
            where id = ${session} and ${headRow(sql, session)} is null`,
        ),
      )
    }),

    addAll: Effect.fn("PointStore.addAll")(function* (root, points, becomesHead) {
      const prepared = points.map((made) => ({ point: made.point, insert: prepareInsert(made) }))
      return yield* write(
        root,
        Effect.fnUntraced(function* (sql) {
          let added = 0
          for (const { point, insert } of prepared) {
            if (yield* insert(sql, becomesHead(point, yield* headId(sql, point.session)))) added++
          }
          return added
        }),
      )
    }),

    remove: Effect.fn("PointStore.remove")(function* (root, choose) {
      const removed = yield* write(
        root,
        Effect.fnUntraced(function* (sql, file) {
          const chosen = choose(yield* parsed<Point>(file, yield* allRecords(sql)), yield* allSessions(sql))
          // Children go first, since each refers to its parent.
          for (const { id } of chosen.toReversed()) {
            yield* sql`delete from terms where rowid = ${rowOf(sql, id)}`
            yield* sql`delete from points where id = ${id}`
          }
          return chosen
        }),
      )
      // If the file cannot be shrunk now, later Points reuse its space.
      yield* Effect.ignore(select(root, (sql) => sql`vacuum`))
      return removed
    }),

    checkIntegrity: (root) =>
      selectValues(
        root,
        (sql) => sql`
        select integrity_check as value from pragma_integrity_check where integrity_check <> 'ok'
        union all select 'A row of ' || "table" || ' has lost its Point.' from pragma_foreign_key_check
        union all select 'Point ' || own.id || ' does not match its record.'
        from points as own left join records on point = own.n left join points as up on up.n = own.parent
        where iif(json_valid(body),
          body ->> 'id' is not own.id or ifnull(body ->> 'session' <> own.session, 0) or body ->> '$.parents[0]' is not up.id, 1)`,
      ),
  })
})

export const layer: Layer.Layer<PointStore, never, Settings> = Layer.effect(PointStore, make)
