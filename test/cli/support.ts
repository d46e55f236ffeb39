import { spawn } from "node:child_process"
import { once } from "node:events"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { PROJECT } from "../support/dshProcess.ts"

/** The built command. `beforeAll(packedTarball)` makes sure that it is up to date. */
export const BELAY = join(PROJECT, "dist", "belay.mjs")

/** Runs a program to its end, with none of the user's Belay or DSH settings. */
export const runProgram = async (command, args, { cwd, env = {}, input = "" } = {}) => {
  const inherited = Object.entries(process.env).filter(([key]) => !/^(BELAY_|DSH_|npm_(package|lifecycle))/.test(key))
  const child = spawn(command, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } })
  child.stdin.on("error", () => {}).end(input)
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")])
  return { code, stdout, stderr }
}
