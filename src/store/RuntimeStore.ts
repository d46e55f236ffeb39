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
import { openDatabase, type StoreError, storeError } from "./database.ts"
import { STORE_FILE, sweepCentralStores, sweepStore } from "./housekeeping.ts"
import { inodeOf } from "./inode.ts"
import { workspaceName } from "./locations.ts"
import { RUNTIME_MIGRATIONS } from "./runtimeSchema.ts"
import { clearSecretBaselines } from "./secretBaselines.ts"
import { Settings } from "./Settings.ts"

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
  writesToSweep: number
}

/** Where the store of the workspace `root` is, under the setting `store_dir`. */
export const runtimeStoreFile = (home: string, place: string, root: string): string => {
  if (place === "workspace") return join(resolve(root), ".belay", STORE_FILE)
  const folder = place === "central" ? join(home, "runtime") : resolve(root, place.replace(/^~(?=$|[\\/])/, homedir))
  return join(folder, workspaceName(root), STORE_FILE)
}

const setAside = (file: string): void => {
  for (const suffix of ["-wal", "-shm"]) rmSync(file + suffix, { force: true })
  if (inodeOf(file) !== undefined) renameSync(file, `${file}.damaged`)
}

const make = Effect.gen(function* () {
  const { home, values: settings } = yield* Settings
  const connections = new Map<string, Connection>()
  // Every query is synchronous, so one turn for all stores costs nothing, and none is closed while in use.
  const turn = yield* Semaphore.make(1)
  const fileOf = (root: string): string =>
    connections.get(root)?.file ?? runtimeStoreFile(home, settings.store_dir, root)

  const close = (root: string): Effect.Effect<void> =>
    Effect.suspend(() => {
      const scope = connections.get(root)?.scope
      connections.delete(root)
      return scope ? Effect.ignoreCause(Scope.close(scope, Exit.void)) : Effect.void
    })

  const tidyAround = (root: string, file: string, now: number): void => {
    if (settings.store_dir === "central") sweepCentralStores(join(home, "runtime"), dirname(file), settings, now)
    else if (settings.auto_gitignore && file.startsWith(resolve(root) + sep)) {
      writeFileSync(join(dirname(file), ".gitignore"), "*\n", { flag: "wx", mode: 0o600 })
    }
  }

  const connect = Effect.fnUntraced(function* (root: string) {
    const known = connections.get(root)
    if (known && known.inode === inodeOf(known.file)) return known
    yield* close(root)
    if (connections.size >= MAX_OPEN) yield* close(connections.keys().next().value!)
    const file = fileOf(root)
    const scope = yield* Scope.make()
    const options = { file, migrations: RUNTIME_MIGRATIONS, worth: "rebuildable", busyMs: BLOCKING_WAIT_MS } as const
    const sql = yield* Scope.provide(openDatabase(options), scope).pipe(
      // Otherwise the lines of an undo entry that is gone would stay in the file.
      Effect.tap((sql) => sql`pragma secure_delete = on`),
      // Where the store is busy or the disk is full, the next process tries again.
      Effect.tap((sql) => Effect.ignore(clearSecretBaselines(sql))),
      Effect.onError(() => Scope.close(scope, Exit.void)),
    )
    const connection: Connection = { file, sql, scope, inode: inodeOf(file), writesToSweep: 0 }
    connections.set(root, connection)
    const now = yield* Clock.currentTimeMillis
    yield* Effect.ignore(Effect.try(() => tidyAround(root, file, now)))
    return connection
  })

  const use = <A>(root: string, run: (connection: Connection) => Effect.Effect<A, SqlError>) => {
    const once = Effect.flatMap(connect(root), run).pipe(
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

  const sweepIfDue = Effect.fnUntraced(function* (connection: Connection) {
    if (connection.writesToSweep-- > 0) return
    connection.writesToSweep = WRITES_PER_SWEEP
    yield* sweepStore(connection.sql, settings, yield* Clock.currentTimeMillis)
  })

  yield* Effect.addFinalizer(() => Effect.forEach([...connections.keys()], close))
  return RuntimeStore.of({
    query: (root, query) => use(root, ({ sql }) => query(sql)),
    transact: (root, query) =>
      use(root, (connection) =>
        connection.sql.withTransaction(Effect.tap(query(connection.sql), sweepIfDue(connection))),
      ),
  })
})

export class RuntimeStore extends Context.Service<RuntimeStore, RuntimeStoreService>()("dsh-belay/store/RuntimeStore") {
  static readonly layer: Layer.Layer<RuntimeStore, never, Settings> = Layer.effect(RuntimeStore, make)
}
