/** A home's `stats.sqlite`. A process only ever adds to a count, so any number of them can share it. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { SqlClient } from "effect/sql/SqlClient"
import { join } from "node:path"
import { MAX_MODELS, type ModelCounts, StatsStore } from "../../ports/stores/StatsStore.ts"
import { Settings } from "../../settings/Settings.ts"
import { makePool } from "./pool.ts"

/** `since` is in milliseconds, and `recency` grows with each use. `src/stats/counts.ts` names the counts. */
const MIGRATIONS = [
  [
    "create table models (model text primary key, since integer not null, recency integer not null) strict, without rowid",
    `create table counts (
      model text not null, name text not null, count real not null, primary key (model, name)
    ) strict, without rowid`,
  ],
]

const add = Effect.fnUntraced(function* (sql: SqlClient, batch: ReadonlyArray<ModelCounts>) {
  for (const { model, since, counts } of batch) {
    yield* sql`insert into models values (${model}, ${since}, (select coalesce(max(recency), 0) + 1 from models))
      on conflict do update set recency = excluded.recency`
    for (const [name, count] of counts) {
      yield* sql`insert into counts values (${model}, ${name}, ${count})
        on conflict do update set count = count + excluded.count`
    }
  }
  const forgotten = yield* sql<{ model: string }>`delete from models
    where model in (select model from models order by recency desc limit -1 offset ${MAX_MODELS}) returning model`
  for (const { model } of forgotten) yield* sql`delete from counts where model = ${model}`
})

const list = Effect.fnUntraced(function* (sql: SqlClient) {
  const rows = yield* sql<{ model: string; since: number; name: string; count: number }>`
    select model, since, name, count from models join counts using (model) order by recency desc`
  return Array.from(
    Map.groupBy(rows, ({ model }) => model),
    ([model, own]): ModelCounts => ({
      model,
      since: own[0]!.since,
      counts: new Map(own.map((row) => [row.name, row.count])),
    }),
  )
})

const make = Effect.gen(function* () {
  const { home } = yield* Settings
  const fileOf = (): string => join(home, "stats.sqlite")
  const pool = yield* makePool({ fileOf, migrations: MIGRATIONS, worth: "rebuildable", busyMs: 10 })
  return StatsStore.of({ add: (batch) => pool.write(home, (sql) => add(sql, batch)), list: pool.read(home, [], list) })
})

export const layer: Layer.Layer<StatsStore, never, Settings> = Layer.effect(StatsStore, make)
