/**
 * The connections to one kind of database, each opened on first use. A file that was deleted or replaced is opened
 * again, one from a newer Belay is left alone, and one on a shared mount is opened afresh for each use.
 */
import * as Effect from "effect/Effect"
import * as RcMap from "effect/RcMap"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { SqlClient } from "effect/sql/SqlClient"
import { isSqlError, type SqlError } from "effect/sql/SqlError"
import { renameSync, rmSync } from "node:fs"
import type { StoreError } from "../../ports/stores/StoreError.ts"
import { revalidate } from "../node/files/mounts.ts"
import { type DatabaseOptions, diagnose, logsOf, openDatabase, storeError, tryStore } from "./database.ts"
import { inodeOf } from "./inode.ts"
import { isShared, requireUnshared, withSharedDatabase } from "./sharedDatabase.ts"

const MAX_OPEN = 16
const WAITS = {
  rebuildable: { times: 200, schedule: Schedule.spaced(15) },
  precious: { times: 1000, schedule: Schedule.jittered(Schedule.spaced(20)) },
}

export type Query<A> = (sql: SqlClient, file: string) => Effect.Effect<A, StoreError | SqlError>

export interface PoolOptions extends Omit<DatabaseOptions, "file"> {
  /** Where the database of the workspace `root` is. */
  readonly fileOf: (root: string) => string
  /** Runs on each new connection, before its first query. */
  readonly setUp?: (sql: SqlClient, file: string, root: string) => Effect.Effect<unknown, SqlError>
}

/** A query may be run more than once. A `rebuildable` database that it finds damaged is set aside and made again. */
export interface Pool {
  /** Makes the database if there is none. */
  readonly query: <A>(root: string, query: Query<A>) => Effect.Effect<A, StoreError>
  /** Gives `absent`, and creates nothing, where there is no database. */
  readonly read: <A>(root: string, absent: NoInfer<A>, query: Query<A>) => Effect.Effect<A, StoreError>
  /** All or nothing, and one at a time across processes. */
  readonly write: <A>(root: string, query: Query<A>) => Effect.Effect<A, StoreError>
}

const identityOf = (file: string) => tryStore(file, () => inodeOf(file))

const setAside = Effect.fnUntraced(function* (file: string) {
  yield* tryStore(file, () => logsOf(file).forEach((log) => rmSync(log, { force: true })))
  if ((yield* identityOf(file)) !== undefined) yield* tryStore(file, () => renameSync(file, `${file}.damaged`))
})

const whileLocked = (worth: DatabaseOptions["worth"]) => ({
  ...WAITS[worth],
  while: ({ reason }: StoreError) => reason === "Locked",
})

export const makePool: (options: PoolOptions) => Effect.Effect<Pool, never, Scope.Scope> = Effect.fnUntraced(
  function* ({ fileOf, setUp = () => Effect.void, ...kind }) {
    const isPrecious = kind.worth === "precious"
    const turn = yield* Semaphore.make(1)
    /** The files that are open, oldest first, with the inode that each had then. */
    const connections = new Map<string, { sql: SqlClient; inode: bigint | undefined; isSetUp: boolean }>()
    const open = yield* RcMap.make({
      lookup: Effect.fnUntraced(function* (file: string) {
        const sql = yield* openDatabase({ ...kind, file })
        const connection = { sql, inode: yield* identityOf(file), isSetUp: false }
        connections.set(file, connection)
        return connection
      }),
      idleTimeToLive: "Infinity",
    })

    /** A connection that is in use closes once it is given back. */
    const close = Effect.fnUntraced(function* (file: string) {
      connections.delete(file)
      yield* Effect.ignoreCause(RcMap.invalidate(open, file))
    })

    const connect = Effect.fnUntraced(function* (file: string) {
      const known = connections.get(file)
      // What is written to a file that was since removed or replaced could never be read again.
      if (known && known.inode !== (yield* identityOf(file))) yield* close(file)
      // Every read and edit comes this way. Those queries take turns, so none needs to borrow to keep its file open.
      else if (known && !isPrecious) return known
      if (!connections.has(file) && connections.size >= MAX_OPEN) yield* close(connections.keys().next().value!)
      return yield* Effect.tapError(RcMap.get(open, file), () => close(file))
    })

    const once = Effect.fnUntraced(function* <A>(root: string, file: string, query: Query<A>, mayWrite: boolean) {
      const ask = (sql: SqlClient, isSetUp: boolean): Effect.Effect<A, StoreError> =>
        Effect.andThen(isSetUp ? Effect.void : setUp(sql, file, root), () => query(sql, file)).pipe(
          // A failed commit arrives as a defect. So does a damaged row of a store that has no checks of its own.
          Effect.catchDefect((defect) =>
            isSqlError(defect) || !isPrecious ? Effect.fail(defect) : Effect.die(defect),
          ),
          Effect.catch((failure) => diagnose(sql, { ...kind, file }, failure)),
        )
      if (yield* tryStore(file, () => isShared(file))) {
        yield* close(file)
        const inTurn = withSharedDatabase({ ...kind, file }, (sql) => ask(sql, false))
        return yield* isPrecious ? Effect.retry(inTurn, whileLocked("precious")) : inTurn
      }
      const connection = yield* connect(file)
      const result = yield* ask(connection.sql, connection.isSetUp)
      connection.isSetUp = true
      if (mayWrite) yield* requireUnshared(file)
      return result
    }, Effect.scoped)

    const run = <A>(root: string, file: string, query: Query<A>, writes: boolean): Effect.Effect<A, StoreError> => {
      // A precious write that fails once it is committed is never repeated, because it could then be there twice.
      if (isPrecious) return once(root, file, query, writes)
      const use = Effect.suspend(() => once(root, file, query, true))
      const rebuild = (error: StoreError): Effect.Effect<A, StoreError> =>
        close(file).pipe(
          Effect.andThen(Effect.mapError(setAside(file), () => error)),
          Effect.andThen(Effect.logWarning(`${error.message} It was set aside, and what it held is forgotten.`)),
          Effect.andThen(use),
        )
      return use.pipe(
        Effect.catchIf(({ reason }) => reason === "Damaged", rebuild),
        Effect.catchDefect((defect) => storeError(file, defect)),
        Effect.withTracerEnabled(false),
        Effect.uninterruptible,
        // Queries are synchronous, so taking turns costs nothing, and no file is set aside while it is in use.
        turn.withPermits(1),
        Effect.retry(whileLocked("rebuildable")),
      )
    }

    return {
      query: (root, query) => Effect.suspend(() => run(root, fileOf(root), query, false)),
      read: Effect.fnUntraced(function* (root, absent, query) {
        const file = fileOf(root)
        revalidate(file)
        return (yield* identityOf(file)) === undefined ? absent : yield* run(root, file, query, false)
      }),
      write: (root, query) =>
        Effect.suspend(() => run(root, fileOf(root), (sql, file) => sql.withTransaction(query(sql, file)), true)),
    } satisfies Pool
  },
)
