import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"

/** A statement is prepared once for each number of rows, so rows go in by this many, and the rest one at a time. */
const ROWS_AT_ONCE = 16

/** `into` is the statement up to its `values`. */
export const insertRows = Effect.fnUntraced(function* (
  sql: SqlClient,
  into: string,
  rows: ReadonlyArray<Array<unknown>>,
) {
  const row = `(${rows[0]?.map(() => "?").join()})`
  const [one, many] = [
    `${into} values ${row}`,
    `${into} values ${Array.from({ length: ROWS_AT_ONCE }, () => row).join()}`,
  ]
  let at = 0
  for (; at + ROWS_AT_ONCE <= rows.length; at += ROWS_AT_ONCE)
    yield* sql.unsafe(many, rows.slice(at, at + ROWS_AT_ONCE).flat())
  for (; at < rows.length; at++) yield* sql.unsafe(one, rows[at])
})
