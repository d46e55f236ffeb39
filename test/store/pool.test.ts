import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as fs from "node:fs"
import { join } from "node:path"
import { makePool } from "../../src/platform/sqlite/pool.ts"
import { folderWith } from "../files/support.ts"
import { OPEN_DATABASE, skipOnWindows } from "../support/system.ts"

const KINDS = ["precious", "rebuildable"] as const
const FIRST = ["create table notes (text)"]

const poolIn = (folder, worth, migrations = [FIRST]) =>
  makePool({ fileOf: (root) => join(folder, root), worth, migrations })
const add = (sql) => sql`insert into notes (text) values ('a')`
const all = (sql) => sql`select * from notes`

it.effect.each(KINDS)("a %s database is made by a write and not by a read, and again once it is deleted", (worth) =>
  Effect.gen(function* () {
    const folder = folderWith()
    const pool = yield* poolIn(folder, worth)
    expect([yield* pool.read("one", "absent", all), fs.readdirSync(folder)]).toEqual(["absent", []])
    yield* pool.write("one", add)
    skipOnWindows(OPEN_DATABASE)
    for (const name of fs.readdirSync(folder)) fs.rmSync(join(folder, name))
    yield* pool.write("one", add)
    expect(yield* (yield* poolIn(folder, worth)).read("one", [], all)).toEqual([{ text: "a" }])
  }),
)

it.effect.each(KINDS)("only sixteen %s databases stay open, and one that was closed has its rows", (worth) =>
  Effect.gen(function* () {
    const folder = folderWith()
    const pool = yield* poolIn(folder, worth)
    for (let root = 0; root < 20; root++) yield* pool.write(`${root}`, add)
    expect(fs.readdirSync(folder).filter((name) => name.endsWith("-wal"))).toHaveLength(16)
    expect(yield* pool.read("0", [], all)).toEqual([{ text: "a" }])
  }),
)

it.effect.each(KINDS)("a %s database is migrated forward with its rows, and then refused as newer", (worth) =>
  Effect.gen(function* () {
    const folder = folderWith()
    yield* Effect.scoped(Effect.flatMap(poolIn(folder, worth), (pool) => pool.write("one", add)))
    const later = yield* poolIn(folder, worth, [FIRST, ["alter table notes add column size default 1"]])
    expect(yield* later.query("one", all)).toEqual([{ text: "a", size: 1 }])
    expect((yield* Effect.flip((yield* poolIn(folder, worth)).query("one", all))).reason).toBe("Newer")
  }),
)
