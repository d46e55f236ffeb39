/** One connection for each workspace's Points database, opened on first use. */
import * as Effect from "effect/Effect"
import * as RcMap from "effect/RcMap"
import type { SqlClient } from "effect/sql/SqlClient"
import { isSqlError, type SqlError } from "effect/sql/SqlError"
import { join } from "node:path"
import { openDatabase, type StoreError, storeError } from "../store/database.ts"
import { inodeOf } from "../store/inode.ts"
import { workspaceName } from "../store/locations.ts"
import { MIGRATIONS } from "./tables.ts"

export const pointsFile = (home: string, root: string): string => join(home, "points", `${workspaceName(root)}.sqlite`)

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
        sql: openDatabase({ file, migrations: MIGRATIONS, worth: "precious" }),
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

  const run = <A>(file: string, query: Query<A>): Effect.Effect<A, StoreError> =>
    Effect.scoped(Effect.flatMap(connect(file), (sql) => query(sql, file))).pipe(
      Effect.mapError((failure) => storeError(file, failure)),
      // A failed commit arrives as a defect.
      Effect.catchDefect((defect) => (isSqlError(defect) ? Effect.fail(storeError(file, defect)) : Effect.die(defect))),
    )

  return {
    /** Gives `absent`, and creates nothing, where the workspace has no database. */
    read: <A>(root: string, absent: NoInfer<A>, query: Query<A>): Effect.Effect<A, StoreError> =>
      Effect.suspend(() => {
        const file = pointsFile(home, root)
        return Effect.flatMap(identityOf(file), (found) =>
          found === undefined ? Effect.succeed(absent) : run(file, query),
        )
      }),
    /** All or nothing, and one at a time across processes. */
    write: <A>(root: string, query: Query<A>): Effect.Effect<A, StoreError> =>
      Effect.suspend(() => run(pointsFile(home, root), (sql, file) => sql.withTransaction(query(sql, file)))),
  }
})
