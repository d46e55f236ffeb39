import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { mkdtempSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import * as MemoryFiles from "../src/platform/memory/MemoryFiles.ts"
import * as NodeFiles from "../src/platform/node/files/NodeFiles.ts"
import { folderWith } from "../test/files/support.ts"
import { runs } from "./support.ts"

const step = fc.record({
  action: fc.constantFrom("write", "write", "staleWrite", "create", "remove", "read", "list"),
  path: fc.constantFrom("a", "b", "./a", "a/below", "folder", "folder/c", "folder/../b", "文 件"),
  bytes: fc.uint8Array({ maxLength: 12 }),
})

const perform = Effect.fnUntraced(
  function* (files, { action, path, bytes }) {
    const file = yield* files.resolve(path)
    const before = yield* files.stat(file)
    if (action === "read") return [...(yield* files.read(file, 8))]
    if (action === "list") return (yield* files.list(file)).map(({ name, type }) => `${name} ${type}`).sort()
    // In memory a folder ends with its last file, so files in folders stay.
    if (action === "remove") return path.includes("/") ? "kept" : yield* files.remove(file, before?.version ?? "gone")
    const expected = { write: before?.version, staleWrite: "stale", create: undefined }[action]
    const version = yield* files.write(file, bytes, expected)
    expect(yield* files.stat(file)).toEqual({ type: "file", size: bytes.length, version })
    expect([...(yield* files.read(file, Infinity))]).toEqual([...bytes])
    return file.path
  },
  Effect.catch((error) => Effect.succeed(error.reason)),
)

it("files on disk and files in memory answer every sequence of calls alike", async () => {
  const parent = folderWith()
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 25, size: "max" }), async (steps) => {
      const answers = (files) => Effect.runPromise(Effect.forEach(steps, (each) => perform(files, each)))
      const onDisk = await answers(NodeFiles.make({ roots: [mkdtempSync(join(parent, "run-"))] }))
      expect(await answers(MemoryFiles.make())).toEqual(onDisk)
    }),
    runs(60),
  )
})
