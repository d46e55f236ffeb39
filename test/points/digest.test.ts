import { rmSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { PATH_FIELDS } from "../../src/text/callArguments.ts"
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
    ...toolUse(
      "edit",
      {
        file_path: "edited.ts",
        edits: [
          ["a", "a", "x"],
          ["file", "also.ts"],
          ["b", "b", "y"],
        ],
      },
      "Edited edited.ts\n+x\nEdited also.ts\n+y",
    ),
  ]
  const first = await points.session("main").stash(log)
  log.push(...toolUse("write", { file_path: "gone.ts" }), ...toolUse("read", { file_path: "edited.ts" }))
  const second = await points.session("main").stash([...log, ...chat("Now test it", "All tests pass.")])
  expect((await points.digest(second.id)).text).toContain("No file listed here has changed on disk since.")

  utimesSync(at("touched.ts"), 1, 1)
  writeFileSync(at("also.ts"), "ALSO.ts")
  rmSync(at("gone.ts"))
  expect((await points.digest(second.id)).text.split("\n\n").slice(1)).toEqual([
    `Points, oldest first:\n- ${first.id} Fix the parser\n- ${second.id} Now test it`,
    "The user's requests, oldest first:\n- Fix the parser\n  No answer.\n- Now test it\n  Answer: All tests pass.",
    "Changed on disk since last read or edited:\n- gone.ts (deleted)\n- also.ts (modified)",
    "Files changed in that work:\n- edited.ts\n- gone.ts\n- also.ts",
    "Files read:\n- touched.ts\n- kept.ts",
  ])
})

it("records a file under every name for a path that the tools accept", async () => {
  await using points = tempPoints()
  const log = PATH_FIELDS.flatMap((field) => toolUse("read", { file_path: null, [field]: `${field}.ts` }))
  const { files } = await points.session("main").stash(log)
  expect(files.map(({ path }) => path)).toEqual(PATH_FIELDS.map((field) => `${field}.ts`))
})

it("does not call a file changed that a write left as it was", async () => {
  await using points = tempPoints()
  await using belay = await createBelay({ root: points.root, home: points.home })
  writeFileSync(join(points.root, "a.ts"), "same\n")
  const agent = belay.agent("main")
  const [, anchor] = /(\w+)│same/.exec((await agent.call("read", { file_path: "a.ts" })).text)
  const calls = { write: { content: "same\n" }, edit: { edits: [[anchor, anchor, "same"]] } }
  const log = []
  for (const [name, rest] of Object.entries(calls)) {
    const args = { file_path: "a.ts", ...rest }
    log.push(...toolUse(name, args, (await agent.call(name, args)).text))
  }
  expect((await agent.stash(log)).files).toMatchObject([{ path: "a.ts", changed: false }])
})

it("counts the requests that it leaves out of one long Point", async () => {
  await using points = tempPoints()
  const { id } = await points.session("main").stash(Array.from({ length: 40 }, (_, i) => chat(`Task ${i + 1}`)).flat())
  expect((await points.digest(id)).text).toContain("first:\n- Task 1\n  Answer: Done.\n- (16 more)\n- Task 18\n")
})

it("keeps the first and the newest of a long chain, and counts the rest", async () => {
  await using points = tempPoints()
  const log = []
  for (let turn = 1; turn <= 120; turn++) await points.session("main").stash((log.push(...chat(`Task ${turn}`)), log))
  const { text } = await points.digest((await points.list()).at(-1).id)
  expect(text.replaceAll("\n  Answer: Done.", "")).toMatch(
    /first:\n- Task 1\n- \(96 more\)\n(- Task \d+\n)+- Task 119\n- Task 120$/,
  )
})
