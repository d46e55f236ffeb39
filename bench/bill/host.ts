/** Starts DSH for one side of a comparison. */
import { delimiter, join, resolve } from "node:path"
import { parse } from "yaml"
import { writeFiles } from "../../test/support/dshHost.ts"
import { launch, PROJECT } from "../../test/support/dshProcess.ts"
import { connect } from "../../test/support/dshWeb.ts"

export const SIDES = ["stock", "belay"] as const
export type Side = (typeof SIDES)[number]

/** Settings for Belay's `config.yaml`. */
export type Config = Record<string, unknown>

export interface HostOptions {
  /** Belay runs if it is installed here. */
  home: string
  workspace: string
  modelUrl: string
  config: Config
  /** Rows laid over DSH's configuration. */
  patch?: Array<object>
}

/** From options such as `--config "fold: false"` or `--config fold=false`. */
export const parseConfig = (settings: Array<string>): Config =>
  Object.fromEntries(
    settings.map((setting) => {
      const [, key, value] = /^(\w+)\s*[:=](.+)$/.exec(setting) ?? []
      if (key === undefined) throw new Error(`--config takes KEY=VALUE, not "${setting}".`)
      return [key, parse(value!)]
    }),
  )

/** npm runs a script in the project's folder, but its arguments are relative to where it was called. */
export const fromCaller = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path)

/** The model has a shell, and must not come across this project's folder there. */
const userPath = (): string =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !folder.startsWith(PROJECT) && !folder.includes("node_modules"))
    .join(delimiter)

export const startDsh = (args: Array<string>, { home, workspace, modelUrl, config, patch = [] }: HostOptions) => {
  const patience = { id: "llm-deepseek", config: { streamIdleTimeoutMs: 24 * 3_600_000 } }
  // JSON is valid YAML.
  writeFiles(home, { "patch.yml": JSON.stringify([patience, ...patch]) })
  if (Object.keys(config).length > 0) writeFiles(home, { "plugins/dsh-belay/config.yaml": JSON.stringify(config) })
  const [profile, ...rest] = args
  const options = { cwd: workspace, modelUrl, env: { PATH: userPath(), LANG: "C.UTF-8" } }
  return launch(home, ["--profile", profile!, "--patch", join(home, "patch.yml"), ...rest], options)
}

export type Dsh = ReturnType<typeof startDsh>

export const WEB = ["web", "--no-open", "--port", "0"]

/** `exited` rejects if DSH stops, so that nothing waits for a dead host. */
export const driveWeb = async (dsh: Dsh) => {
  // Turns are driven from here, so the tests' scripted model is not needed.
  const web = await connect(dsh, undefined as never)
  const exited = dsh.exited.then(({ stderr }) => Promise.reject(new Error(`DSH stopped:\n${stderr}`)))
  exited.catch(() => {})
  return {
    ...web,
    exited,
    prompt: (sessionId: string, text: string) =>
      web.rpc("session.prompt", { sessionId, mode: "queue", content: [{ type: "text", text }] }),
    isIdle: async (sessionId: string): Promise<boolean> =>
      (await web.session(sessionId, "").history(2)).findLast(({ event }) => /^(turn|step)\//.test(event.type))?.event
        .type === "turn/end",
  }
}

/** A side that is not what it says would give a wrong figure without a sign. */
export const checkSide = (side: Side, config: Config, toolNames: Array<string>, stderr: string): void => {
  const complaint = /^belay: .*/m.exec(stderr)?.[0]
  if (complaint) throw new Error(complaint)
  if (side === "belay" && config.hashline !== false && !toolNames.includes("undo_last_edit"))
    throw new Error(`DSH did not load Belay's tools.\n${stderr}`)
}
