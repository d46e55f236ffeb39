import * as Effect from "effect/Effect"
import { spawn } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { onTestFinished } from "vitest"
import { writeFiles } from "../support/dshHost.ts"
import { skipOnWindows } from "../support/system.ts"

/** A real folder holding `files`, removed when the test ends. */
export const folderWith = (files = {}) => {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "belay-test-")))
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }))
  return writeFiles(folder, files)
}

export const textOf = (...path) => fs.readFileSync(join(...path), "utf8")

/** Writes `content` over whatever is at `path`, or creates it. */
export const put = Effect.fnUntraced(function* (files, path, content) {
  const file = yield* files.resolve(path)
  return yield* files.write(file, Buffer.from(content), (yield* files.stat(file))?.version)
})

export const reasonOf = (effect) => Effect.map(Effect.flip(effect), (error) => error.reason)

/** Runs a job of `worker.ts` in a process of its own, optionally after a shell command such as `ulimit`. */
export const startWorker = (args, { env = {}, shell = "" } = {}) => {
  const command = [process.execPath, "--no-warnings", join(import.meta.dirname, "worker.ts"), ...args]
  if (shell) skipOnWindows(`Windows has no ${shell}`)
  const [program, ...rest] = shell ? ["sh", "-c", `${shell} && exec "$@"`, "sh", ...command] : command
  const child = spawn(program, rest, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  })
  onTestFinished(() => void child.kill("SIGKILL"))
  let output = ""
  child.stdout.on("data", (data) => (output += data))
  return { child, spoke: once(child.stdout, "data"), ended: once(child, "close").then(() => output.trim()) }
}
