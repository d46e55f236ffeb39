/**
 * The connections to one kind of database, each opened on first use. A file that was deleted or replaced is opened
 * again, one from a newer Belay is left alone, and one on a shared mount is opened afresh for each use.
 */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as RcMap from "effect/RcMap"
import { TracerEnabled } from "effect/References"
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

const isLocked = ({ reason }: StoreError): boolean => reason === "Locked"

const whileLocked = (worth: DatabaseOptions["worth"]) => ({ ...WAITS[worth], while: isLocked })

const withoutSpans = <A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> =>
  Effect.withFiber((fiber) => (fiber.getRef(TracerEnabled) ? Effect.withTracerEnabled(effect, false) : effect))

/** For a caller that has the connection to itself. Effect's own transaction, which can share one, takes twice as long. */
const inTransaction = <A, E>(sql: SqlClient, body: Effect.Effect<A, E>): Effect.Effect<A, E | SqlError> =>
  Effect.andThen(
    sql.unsafe("begin immediate"),
    // SQLite has already rolled back after some failures, such as a full disk.
    Effect.onError(Effect.tap(body, sql.unsafe("commit")), () => Effect.ignore(sql.unsafe("rollback"))),
  )

interface Connection {
  readonly sql: SqlClient
  /** Of the file when it was opened. */
  readonly inode: bigint | undefined
  isSetUp: boolean
}

export const makePool: (options: PoolOptions) => Effect.Effect<Pool, never, Scope.Scope> = Effect.fnUntraced(
  function* ({ fileOf, setUp = () => Effect.void, ...kind }) {
    const isPrecious = kind.worth === "precious"
    const inTurn = (yield* Semaphore.make(1)).withPermits(1)
    /** The files that are open, oldest first. */
    const connections = new Map<string, Connection>()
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

    /** Borrowed for the scope, so that the file stays open while it is in use. */
    const connect = Effect.fnUntraced(function* (file: string, isCurrent: boolean) {
      if (!isCurrent && connections.has(file)) yield* close(file)
      if (!connections.has(file) && connections.size >= MAX_OPEN) yield* close(connections.keys().next().value!)
      return yield* Effect.tapError(RcMap.get(open, file), () => close(file))
    })

    const ask = <A>(root: string, file: string, query: Query<A>, connection: Pick<Connection, "sql" | "isSetUp">) => {
      const { sql, isSetUp } = connection
      const ready = Effect.suspend(() => query(sql, file))
      return Effect.catchCause(isSetUp ? ready : Effect.andThen(setUp(sql, file, root), ready), (cause) => {
        const failure = Cause.squash(cause)
        // A failed commit arrives as a defect. So does a damaged row of a store that has no checks of its own.
        const isBug = isPrecious && !Cause.hasFails(cause) && !isSqlError(failure)
        return isBug || Cause.hasInterrupts(cause)
          ? Effect.failCause(cause as Cause.Cause<never>)
          : diagnose(sql, { ...kind, file }, failure)
      })
    }

    const once = Effect.fnUntraced(function* <A>(root: string, file: string, query: Query<A>, mayWrite: boolean) {
      const [shared, inode] = yield* tryStore(file, () => (isShared(file) ? [true] : [false, inodeOf(file)]))
      if (shared) {
        yield* close(file)
        const underLock = withSharedDatabase({ ...kind, file }, (sql) =>
          ask(root, file, query, { sql, isSetUp: false }),
        )
        return yield* isPrecious ? Effect.retry(underLock, whileLocked("precious")) : underLock
      }
      const use = (connection: Connection) =>
        Effect.tap(ask(root, file, query, connection), () => {
          connection.isSetUp = true
          return mayWrite ? requireUnshared(file) : Effect.void
        })
      const known = connections.get(file)
      // What is written to a file that was since removed or replaced could never be read again.
      const isCurrent = known !== undefined && known.inode === inode
      // Every read and edit comes this way. Those queries take turns, so none needs to borrow to keep its file open.
      return yield* isCurrent && !isPrecious ? use(known) : Effect.scoped(Effect.flatMap(connect(file, isCurrent), use))
    })

    const run = <A>(root: string, file: string, query: Query<A>, mayWrite: boolean): Effect.Effect<A, StoreError> => {
      // A precious write that fails once it is committed is never repeated, because it could then be there twice.
      if (isPrecious) return once(root, file, query, mayWrite)
      const use = Effect.suspend(() => once(root, file, query, mayWrite))
      const rebuild = (error: StoreError): Effect.Effect<A, StoreError> =>
        close(file).pipe(
          Effect.andThen(Effect.mapError(setAside(file), () => error)),
          Effect.andThen(Effect.logWarning(`${error.message} It was set aside, and what it held is forgotten.`)),
          Effect.andThen(use),
        )
      const attempt = use.pipe(
        Effect.catchIf(({ reason }) => reason === "Damaged", rebuild),
        Effect.catchDefect((defect) => storeError(file, defect)),
        withoutSpans,
        Effect.uninterruptible,
        // Queries are synchronous, so taking turns costs nothing, and no file is set aside while it is in use.
        inTurn,
      )
      // Setting up a schedule costs as much as a small query, so the first try goes without.
      return Effect.catchIf(attempt, isLocked, () => Effect.retry(attempt, whileLocked("rebuildable")))
    }

    return {
      query: (root, query) => Effect.suspend(() => run(root, fileOf(root), query, !isPrecious)),
      read: Effect.fnUntraced(function* (root, absent, query) {
        const file = fileOf(root)
        revalidate(file)
        return (yield* identityOf(file)) === undefined ? absent : yield* run(root, file, query, false)
      }),
      write: (root, query) => {
        const whole: typeof query = (sql, file) =>
          isPrecious ? sql.withTransaction(query(sql, file)) : inTransaction(sql, query(sql, file))
        return Effect.suspend(() => run(root, fileOf(root), whole, true))
      },
    } satisfies Pool
  },
)
