import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { mkdtempSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import * as MemoryFiles from "../src/platform/memory/MemoryFiles.ts"
import * as NodeFiles from "../src/platform/node/files/NodeFiles.ts"
import { folderWith } from "../test/files/support.ts"
import { answer, fileCalls } from "./laws/fileCalls.ts"
import { runs } from "./support.ts"

it("files on disk and files in memory answer every sequence of calls alike", async () => {
  const parent = folderWith()
  await fc.assert(
    fc.asyncProperty(fileCalls(fc.uint8Array({ maxLength: 12 })), async (steps) => {
      const answers = (files) => Effect.runPromise(Effect.forEach(steps, (each) => answer(files, each)))
      const onDisk = await answers(NodeFiles.make({ roots: [mkdtempSync(join(parent, "run-"))] }))
      expect(await answers(MemoryFiles.make())).toEqual(onDisk)
    }),
    runs(60),
  )
})
