import { linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "vitest"
import { digestOf } from "../../src/text/Document.ts"
import { anchorOf, openBelay } from "../support/belay.ts"

const ENV = "PORT=1\nMAIL=never-kept\n"
const PEM = `subject=shop\n${["-----BEGIN", "PRIVATE KEY-----"].join(" ")}\n${"QUJD".repeat(16)}\nnever-kept\n`

const isKept = ({ home }, text) =>
  readdirSync(home, { recursive: true, withFileTypes: true }).some(
    (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text),
  )

it("keeps no text of a secret file that is read, searched, written or mapped, and does of another", async () => {
  await using belay = openBelay({ ".env": ENV, "a/id_rsa": ENV, deploy: PEM, "a.txt": "ordinary\n" })
  for (const path of [".env", "a/id_rsa", "deploy", "a.txt"]) await belay.read(path, { limit: 1 })
  await belay.call("grep", { pattern: "MAIL", path: ".env" })
  await belay.write("prod.env", `${ENV}NEW=1\n`)
  await belay.call("reading_map", { path: ".", query: "mail" })
  await belay.restart()
  expect([isKept(belay, "never-kept"), isKept(belay, "ordinary")]).toEqual([false, true])
})

it.skipIf(process.platform === "win32")("keeps no text of a file that .env is a link to", async () => {
  await using belay = openBelay({ settings: ENV })
  symlinkSync("settings", join(belay.root, ".env"))
  await belay.read(".env", { limit: 1 })
  await belay.restart()
  expect(isKept(belay, "never-kept")).toBe(false)
})

it("edits and undoes in a secret file across restarts, keeping the replaced line only until the undo", async () => {
  await using belay = openBelay({ ".env": `OLD=replaced-value\n${ENV}` })
  // A file with two names is written in place, through a journal.
  linkSync(join(belay.root, ".env"), join(belay.root, "twin"))
  const anchor = anchorOf(await belay.read(".env"), "OLD=replaced-value")
  await belay.restart()
  await belay.edit(".env", [anchor, anchor, "OLD=2"])
  await belay.restart()
  expect(belay.text(".env")).toBe(`OLD=2\n${ENV}`)
  expect([isKept(belay, "never-kept"), isKept(belay, "replaced-value")]).toEqual([false, true])
  await belay.undo(".env")
  await belay.restart()
  expect(belay.text(".env")).toBe(`OLD=replaced-value\n${ENV}`)
  expect(isKept(belay, "replaced-value")).toBe(false)
})

it("follows a secret file's lines while it runs, and refuses them if the file changed while it was down", async () => {
  await using belay = openBelay({ ".env": ENV })
  const first = anchorOf(await belay.read(".env"), "PORT=1")
  belay.put(".env", `${ENV}A=1\n`)
  const second = anchorOf(await belay.edit(".env", [first, first, "PORT=2"]), "PORT=2")
  await belay.restart(() => belay.put(".env", `B=1\n${ENV}`))
  expect((await belay.edit(".env", [second, second, "PORT=3"])).isError).toBe(true)
  expect(belay.text(".env")).toBe(`B=1\n${ENV}`)
})

it("clears the copies that an earlier Belay kept, deleted ones too, and no other baseline", async () => {
  await using belay = openBelay({ ".env": ENV, "a.txt": "ordinary\n" })
  const anchor = anchorOf(await belay.read(".env"), "PORT=1")
  await belay.read("a.txt")
  await belay.restart(() => {
    using database = new DatabaseSync(belay.store)
    const insert = database.prepare("insert into baselines values (?, ?, ?)")
    insert.run(digestOf(Buffer.from(ENV)), ENV.length, Buffer.from(ENV))
    insert.run("gone", 1, Buffer.from("long-gone ".repeat(5000)))
    database.exec("delete from baselines where digest = 'gone'; pragma application_id = 0")
  })
  expect([isKept(belay, "never-kept"), isKept(belay, "long-gone")]).toEqual([true, true])
  await belay.edit(".env", [anchor, anchor, "PORT=2"])
  expect(belay.text(".env")).toContain("PORT=2")
  expect(["never-kept", "long-gone", "ordinary"].map((text) => isKept(belay, text))).toEqual([false, false, true])
})
