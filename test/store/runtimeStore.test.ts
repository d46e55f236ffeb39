import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "vitest"
import { anchorsOf, openBelay } from "../support/belay.ts"
import { git } from "../support/system.ts"

const exec = (file, statements) => {
  using store = new DatabaseSync(file)
  store.exec(statements)
}

it.skipIf(process.platform === "win32")(
  "keeps a private store in Belay's home, and nothing in the workspace",
  async () => {
    await using belay = openBelay({ f: "a\n" })
    await belay.read("f")
    expect(belay.store).toMatch(/home\/runtime\/workspace-[0-9a-f]{8}\/hash-store\.sqlite$/)
    for (const file of [belay.store, `${belay.store}-wal`, join(belay.home, "config.yaml")]) {
      expect(fs.statSync(file).mode & 0o777).toBe(0o600)
    }
    expect(fs.readdirSync(belay.root)).toEqual(["f"])
  },
)

it.each([
  ["workspace", true, "?? f\n"],
  ["tools/state", true, "?? f\n"],
  ["workspace", false, "?? .belay/\n?? f\n"],
])("with store_dir %s and auto_gitignore %s, git sees %j", async (store_dir, auto_gitignore, status) => {
  await using belay = openBelay({ f: "a\n" }, { config: { store_dir, auto_gitignore } })
  git(belay.root, "init", "-q")
  await belay.read("f")
  expect(git(belay.root, "status", "--porcelain")).toBe(status)
})

it.each([
  ["overwritten", (file) => fs.writeFileSync(file, "not a database ".repeat(500))],
  ["truncated", (file) => fs.truncateSync(file, 5000)],
  ["missing a column", (file) => exec(file, "alter table views rename column record to other")],
  [
    "missing a key",
    (file) =>
      fs.writeFileSync(
        file,
        fs.readFileSync(file, "latin1").replaceAll("primary key, change", "primarx key, change"),
        "latin1",
      ),
  ],
  ["missing a table", (file) => exec(file, "drop table views")],
  [
    "damaged inside a view",
    (file) => exec(file, "update views set record = unhex(replace(hex(record), '01000000', '00000000'))"),
  ],
  ["damaged inside the anchors", (file) => exec(file, "update issued set record = x'0000000000000000'")],
])("refuses old anchors when the store is %s, and works on", async (_, damage) => {
  await using belay = openBelay({ f: "x\nx\n" })
  const [, old] = anchorsOf(await belay.read("f"))
  await belay.restart(() => damage(belay.store))
  expect((await belay.edit("f", [old, old, "y"])).text).toMatch(/^\[E_RANGE_/)
  const [, fresh] = anchorsOf(await belay.read("f"))
  await belay.edit("f", [fresh, fresh, "y"])
  expect(belay.text("f")).toBe("x\ny\n")
})

it("leaves a newer store as it is, and still reads with line numbers", async () => {
  await using belay = openBelay({ f: "a\n" })
  const [a] = anchorsOf(await belay.read("f"))
  await belay.restart(() => exec(belay.store, "pragma user_version = 999"))
  const before = fs.readFileSync(belay.store)
  expect((await belay.read("f")).value).toMatchObject({ rows: "1: a", note: expect.stringContaining("Upgrade Belay") })
  expect((await belay.edit("f", [a, a, "b"])).value.code).toBe("E_STORE")
  await belay.restart()
  expect(fs.readFileSync(belay.store).equals(before)).toBe(true)
})

it.each([
  [{}, ["foreign", "recent"]],
  [{ undo_ttl_s: -1 }, ["foreign", "recent", "stale"]],
])("with %j, clean-up leaves the central stores %j", async (config, left) => {
  await using belay = openBelay({ f: "a\n" }, { config })
  const runtime = dirname(dirname(belay.store))
  for (const [path, days] of [
    ["stale/hash-store.sqlite", 31],
    ["recent/hash-store.sqlite", 29],
    ["foreign/notes.txt", 31],
  ]) {
    fs.mkdirSync(dirname(join(runtime, path)), { recursive: true })
    fs.writeFileSync(join(runtime, path), "")
    const then = new Date(Date.now() - days * 86_400_000)
    fs.utimesSync(join(runtime, path), then, then)
  }
  await belay.read("f")
  expect(fs.readdirSync(runtime).filter((name) => !name.startsWith("workspace"))).toEqual(left)
})
