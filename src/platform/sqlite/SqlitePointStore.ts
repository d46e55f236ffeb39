/**
 * Each workspace's Points, in a fully synced database of their own. A session's head is not stored: it is the
 * session's latest Point, so no crash can leave the two out of step.
 */
import { chunksOf } from "effect/Array"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Semaphore from "effect/Semaphore"
import type { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import type { Point, StoredEvent } from "../../ports/Point.ts"
import { type EventSearch, type NewPoint, PointStore, type StoredSession } from "../../ports/stores/PointStore.ts"
import { describeCause } from "../../ports/Refusal.ts"
import { StoreError } from "../../ports/stores/StoreError.ts"
import { Settings } from "../../settings/Settings.ts"
import { makePace } from "../../walk/pace.ts"
import { indexPoint, likePattern, queryTerms } from "./pointIndex.ts"
import { appendInThread } from "./pointWriting/appendInThread.ts"
import {
  appendPoint,
  headId,
  headRow,
  insertPoint,
  makePointsPool,
  type PointRows,
  rowOf,
  saveLogPath,
} from "./pointWriting/pointRows.ts"
import { pointsFile } from "./pointTables.ts"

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

/** A Point with more JSON than this is written by a thread. This much takes some 15 ms. */
const MAX_CHARS_IN_PLACE = 1024 * 1024
const LONG_EVENT_BYTES = 64 * 1024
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

/** Ids are hexadecimal, so those with a prefix lie in a range that the index can find. An empty prefix names none. */
const idStartsWith = (sql: SqlClient, prefix: string) =>
  sql`${prefix} <> '' and id >= ${prefix} and id < ${`${prefix}g`} and instr(id, ${prefix}) = 1`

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

const rowsOf = ({ point, events, bodies }: NewPoint, terms: string): PointRows => ({
  point,
  terms,
  events: events.map(({ type }, place) => ({ type, body: bodies[place]! })),
})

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
  const pool = yield* makePointsPool(fileOf)
  const { read } = pool
  /** A write that met the thread's lock would wait for it inside SQLite, and hold up the host. */
  const oneWriter = yield* Semaphore.make(1)
  const write: typeof pool.write = (root, query) => oneWriter.withPermit(pool.write(root, query))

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

    events: (root, id, from, count, forWords = false) =>
      selectJson(
        root,
        (sql) => sql`select body from events
        where point = ${rowOf(sql, id)} and place >= ${from} and place < ${from + count}
          and (${Number(!forWords)} or type in ('user', 'assistant') or octet_length(body) <= ${LONG_EVENT_BYTES})
        order by place`,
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
      const pace = makePace()
      const { chars, terms } = yield* indexPoint(made, pace)
      const order = { point: made.point, terms, expectedHead, log }
      if (chars > MAX_CHARS_IN_PLACE) {
        const added = yield* oneWriter.withPermit(appendInThread({ ...order, file: fileOf(root) }, made, pace))
        if (added !== undefined) return added
      }
      return yield* write(root, (sql) => appendPoint(sql, { ...order, ...rowsOf(made, terms) }))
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
      const prepared = yield* Effect.forEach(points, (made) =>
        Effect.map(indexPoint(made, makePace()), ({ terms }) => rowsOf(made, terms)),
      )
      return yield* write(
        root,
        Effect.fnUntraced(function* (sql) {
          let added = 0
          for (const rows of prepared) {
            const head = yield* headId(sql, rows.point.session)
            if (yield* insertPoint(sql, rows, becomesHead(rows.point, head))) added++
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
