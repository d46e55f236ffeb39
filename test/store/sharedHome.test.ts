import * as Effect from "effect/Effect"
import { execFile } from "node:child_process"
import * as fs from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { promisify } from "node:util"
import { expect, it, onTestFinished } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { MIGRATIONS, pointsFile } from "../../src/platform/sqlite/pointTables.ts"
import { makePool } from "../../src/platform/sqlite/pool.ts"
import { folderWith, textOf } from "../files/support.ts"
import { CACHING, CACHING_PAGES, mountOf } from "../support/mounts.ts"

const ROUNDS = 10

const open = async (home, root) => {
  const belay = await createBelay({ home, root })
  onTestFinished(() => belay.close())
  return belay
}

const stash = async (belay, name) => (await belay.agent(name).stash([{ type: "user", content: name }])).id
const idsIn = async (belay) => (await belay.points()).map(({ id }) => id).toSorted()

const share = async (home, root, name) => {
  const args = ["--no-warnings", join(import.meta.dirname, "sharer.ts"), home, root, name, String(ROUNDS)]
  return (await promisify(execFile)(process.execPath, args)).stdout.trim().split("\n")
}

it.for([
  { kept: "nothing for long", options: [] },
  { kept: "attributes", options: CACHING },
  { kept: "content", options: CACHING_PAGES },
])(
  "keeps every Point and undo step of two machines whose mounts cache $kept",
  { timeout: 60_000 },
  async ({ options }, { skip }) => {
    const [home, root] = [folderWith(), folderWith()]
    const mounts = { one: mountOf(skip, home, options), two: mountOf(skip, home, options) }
    const given = (await Promise.all(Object.entries(mounts).map(([name, mount]) => share(mount, root, name)))).flat()
    expect(given).toHaveLength(2 * ROUNDS)
    const belay = await open(home, root)
    expect(await idsIn(belay)).toEqual(given.toSorted())
    for (const name of Object.keys(mounts)) {
      for (let round = 1; round < ROUNDS; round++) await belay.agent(name).call("undo_last_edit", { file_path: name })
      expect(textOf(root, name)).toBe("0\n")
    }
  },
)

it("takes over a store that the serving machine has open, and both go on", async ({ skip }) => {
  const [home, root] = [folderWith(), folderWith()]
  const [server, client] = [await open(home, root), await open(mountOf(skip, home), root)]
  const given: Array<string> = []
  for (const [turn, belay] of [server, server, client, server, client].entries())
    given.push(await stash(belay, `a${turn}`))
  await server.close()
  expect(await idsIn(client)).toEqual(given.toSorted())
  using database = new DatabaseSync(pointsFile(home, root))
  expect(database.prepare("select * from pragma_integrity_check, pragma_journal_mode").all()).toEqual([
    { integrity_check: "ok", journal_mode: "delete" },
  ])
})

it("leaves a newer store on a mount as it is", async ({ skip }) => {
  const [home, root] = [folderWith(), folderWith()]
  const file = pointsFile(home, root)
  const maker = await open(home, root)
  await stash(maker, "a")
  await maker.close()
  const database = new DatabaseSync(file)
  database.exec("pragma user_version = 999")
  database.close()
  const before = fs.readFileSync(file)
  await expect(stash(await open(mountOf(skip, home), root), "b")).rejects.toThrow(/newer Belay/)
  expect(fs.readFileSync(file).equals(before)).toBe(true)
})

it("syncs Points through the drive's cache", async () => {
  const home = folderWith()
  const pool = makePool({ fileOf: (root) => pointsFile(home, root), migrations: MIGRATIONS, worth: "precious" })
  const pragmas = Effect.flatMap(pool, ({ write }) =>
    write(folderWith(), (sql) => Effect.all([sql`pragma fullfsync`, sql`pragma synchronous`])),
  )
  expect((await Effect.runPromise(Effect.scoped(pragmas))).flat()).toEqual([{ fullfsync: 1 }, { synchronous: 2 }])
})
