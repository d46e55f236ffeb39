import { readdirSync } from "node:fs"
import { expect } from "vitest"
import { anchorsOf, openBelay } from "../support/belay.ts"

/** Tries every way of making a file at `path`. Each must be refused with `why`, and change nothing. */
export const expectNoWayToMake = async (path, why) => {
  await using belay = openBelay({ "a.txt": "a\nb\n" })
  const [a] = anchorsOf(await belay.read("a.txt"))
  const results = [
    await belay.write(path, "x"),
    await belay.edit("a.txt", ["rename_file", path]),
    await belay.edit("a.txt", ["move", a, a, "after", "", path]),
    await belay.edit("a.txt", ["copy", a, a, "after", "", path]),
  ]
  for (const result of results) expect(result).toMatchObject({ isError: true, text: expect.stringContaining(why) })
  expect([readdirSync(belay.root), belay.text("a.txt")]).toEqual([["a.txt"], "a\nb\n"])
}
