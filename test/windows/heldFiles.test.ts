import * as Effect from "effect/Effect"
import { execSync } from "node:child_process"
import * as fs from "node:fs"
import { basename, dirname, join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { describe, expect, it } from "vitest"
import { hostFiles } from "../../adapters/dsh/files/hostFiles.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { folderWith, put, textOf } from "../files/support.ts"
import { openProject } from "../rewind/support.ts"
import { anchorsOf, openBelay } from "../support/belay.ts"
import { isWine, runShell } from "../support/system.ts"

/** libuv's flag for a handle that shares its file with nobody. */
const EXCLUSIVE = 0x10000000

const open = (path, flags) => {
  const descriptor = fs.openSync(path, flags)
  return { [Symbol.dispose]: () => fs.closeSync(descriptor) }
}

/** Runs `work` while a scanner has the file for 150 ms. */
const whileScanned = async (path, work, flags = EXCLUSIVE) => {
  const handle = open(path, flags)
  const scan = new Promise((done) => setTimeout(() => done(handle[Symbol.dispose]()), 150))
  return (await Promise.all([work(), scan]))[0]
}

const idOf = (path) => fs.statSync(path, { bigint: true }).ino

const write = (root, content) => Effect.runPromise(put(NodeFiles.make({ roots: [root] }), "file", content))

describe("a file that is held for a moment", () => {
  it("is read, edited, restored and deleted", async () => {
    await using belay = openBelay({ warm: "", f: "a\n" })
    await belay.read("warm")
    const scanned = (work) => whileScanned(join(belay.root, "f"), work)
    const [a] = anchorsOf(await scanned(() => belay.read("f")))
    await scanned(() => belay.edit("f", [a, a, "b"]))
    expect(belay.text("f")).toBe("b\n")
    await scanned(() => belay.undo("f"))
    expect(belay.text("f")).toBe("a\n")
    await scanned(() => belay.edit("f", ["delete_file"]))
    expect(fs.readdirSync(belay.root)).toEqual(["warm"])
  })

  it.each([
    ["exclusively", EXCLUSIVE],
    ["by a reader", "r"],
  ])("%s is still replaced in one move", async (_, flags) => {
    const root = folderWith({ file: "old" })
    await write(root, "warm")
    const id = idOf(join(root, "file"))
    const version = await whileScanned(join(root, "file"), () => write(root, "new"), flags)
    expect([textOf(root, "file"), fs.readdirSync(root)]).toEqual(["new", ["file"]])
    expect(idOf(join(root, "file"))).not.toBe(id)
    expect(NodeFiles.infoAt(join(root, "file")).version).toBe(version)
  })

  it("is not written over if its holder changes it", async () => {
    const root = folderWith({ file: "old" })
    const descriptor = fs.openSync(join(root, "file"), EXCLUSIVE | fs.constants.O_RDWR)
    const writing = write(root, "ours")
    setTimeout(() => [fs.writeSync(descriptor, "theirs"), fs.closeSync(descriptor)], 150)
    await expect(writing).rejects.toMatchObject({ code: "E_FILE_CHANGED" })
    expect([textOf(root, "file"), fs.readdirSync(root)]).toEqual(["theirs", ["file"]])
  })

  it("is in the map and the snapshot, and is rewound", async () => {
    await using project = await openProject({ "warm.txt": "" })
    const { agent, root } = project
    await project.turn(() => agent.readingMap({ path: "." }))
    project.put("a.txt", "old")
    const scanned = (work) => whileScanned(join(root, "a.txt"), work)
    expect((await scanned(() => agent.readingMap({ path: "." }))).value.coverage.dropped.unreadable).toBe(0)
    const { id } = await scanned(() => agent.beginTurn("work"))
    project.put("a.txt", "new")
    await agent.endTurn()
    expect((await scanned(() => agent.rewind(id))).conflicts).toEqual([])
    expect(project.text("a.txt")).toBe("old")
  })

  it("is written through DSH's file system, which makes no forbidden name either", async () => {
    const root = folderWith({ file: "old" })
    const writeText = async ({ targetKey }, text) => {
      await fs.promises.writeFile(targetKey, text)
      return { version: "next" }
    }
    const files = hostFiles({ fs: { writeText }, extras: {}, local: true, root, policy: () => undefined })
    await whileScanned(join(root, "file"), () => Effect.runPromise(put(files, "file", "new")))
    await expect(Effect.runPromise(put(files, "nul", ""))).rejects.toMatchObject({ code: "E_BAD_PATH" })
    expect([textOf(root, "file"), fs.readdirSync(root)]).toEqual(["new", ["file"]])
  })
})

describe("a file that stays held", () => {
  it("exclusively is named as busy, and left as it was", async () => {
    await using belay = openBelay({ f: "a\n", unread: "" })
    const [a] = anchorsOf(await belay.read("f"))
    {
      using _first = open(join(belay.root, "f"), EXCLUSIVE)
      using _second = open(join(belay.root, "unread"), EXCLUSIVE)
      for (const { text } of [await belay.read("unread"), await belay.edit("f", [a, a, "b"])])
        expect(text).toMatch(/^\[E_BUSY\][^]*ask the user to close it/)
    }
    expect([belay.text("f"), fs.readdirSync(belay.root)]).toEqual(["a\n", ["f", "unread"]])
  })

  it("by a reader is overwritten in place", async () => {
    const root = folderWith({ file: "the old text" })
    using _reader = open(join(root, "file"), "r")
    await write(root, "new")
    expect([textOf(root, "file"), fs.readdirSync(root)]).toEqual(["new", ["file"]])
  })
})

it.each([
  ["is hidden", (root) => execSync("attrib +h file", { cwd: root })],
  [
    "has an access list of its own",
    // Wine works a file's list out from its mode.
    (root) => (isWine ? runShell("chmod 600 file", root) : execSync("icacls file /inheritance:d", { cwd: root })),
  ],
])("a file that %s is overwritten in place, which keeps that", async (_, mark) => {
  const root = folderWith({ file: "the old text" })
  mark(root)
  const id = idOf(join(root, "file"))
  await write(root, "new")
  expect([textOf(root, "file"), idOf(join(root, "file"))]).toEqual(["new", id])
})

it("clean-up passes over an old store that is open, and removes the others", async () => {
  await using belay = openBelay({ f: "a\n" })
  const runtime = dirname(dirname(belay.store))
  const [held, stale] = ["a-held", "b-stale"].map((name) => join(runtime, name, basename(belay.store)))
  for (const file of [held, stale]) {
    fs.mkdirSync(dirname(file), { recursive: true })
    fs.writeFileSync(file, "")
    fs.utimesSync(file, 1, 1)
  }
  using _database = new DatabaseSync(held)
  await belay.read("f")
  expect([held, stale].map(fs.existsSync)).toEqual([true, false])
})
