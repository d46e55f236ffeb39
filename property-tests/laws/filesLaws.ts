/** What Belay relies on in a `Files`. The narrow laws come first, because their failures say the most. */
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import * as fc from "fast-check"
import assert from "node:assert/strict"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import type { FileError, FileRef, Files, FilesService } from "../../src/ports/Files.ts"
import { afterClockTick, checkLaws, type Law, law } from "./checkLaws.ts"
import { answer, fileCalls } from "./fileCalls.ts"
import type { LawOptions, LawReport } from "./LawBroken.ts"

/** Pieces that a careless transport drops, converts or normalises. */
const body = fc.string({
  unit: fc.constantFrom("a", "\n", "\r\n", "\r", " ", "\t", "中", "😀", "e\u0301"),
  maxLength: 8,
})
const text = fc.tuple(fc.constantFrom("", "\ufeff"), body).map((parts) => parts.join(""))

/** Two different texts, often of one size, which a version that is made from the size cannot tell apart. */
const twoTexts = fc
  .tuple(body, fc.constantFrom("2", "22"))
  .map(([start, end]): [string, string] => [`${start}1`, start + end])

const outcomeOf = (effect: Effect.Effect<unknown, FileError>): Effect.Effect<string> =>
  Effect.match(effect, { onSuccess: () => "done", onFailure: ({ reason }) => reason })

const assertHolds = Effect.fnUntraced(function* (files: FilesService, file: FileRef, content: string | Uint8Array) {
  assert.deepEqual(Buffer.from(yield* files.read(file, Infinity)), Buffer.from(content))
})

/** Creates the file `a`, and waits until a change must give it another version. */
const created = Effect.fnUntraced(function* (files: FilesService, content: string) {
  const file = yield* files.resolve("a")
  const version = yield* files.write(file, Buffer.from(content), undefined)
  yield* Effect.promise(() => afterClockTick(version))
  return { file, version }
})

const effectLaw = <A>(
  name: string,
  cases: fc.Arbitrary<A>,
  holds: (files: FilesService, example: A) => Effect.fn.Return<void, FileError>,
): Law => law(name, cases, (files, example) => Effect.runPromise(Effect.gen(() => holds(files, example))))

const exactBytes = (contents: fc.Arbitrary<string | Uint8Array>): Law =>
  effectLaw("read gives exactly the bytes that were written", contents, function* (files, content) {
    const file = yield* files.resolve("a")
    yield* files.write(file, Buffer.from(content), undefined)
    yield* assertHolds(files, file, content)
  })

const streaming = effectLaw("stream gives a file's text, with or without its BOM", text, function* (files, content) {
  const file = yield* files.resolve("a")
  yield* files.write(file, Buffer.from(content), undefined)
  const streamed = Buffer.concat(yield* Stream.runCollect(files.stream(file))).toString()
  assert.equal(streamed.replace(/^\ufeff/, ""), content.replace(/^\ufeff/, ""))
})

const spellings = effectLaw(
  "every spelling of a path has one key, and the key resolves to itself",
  fc.constantFrom("a", "文 件", "folder/a", "50% #1 & more"),
  function* (files, path) {
    const { key } = yield* files.resolve(path)
    yield* files.write({ key, path }, Buffer.from("a"), undefined)
    for (const spelling of [path, `./${path}`, key]) assert.equal((yield* files.resolve(spelling)).key, key)
  },
)

const versions = effectLaw(
  "the version changes when the content does, and stat gives it",
  twoTexts,
  function* (files, [first, second]) {
    const { file, version } = yield* created(files, first)
    assert.equal((yield* files.stat(file))?.version, version, "stat and write give different versions")
    const next = yield* files.write(file, Buffer.from(second), version)
    assert.notEqual(next, version, "The new content has the old version")
    assert.equal((yield* files.stat(file))?.version, next, "stat does not give the new version")
  },
)

const conditionalWrites = effectLaw(
  "write fails with Changed unless the file is at the expected version",
  twoTexts,
  function* (files, [first, second]) {
    const { file, version } = yield* created(files, first)
    yield* files.write(file, Buffer.from(second), version)
    for (const outdated of [version, undefined]) {
      assert.equal(yield* outcomeOf(files.write(file, Buffer.from(first), outdated)), "Changed")
      yield* assertHolds(files, file, second)
    }
  },
)

const racingWrites = effectLaw(
  "of two writes that expect one version, only one is made",
  twoTexts,
  function* (files, texts) {
    const { file, version } = yield* created(files, "")
    const write = (content: string) => outcomeOf(files.write(file, Buffer.from(content), version))
    const outcomes = yield* Effect.forEach(texts, write, { concurrency: "unbounded" })
    assert.deepEqual(outcomes.toSorted(), ["Changed", "done"])
    yield* assertHolds(files, file, texts[outcomes.indexOf("done")]!)
  },
)

const conditionalRemoval = effectLaw(
  "remove takes a file away only at the expected version",
  twoTexts,
  function* (files, [first, second]) {
    const { file, version } = yield* created(files, first)
    const next = yield* files.write(file, Buffer.from(second), version)
    assert.equal(yield* outcomeOf(files.remove!(file, version)), "Changed")
    yield* files.remove!(file, next)
    assert.equal(yield* files.stat(file), undefined)
  },
)

const likeMemory = (bytes: fc.Arbitrary<Uint8Array>): Law =>
  effectLaw("any sequence of calls is answered as MemoryFiles answers it", fileCalls(bytes), function* (files, calls) {
    const memory = MemoryFiles.make()
    for (const call of calls) {
      // Hosts differ in what they call a path that goes through a file.
      const throughFile =
        (yield* outcomeOf(Effect.flatMap(memory.resolve(call.path), memory.checkWritable))) === "BadPath"
      if (throughFile || (call.action === "remove" && !files.remove)) continue
      assert.deepEqual(yield* answer(files, call), yield* answer(memory, call))
    }
  })

const lawsFor = (files: FilesService): ReadonlyArray<Law> => {
  const contents = files.utf8Only ? text : fc.oneof(text, fc.uint8Array({ maxLength: 12 }))
  return [
    exactBytes(contents),
    streaming,
    spellings,
    versions,
    conditionalWrites,
    racingWrites,
    ...(files.remove ? [conditionalRemoval] : []),
    likeMemory(contents.map((content) => Buffer.from(content))),
  ]
}

/** Checks that a `Files` keeps its contract. Rejects with `LawBroken` at the first law that it does not keep. */
export const filesLaws = (layer: Layer.Layer<Files, unknown>, options: LawOptions = {}): Promise<LawReport> =>
  checkLaws(lawsFor, layer, options)
