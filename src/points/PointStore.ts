/**
 * Each workspace's Points, in a fully synced database of their own. A session's cursor is not stored: it is read off
 * the session's latest Point, so no crash can leave the two out of step.
 */
import { chunksOf } from "effect/Array"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import { describeCause } from "../ports/Refusal.ts"
import { StoreError } from "../platform/sqlite/database.ts"
import { Settings } from "../settings/Settings.ts"
import { makeConnections } from "../platform/sqlite/pointConnections.ts"
import type { Point, StoredEvent } from "./log/events.ts"
import { likePattern, queryTerms } from "./search/grams.ts"
import { maskPoint } from "./digest/masking.ts"

/** Where a session stands. */
export interface Standing {
  readonly point: Point
  /** The Point that the session started from, if it did not start from nothing. */
  readonly inherited: string | null
  /** Whether the session's log holds the events of the Point that it inherited. */
  readonly forked: boolean
}

export interface NewPoint {
  readonly point: Point
  /** The events, the same as JSON, and their index terms. */
  readonly events: ReadonlyArray<StoredEvent>
  readonly bodies: ReadonlyArray<string>
  readonly terms: string
}

export interface SessionRow {
  readonly id: string
  /** The Point at which it stands. */
  readonly head: string
  readonly log: string | null
}

export interface Sifted {
  readonly row: number
  readonly id: string
  readonly place: number
  readonly event: StoredEvent
}

/** A record or an event, as JSON. */
interface Stored {
  readonly body: string
}

const ROWS_PER_INSERT = 100
const SIFTED_AT_ONCE = 64

/** Arguments that came as JSON text may spell characters as escapes, which hides them from a LIKE pattern. */
const ESCAPED = String.raw`*\\u*`
const ESCAPED_INNER = `*"inner":${ESCAPED}`

const parsed = <A>(file: string, rows: ReadonlyArray<Stored>): Effect.Effect<Array<A>, StoreError> =>
  Effect.try({
    try: () => rows.map(({ body }) => JSON.parse(body) as A),
    catch: (cause) => new StoreError({ reason: "Damaged", file, detail: describeCause(cause) }),
  })

const rowOf = (sql: SqlClient, id: string | undefined) => sql`(select n from points where id = ${id ?? null})`

/** Ids are hexadecimal, so those with a prefix lie in a range that the index can find. An empty prefix names none. */
const idStartsWith = (sql: SqlClient, prefix: string) =>
  sql`${prefix} <> '' and id >= ${prefix} and id < ${`${prefix}g`} and instr(id, ${prefix}) = 1`

const headOf = (sql: SqlClient, session: string) =>
  sql`coalesce((select max(n) from points where session = ${session}), (select inherited from sessions where id = ${session}))`

/**
 * Defines `chain` as the row of a Point and those of its ancestors. The order of rows keeps damage from looping. In
 * `+n in chain`, the plus keeps SQLite from looking up each ancestor in place of using a narrower index.
 */
const withChain = (sql: SqlClient, id: string) =>
  sql`with recursive chain (n) as (
    select ${rowOf(sql, id)} union all select parent from points join chain using (n) where parent < n)`

const headId = (sql: SqlClient, session: string) =>
  Effect.map(sql<{ id: string }>`select id from points where n = ${headOf(sql, session)}`, ([head]) => head?.id)

/** `moves` says whether the Point's session is to stand at it. */
const insert = Effect.fnUntraced(function* (
  sql: SqlClient,
  { point, events, bodies, terms }: NewPoint,
  moves: boolean,
) {
  const parent = rowOf(sql, point.parents[0])
  const [row] = yield* sql<{ n: number }>`insert into points (id, parent, session)
    values (${point.id}, ${parent}, ${moves ? point.session : null})
    on conflict (id) do nothing returning n`
  if (!row) return false
  yield* sql`insert into records (point, body) values (${row.n}, ${JSON.stringify(point)})`
  yield* sql`insert into terms (rowid, list) values (cast(${row.n} as integer), ${terms})`
  const rows = events.map(({ type }, place) => ({ point: row.n, place, type, body: bodies[place] }))
  for (const some of chunksOf(rows, ROWS_PER_INSERT)) yield* sql`insert into events ${sql.insert(some)}`
  return true
})

const masked = Effect.map((points: ReadonlyArray<Point>) => points.map(maskPoint))

const allRecords = (sql: SqlClient) => sql<Stored>`select body from records order by point`

const noteLog = (sql: SqlClient, session: string, log: string | undefined) =>
  sql`insert into sessions (id, log) values (${session}, ${log ?? null}) on conflict do update set log = excluded.log`

