import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as fs from "node:fs"
import { join } from "node:path"
import { makeFolder } from "../../src/platform/node/files/makeFolder.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { folderWith, put, reasonOf, startWorker, textOf } from "./support.ts"
import { canLink, mkfifo, symlink } from "../support/system.ts"

const workspace = (initial) => {
  const root = folderWith(initial)
  return { root, files: NodeFiles.make({ roots: [root] }), at: (path) => join(root, path) }
}

const look = (files, path) => Effect.flatMap(files.resolve(path), files.stat)

it.effect("gives every spelling of a file one key, and shows it relative to the workspace", () =>
  Effect.gen(function* () {
    const { root, at } = workspace({ "源 码/a.ts": "" })
    const alias = join(folderWith(), "alias")
    symlink(root, alias)
    const files = NodeFiles.make({ roots: [alias] })
    for (const path of ["源 码/a.ts", "./x/../源 码//a.ts", at("源 码/a.ts"), join(alias, "源 码/a.ts")]) {
      expect(yield* files.resolve(path)).toEqual({ key: at("源 码/a.ts"), path: "源 码/a.ts" })
    }
  }),
)

it.effect("keeps paths inside the roots, through .. and through links whose target may not exist", () =>
  Effect.gen(function* () {
    const parent = folderWith({ "app/a": "", "app-secrets/key": "secret" })
    const [root, outside] = [join(parent, "app"), join(parent, "app-secrets")]
    symlink(outside, join(root, "folder"))
    symlink(join(outside, "missing"), join(root, "dangling"))
    const files = NodeFiles.make({ roots: [root] })
    for (const path of ["../app-secrets/key", join(outside, "key"), "folder/key", "folder/new/deep", "dangling"]) {
      expect(yield* reasonOf(files.resolve(path))).toBe("OutsideRoots")
    }
    expect(yield* reasonOf(files.read({ key: `${root}/../app-secrets/key`, path: "key" }, 99))).toBe("OutsideRoots")
    for (const options of [{ roots: [root, outside] }, { roots: [root], unconfined: true }]) {
      expect((yield* look(NodeFiles.make(options), "folder/key")).size).toBe(6)
    }
  }),
)

it.effect("refuses to write through a link that took a folder's place after the path was resolved", () =>
  Effect.gen(function* () {
    const { files, at } = workspace()
    const outside = folderWith()
    const file = yield* files.resolve("later/a")
    symlink(outside, at("later"))
    expect(yield* reasonOf(files.write(file, Buffer.from("x"), undefined))).toBe("Changed")
    expect(fs.readdirSync(outside)).toEqual([])
  }),
)

it.effect("writes nothing into .git or over a read-only file", () =>
  Effect.gen(function* () {
    const { files, at } = workspace({ ".git/config": "old", locked: "old" })
    if (canLink()) symlink(".git", at("meta"))
    fs.chmodSync(at("locked"), 0o444)
    for (const path of [
      ".git/config",
      `${canLink() ? "meta" : ".git"}/hooks/pre-commit`,
      "sub/.GIT/config",
      "sub/.git",
    ]) {
      expect(yield* reasonOf(put(files, path, "new"))).toBe("Denied")
    }
    expect(yield* reasonOf(put(files, "locked", "new"))).toBe("ReadOnly")
    expect([textOf(at(".git/config")), textOf(at("locked"))]).toEqual(["old", "old"])
    for (const path of [".gitignore", ".github/a.yml", "mirror.git/a"]) yield* put(files, path, "new")
  }),
)

it.effect("keeps mode, owner, symbolic links and hard links", () =>
  Effect.gen(function* () {
    const { files, at } = workspace({ script: "old", twin: "a longer old text" })
    if (process.getuid?.() === 0) fs.chownSync(at("script"), 1234, 4321)
    fs.chmodSync(at("script"), 0o2751)
    symlink("script", at("link"))
    fs.linkSync(at("twin"), at("other"))
    const { mode, uid, gid } = fs.statSync(at("script"))
    yield* put(files, "link", "new")
    yield* put(files, "twin", "new")
    expect(fs.statSync(at("script"))).toMatchObject({ mode, uid, gid })
    expect(fs.readlinkSync(at("link"))).toBe("script")
    expect([textOf(at("script")), textOf(at("other"))]).toEqual(["new", "new"])
  }),
)

