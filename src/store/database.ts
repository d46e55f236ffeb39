/** Opens Belay's SQLite files: private, versioned, migrated forward, and left untouched when they are too new. */
import * as Effect from "effect/Effect"
import * as Reactivity from "effect/reactivity/Reactivity"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import type { SqlClient } from "effect/sql/SqlClient"
import { closeSync, existsSync, mkdirSync, openSync } from "node:fs"
import { dirname } from "node:path"
import { describeCause } from "../calls/Refusal.ts"

const REASONS = {
  Newer: "was written by a newer Belay and is left as it is. Upgrade Belay.",
  Damaged: "is damaged.",
  Locked: "is locked by another process. Try again.",
  Unusable: "cannot be used. Check its permissions and the free space, or set BELAY_HOME to a writable folder.",
} as const

export class StoreError extends Schema.TaggedError<StoreError>()("StoreError", {
  reason: Schema.Literals(Object.keys(REASONS) as Array<keyof typeof REASONS>),
  file: Schema.String,
  detail: Schema.String,
}) {
  readonly code = "E_STORE"
  override get message(): string {
    return `The store ${this.file} ${REASONS[this.reason]} (${this.detail})`
  }
}

const REASON_BY_SQLITE_CODE: Record<number, keyof typeof REASONS> = {
  5: "Locked",
  6: "Locked",
  11: "Damaged",
  26: "Damaged",
}

/** Classifies any failure of `file` by the SQLite error at the bottom of it. */
export const storeError = (file: string, failure: unknown): StoreError => {
  if (failure instanceof StoreError) return failure
  let cause = failure as { cause?: unknown; errcode?: number }
  while (cause?.cause) cause = cause.cause
  const detail = describeCause(cause)
  // Belay's statements are fixed, so one that does not fit the tables means that they were altered.
  const misfit = /no such (table|column|index)|has no column|values (for|were supplied)|datatype mismatch/.test(detail)
  const reason = misfit ? "Damaged" : REASON_BY_SQLITE_CODE[(cause?.errcode ?? 0) & 0xff]
  return new StoreError({ reason: reason ?? "Unusable", file, detail })
}

export interface DatabaseOptions {
  readonly file: string
  /** `migrations[n]` holds the statements that take version `n` to `n + 1`. A released one never changes. */
  readonly migrations: ReadonlyArray<ReadonlyArray<string>>
  /** `full` survives a power cut. `normal` survives a kill, and commits several times faster. */
  readonly synchronous: "full" | "normal"
  /** How long a statement blocks the event loop for another process's lock before it fails with `Locked`. */
  readonly busyMs?: number
}

export const openDatabase = ({
  file,
  migrations,
  synchronous,
  busyMs = 5000,
}: DatabaseOptions): Effect.Effect<SqlClient, StoreError, Scope.Scope> =>
  Effect.gen(function* () {
    yield* Effect.try(() => {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
      // Closing a descriptor drops every lock that this process holds on the file, so only a new one is opened here.
      if (!existsSync(file)) closeSync(openSync(file, "a", 0o600))
    })
    // Loading SQLite costs start-up time, which a call that needs no store should not pay.
    const SqliteClient = yield* Effect.promise(() => import("@effect/sql-sqlite-node/SqliteClient"))
    const sql = yield* SqliteClient.make({ filename: file, busyTimeout: busyMs })
    const version = Effect.gen(function* () {
      const [row] = yield* sql<{ user_version: number }>`pragma user_version`
      const found = row?.user_version ?? 0
      if (found <= migrations.length) return found
      return yield* new StoreError({ reason: "Newer", file, detail: `format ${found}; this is ${migrations.length}` })
    })
    const migrate = Effect.gen(function* () {
      // Asked again under the write lock, because another process may have migrated since.
      for (const statement of migrations.slice(yield* version).flat()) yield* sql.unsafe(statement)
      yield* sql.unsafe(`pragma user_version = ${migrations.length}`)
    })
    yield* sql.unsafe(`pragma synchronous = ${synchronous}`)
    if ((yield* version) < migrations.length) yield* sql.withTransaction(migrate)
    return sql
  }).pipe(
    Effect.provide(Reactivity.layer),
    Effect.catchDefect(Effect.fail),
    Effect.mapError((failure) => storeError(file, failure)),
  )
