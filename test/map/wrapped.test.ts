import * as Effect from "effect/Effect"
import { rmSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { FileError, Files } from "../../src/ports/Files.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { isPlainLocal } from "../../src/platform/node/files/plainFiles.ts"
import { readingMapTool } from "../../src/tools/readingMap.ts"
import { functions, mapOnce, openMap } from "./support.ts"
import { hasGit } from "../support/system.ts"

const OPEN = { "src/till.ts": functions(2), "README.md": "# Shop\n\nSells things.\n" }
const PRIVATE = {
  "src/private.ts": functions(9, "payroll"),
  "src/private-huge.ts": functions(9000),
  "private/wages.py": "def payroll():\n    pass\n",
  "private.env": "A=1",
  "private.png": "x",
}
const isPrivate = (path) => /(^|\/)private[^/]*(\/|$)/.test(path)

const denying = (files, method) => (file, limit) =>
  isPrivate(file.path ?? file)
    ? Effect.fail(new FileError({ reason: "Denied", path: file.path ?? file }))
    : files[method](file, limit)

const WRAPPERS = {
  "denies reading": (files) => ({ read: denying(files, "read"), list: denying(files, "list") }),
  "denies resolving": (files) => ({ resolve: denying(files, "resolve") }),
  "hides from a stat": (files) => ({ stat: (file) => (isPrivate(file.path) ? Effect.undefined : files.stat(file)) }),
  "hides from a listing": (files) => ({
    list: (folder) => Effect.map(files.list(folder), (entries) => entries.filter(({ name }) => !isPrivate(name))),
  }),
}

describe.each([true, false])("with local: %s", (local) => {
  it.each(Object.keys(WRAPPERS))("a Files that %s gives the map of a folder without those files", async (name) => {
    await using belay = openMap({ ...OPEN, ...PRIVATE })
    if (hasGit()) belay.commit("Add the payroll")
    const files = NodeFiles.make({ roots: [belay.root] })
    const args = { path: ".", query: "payroll", preview_lines: 5 }
    const mapWith = (given) => belay.run(Effect.provideService(readingMapTool.call(args), Files, given))
    const allowing = { ...files, local, read: (file, limit) => files.read(file, limit) }
    // Callers who may see everything have filled the indexes.
    for (const given of [files, allowing]) expect((await mapWith(given)).text).toContain("payroll0")

    const guarded = await mapWith({ ...files, local, ...WRAPPERS[name](files) })
    for (const path of [...Object.keys(PRIVATE), "private"]) rmSync(join(belay.root, path), { recursive: true })
    expect(guarded).toEqual(await mapOnce(allowing, args))
  })
})

it("shows what a wrapper's read gives, and not what the disk or the index has", async () => {
  await using belay = openMap({ "a.ts": functions(1, "payroll") })
  const files = NodeFiles.make({ roots: [belay.root] })
  const mapWith = (read) =>
    belay.run(Effect.provideService(readingMapTool.call({ path: "." }), Files, { ...files, read }))
  await mapWith((file, limit) => files.read(file, limit))
  const { text } = await mapWith(() => Effect.succeed(Buffer.from(functions(1, "blank"))))
  expect(text).toContain("blank0")
  expect(text).not.toContain("payroll")
})

it("leaves out a secret file when the folder that makes it one is itself mapped", async () => {
  await using belay = openMap({ "secrets/db_password": "swordfish", "secrets/Makefile": "all:\n" })
  const { value } = await belay.map({ path: "secrets" })
  expect(value).toMatchObject({ files: [{ path: "Makefile" }], coverage: { dropped: { secret: 1 } } })
})

it("goes straight to the disk only while no way of reading is wrapped", () => {
  const files = NodeFiles.make({ roots: ["."] })
  expect(isPlainLocal({ ...files, write: () => Effect.succeed("") })).toBe(true)
  expect(isPlainLocal({ ...files, stat: (file) => files.stat(file) })).toBe(false)
})
