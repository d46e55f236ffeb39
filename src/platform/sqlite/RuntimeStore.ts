/**
 * Each workspace's `hash-store.sqlite`, opened on first use. One that is deleted is made again, and one that is damaged
 * is set aside first. One from a newer Belay is left alone. Waiting for another process never blocks the event loop.
 */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Schedule from "effect/Schedule"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import { renameSync, rmSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, join, resolve, sep } from "node:path"
import { type DatabaseOptions, diagnose, logsOf, openDatabase, type StoreError, storeError } from "./database.ts"
import { STORE_FILE, sweepCentralStores, sweepStore } from "./housekeeping.ts"
import { inodeOf } from "./inode.ts"
import { workspaceName } from "../node/locations.ts"
import { RUNTIME_MIGRATIONS } from "./runtimeSchema.ts"
import { clearSecretBaselines } from "./secretBaselines.ts"
import { Settings } from "../../settings/Settings.ts"
import { isShared, requireUnshared, withSharedDatabase } from "./sharedDatabase.ts"

const MAX_OPEN = 16
const BLOCKING_WAIT_MS = 10
const RETRY_MS = 15
const RETRIES = 200
const WRITES_PER_SWEEP = 2000

export type Query<A> = (sql: SqlClient) => Effect.Effect<A, SqlError>

export interface RuntimeStoreService {
  /** `query` may be run more than once. */
  readonly query: <A>(root: string, query: Query<A>) => Effect.Effect<A, StoreError>
  /** Likewise, in one transaction. */
  readonly transact: <A>(root: string, query: Query<A>) => Effect.Effect<A, StoreError>
}

interface Connection {
  readonly file: string
  readonly sql: SqlClient
  readonly scope: Scope.Closeable
  readonly inode: bigint | undefined
}

/** Where the store of the workspace `root` is, under the setting `store_dir`. */
export const runtimeStoreFile = (home: string, place: string, root: string): string => {
  if (place === "workspace") return join(resolve(root), ".belay", STORE_FILE)
  const folder = place === "central" ? join(home, "runtime") : resolve(root, place.replace(/^~(?=$|[\\/])/, homedir))
  return join(folder, workspaceName(root), STORE_FILE)
}

const optionsOf = (file: string): DatabaseOptions => ({
  file,
  migrations: RUNTIME_MIGRATIONS,
  worth: "rebuildable",
  busyMs: BLOCKING_WAIT_MS,
})

const setAside = (file: string): void => {
  for (const log of logsOf(file)) rmSync(log, { force: true })
  if (inodeOf(file) !== undefined) renameSync(file, `${file}.damaged`)
}

const make = Effect.gen(function* () {
  const { home, values: settings } = yield* Settings
  const connections = new Map<string, Connection>()
  /** By store, for those that have been used. */
  const writesToSweep = new Map<string, number>()
  // Every query is synchronous, so one turn for all stores costs nothing, and none is closed while in use.
  const turn = yield* Semaphore.make(1)
  const fileOf = (root: string): string =>
    connections.get(root)?.file ?? runtimeStoreFile(home, settings.store_dir, root)

  const close = (root: string): Effect.Effect<void> =>
    Effect.suspend(() => {
      const connection = connections.get(root)
      if (!connection) return Effect.void
      connections.delete(root)
      writesToSweep.delete(connection.file)
      return Effect.ignoreCause(Scope.close(connection.scope, Exit.void))
    })

  const tidyAround = (root: string, file: string, now: number): void => {
    if (settings.store_dir === "central") sweepCentralStores(join(home, "runtime"), dirname(file), settings, now)
    else if (settings.auto_gitignore && file.startsWith(resolve(root) + sep)) {
      writeFileSync(join(dirname(file), ".gitignore"), "*\n", { flag: "wx", mode: 0o600 })
    }
  }

  const setUp = Effect.fnUntraced(function* (root: string, file: string, sql: SqlClient) {
    // Otherwise the lines of an undo entry that is gone would stay in the file.
    yield* sql`pragma secure_delete = on`
    if (writesToSweep.has(file)) return
    writesToSweep.set(file, 0)
    // Where the store is busy or the disk is full, the next process tries again.
    yield* Effect.ignore(clearSecretBaselines(sql))
    const now = yield* Clock.currentTimeMillis
    yield* Effect.ignore(Effect.try(() => tidyAround(root, file, now)))
  })

  const connect = Effect.fnUntraced(function* (root: string) {
    const known = connections.get(root)
    if (known && known.inode === inodeOf(known.file)) return known.sql
    yield* close(root)
    if (connections.size >= MAX_OPEN) yield* close(connections.keys().next().value!)
    const file = fileOf(root)
    const scope = yield* Scope.make()
    const sql = yield* Scope.provide(openDatabase(optionsOf(file)), scope).pipe(
      Effect.tap((sql) => setUp(root, file, sql)),
      Effect.onError(() => Scope.close(scope, Exit.void)),
    )
    connections.set(root, { file, sql, scope, inode: inodeOf(file) })
    return sql
  })

  const use = <A>(root: string, run: (sql: SqlClient, file: string) => Effect.Effect<A, SqlError>) => {
    const once = Effect.suspend((): Effect.Effect<A, unknown> => {
      const file = fileOf(root)
      const ask = (sql: SqlClient): Effect.Effect<A, StoreError> =>
        Effect.suspend(() => run(sql, file)).pipe(
          Effect.catchDefect(Effect.fail),
          Effect.catch((failure) => diagnose(sql, optionsOf(file), failure)),
        )
      if (!isShared(file)) return Effect.tap(Effect.flatMap(connect(root), ask), requireUnshared(file))
      const inTurn = withSharedDatabase(optionsOf(file), (sql) => Effect.andThen(setUp(root, file, sql), ask(sql)))
      return Effect.andThen(close(root), inTurn)
    }).pipe(
      Effect.catchDefect(Effect.fail),
      Effect.mapError((failure) => storeError(fileOf(root), failure)),
    )
    const rebuild = (error: StoreError): Effect.Effect<A, StoreError> =>
      close(root).pipe(
        Effect.andThen(Effect.try({ try: () => setAside(error.file), catch: () => error })),
        Effect.andThen(Effect.logWarning(`${error.message} It was set aside, and its anchors will be refused.`)),
        Effect.andThen(once),
      )
    return once.pipe(
      Effect.catchIf(({ reason }) => reason === "Damaged", rebuild),
      Effect.withTracerEnabled(false),
      Effect.uninterruptible,
      turn.withPermits(1),
      Effect.retry({ while: ({ reason }) => reason === "Locked", times: RETRIES, schedule: Schedule.spaced(RETRY_MS) }),
    )
  }

  const sweepIfDue = Effect.fnUntraced(function* (sql: SqlClient, file: string) {
    const left = writesToSweep.get(file) ?? 0
    writesToSweep.set(file, left > 0 ? left - 1 : WRITES_PER_SWEEP)
    if (left === 0) yield* sweepStore(sql, settings, yield* Clock.currentTimeMillis)
  })

  yield* Effect.addFinalizer(() => Effect.forEach([...connections.keys()], close))
  return RuntimeStore.of({
    query: (root, query) => use(root, (sql) => query(sql)),
    transact: (root, query) =>
      use(root, (sql, file) => sql.withTransaction(Effect.tap(query(sql), sweepIfDue(sql, file)))),
  })
})

export class RuntimeStore extends Context.Service<RuntimeStore, RuntimeStoreService>()("dsh-belay/store/RuntimeStore") {
  static readonly layer: Layer.Layer<RuntimeStore, never, Settings> = Layer.effect(RuntimeStore, make)
}
