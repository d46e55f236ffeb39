/** Another Belay process: `worker.ts JOB ROOT PATH [ARGUMENT]`. */
import * as Effect from "effect/Effect"
import fs from "node:fs"
import { syncBuiltinESMExports } from "node:module"
import { FileLocks } from "../../src/platform/node/locks/FileLocks.ts"
import { Files } from "../../src/ports/Files.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"

const [job, root, path, argument] = process.argv.slice(2)

/** Makes this process die on its way into one system call. */
const dieAt = (call) => {
  fs[call] = () => process.kill(process.pid, "SIGKILL")
  syncBuiltinESMExports()
}

/** Makes the disk fill up two bytes into the next write to an open file. */
const fillDisk = () => {
  const { writeFileSync } = fs
  fs.writeFileSync = (target, bytes, options) => {
    if (typeof target !== "number") return writeFileSync(target, bytes, options)
    fs.writeFileSync = writeFileSync
    syncBuiltinESMExports()
    writeFileSync(target, bytes.subarray(0, 2))
    throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" })
  }
  syncBuiltinESMExports()
}

const program = Effect.gen(function* () {
  const files = yield* Files
  const file = yield* files.resolve(path)
  const locked = (yield* FileLocks).withLocks([file])
  const change = Effect.fnUntraced(function* (next) {
    const { version } = yield* files.stat(file)
    const text = Buffer.from(yield* files.read(file, Infinity)).toString()
    yield* files.write(file, Buffer.from(next(text)), version)
  })
  const increment = change((text) => String(Number(text) + 1))

  if (job === "count") for (let round = 0; round < Number(argument); round++) yield* locked(increment)
  if (job === "race") {
    const persistently = Effect.retry(increment, { while: ({ reason }) => reason === "Changed" })
    for (let round = 0; round < Number(argument); round++) yield* persistently
  }
  if (job === "hold") yield* locked(Effect.andThen(Effect.log("held"), Effect.sleep("10 minutes")))
  if (argument === "fill") fillDisk()
  if (job === "grow") yield* change(() => "n".repeat(1_000_000))
  if (job === "die") {
    dieAt(argument)
    yield* change(() => "new")
  }
})

await program.pipe(
  Effect.catch((error) => Effect.sync(() => console.log(error.message))),
  Effect.provide([NodeFiles.layer({ roots: [root] }), FileLocks.layer]),
  Effect.runPromise,
)
