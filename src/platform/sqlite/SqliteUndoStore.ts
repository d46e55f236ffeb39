/** Undo records in the runtime store, a row for each file of a change. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { UndoStore } from "../../ports/stores/UndoStore.ts"
import { RuntimeStore } from "./RuntimeStore.ts"

const make = Effect.map(RuntimeStore, ({ query, transact }) =>
  UndoStore.of({
    add: ({ root, agent }, { id, time, steps }, depth) =>
      transact(
        root,
        Effect.fnUntraced(function* (sql) {
          for (const { key, record } of steps) {
            yield* sql`insert into undo (change, agent, file, made, record)
              values (${id}, ${agent}, ${key}, ${time}, ${record})`
            yield* sql`delete from undo where change in (select change from undo
              where agent = ${agent} and file = ${key} order by id desc limit -1 offset ${depth})`
          }
        }),
      ),
    latest: ({ root, agent }, key, since) =>
      query(
        root,
        Effect.fnUntraced(function* (sql) {
          const rows = yield* sql<{ change: string; made: number; file: string; record: Uint8Array }>`
            select change, made, file, record from undo where change = (select change from undo
              where agent = ${agent} and file = ${key} and made >= ${since} order by id desc limit 1) order by id`
          const steps = rows.map(({ file, record }) => ({ key: file, record }))
          return rows[0] && { id: rows[0].change, time: rows[0].made, steps }
        }),
      ),
    remove: ({ root }, id) => transact(root, (sql) => Effect.asVoid(sql`delete from undo where change = ${id}`)),
  }),
)

export const layer: Layer.Layer<UndoStore, never, RuntimeStore> = Layer.effect(UndoStore, make)
