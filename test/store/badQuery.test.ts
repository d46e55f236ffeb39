import * as Effect from "effect/Effect"
import * as fs from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "vitest"
import { RuntimeStore } from "../../src/platform/sqlite/RuntimeStore.ts"
import { anchorsOf, openBelay } from "../support/belay.ts"

it.each([
  "select * from no_such_table",
  "select no_such_column from undo",
  "insert into undo (nothing_like_it) values (1)",
  "insert into issued values (1)",
  "insert into issued values ('text', 'a', x'00')",
  "insert into issued values (null, null, null)",
  "drop index no_such_index",
  "selec 1",
  "attach 'GARBAGE' as other",
])("keeps the store, and its undo, after the query %s", async (query) => {
  await using belay = openBelay({ f: "a\n", garbage: "not a database ".repeat(500) })
  const [a] = anchorsOf(await belay.read("f"))
  await belay.edit("f", [a, a, "b"])
  const bad = (sql) => sql.unsafe(query.replace("GARBAGE", join(belay.root, "garbage")))
  for (const way of ["query", "transact"]) {
    const error = await belay.run(Effect.flip(RuntimeStore.use((store) => store[way](belay.root, bad))))
    expect(error.reason).toBe("BadQuery")
  }
  expect(fs.existsSync(`${belay.store}.damaged`)).toBe(false)
  await belay.undo("f")
  expect(belay.text("f")).toBe("a\n")
})

it("still sets aside a store that loses a table while it is open", async () => {
  await using belay = openBelay({ f: "a\n" })
  await belay.read("f")
  {
    using store = new DatabaseSync(belay.store)
    store.exec("drop table undo")
  }
  expect(
    await belay.run(RuntimeStore.use((store) => store.query(belay.root, (sql) => sql`select * from undo`))),
  ).toEqual([])
  expect(fs.existsSync(`${belay.store}.damaged`)).toBe(true)
})
