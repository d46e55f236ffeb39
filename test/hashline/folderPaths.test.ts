import { readdirSync } from "node:fs"
import { expect, it } from "vitest"
import { anchorsOf, openBelay } from "../support/belay.ts"

it.each(["newdir/", "newdir\\", "newdir/."])("makes no file at %s, which names a folder", async (path) => {
  await using belay = openBelay({ "a.txt": "a\nb\n" })
  const [a] = anchorsOf(await belay.read("a.txt"))
  const results = [
    await belay.write(path, "x"),
    await belay.edit("a.txt", ["rename_file", path]),
    await belay.edit("a.txt", ["move", a, a, "after", "", path]),
  ]
  for (const { text } of results) expect(text).toContain("so it names a folder. Name a file")
  expect([readdirSync(belay.root), belay.text("a.txt")]).toEqual([["a.txt"], "a\nb\n"])
})