const make = Effect.gen(function* () {
  const { read, write } = yield* makeConnections((yield* Settings).home)

  const records = (root: string, query: (sql: SqlClient) => Effect.Effect<ReadonlyArray<Stored>, SqlError>) =>
    read(root, [], (sql, file) => Effect.flatMap(query(sql), (rows) => parsed<Point>(file, rows)))

  const sessions = (sql: SqlClient) => sql<SessionRow>`
    select known.id, points.id as head, sessions.log
    from (select session as id from points union select id from sessions) as known
    left join sessions on sessions.id = known.id
    join points on points.n = coalesce((select max(n) from points where session = known.id), sessions.inherited)
    union all select body ->> 'session', id, null from points join records on point = n where session is null`

  return {
    /** Oldest first, so that a parent always comes before its children. Masked, as are `find` and `standing`. */
    list: (root: string) => records(root, allRecords).pipe(masked),

    /** The same as they are stored, which is what their ids are hashes of. */
    exactRecords: (root: string) => records(root, allRecords),

    exactRecord: (root: string, id: string) =>
      Effect.map(
        records(root, (sql) => sql<Stored>`select body from records where point = ${rowOf(sql, id)}`),
        ([point]) => point,
      ),

    /** The Points whose ids start with `prefix`: two at most, which is enough to tell that it is ambiguous. */
    find: (root: string, prefix: string) =>
      records(
        root,
        (sql) => sql<Stored>`select body from points join records on point = n
          where ${idStartsWith(sql, prefix)} limit 2`,
      ).pipe(masked),

    /** A Point and its ancestors, oldest first, as they are stored. */
    chain: (root: string, id: string) =>
      records(
        root,
        (sql) => sql<Stored>`${withChain(sql, id)} select body from chain join records on point = n order by n`,
      ),

    /** The ids in the chain of `id` that start with `prefix`: two at most. */
    findInChain: (root: string, id: string, prefix: string) =>
      read(root, [], (sql) =>
        Effect.map(
          sql<{ id: string }>`${withChain(sql, id)} select id from points
            where ${idStartsWith(sql, prefix)} and +n in chain limit 2`,
          (rows) => rows.map((row) => row.id),
        ),
      ),

    /** The rows of the Points that may hold `text`, newest first: in the chain of `within`, or anywhere. */
    candidates: (root: string, text: string, within?: string) =>
      read(root, [], (sql) => {
        const terms = queryTerms(text)
        const found = terms ? sql`select rowid as n from terms where terms match ${terms}` : sql`select n from points`
        const inChain =
          within === undefined ? found : sql`${withChain(sql, within)} select n from (${found}) where +n in chain`
        // As one value, because an object for each of 10,000 rows would cost more than finding them.
        const list = sql<{ list: string }>`select json_group_array(n) as list from (${inChain})`
        return Effect.map(list, ([all]) => (JSON.parse(all?.list ?? "[]") as Array<number>).sort((a, b) => b - a))
      }),

    /** The next few events of those Points that may hold `text`, newest first, from just before `last`. */
    sift: (root: string, rows: ReadonlyArray<number>, text: string, last?: Pick<Sifted, "row" | "place">) =>
      read<Array<Sifted>>(root, [], (sql, file) =>
        Effect.gen(function* () {
          const { row = Number.MAX_SAFE_INTEGER, place = 0 } = last ?? {}
          const found = yield* sql<Omit<Sifted, "event"> & Stored>`
            select point as row, (select id from points where n = point) as id, place, body from events
            where point in (select value from json_each(${JSON.stringify(rows)}) where value <= ${row})
              and (point < ${row} or place < ${place})
              and (body like ${likePattern(text)} or body glob iif(type = 'assistant', ${ESCAPED}, ${ESCAPED_INNER}))
            order by point desc, place desc limit ${SIFTED_AT_ONCE}`
          const events = yield* parsed<StoredEvent>(file, found)
          return found.map(({ row, id, place }, index) => ({ row, id, place, event: events[index] as StoredEvent }))
        }),
      ),

    /** `count` events from place `from`, which counts from 0. */
    events: (root: string, id: string, from: number, count: number) =>
      read(root, [], (sql, file) =>
        Effect.flatMap(
          sql<Stored>`select body from events
            where point = ${rowOf(sql, id)} and place >= ${from} order by place limit ${count}`,
          (rows) => parsed<StoredEvent>(file, rows),
        ),
      ),

    /** The last assistant event before `place`, which has the call that a result there answers. */
    callerOf: (root: string, id: string, place: number) =>
      read<StoredEvent | undefined>(root, undefined, (sql, file) =>
        sql<Stored>`select body from events where point = ${rowOf(sql, id)} and place < ${place} and type = 'assistant'
          order by place desc limit 1`.pipe(
          Effect.flatMap((rows) => parsed<StoredEvent>(file, rows)),
          Effect.map(([event]) => event),
        ),
      ),

    /** A Point's events, byte for byte as they were hashed. */
    bodies: (root: string, id: string) =>
      read(root, [], (sql) =>
        Effect.map(sql<Stored>`select body from events where point = ${rowOf(sql, id)} order by place`, (rows) =>
          rows.map(({ body }) => body),
        ),
      ),

    /** The places of the user's own messages in a Point. */
    promptPlaces: (root: string, id: string) =>
      read(root, [], (sql) =>
        Effect.map(
          sql<{ place: number }>`select place from events
            where point = ${rowOf(sql, id)} and type = 'user' order by place`,
          (rows) => rows.map(({ place }) => place),
        ),
      ),

    standing: (root: string, session: string) =>
      read<Standing | undefined>(root, undefined, (sql, file) =>
        Effect.gen(function* () {
          const rows = yield* sql<{ body: string; copied: number | null; inherited: string | null }>`
            select body, copied, (select id from points where n = inherited) as inherited
            from records left join sessions on sessions.id = ${session} where point = ${headOf(sql, session)}`
          const [point] = yield* parsed<Point>(file, rows)
          const { copied, inherited = null } = rows[0] ?? {}
          return point && { point: maskPoint(point), inherited, forked: copied === 1 }
        }),
      ),

    sessions: (root: string) => read<ReadonlyArray<SessionRow>>(root, [], sessions),

    /** Adds a session's next Point. False, and nothing is added, if the session no longer stands at `head`. */
    append: (root: string, made: NewPoint, log?: string, head = made.point.parents[0]) =>
      write(root, (sql) =>
        Effect.gen(function* () {
          if ((yield* headId(sql, made.point.session)) !== head) return false
          yield* noteLog(sql, made.point.session, log)
          return yield* insert(sql, made, true)
        }),
      ),

    /** Makes `session` start from the Point `id`, unless it already stands somewhere. */
    inherit: (
      root: string,
      session: string,
      id: string,
      { copied, log }: { copied: boolean; log?: string | undefined },
    ) =>
      write(root, (sql) =>
        Effect.andThen(
          noteLog(sql, session, log),
          sql`update sessions set inherited = ${rowOf(sql, id)}, copied = ${Number(copied)}
            where id = ${session} and ${headOf(sql, session)} is null`,
        ),
      ).pipe(Effect.asVoid),

    /** Adds the Points that are not there yet, parents first, and says how many that was. */
    addAll: (root: string, points: ReadonlyArray<NewPoint>) =>
      write(root, (sql) =>
        Effect.gen(function* () {
          const earlier = new Set<string>()
          let added = 0
          for (const made of points) {
            const { id, parents, session } = made.point
            const head = yield* headId(sql, session)
            // A session that was rewound went on from a Point earlier in the list, though not from its parent.
            if (
              yield* insert(sql, made, head === undefined || head === parents[0] || earlier.has(`${session} ${head}`))
            )
              added++
            earlier.add(`${session} ${id}`)
          }
          return added
        }),
      ),

    /** Removes the Points that `choose` picks, children first. Nothing is stashed or continued while it chooses. */
    remove: (root: string, choose: (points: Array<Point>, sessions: ReadonlyArray<SessionRow>) => Array<Point>) =>
      write(root, (sql, file) =>
        Effect.gen(function* () {
          const points = yield* parsed<Point>(file, yield* allRecords(sql))
          const chosen = choose(points, yield* sessions(sql))
          for (const { id } of chosen.toReversed()) {
            yield* sql`delete from terms where rowid = ${rowOf(sql, id)}`
            yield* sql`delete from points where id = ${id}`
          }
          return chosen
        }),
      ),

    /** Gives the space of removed Points back to the disk. */
    shrink: (root: string) => read<unknown>(root, undefined, (sql) => sql`vacuum`).pipe(Effect.asVoid),

    /** What SQLite finds wrong with the file, and each Point whose place in the graph is not what its record says. */
    faults: (root: string) =>
      read(root, [], (sql) =>
        Effect.map(
          sql<{ fault: string }>`
            select integrity_check as fault from pragma_integrity_check where integrity_check <> 'ok'
            union all select 'A row of ' || "table" || ' has lost its Point.' from pragma_foreign_key_check
            union all select 'Point ' || own.id || ' does not match its record.'
            from points as own left join records on point = own.n left join points as up on up.n = own.parent
            where iif(json_valid(body),
              body ->> 'id' is not own.id or ifnull(body ->> 'session' <> own.session, 0) or body ->> '$.parents[0]' is not up.id, 1)`,
          (rows) => rows.map(({ fault }) => fault),
        ),
      ),
  }
})

export class PointStore extends Context.Service<PointStore, Effect.Success<typeof make>>()(
  "dsh-belay/points/PointStore",
) {
  static readonly layer: Layer.Layer<PointStore, never, Settings> = Layer.effect(PointStore, make)
}
