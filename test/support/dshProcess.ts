/** Starts the pinned DSH in a home of its own, with telemetry off and no way to reach a real model. */
import { spawn } from "node:child_process"
import { once } from "node:events"
import { realpathSync } from "node:fs"
import { delimiter, join } from "node:path"

export const PROJECT = join(import.meta.dirname, "..", "..")

const NO_MODEL = "http://127.0.0.1:0"

export interface LaunchOptions {
  cwd?: string
  env?: Record<string, string>
  modelUrl?: string
}

export const dshBin = () => realpathSync(join(PROJECT, "test/host/node_modules/@deepseek-ai/dsh/lib/bin.js"))

/** `dsh plugin` calls pnpm, which the project brings. */
export const pathWithTools = () => `${join(PROJECT, "node_modules", ".bin")}${delimiter}${process.env.PATH}`

export const launch = (home: string, args: Array<string>, { cwd, env, modelUrl = NO_MODEL }: LaunchOptions = {}) => {
  const inherited = Object.entries(process.env).filter(([key]) => !/^(DSH|DEEPSEEK|BELAY)_/.test(key))
  const child = spawn(process.execPath, [dshBin(), ...args], {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      ...Object.fromEntries(inherited),
      PATH: pathWithTools(),
      ...env,
      // These come last so that `env` cannot undo them.
      DSH_HOME: home,
      DSH_AGENTS_HOME: join(home, "agents"),
      DSH_TELEMETRY_DISABLED: "1",
      DEEPSEEK_API_KEY: "scripted",
      DEEPSEEK_BASE_URL: modelUrl,
      DEEPSEEK_SEARCH_BASE_URL: modelUrl,
    },
  })
  const output = { stdout: "", stderr: "" }
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text))
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text))
  const exited = once(child, "close").then(([code]) => ({ code: code as number | null, ...output }))
  return { child, output, exited }
}

export const addPlugins = async (home: string, profile: string, specs: Array<string>) => {
  const { code, stdout, stderr } = await launch(home, [
    "plugin",
    "--profile",
    profile,
    "add",
    "--prefer-offline",
    ...specs,
  ]).exited
  if (code !== 0) throw new Error(`dsh plugin add failed:\n${stdout}${stderr}`)
}
