/**
 * Runs git and ripgrep. It is written by hand because, with Effect's `ChildProcess`, a small `grep` took 16 ms of the
 * host's CPU time instead of 11, a repeated map 25 instead of 19, and the DSH bundle 70 kB more.
 */
import * as Effect from "effect/Effect"
import { spawn, type SpawnOptions } from "node:child_process"

export interface Ended {
  /** The exit code, or the signal that ended the program. `undefined` if the caller had enough first. */
  readonly status: number | string | undefined
  readonly errors: string
}

/** `take` gets each piece of the output and says whether it wants more. If not, or on an interrupt, the program is ended. */
export const runProgram = (
  program: string,
  args: ReadonlyArray<string>,
  options: Pick<SpawnOptions, "cwd" | "env">,
  take: (piece: Buffer) => boolean,
): Effect.Effect<Ended, unknown> =>
  Effect.tryPromise({
    try: (signal) =>
      new Promise<Ended>((resolve, reject) => {
        const child = spawn(program, args, { ...options, signal, stdio: ["ignore", "pipe", "pipe"], windowsHide: true })
        let errors = ""
        const stop = (): void => {
          child.stdout.destroy()
          child.kill()
        }
        child.on("error", reject).on("close", (code, killedBy) => resolve({ status: code ?? killedBy!, errors }))
        child.stderr.setEncoding("utf8").on("data", (text: string) => (errors += text))
        child.stdout.on("error", reject).on("data", (piece: Buffer) => {
          try {
            if (child.stdout.destroyed || take(piece)) return
            resolve({ status: undefined, errors })
          } catch (cause) {
            reject(cause)
          }
          stop()
        })
      }),
    catch: (cause) => cause,
  })
