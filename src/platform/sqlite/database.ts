/** Opens Belay's SQLite files: private, versioned, migrated forward, and left untouched when they are too new. */
import * as Effect from "effect/Effect"
import * as Reactivity from "effect/reactivity/Reactivity"
import type * as Scope from "effect/Scope"
import type { SqlClient } from "effect/sql/SqlClient"
import { randomUUID } from "node:crypto"
import { closeSync, constants, copyFileSync, existsSync, linkSync, openSync, rmSync, statSync } from "node:fs"
import { dirname } from "node:path"
import { nodeProblem } from "../node/nodeVersion.ts"
import { describeCause } from "../../ports/Refusal.ts"
import { StoreError } from "../../ports/stores/StoreError.ts"
import { makeFolder } from "../node/files/makeFolder.ts"
import { loadSqlite } from "./sqlite.ts"
import { discard } from "../node/windows/heldFiles.ts"

const REASON_BY_SQLITE_CODE: Record<number, StoreError["reason"]> = {
  1: "BadQuery",
  5: "Locked",
  6: "Locked",
  11: "Damaged",
  19: "BadQuery",
  20: "BadQuery",
  25: "BadQuery",
  26: "Damaged",
}

/** Classifies any failure of `file` by the SQLite error at the bottom of it. */
export const storeError = (file: string, failure: unknown): StoreError => {
  if (failure instanceof StoreError) return failure
  let cause = failure as { cause?: unknown; errcode?: number }
  while (cause?.cause) cause = cause.cause
  const reason = REASON_BY_SQLITE_CODE[(cause?.errcode ?? 0) & 0xff] ?? "Unusable"
  return new StoreError({ reason, file, detail: describeCause(cause) })
}

export const tryStore = <A>(file: string, run: () => A): Effect.Effect<A, StoreError> =>
  Effect.try({ try: run, catch: (cause) => storeError(file, cause) })

export const requireKnownFormat = (file: string, found: number, format: number): void => {
  if (found > format) throw new StoreError({ reason: "Newer", file, detail: `format ${found}; this is ${format}` })
}

export interface DatabaseOptions {
  readonly file: string
  /** `migrations[n]` holds the statements that take version `n` to `n + 1`. A released one never changes. */
  readonly migrations: ReadonlyArray<ReadonlyArray<string>>
  /**
   * A `precious` database survives a power cut, and is never empty, so that one cut down to nothing is seen as damage.
   * A `rebuildable` one survives a kill and commits several times faster, and any change to its tables is damage.
   */
  readonly worth: "precious" | "rebuildable"
  /** How long a statement blocks the event loop for another process's lock before it fails with `Locked`. */
  readonly busyMs?: number
}

/** A write-ahead log is several times faster, and is safe only on a local disk. */
type JournalMode = "write-ahead" | "rollback"

const connect = Effect.fnUntraced(function* (filename: string, journal: JournalMode, busyTimeout?: number) {
  // Loading SQLite costs start-up time, which a call that needs no store should not pay.
  loadSqlite()
  const SqliteClient = yield* Effect.promise(() => import("@effect/sql-sqlite-node/SqliteClient"))
  return yield* SqliteClient.make({ filename, busyTimeout, disableWAL: journal === "rollback" })
})

/** Closing a descriptor drops every lock that this process holds on the file, so this is only for a new one. */
const touch = (file: string): void => closeSync(openSync(file, "a", 0o600))

export const logsOf = (file: string): Array<string> => ["-wal", "-shm", "-journal"].map((suffix) => file + suffix)

const createWithHeader = Effect.fnUntraced(function* (file: string, journal: JournalMode) {
  const draft = `${file}.${randomUUID()}.new`
  yield* Effect.addFinalizer(() => Effect.sync(() => discard(draft)))
  touch(draft)
  // SQLite would replay the log of a database that was removed into the new one.
  for (const log of logsOf(file)) if (existsSync(log) && !existsSync(file)) rmSync(log, { force: true })
  yield* Effect.scoped(Effect.flatMap(connect(draft, journal), (sql) => sql`pragma user_version = 0`))
  try {
    // Unlike a rename, a link cannot replace a database that another process has just made.
    linkSync(draft, file)
  } catch {
    if (!existsSync(file)) copyFileSync(draft, file, constants.COPYFILE_EXCL)
  }
}, Effect.scoped)

