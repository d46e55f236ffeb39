/** Uses every tool over `layerMemory`, and prints what came of each. It is run as a process of its own. */
import * as Effect from "effect/Effect"
import * as Belay from "../../adapters/effect/index.ts"

const as = (agent) => Effect.provideService(Belay.Caller, { agent, root: "/" })
const call = (tool, args) => Effect.map(tool.call(args), ({ text }) => text)
const contentOf = (path) =>
  Belay.Files.use((files) => Effect.flatMap(files.resolve(path), (file) => files.read(file, 1024))).pipe(
    Effect.map(String),
  )

const program = Effect.gen(function* () {
  const file_path = "src/limits.ts"
  const read = yield* call(Belay.readTool, { file_path })
  const [, anchor] = /(\w+)│export const retries/.exec(read)
  const edit = yield* call(Belay.editTool, { file_path, edits: [[anchor, anchor, "export const retries = 5"]] })
  const edited = yield* contentOf(file_path)
  yield* call(Belay.undoTool, { file_path })
  const undone = yield* contentOf(file_path)
  yield* call(Belay.writeTool, { file_path: "src/wait.ts", content: "export function backOff() {}\n" })
  const grep = yield* call(Belay.grepTool, { pattern: "back[A-Z]" })
  const map = yield* call(Belay.readingMapTool, {})

  const points = yield* Belay.Points
  const { id } = yield* points.stash([
    { type: "user", content: "Why does it retry?" },
    { type: "assistant", content: [{ type: "tool-call", id: "1", name: "read", arguments: { file_path } }] },
    { type: "tool-result", callId: "1", content: read },
  ])
  yield* points.continueFrom(id).pipe(as("next"))
  const digest = (yield* points.digest(id).pipe(as("next"))).text
  const search = yield* call(Belay.pointSearchTool, { query: "retries" }).pipe(as("next"))
  const page = yield* call(Belay.pointReadTool, { point_id: id }).pipe(as("next"))
  return { edit, edited, undone, grep, map, digest, search, page }
})

const files = Belay.MemoryFiles.layer({ "src/limits.ts": "export const retries = 3\n" })
console.log(
  JSON.stringify(await Effect.runPromise(program.pipe(as("main"), Effect.provide([Belay.layerMemory(), files])))),
)
