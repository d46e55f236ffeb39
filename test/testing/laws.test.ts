import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { readdirSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { editLaws, filesLaws, LawBroken } from "../../property-tests/laws/index.ts"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { FileError, Files } from "../../src/ports/Files.ts"
import { isUtf8 } from "node:buffer"
import { basename, join } from "node:path"
import { folderWith, textOf } from "../files/support.ts"

const changed = (change) =>
  Layer.sync(Files, () => {
    const files = MemoryFiles.make()
    return { ...files, ...change(files) }
  })

const overwrite = (files) => (file, bytes) =>
  Effect.flatMap(files.stat(file), (info) => files.write(file, bytes, info?.version))

const ignoresExpected = changed((files) => ({ write: overwrite(files) }))

/** Takes the size for the version. */
const staleVersion = changed((files) => {
  const stat = (file) => Effect.map(files.stat(file), (info) => info && { ...info, version: String(info.size) })
  const write = Effect.fnUntraced(function* (file, bytes, expected) {
    if ((yield* stat(file))?.version !== expected) return yield* new FileError({ reason: "Changed", path: file.path })
    return yield* Effect.as(overwrite(files)(file, bytes), String(bytes.length))
  })
  return { stat, write, remove: undefined }
})

const converting = (from, to) =>
  changed((files) => ({
    utf8Only: true,
    write: (file, bytes, expected) => files.write(file, Buffer.from(bytes.toString().replace(from, to)), expected),
  }))

const breachOf = (check) =>
  check.then(
    () => expect.fail("Every law held."),
    (error) => error,
  )

describe.each([
  ["ignores the expected version", ignoresExpected, /^write fails with Changed/, ["1", "2"], /not overwritten/],
  ["keeps a stale version", staleVersion, /^the version changes/, ["1", "2"], /not overwritten/],
  ["drops a BOM", converting(/^\ufeff/, ""), /^read gives exactly/, "\ufeff", /keeps every other byte/],
  ["changes line endings", converting(/\r\n/g, "\n"), /^read gives exactly/, "\r\n", /keeps every other byte/],
])("a Files that %s", (_, layer, filesLaw, counterexample, editLaw) => {
  it("breaks a law of files, which is named with its smallest case", async () => {
    const error = await breachOf(filesLaws(layer))
    expect(error).toBeInstanceOf(LawBroken)
    expect(error).toMatchObject({ law: expect.stringMatching(filesLaw), counterexample })
    expect(error.message).toContain(error.law)
  })

  it("breaks a law of edits", async () => {
    expect((await breachOf(editLaws(layer))).law).toMatch(editLaw)
  })
})

it("asks a Files neither to remove nor to write other than UTF-8, if it says that it cannot", async () => {
  const limited = changed((files) => ({
    utf8Only: true,
    remove: undefined,
    write: (file, bytes, expected) => (isUtf8(bytes) ? files.write(file, bytes, expected) : Effect.die("not UTF-8")),
  }))
  expect((await filesLaws(limited)).laws.join()).not.toContain("remove")
  expect((await editLaws(limited, { runs: 10 })).laws).toHaveLength(3)
})

it.each([filesLaws, editLaws])("%o works only in its scratch folder, and leaves no file there", async (laws) => {
  const root = folderWith({ a: "mine", "a.ts": "mine", "tmp/a": "mine" })
  const { folder } = await laws(NodeFiles.layer({ roots: [root] }), { runs: 3, under: "tmp" })
  expect(readdirSync(join(root, "tmp"))).toEqual(["a", basename(folder)])
  const left = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  expect(left.map(({ parentPath, name }) => textOf(parentPath, name))).toEqual(["mine", "mine", "mine"])
})

it("tries the same cases for the same seed, and others for another", async () => {
  const writtenWith = async (seed) => {
    const written = []
    const recording = changed((files) => ({
      write: (file, bytes, expected) => {
        written.push([...bytes])
        return files.write(file, bytes, expected)
      },
    }))
    await filesLaws(recording, { seed, runs: 3 })
    return written
  }
  expect(await writtenWith(7)).toEqual(await writtenWith(7))
  expect(await writtenWith(7)).not.toEqual(await writtenWith(8))
})

it("refuses to try no cases", () => expect(filesLaws(MemoryFiles.layer(), { runs: 0 })).rejects.toThrow("runs must be"))