const definitionsIn = (sql: SqlClient) =>
  Effect.map(sql<{ sql: string | null }>`select sql from sqlite_schema`, (rows) => rows.map((row) => row.sql))

/** SQLite accepts any definition that still parses, though one changed byte can take away a table's key. */
const hasItsTables = Effect.fnUntraced(function* (sql: SqlClient, statements: ReadonlyArray<string>) {
  const model = yield* connect(":memory:", "rollback")
  for (const statement of statements) yield* model.unsafe(statement)
  const found = yield* definitionsIn(sql)
  return (yield* definitionsIn(model)).every((definition) => found.includes(definition))
}, Effect.scoped)

const passesIntegrityCheck = (sql: SqlClient) =>
  Effect.map(sql<{ integrity_check: string }>`pragma main.integrity_check(1)`, ([row]) => row?.integrity_check === "ok")

/**
 * Fails with what a query's failure means. SQLite reports a bad query as it does a lost table, and a query can meet
 * damage in some other file, so the database itself is examined before it is called damaged.
 */
export const diagnose = (
  sql: SqlClient,
  { file, migrations, worth }: DatabaseOptions,
  failure: unknown,
): Effect.Effect<never, StoreError> =>
  Effect.gen(function* () {
    const error = storeError(file, failure)
    const { reason, detail } = error
    // Nothing is done to a precious database on SQLite's word, and it may be too large to check in passing.
    const inDoubt = reason === "BadQuery" || (reason === "Damaged" && worth === "rebuildable")
    if (!inDoubt) return yield* error
    const isSound =
      (yield* hasItsTables(sql, migrations.flat())) && (reason === "BadQuery" || (yield* passesIntegrityCheck(sql)))
    return yield* new StoreError({ reason: isSound ? "BadQuery" : "Damaged", file, detail })
  }).pipe(
    Effect.provide(Reactivity.layer),
    Effect.mapError((cause) => storeError(file, cause)),
  )

export const openDatabase = (
  { file, migrations, worth, busyMs }: DatabaseOptions,
  journal: JournalMode = "write-ahead",
): Effect.Effect<SqlClient, StoreError, Scope.Scope> =>
  Effect.gen(function* () {
    const precious = worth === "precious"
    const problem = nodeProblem()
    if (problem) return yield* new StoreError({ reason: "WrongNode", file, detail: problem })
    const damaged = (detail: string): StoreError => new StoreError({ reason: "Damaged", file, detail })
    makeFolder(dirname(file), 0o700)
    if (!existsSync(file)) yield* precious ? createWithHeader(file, journal) : Effect.sync(() => touch(file))
    if (precious && statSync(file).size === 0) return yield* damaged("the file is empty")
    const sql = yield* connect(file, journal, busyMs)
    const version = Effect.gen(function* () {
      const [row] = yield* sql<{ user_version: number }>`pragma user_version`
      const found = row?.user_version ?? 0
      requireKnownFormat(file, found, migrations.length)
      return found
    })
    // Effect's migrator counts in a table of its own, which released files lack: it would add the table, and then run
    // the first migration again. It also accepts a file that is newer than its migrations.
    const migrate = Effect.gen(function* () {
      // Asked again under the write lock, because another process may have migrated since.
      for (const statement of migrations.slice(yield* version).flat()) yield* sql.unsafe(statement)
      yield* sql.unsafe(`pragma user_version = ${migrations.length}`)
    })
    yield* sql.unsafe(`pragma synchronous = ${precious ? "full" : "normal"}`)
    // On macOS, a plain sync leaves the data in the drive's own cache.
    if (precious) yield* sql`pragma fullfsync = on`
    if ((yield* version) < migrations.length) yield* sql.withTransaction(migrate)
    if (!precious && !(yield* hasItsTables(sql, migrations.flat()))) return yield* damaged("its tables were altered")
    return sql
  }).pipe(
    Effect.provide(Reactivity.layer),
    Effect.catchDefect(Effect.fail),
    Effect.mapError((failure) => {
      const error = storeError(file, failure)
      // These statements are fixed, so one that does not fit the tables means that they were altered.
      const misfit = /no such (table|column|index)|has no column|already exists|datatype mismatch/.test(error.detail)
      return error.reason === "BadQuery"
        ? new StoreError({ reason: misfit ? "Damaged" : "Unusable", file, detail: error.detail })
        : error
    }),
  )
