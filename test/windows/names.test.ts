import * as Effect from "effect/Effect"
import * as fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { folderWith, put } from "../files/support.ts"
import { openProject } from "../rewind/support.ts"
import { anchorsOf, openBelay } from "../support/belay.ts"
import { expectNoWayToMake } from "../hashline/newFiles.ts"

describe.each([
  ["nul", "for a device"],
  ["src/aux.ts", "for a device"],
  ["con/a.ts", "for a device"],
  ["b.txt.", "no dot or space"],
  ["log-12:30.txt", 'no ":"'],
  ["a.txt:hidden", 'no ":"'],
  ["c:b.txt", "for a drive"],
  ["why?.md", 'no "?"'],
])("a new %s", (path, why) => {
  it("is refused by write, rename, move and copy", () => expectNoWayToMake(path, why))

  it("is refused by Files", async () => {
    const root = folderWith({ "a.txt": "a" })
    const error = await Effect.runPromise(Effect.flip(put(NodeFiles.make({ roots: [root] }), path, "x")))
    expect([error.code, error.detail]).toEqual(["E_BAD_PATH", expect.stringContaining(why)])
    expect(fs.readdirSync(root)).toEqual(["a.txt"])
  })
})

it("edits a file whose forbidden name is there already, and does not delete what undo could not bring back", async () => {
  await using belay = openBelay({ "aux.ts": "a\n" })
  const [a] = anchorsOf(await belay.read("aux.ts"))
  await belay.edit("aux.ts", [a, a, "b"])
  expect((await belay.edit("aux.ts", ["delete_file"])).text).toMatch(/^\[E_UNSUPPORTED\].*shell/)
  expect(belay.text("aux.ts")).toBe("b\n")
})

it("a rewind removes a nul that a shell made, and names the forbidden files that it does not bring back", async () => {
  await using project = await openProject({ "aux.ts": "x", "a.ts": "old" })
  const id = await project.turn(() => project.shell("echo > nul; rm aux.ts; echo new > a.ts"))
  expect(await project.agent.rewind(id)).toMatchObject({
    restored: ["a.ts", "nul"],
    reasons: { "aux.ts": "unsupported" },
  })
  expect([fs.readdirSync(project.root), fs.readFileSync(join(project.root, "a.ts"), "utf8")]).toEqual([["a.ts"], "old"])
})
