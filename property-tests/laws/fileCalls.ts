/** Calls of a `Files` as plain data, and what each answers, so that two of them can be compared. */
import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import assert from "node:assert/strict"
import type { FilesService } from "../../src/ports/Files.ts"

export interface FileCall {
  readonly action: "write" | "staleWrite" | "create" | "remove" | "read" | "list"
  readonly path: string
  readonly bytes: Uint8Array
}

export const fileCalls = (bytes: fc.Arbitrary<Uint8Array>): fc.Arbitrary<Array<FileCall>> =>
  fc.array(
    fc.record(
      {
        action: fc.constantFrom("write", "write", "staleWrite", "create", "remove", "read", "list"),
        path: fc.constantFrom("a", "b", "./a", "a/below", "folder", "folder/c", "folder/../b", "文 件"),
        bytes,
      },
      { noNullPrototype: true },
    ),
    { maxLength: 25, size: "max" },
  )

/** A call that fails answers with its reason. */
export const answer = Effect.fnUntraced(
  function* (files: FilesService, { action, path, bytes }: FileCall) {
    const file = yield* files.resolve(path)
    const before = yield* files.stat(file)
    if (action === "read") return [...(yield* files.read(file, 8))]
    if (action === "list") return (yield* files.list(file)).map(({ name, type }) => `${name} ${type}`).sort()
    // In memory a folder ends with its last file, so files in folders stay.
    if (action === "remove") return path.includes("/") ? "kept" : yield* files.remove!(file, before?.version ?? "gone")
    const expected = { write: before?.version, staleWrite: "stale", create: undefined }[action]
    const version = yield* files.write(file, bytes, expected)
    // Only some file systems have a mode.
    const { mode: _, ...info } = { ...(yield* files.stat(file)) }
    assert.deepEqual(info, { type: "file", size: bytes.length, version })
    assert.deepEqual([...(yield* files.read(file, Infinity))], [...bytes])
    return file.path
  },
  Effect.catch((error) => Effect.succeed(error.reason)),
)
