/**
 * `hash-store-1.sqlite` is a store in format 1, which every later version must open. In it the agent "main" has read
 * FIRST from memory, renamed `f`, and then in one call renamed `g` and removed a line of the other file.
 */
import { copyFileSync, mkdirSync } from "node:fs"
import { dirname } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { Session } from "../../property-tests/model/Session.ts"
import { anchorsOf } from "../support/belay.ts"

const FIRST = {
  "a.ts": "\ufefffunction f() {\r\n  return 0\r\n}\nfunction g() {\r\n  return 0\r\n}",
  "文件.txt": "一\n二\n",
}
const FIRST_ANCHORS = ["8zb", "8hv", "XR1", "0YY", "63Q", "CW9"]
const LAST = { "a.ts": FIRST["a.ts"].replace("f()", "first()").replace("g()", "second()"), "文件.txt": "一\n" }

const openFixture = (name = "hash-store-1", files = LAST) => {
  // Nothing expires, so the date does not matter.
  const session = new Session({ undo_ttl_s: -1, store_max_age_s: -1 })
  onTestFinished(() => session.close())
  mkdirSync(dirname(session.store), { recursive: true })
  copyFileSync(new URL(`fixtures/${name}.sqlite`, import.meta.url), session.store)
  for (const [path, content] of Object.entries(files)) session.put(path, content)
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

/** Its records are in the forms for large changes: compressed bytes, and over 1,000 changed places stored as numbers. */
describe("hash-store-1-large-records.sqlite", () => {
  const wide = (word) =>
    `title\n${Array.from({ length: 50 }, (_, line) => `${line} ${word.repeat(30_000)}\n`).join("")}`
  const open = () =>
    openFixture("hash-store-1-large-records", { "wide.txt": wide("new"), "many.txt": "c\nb\n".repeat(1001) })

  it("has edits that are undone to the byte", async () => {
    const { session, call } = open()
    for (const file_path of ["wide.txt", "many.txt"]) await call("undo", { file_path })
    expect(session.content("wide.txt") === wide("old")).toBe(true)
    expect(session.content("many.txt")).toBe("a\nb\n".repeat(1001))
  })

  it("has a baseline through which an anchor is followed", async () => {
    const { session, call } = open()
    session.put("wide.txt", `added\n${wide("new")}`)
    await call("edit", { file_path: "wide.txt", edits: [["jw9", "jw9", "heading"]] })
    expect(session.content("wide.txt").slice(0, 19)).toBe("added\nheading\n0 new")
  })
})
