/** Starts the pinned DSH in a home of its own, with an empty environment, telemetry off and no way to reach a real model. */
import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, realpathSync } from "node:fs"
import { delimiter, join } from "node:path"

export const PROJECT = join(import.meta.dirname, "..", "..")

const NO_MODEL = "http://127.0.0.1:0"

/** The temp folder, and what Windows needs to start a program. */
const SYSTEM = /^(TMPDIR|TEMP|TMP|SystemRoot|ComSpec|PATHEXT)$/i
/** Where a package manager finds its settings and its cache, and how it reaches its registry. */
const PACKAGE_MANAGER = [
  /^(HOME|USERPROFILE|(LOCAL)?APPDATA|XDG_(CONFIG|CACHE|DATA|STATE)_HOME|PNPM_HOME|p?npm_config_.+)$/i,
  /^((HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i,
]

const variablesNamed = (...patterns: Array<RegExp>) =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => patterns.some((pattern) => pattern.test(name))))

export interface LaunchOptions {
  cwd?: string
  env?: NodeJS.ProcessEnv
  modelUrl?: string
}

export const dshBin = () => realpathSync(join(PROJECT, "test/host/node_modules/@deepseek-ai/dsh/lib/bin.js"))

/** `dsh plugin` calls pnpm, which the project brings. */
export const pathWithTools = () => `${join(PROJECT, "node_modules", ".bin")}${delimiter}${process.env.PATH}`

export const launch = (home: string, args: Array<string>, { cwd, env, modelUrl = NO_MODEL }: LaunchOptions = {}) => {
  const userHome = join(home, "user")
  mkdirSync(userHome, { recursive: true })
  const child = spawn(process.execPath, [dshBin(), ...args], {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      ...variablesNamed(SYSTEM),
      HOME: userHome,
      USERPROFILE: userHome,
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
  const args = ["plugin", "--profile", profile, "add", "--prefer-offline", ...specs]
  const { code, stdout, stderr } = await launch(home, args, { env: variablesNamed(...PACKAGE_MANAGER) }).exited
  if (code !== 0) throw new Error(`dsh plugin add failed:\n${stdout}${stderr}`)
}
