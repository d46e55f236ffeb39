/** One connection for each workspace's Points database, opened on first use. A shared one is opened for each use. */
import * as Effect from "effect/Effect"
import * as RcMap from "effect/RcMap"
import * as Schedule from "effect/Schedule"
import type { SqlClient } from "effect/sql/SqlClient"
import { isSqlError, type SqlError } from "effect/sql/SqlError"
import { join } from "node:path"
import { revalidate } from "../node/files/mounts.ts"
import { type DatabaseOptions, diagnose, openDatabase, type StoreError, storeError } from "./database.ts"
import { inodeOf } from "./inode.ts"
import { workspaceName } from "../node/locations.ts"
import { isShared, requireUnshared, withSharedDatabase } from "./sharedDatabase.ts"
import { MIGRATIONS } from "./pointTables.ts"

export const pointsFile = (home: string, root: string): string => join(home, "points", `${workspaceName(root)}.sqlite`)

const SHARED_RETRY_MS = 20
const SHARED_RETRIES = 1000

const optionsOf = (file: string): DatabaseOptions => ({ file, migrations: MIGRATIONS, worth: "precious" })

const identityOf = (file: string): Effect.Effect<bigint | undefined, StoreError> =>
  Effect.try({
    try: () => inodeOf(file),
    catch: (cause) => storeError(file, cause),
  })

export type Query<A> = (sql: SqlClient, file: string) => Effect.Effect<A, StoreError | SqlError>

export const makeConnections = Effect.fnUntraced(function* (home: string) {
  const open = yield* RcMap.make({
    lookup: (file: string) =>
      Effect.all({
        sql: openDatabase(optionsOf(file)),
        identity: identityOf(file),
      }),
    idleTimeToLive: "Infinity",
  })

  const connect = Effect.fnUntraced(function* (file: string) {
    const get = Effect.tapError(RcMap.get(open, file), () => RcMap.invalidate(open, file))
    // A connection to a file that was since removed or replaced would take Points that nobody could ever read.
    const { identity } = yield* Effect.scoped(get)
    if (identity !== (yield* identityOf(file))) yield* RcMap.invalidate(open, file)
    return (yield* get).sql
  })

  const run = <A>(
    file: string,
    query: Query<A>,
    afterLocalUse: Effect.Effect<void, StoreError>,
  ): Effect.Effect<A, StoreError> => {
    const ask = (sql: SqlClient): Effect.Effect<A, StoreError> =>
      query(sql, file).pipe(
        // A failed commit arrives as a defect.
        Effect.catchDefect((defect) => (isSqlError(defect) ? Effect.fail(defect) : Effect.die(defect))),
        Effect.catch((failure) => diagnose(sql, optionsOf(file), failure)),
      )
    if (!isShared(file)) return Effect.tap(Effect.scoped(Effect.flatMap(connect(file), ask)), afterLocalUse)
    const inTurn = Effect.retry(withSharedDatabase(optionsOf(file), ask), {
      while: ({ reason }) => reason === "Locked",
      times: SHARED_RETRIES,
      schedule: Schedule.jittered(Schedule.spaced(SHARED_RETRY_MS)),
    })
    return Effect.andThen(RcMap.invalidate(open, file), inTurn)
  }

  return {
    /** Gives `absent`, and creates nothing, where the workspace has no database. */
    read: <A>(root: string, absent: NoInfer<A>, query: Query<A>): Effect.Effect<A, StoreError> =>
      Effect.suspend(() => {
        const file = pointsFile(home, root)
        revalidate(file)
        return Effect.flatMap(identityOf(file), (found) =>
          found === undefined ? Effect.succeed(absent) : run(file, query, Effect.void),
        )
      }),
    /** All or nothing, and one at a time across processes. */
    write: <A>(root: string, query: Query<A>): Effect.Effect<A, StoreError> =>
      Effect.suspend(() => {
        const file = pointsFile(home, root)
        return run(file, (sql) => sql.withTransaction(query(sql, file)), requireUnshared(file))
      }),
  }
})
