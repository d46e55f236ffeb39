import * as Effect from "effect/Effect"
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { attributesOf, setAttributes } from "../../src/platform/node/files/attributes.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { mountOf } from "../support/mounts.ts"
import { folderWith, put, startWorker, textOf } from "./support.ts"
import { symlink } from "../support/system.ts"

const write = (root, path, content) => Effect.runPromise(put(NodeFiles.make({ roots: [root] }), path, content))

/** In the kernel's form: the owner and user 1234 may read and write, and the group may not. */
const ACCESS_LIST = Buffer.from(
  "02000000" + "01000600ffffffff" + "02000600d2040000" + "04000000ffffffff" + "10000600ffffffff" + "20000000ffffffff",
  "hex",
)
const OWN_LIST = new Map([["system.posix_acl_access", ACCESS_LIST]])
const FOLDERS_LIST = new Map([["system.posix_acl_default", ACCESS_LIST]])
const ALL = new Map([...OWN_LIST, ["user.来源", Buffer.from([0, 255, 10])], ["user.empty", Buffer.alloc(0)]])

describe.runIf(process.platform === "linux")("access lists and extended attributes", () => {
  const fileWith = (attributes) => {
    const root = folderWith({ file: "the old text" })
    const file = join(root, "file")
    expect(setAttributes(file, attributes)).toBe(true)
    return { root, file }
  }

  it.each([0o700, 0o770])("are kept by a write that is still one rename (folder mode %o)", async (folderMode) => {
    const { root, file } = fileWith(ALL)
    fs.chmodSync(root, folderMode)
    const { mode, ino } = fs.statSync(file)
    await startWorker(["die", root, "file", "renameSync"]).ended
    expect([textOf(file), attributesOf(file)]).toEqual(["the old text", ALL])
    await write(root, "file", "new")
    expect([textOf(file), attributesOf(file), fs.statSync(file).mode]).toEqual(["new", ALL, mode])
    expect(fs.statSync(file).ino).not.toBe(ino)
  })

  it("are handed down by a folder to a new file, and not to one that had none", async () => {
    const { root, file } = fileWith(new Map())
    setAttributes(root, FOLDERS_LIST)
    fs.chmodSync(root, 0o700)
    await write(root, "file", "new")
    await write(root, "made", "new")
    expect([attributesOf(file), attributesOf(join(root, "made"))]).toEqual([new Map(), OWN_LIST])
  })

  it("are kept behind a mount that hides them", async ({ skip }) => {
    const { root, file } = fileWith(ALL)
    await write(mountOf(skip, root, ["--xattr-none"]), "file", "new")
    expect([textOf(file), attributesOf(file), fs.readdirSync(root)]).toEqual(["new", ALL, ["file"]])
  })

  it("are kept where the optional addon is missing", () => {
    const { root, file } = fileWith(ALL)
    execFileSync(process.execPath, [
      "--no-addons",
      "--no-warnings",
      join(import.meta.dirname, "worker.ts"),
      "grow",
      root,
      "file",
    ])
    expect([textOf(file).length, attributesOf(file)]).toEqual([1_000_000, ALL])
  })

  it("are copied by cp in the way that macOS takes", async () => {
    const { root, file } = fileWith(OWN_LIST)
    const { ino } = fs.statSync(file)
    Object.defineProperty(process, "platform", { value: "darwin" })
    onTestFinished(() => void Object.defineProperty(process, "platform", { value: "linux" }))
    await write(root, "file", "new")
    expect([textOf(file), attributesOf(file)]).toEqual(["new", OWN_LIST])
    expect(fs.statSync(file).ino).not.toBe(ino)
  })
})

describe("a hard link", () => {
  const twinAfterWriting = async (path, { root = "project", through = "", others = {} } = {}) => {
    const base = folderWith({ twin: "old", ...others })
    const file = join(base, root, path)
    fs.mkdirSync(dirname(file), { recursive: true })
    fs.linkSync(join(base, "twin"), file)
    if (through) symlink(file, join(base, root, through))
    await write(join(base, root), through || path, "new")
    expect(textOf(file)).toBe("new")
    return textOf(base, "twin")
  }

  it.each([
    ["node_modules/.pnpm/p@1/node_modules/p/index.js", {}],
    ["packages/app/node_modules/p/index.js", {}],
    [".venv/lib/python3.12/site-packages/p/__init__.py", {}],
    ["vendor/acme/p/src/P.php", {}],
    ["vendor/p/p.go", { through: "shortcut.go" }],
    ["index.js", { root: "project/node_modules/p" }],
    ["环境/include/p.h", { others: { "project/环境/conda-meta/history": "" } }],
    ["py/bin/tool", { others: { "project/py/pyvenv.cfg": "" } }],
  ])("from %s into a package store is parted", async (path, options) => {
    expect(await twinAfterWriting(path, options)).toBe("old")
  })

  it.each([
    ["src/vendors/list.ts", {}],
    ["bin/vendor", {}],
    ["notes.md", { root: "vendor/project" }],
  ])("at %s stays joined", async (path, options) => {
    expect(await twinAfterWriting(path, options)).toBe("new")
  })
})
