/**
 * `hash-store-1.sqlite` is a store in format 1, which every later version must open. In it the agent "main" has read
 * FIRST from memory, renamed `f`, and then in one call renamed `g` and removed a line of the other file.
 */
import { copyFileSync, mkdirSync } from "node:fs"
import { dirname } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { Session } from "../../property-tests/model/Session.ts"
import { anchorsOf } from "../support/belay.ts"

const FIRST = {
  "a.ts": "\ufefffunction f() {\r\n  return 0\r\n}\nfunction g() {\r\n  return 0\r\n}",
  "文件.txt": "一\n二\n",
}
const FIRST_ANCHORS = ["8zb", "8hv", "XR1", "0YY", "63Q", "CW9"]
const LAST = { "a.ts": FIRST["a.ts"].replace("f()", "first()").replace("g()", "second()"), "文件.txt": "一\n" }

const openFixture = () => {
  // Nothing expires, so the date does not matter.
  const session = new Session({ undo_ttl_s: -1, store_max_age_s: -1 })
  onTestFinished(() => session.close())
  mkdirSync(dirname(session.store), { recursive: true })
  copyFileSync(new URL("fixtures/hash-store-1.sqlite", import.meta.url), session.store)
  for (const [path, content] of Object.entries(LAST)) session.put(path, content)
  return { session, call: (tool, args = {}) => session.call({ agent: "main" }, tool, { file_path: "a.ts", ...args }) }
}

it("a stored anchor is followed through the stored baseline to its own line, and a dead one stays dead", async () => {
  const { session, call } = openFixture()
  const changed = LAST["a.ts"].replace("function", "const added = 1\nfunction")
  session.put("a.ts", changed)
  const [renamed, secondReturn] = [FIRST_ANCHORS[0], FIRST_ANCHORS[4]]
  await call("edit", { edits: [[secondReturn, secondReturn, "  return 2"]] })
  expect(session.content("a.ts")).toBe(changed.replace(/0(?=\r\n}$)/, "2"))
  expect((await call("edit", { edits: [[renamed, renamed, ""]] })).text).toMatch(/^\[E_RANGE_STALE\] The line/)
})

it("stored edits are undone to the byte, in every file, with their anchors", async () => {
  const { session, call } = openFixture()
  await call("undo")
  expect(session.content("文件.txt")).toBe(FIRST["文件.txt"])
  await call("undo")
  expect(session.content("a.ts")).toBe(FIRST["a.ts"])
  expect(anchorsOf(await call("read"))).toEqual(FIRST_ANCHORS)
})
