import * as Effect from "effect/Effect"
import { randomBytes } from "node:crypto"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { snapshotsFile } from "../../src/platform/sqlite/snapshots/SqliteSnapshotStore.ts"
import { Rewind } from "../../src/rewind/Rewind.ts"
import { openBelay } from "../support/belay.ts"
import { mountExfat, mountOf } from "../support/mounts.ts"
import { LINES, openProject } from "./support.ts"
import { folderWith } from "../files/support.ts"
import { isWindows, OPEN_DATABASE, skipOnWindows } from "../support/system.ts"

it("a store of format 1 opens with its turns, its notice and its contents", async () => {
  await using project = await openProject({ "a.txt": LINES.replace("two", "2"), "new.txt": "moved\n" })
  const file = snapshotsFile(project.home, project.root)
  fs.mkdirSync(dirname(file))
  fs.copyFileSync(join(import.meta.dirname, "fixtures", "snapshots-1.sqlite"), file)
  const turns = await project.agent.turns()
  expect(turns).toMatchObject([
    { label: "Rename and edit", files: [{ path: "a.txt" }, { path: "new.txt", from: "old.txt" }] },
    { takenBack: true },
    { rewinds: { turns: [turns[1].id] } },
  ])
  await project.agent.rewind(turns[0].id)
  expect([project.text("a.txt"), project.text("old.txt"), project.has("new.txt")]).toEqual([LINES, "moved\n", false])
  expect((await project.agent.beginTurn("next")).notice).toMatch(/last turn: extra\. Then: /)
})

it("damaged content is never written to the workspace", async () => {
  await using project = await openProject({ a: "old", b: "other" })
  const id = await project.turn(() => project.shell("rm a"))
  using database = new DatabaseSync(snapshotsFile(project.home, project.root))
  database.exec("update packs set bytes = zeroblob(9)")
  expect(await project.agent.rewind(id)).toMatchObject({ restored: [], reasons: { a: "lost" } })
})

it("a sweep that removes one file of a pack keeps the others", async () => {
  const sizes = { gone: 100_000, kept: 1000, empty: 0 }
  const files = Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, randomBytes(size)]))
  await using project = await openProject(files, { rewind_max_bytes: 120_000 })
  await project.turn(() => project.shell("rm gone"))
  const before = project.tree()
  const id = await project.turn(() => project.shell("rm kept empty"))
  using database = new DatabaseSync(snapshotsFile(project.home, project.root))
  expect(database.prepare("select sum(length(bytes)) as size from packs").get().size).toBeLessThan(2000)
  await project.agent.rewind(id)
  expect(project.tree()).toEqual(before)
})

it("a store that is removed during a snapshot does not come back with half of one", async () => {
  skipOnWindows(OPEN_DATABASE)
  let onRead = () => {}
  const wrap = (files) => ({ ...files, read: (...args) => Effect.tap(files.read(...args), () => Effect.sync(onRead)) })
  await using belay = openBelay({ a: "a", b: "b" }, { wrap })
  const begin = Rewind.use(({ beginTurn }) => Effect.flatMap(beginTurn("work"), ({ ready }) => ready))
  expect(await belay.run(begin)).toBeUndefined()
  onRead = () => fs.rmSync(join(belay.home, "rewind"), { recursive: true, force: true })
  belay.put("a", "changed")
  expect(await belay.run(begin)).toContain("removed or replaced")
})

it("a rename that changes only case is taken back on a disk that folds case", async ({ skip }) => {
  const root = isWindows ? folderWith() : mountExfat(skip)
  await using project = await openProject()
  await using belay = await createBelay({ root, home: project.home })
  const [agent, at] = [belay.agent("main"), (name) => join(root, name)]
  fs.writeFileSync(at("readme"), "text")
  const rename = () => [fs.renameSync(at("readme"), at("step")), fs.renameSync(at("step"), at("README"))]
  await agent.rewind(await project.turn(rename, agent))
  expect(fs.readdirSync(root)).toEqual(["readme"])
})

it("on a mount, the rewind's own locks do not keep the folders that it removes", async ({ skip }) => {
  const served = folderWith({ flat: "text" })
  const root = mountOf(skip, served)
  await using project = await openProject()
  await using belay = await createBelay({ root, home: project.home })
  const agent = belay.agent("main")
  const id = await project.turn(async () => {
    fs.rmSync(join(root, "flat"))
    for (const file_path of ["new/deep/a", "flat/a"]) await agent.write({ file_path, content: "a" })
  }, agent)
  expect((await agent.rewind(id)).conflicts).toEqual([])
  expect([fs.readdirSync(served), fs.readFileSync(join(served, "flat"), "utf8")]).toEqual([["flat"], "text"])
})
