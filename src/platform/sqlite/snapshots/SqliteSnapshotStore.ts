/** Each workspace's history, in `rewind/<workspace>.sqlite`. A record is JSON under a checksum. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { SqlClient } from "effect/sql/SqlClient"
import { LRUCache } from "lru-cache"
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import type { Batch, Change, Head, KnownFile, StoredTurn, ToolWrite } from "../../../ports/stores/SnapshotStore.ts"
import { isUnfinished, SnapshotStore } from "../../../ports/stores/SnapshotStore.ts"
import { StoreError } from "../../../ports/stores/StoreError.ts"
import { expiry } from "../../../settings/expiry.ts"
import { Settings } from "../../../settings/Settings.ts"
import { seal, unseal } from "../../../text/records.ts"
import { makePace } from "../../../walk/pace.ts"
import { workspaceName } from "../../node/locations.ts"
import { logsOf } from "../database.ts"
import { makePool } from "../pool.ts"
import { insertRows } from "./insertRows.ts"
import { insertPack, makePacks, PACK_TABLES, readContent, repack } from "./packs.ts"
import { ignoringFailure } from "../../node/files/nodeErrors.ts"

const MIGRATIONS = [
  [
    "create table head (id integer primary key, record blob not null)",
    "create table files (path text primary key, record blob not null) without rowid",
    "create table changes (seq integer primary key autoincrement, record blob not null)",
    "create table writes (id text not null unique, record blob not null)",
    `create table turns (
      id text not null unique, unfinished integer not null, untold integer not null, alive integer not null,
      record blob not null
    )`,
    "create index unfinished_turns on turns (unfinished)",
    "create table pins (point text primary key, seq integer not null) without rowid",
    ...PACK_TABLES,
  ],
]

const PAGE_ROWS = 1000
const BLOCKING_WAIT_MS = 10

export const snapshotsFile = (home: string, root: string): string =>
  join(home, "rewind", `${workspaceName(root)}.sqlite`)

/** JSON, because a path may hold a lone surrogate, which SQLite's text cannot. */
const keyOf = JSON.stringify

const encode = (value: unknown): Buffer => seal([Buffer.from(JSON.stringify(value))])

interface Row {
  readonly record: Uint8Array
}

/** A damaged record fails the query, since history with a hole in it could take back the wrong change. */
const decode = <A>({ record }: Row, file: string): A => {
  const body = unseal(record)
  if (body) return JSON.parse(body.toString()) as A
  throw new StoreError({ reason: "Damaged", file, detail: "a record fails its checksum" })
}

const saveRecords = Effect.fnUntraced(function* (sql: SqlClient, batch: Batch) {
  if (batch.head) yield* sql`replace into head values (1, ${encode(batch.head)})`
  const files: Array<Array<unknown>> = []
  for (const [path, known] of batch.files ?? []) {
    if (known) files.push([keyOf(path), encode([path, known])])
    else yield* sql`delete from files where path = ${keyOf(path)}`
  }
  yield* insertRows(sql, "replace into files", files)
  yield* insertRows(sql, "insert into changes (record)", batch.newChanges?.map((change) => [encode(change)]) ?? [])
  for (const [seq, change] of batch.changes ?? []) {
    yield* change
      ? sql`replace into changes values (${seq}, ${encode(change)})`
      : sql`delete from changes where seq = ${seq}`
  }
  for (const [id, write] of batch.writes ?? []) {
    if (!write) yield* sql`delete from writes where id = ${id}`
    // A snapshot may have taken the write in before it was marked as done.
    else if (write.done) yield* sql`update writes set record = ${encode(write)} where id = ${id}`
    else yield* sql`insert into writes values (${id}, ${encode(write)})`
  }
  for (const [id, turn] of batch.turns ?? []) {
    yield* turn
      ? sql`insert into turns values (${id}, ${+isUnfinished(turn)}, ${+!!turn.notice}, ${turn.startedAt}, ${encode(turn)})
          on conflict do update set unfinished = excluded.unfinished, untold = excluded.untold, record = excluded.record`
      : sql`delete from turns where id = ${id}`
  }
  for (const [id, time] of batch.aliveAt ?? []) yield* sql`update turns set alive = ${time} where id = ${id}`
  for (const [point, seq] of batch.pins ?? []) {
    yield* seq === null
      ? sql`delete from pins where point = ${point}`
      : sql`replace into pins values (${point}, ${seq})`
  }
})

/** Marks a store that holds the files of a Point, so that age alone does not remove it. */
const pinnedMark = (file: string): string => `${file}.pinned`

const removeUnusedStores = (inUse: string, oldest: number): void => {
  for (const name of readdirSync(dirname(inUse)).filter((name) => name.endsWith(".sqlite"))) {
    const file = join(dirname(inUse), name)
    const parts = [file, ...logsOf(file)].filter((part) => existsSync(part))
    if (file === inUse || existsSync(pinnedMark(file))) continue
    if (parts.some((part) => statSync(part).mtimeMs >= oldest)) continue
    // On Windows, a store that an idle process has open cannot be removed.
    ignoringFailure(() => parts.forEach((part) => rmSync(part, { force: true })))
  }
}

