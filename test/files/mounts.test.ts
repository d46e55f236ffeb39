import * as fs from "node:fs"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { tryFolderLock } from "../../src/platform/node/locks/folderLock.ts"
import { anchorOf, rowsOf } from "../support/belay.ts"
import { CACHING, CACHING_PAGES, mountExfat, mountOf, mountSshfs } from "../support/mounts.ts"
import { folderWith, startWorker, textOf } from "./support.ts"

const agentIn = async (root) => {
  const belay = await createBelay({ root, home: folderWith() })
  onTestFinished(() => belay.close())
  const agent = belay.agent("main")
  return {
    call: (tool, args) => agent.call(tool, args),
    read: (file_path) => agent.call("read", { file_path }),
    replace: (file_path, anchor, text) => agent.call("edit", { file_path, edits: [[anchor, anchor, text]] }),
  }
}

const CACHES = [
  { kept: "attributes", options: CACHING },
  { kept: "content", options: CACHING_PAGES },
]

it.for(CACHES)("reads what the server has now, on a mount that caches $kept", async ({ options }, { skip }) => {
  const server = folderWith()
  const { read } = await agentIn(mountOf(skip, server, options))
  expect((await read("f")).text).toContain("E_NOT_FOUND")
  for (const text of ["", "one", "two", "a longer text", "A LONGER TEXT", "short"]) {
    fs.writeFileSync(join(server, "f"), text)
    // Old enough for its version to be trusted on a local disk.
    await new Promise((done) => setTimeout(done, 30))
    const rows = rowsOf((await read("f")).text).map((row) => row.text)
    expect(rows.join("\n")).toBe(text)
  }
  fs.rmSync(join(server, "f"))
  expect((await read("f")).text).toContain("E_NOT_FOUND")
})

it.for(CACHES)(
  "keeps another machine's change through an edit, on a mount that caches $kept",
  async ({ options }, { skip }) => {
    const server = folderWith({ f: "a\nb\nc\nd\n" })
    const { read, replace, call } = await agentIn(mountOf(skip, server, options))
    const shown = await read("f")
    fs.appendFileSync(join(server, "f"), "theirs\n")
    await replace("f", anchorOf(shown, "a"), "A")
    await read("f")
    fs.writeFileSync(join(server, "f"), "A\nb\nc\nd\nTHEIRS\n")
    await replace("f", anchorOf(shown, "b"), "B")
    expect([textOf(server, "f"), fs.readdirSync(server)]).toEqual(["A\nB\nc\nd\nTHEIRS\n", ["f"]])
    await call("write", { file_path: "made", content: "new\n" })
    await call("undo_last_edit", { file_path: "made" })
    expect(fs.readdirSync(server)).toEqual(["f"])
  },
)

it("finds the lines that another machine has added", async ({ skip }) => {
  const server = folderWith({ "src/f": "first\n" })
  const { call } = await agentIn(mountOf(skip, server))
  for (const [word, path] of [
    ["first", "."],
    ["second", "."],
    ["third", "src/f"],
  ]) {
    if (word !== "first") fs.appendFileSync(join(server, "src/f"), `${word}\n`)
    expect((await call("grep", { pattern: word, path })).text).toContain(`│${word}`)
  }
})

it.for(CACHES)("maps what the server has now, on a mount that caches $kept", async ({ options }, { skip }) => {
  const server = folderWith()
  const { call } = await agentIn(mountOf(skip, server, options))
  for (const name of ["first", "other", "a_longer_name"]) {
    for (const file of ["a.py", `${name}.py`])
      fs.writeFileSync(join(server, file), `def ${name}_in_${file[0]}():\n    pass\n`)
    await new Promise((done) => setTimeout(done, 30))
    const { text } = await call("reading_map", { path: "." })
    expect(text).toMatch(new RegExp(`^a\\.py .*${name}_in_a`, "m"))
    expect(text).toContain(`${name}.py`)
  }
})

