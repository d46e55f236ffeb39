import { readFileSync, writeFileSync } from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { folderWith, textOf } from "../files/support.ts"
import { anchorOf } from "../support/belay.ts"

const setUp = async (files) => {
  const root = folderWith(files)
  const belay = await createBelay({ root, home: folderWith() })
  onTestFinished(belay.close)
  return { root, agent: belay.agent("main") }
}

it("asks mayRead once, and only about the files that a search or a map would show", async () => {
  const names = Array.from({ length: 100 }, (_, n) => `f${n}.txt`)
  const { agent } = await setUp(Object.fromEntries(names.map((name) => [name, "needle\n".repeat(50)])))
  const asked = []
  const mayRead = (path) => asked.push(path) > 1
  const { text } = await agent.call("grep", { pattern: "needle" }, { mayRead })
  expect(asked.splice(0)).toEqual(names.toSorted().slice(0, 6))
  expect(text).toMatch(/^f1\.txt[^]*There are over 250 in 5 files/)
  const map = await agent.readingMap({ path: ".", max_files: 4 }, { mayRead })
  expect(asked).toHaveLength(4)
  expect(map.value).toMatchObject({ files: asked.slice(1).map((path) => ({ path })) })
})

it("takes a mayRead that throws for a refusal", async () => {
  const { agent } = await setUp({ "a.txt": "needle\n" })
  const mayRead = () => Promise.reject(new Error("The guard is broken"))
  expect((await agent.call("grep", { pattern: "needle" }, { mayRead })).text).toBe("No matches.")
})

it("follows what writeFile changes besides, and keeps no undo of a write that it refuses", async () => {
  const { root, agent } = await setUp({ "a.txt": "one\nkept\ntwo\nkept too\n" })
  const read = await agent.call("read", { file_path: "a.txt" })
  const replace = (anchor, text, options) =>
    agent.call("edit", { file_path: "a.txt", edits: [[anchor, anchor, text]] }, options)

  const refused = await replace(anchorOf(read, "one"), "1", { writeFile: () => Promise.reject(new Error("Not now")) })
  expect(refused.text).toMatch(/^\[E_DENIED\][^]*Not now/)
  expect((await agent.call("undo_last_edit", { file_path: "a.txt" })).text).toContain("E_NOTHING_TO_UNDO")

  const format = async (path, bytes) => {
    writeFileSync(path, bytes)
    writeFileSync(path, `// header\n${readFileSync(path, "utf8").replace("uno", "UNO")}`)
  }
  const edited = await replace(anchorOf(read, "one"), "uno", { writeFile: format })
  expect((await replace(anchorOf(edited, "uno"), "lost")).isError).toBe(true)
  expect(await replace(anchorOf(read, "two"), "dos")).toMatchObject({ isError: false })
  expect(textOf(root, "a.txt")).toBe("// header\nUNO\nkept\ndos\nkept too\n")
})