const make = Effect.gen(function* () {
  const { home, values: settings } = yield* Settings
  const places = new LRUCache<string, string>({ max: 16, memoMethod: (root) => snapshotsFile(home, root) })
  const { read, write } = yield* makePool({
    fileOf: (root) => places.memo(root),
    migrations: MIGRATIONS,
    worth: "rebuildable",
    busyMs: BLOCKING_WAIT_MS,
    setUp: Effect.fnUntraced(function* (_sql, file) {
      const oldest = expiry(yield* Clock.currentTimeMillis, settings.rewind_max_age_s)
      yield* Effect.ignore(Effect.try(() => removeUnusedStores(file, oldest)))
    }),
  })

  const rows = <Found extends object, A>(
    root: string,
    query: string,
    values: Array<unknown>,
    convert: (row: Found, file: string) => A,
  ): Effect.Effect<Array<A>, StoreError> =>
    read(root, [], (sql, file) =>
      Effect.map(sql.unsafe<Found>(query, values), (found) => found.map((row) => convert(row, file))),
    )

  const count = (root: string, query: string) =>
    Effect.map(
      rows(root, query, [], ({ n }: { n: number }) => n),
      ([n = 0]) => n,
    )

  const placesOf = (root: string, hashes: ReadonlyArray<string>) =>
    rows(
      root,
      "select hash, pack from contents where hash in (select value from json_each(?))",
      [JSON.stringify(hashes)],
      (row: { hash: string; pack: number }) => row,
    )

  /** Only a snapshot holds the history's lock. For any other batch, a sweep could remove what was just found. */
  const newContents = Effect.fnUntraced(function* (root: string, { head, contents }: Batch) {
    const fresh = new Map(contents)
    for (const { hash } of head ? yield* placesOf(root, [...fresh.keys()]) : []) fresh.delete(hash)
    return fresh
  })

  return SnapshotStore.of({
    save: Effect.fn("SnapshotStore.save")(function* (root, batch) {
      const packs = batch.contents?.size ? yield* makePacks(yield* newContents(root, batch)) : []
      yield* write(
        root,
        Effect.fnUntraced(function* (sql, file) {
          const [head] = batch.head && batch.follows ? yield* sql<Row>`select record from head` : [null]
          if (head !== null && (head && decode<Head>(head, file).revision) !== batch.follows) {
            return yield* new StoreError({
              reason: "Unusable",
              file,
              detail: "it was removed or replaced while in use",
            })
          }
          for (const pack of packs) yield* insertPack(sql, pack)
          yield* saveRecords(sql, batch)
          if (!batch.pins?.size) return
          if ((yield* sql`select 1 from pins limit 1`).length > 0) writeFileSync(pinnedMark(file), "")
          else rmSync(pinnedMark(file), { force: true })
        }),
      )
    }),
    head: (root) => Effect.map(rows(root, "select record from head", [], decode<Head>), ([head]) => head),
    files: (root, after) =>
      rows(
        root,
        `select record from files where path > ? order by path limit ${PAGE_ROWS}`,
        [after && keyOf(after)],
        decode<[string, KnownFile]>,
      ),
    changes: (root, after) =>
      rows(
        root,
        `select seq, record from changes where seq > ? order by seq limit ${PAGE_ROWS}`,
        [after],
        (row: Row & { seq: number }, file) => ({ ...decode<Change>(row, file), seq: row.seq }),
      ),
    lastSeq: (root) => count(root, "select seq as n from sqlite_sequence where name = 'changes'"),
    writes: (root) => rows(root, "select record from writes order by rowid", [], decode<ToolWrite>),
    turns: (root, which) =>
      rows(
        root,
        `select alive, record from turns ${which === "all" ? "" : `where ${which} = 1`} order by rowid`,
        [],
        (row: Row & { alive: number }, file) => ({ ...decode<StoredTurn>(row, file), aliveAt: row.alive }),
      ),
    pins: (root) =>
      Effect.map(
        rows(root, "select * from pins", [], ({ point, seq }: { point: string; seq: number }) => [point, seq] as const),
        (pins) => new Map(pins),
      ),
    content: (root, hash) => read(root, undefined, (sql) => readContent(sql, hash)),
    contents: (root, after) =>
      rows(
        root,
        `select hash, size from contents where hash > ? order by hash limit ${PAGE_ROWS}`,
        [after],
        (row: { hash: string; size: number }) => row,
      ),
    removeContents: Effect.fnUntraced(function* (root, hashes) {
      const pace = makePace()
      for (const [id, gone] of Map.groupBy(yield* placesOf(root, hashes), ({ pack }) => pack)) {
        yield* Effect.andThen(
          write(root, (sql) =>
            repack(
              sql,
              id,
              gone.map(({ hash }) => hash),
            ),
          ),
          pace,
        )
      }
    }),
    bytes: (root) =>
      count(
        root,
        `select (page_count - freelist_count) * page_size as n
          from pragma_page_count(), pragma_freelist_count(), pragma_page_size()`,
      ),
  })
})

export const layer: Layer.Layer<SnapshotStore, never, Settings> = Layer.effect(SnapshotStore, make)
