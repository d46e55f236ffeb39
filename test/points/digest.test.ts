import { rmSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { chat, tempPoints, toolUse } from "./support.ts"

it("tells what was asked, read, changed and answered, and which files have changed since", async () => {
  await using points = tempPoints()
  const at = (name: string) => join(points.root, name)
  for (const name of ["kept.ts", "touched.ts", "edited.ts", "also.ts", "gone.ts"]) writeFileSync(at(name), name)
  const log = [
    { type: "user", content: "Fix the\nparser" },
    ...toolUse("read", { file_path: at("kept.ts") }),
    ...toolUse("read", '{"path":"./touched.ts"}'),
    ...toolUse("read", { file_path: "missing.ts" }, "No such file", true),
    ...toolUse("edit", { file_path: "edited.ts" }, "Edited edited.ts\n+x\nEdited also.ts\n+y"),
  ]
  const first = await points.session("main").stash(log)
  log.push(...toolUse("write", { file_path: "gone.ts" }), ...toolUse("read", { file_path: "edited.ts" }))
  const second = await points.session("main").stash([...log, ...chat("Now test it", "All tests pass.")])
  expect((await points.digest(second.id)).text).toContain("None of its files has changed on disk since.")

  utimesSync(at("touched.ts"), 1, 1)
  writeFileSync(at("also.ts"), "ALSO.ts")
  rmSync(at("gone.ts"))
  expect((await points.digest(second.id)).text.split("\n\n").slice(1)).toEqual([
    `Points, oldest first:\n- ${first.id} Fix the parser\n- ${second.id} Now test it`,
    "The user's requests:\n- Fix the parser\n- Now test it",
    "Changed on disk since:\n- gone.ts (deleted)\n- also.ts (modified)",
    "Files changed in that work:\n- edited.ts\n- gone.ts\n- also.ts",
    "Files read:\n- touched.ts\n- kept.ts",
    "The last answer:\n- All tests pass.",
  ])
})

it("keeps the first and the newest of a long chain, and counts the rest", async () => {
  await using points = tempPoints()
  const log = []
  for (let turn = 1; turn <= 120; turn++) await points.session("main").stash((log.push(...chat(`Task ${turn}`)), log))
  const { text } = await points.digest((await points.list()).at(-1).id)
  expect(text).toMatch(/requests:\n- Task 1\n- \(\d+ more\)\n(- Task \d+\n)+- Task 119\n- Task 120\n/)
})