it.effect("names what is wrong with a path", () =>
  Effect.gen(function* () {
    const { files } = workspace({ file: "" })
    for (const path of ["", "a\0b", "x".repeat(300), "x/".repeat(9000), "file/below"]) {
      expect(yield* reasonOf(put(files, path, "new"))).toBe("BadPath")
    }
  }),
)

it.effect("never waits on a FIFO, or follows a link to itself", () =>
  Effect.gen(function* () {
    const { files, at } = workspace()
    mkfifo(at("fifo"))
    symlink("loop", at("loop"))
    expect(yield* reasonOf(put(files, "loop", "new"))).toBe("BadPath")
    const fifo = yield* files.resolve("fifo")
    expect(yield* reasonOf(files.read(fifo, 99))).toBe("NotFile")
    expect(yield* reasonOf(Stream.runDrain(files.stream(fifo)))).toBe("NotFile")
    expect(yield* reasonOf(put(files, "fifo", "new"))).toBe("NotFile")
  }),
)

it.effect("reads, streams and writes a file too large for one synchronous call", () =>
  Effect.gen(function* () {
    const { files } = workspace()
    const content = Buffer.alloc(5_000_000, "0123456")
    yield* put(files, "large", content)
    const file = yield* files.resolve("large")
    expect(content.equals(yield* files.read(file, Infinity))).toBe(true)
    expect(content.equals(Buffer.concat(yield* Stream.runCollect(files.stream(file))))).toBe(true)
  }),
)

// A folder that its group may write gets its temporary file beside the target; any other may get it elsewhere.
it.effect.each([0o700, 0o770])("leaves the old content and no stray file after a kill (folder mode %o)", (mode) =>
  Effect.gen(function* () {
    const { root, files, at } = workspace({ file: "old" })
    fs.chmodSync(root, mode)
    yield* Effect.promise(() => startWorker(["die", root, "file", "renameSync"]).ended)
    yield* look(files, "file")
    expect(fs.readdirSync(root)).toEqual(["file"])
    expect(textOf(at("file"))).toBe("old")
  }),
)

it.effect("puts back a hard-linked file that a kill left half written, unless somebody changed it since", () =>
  Effect.gen(function* () {
    const { root, files, at } = workspace({ file: "the old text" })
    fs.linkSync(at("file"), at("twin"))
    const tear = Effect.promise(() => startWorker(["die", root, "file", "ftruncateSync"]).ended)
    yield* tear
    expect(textOf(at("twin"))).toBe("new old text")
    yield* look(files, "twin")
    expect(textOf(at("twin"))).toBe("the old text")
    yield* tear
    fs.appendFileSync(at("file"), ", and more")
    yield* look(files, "twin")
    expect(textOf(at("twin"))).toBe("new old text, and more")
  }),
)

it.each([false, true])("leaves the old content and no stray file when space runs out (hard link: %s)", async (link) => {
  const { root, at } = workspace({ file: "old" })
  fs.chmodSync(root, 0o770)
  if (link) fs.linkSync(at("file"), join(folderWith(), "twin"))
  const message = await startWorker(["grow", root, "file"], { shell: "ulimit -f 64" }).ended
  expect(message).toMatch(/^file could not be read or written.*\nEFBIG: file too large$/)
  expect(fs.readdirSync(root)).toEqual(["file"])
  expect(textOf(at("file"))).toBe("old")
})

it("puts back a hard-linked file when the disk fills part-way through it", async () => {
  const { root, at } = workspace({ file: "old" })
  fs.linkSync(at("file"), at("twin"))
  expect(await startWorker(["grow", root, "file", "fill"]).ended).toMatch(/ENOSPC: no space left on device$/)
  expect([textOf(at("file")), textOf(at("twin"))]).toEqual(["old", "old"])
})

it.runIf(process.platform === "linux")("gives up on a folder that can never be made", () => {
  expect(() => makeFolder("/proc/belay/below")).toThrow(/ENOENT|EACCES/)
})

it.effect("changes nothing in a stat, and puts a half-written file back before it is read", () =>
  Effect.gen(function* () {
    const { root, files, at } = workspace({ file: "the old text" })
    fs.linkSync(at("file"), at("twin"))
    const file = yield* files.resolve("file")
    yield* Effect.promise(() => startWorker(["die", root, "file", "ftruncateSync"]).ended)
    yield* files.stat(file)
    expect(textOf(at("file"))).toBe("new old text")
    expect(String(yield* files.read(file, 100))).toBe("the old text")
  }),
)
