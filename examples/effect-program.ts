/** The same tools in an Effect program, with the files and the stores in memory. Nothing is written to disk. */
import { Caller, editTool, Files, layerMemory, MemoryFiles, readTool, undoTool } from "dsh-belay/effect"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

const showFile = Effect.gen(function* () {
  const files = yield* Files
  const bytes = yield* files.read(yield* files.resolve("limits.ts"), 1024)
  yield* Console.log(new TextDecoder().decode(bytes))
})

const program = Effect.gen(function* () {
  const read = yield* readTool.call({ file_path: "limits.ts" })
  if (read.isError) return yield* Effect.fail(read.value)
  const [anchor] = read.value.rows.split("│")

  yield* editTool.call({ file_path: "limits.ts", edits: [[anchor, anchor, "export const retries = 5"]] })
  yield* showFile
  yield* undoTool.call({ file_path: "limits.ts" })
  yield* showFile
})

const services = Layer.mergeAll(
  layerMemory(),
  MemoryFiles.layer({ "limits.ts": "export const retries = 3" }),
  Layer.succeed(Caller, { agent: "main", root: "/" }),
)

await Effect.runPromise(Effect.provide(program, services))