it("loses no update between two mounts of one folder", async ({ skip }) => {
  const server = folderWith({ count: "0" })
  const workers = [mountOf(skip, server), mountOf(skip, server)].map((root) =>
    startWorker(["count", root, "count", "60"]),
  )
  expect(await Promise.all(workers.map(({ ended }) => ended))).toEqual(["", ""])
  expect([textOf(server, "count"), fs.readdirSync(server)]).toEqual(["120", ["count"]])
})

it("clears the lock of a process that was killed on another mount", async ({ skip }) => {
  const server = folderWith({ count: "0" })
  const holder = startWorker(["hold", mountOf(skip, server), "count"])
  await holder.spoke
  holder.child.kill("SIGKILL")
  await holder.ended
  expect(fs.readdirSync(server)).toHaveLength(2)
  await startWorker(["count", mountOf(skip, server), "count", "1"]).ended
  expect([textOf(server, "count"), fs.readdirSync(server)]).toEqual(["1", ["count"]])
})

it("leaves another machine's lock alone until it expires", async () => {
  const lock = join(folderWith(), "lock")
  fs.mkdirSync(`${lock}.host-boot-1-${Date.now() - 60_000}-x`)
  expect(tryFolderLock(lock, 600_000)).toBeUndefined()
  await expect.poll(() => tryFolderLock(lock, 30_000)).toBeDefined()
})

it("gets a lock over sshfs once it is released, though the mount remembers the folder for an hour", async ({
  skip,
}) => {
  const server = folderWith()
  const [one, two] = [join(mountSshfs(skip, server), "lock"), join(mountSshfs(skip, server), "lock")]
  const release = tryFolderLock(one, Infinity)
  expect(tryFolderLock(two, Infinity)).toBeUndefined()
  release()
  await expect.poll(() => tryFolderLock(two, Infinity)).toBeDefined()
})

it("reads what the server has now over sshfs", async ({ skip }) => {
  const server = folderWith()
  const { read } = await agentIn(mountSshfs(skip, server))
  for (const text of ["one", "two", "a longer text", "short"]) {
    fs.writeFileSync(join(server, "f"), text)
    expect(rowsOf((await read("f")).text)).toMatchObject([{ text }])
  }
  fs.rmSync(join(server, "f"))
  expect((await read("f")).text).toContain("E_NOT_FOUND")
})

it.for([
  ["Foo.txt", "foo.txt"],
  ["Src/Deep/Foo.txt", "SRC/deep/FOO.TXT"],
  ["Docs/说明", "docs/说明"],
  ["Привет", "привет"],
])("takes %s and %s for one file on a disk that folds case, and keeps its name", async ([stored, typed], { skip }) => {
  const root = mountExfat(skip)
  fs.mkdirSync(join(root, stored, ".."), { recursive: true })
  fs.writeFileSync(join(root, stored), "a\nb\n")
  const names = fs.readdirSync(root, { recursive: true })
  const { read, replace, call } = await agentIn(root)
  expect((await replace(typed, anchorOf(await read(stored), "a"), "A")).isError).toBe(false)
  expect([textOf(root, stored), fs.readdirSync(root, { recursive: true })]).toEqual(["A\nb\n", names])
  await call("undo_last_edit", { file_path: stored })
  expect(textOf(root, stored)).toBe("a\nb\n")
})

it.runIf(process.platform === "linux")(
  "keeps Foo.txt and foo.txt apart on a disk that does not fold case",
  async () => {
    const root = folderWith({ "Foo.txt": "upper\n", "foo.txt": "lower\n" })
    const { read, replace } = await agentIn(root)
    await replace("foo.txt", anchorOf(await read("foo.txt"), "lower"), "changed")
    expect([textOf(root, "Foo.txt"), textOf(root, "foo.txt")]).toEqual(["upper\n", "changed\n"])
  },
)
