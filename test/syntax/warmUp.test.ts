import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { vi } from "vitest"
import { layerMemory } from "../../src/layers/index.ts"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import { Caller } from "../../src/ports/Caller.ts"
import { Parser } from "../../src/ports/Parser.ts"
import { readTool } from "../../src/tools/index.ts"

it.live("a read gets the parser ready for that kind of file, once, and after its reply", () => {
  const asked = []
  const parser = Layer.succeed(Parser, { ask: (job) => Effect.sync(() => (asked.push(job.format ?? job.grammar), [])) })
  const files = { "a.ts": "a\n", "b.ts": "b\n", "notes.txt": "c\n", "d.go": "package d\n" }
  return Effect.gen(function* () {
    yield* readTool.call({ file_path: "a.ts" })
    expect(asked).toEqual([])
    for (const file_path of Object.keys(files)) yield* readTool.call({ file_path })
    yield* Effect.promise(() => vi.waitFor(() => expect(asked).toEqual(["typescript", "go"]), 10_000))
  }).pipe(
    Effect.provide([
      Layer.provide(layerMemory(), parser),
      MemoryFiles.layer(files),
      Layer.succeed(Caller, { agent: "main", root: "/" }),
    ]),
  )
})
