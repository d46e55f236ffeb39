import { join } from "node:path"
import { afterAll, expect, it } from "vitest"
import { attributesOf, setAttributes } from "../../src/platform/node/files/attributes.ts"
import { createHost } from "../support/dshHost.ts"
import { after, contentOf, read, replace, undo, write } from "./steps.ts"

const host = createHost()
afterAll(host.dispose)

it.runIf(process.platform === "linux")("keeps a file's attributes through edits, writes and undo", async () => {
  const attributes = new Map([["user.origin", Buffer.from("kept")]])
  const session = await (await host.startWeb()).newSession(host.workspace({ "a.txt": "one\n" }))
  const file = join(session.workspace, "a.txt")
  setAttributes(file, attributes)
  const found = []
  const look = (step) => after(() => void found.push([contentOf(session.workspace, "a.txt"), attributesOf(file)]), step)
  await session.turn([
    read("a.txt"),
    replace("a.txt", "one", "two"),
    look(write("a.txt", "three\n")),
    look(write("a.txt", "four\n")),
    look(undo("a.txt")),
    look(read("a.txt")),
  ])
  expect(found).toEqual(["two\n", "three\n", "four\n", "three\n"].map((text) => [text, attributes]))
})
