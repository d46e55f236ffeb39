/**
 * The real DSH with this checkout's tarball installed and a scripted model.
 *
 *   const host = createHost()
 *   afterAll(host.dispose)
 *   const { results } = await host.run({ files: { "a.txt": "one\n" }, script: [call("read", { file_path: "a.txt" })] })
 *   const web = await host.startWeb()
 *   const session = await web.newSession(host.workspace({ "a.txt": "one\n" }))
 *   await session.turn([call("read", { file_path: "a.txt" }), ({ last }) => `I read ${last}`])
 */
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { launch, type LaunchOptions } from "./dshProcess.ts"
import { connect } from "./dshWeb.ts"
import { installPlugin } from "./packedPlugin.ts"
import { startModel, type Step } from "./scriptedModel.ts"

export { call } from "./scriptedModel.ts"

type FileContents = Record<string, string | Uint8Array>

export interface BootOptions {
  /** Rows laid over DSH's configuration. */
  patch?: Array<object>
  /** Such as `DSH_TOOLS_MODE`, `DSH_PERMISSION_MODE` or `BELAY_HOME`. */
  env?: Record<string, string>
}

export interface RunOptions extends BootOptions {
  script?: Array<Step>
  /** A script for each child session, in starting order. */
  subagents?: Array<Array<Step>>
  files?: FileContents
  workspace?: string
  task?: string
}

export const writeFiles = (folder: string, files: FileContents) => {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

/** With `belay: false`, DSH runs as it ships. */
export const createHost = ({ belay = true } = {}) => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "belay-dsh-")))
  const home = join(root, "home")
  const running = new Set<ReturnType<typeof launch>>()
  const workspace = (files: FileContents = {}) => writeFiles(mkdtempSync(join(root, "workspace-")), files)

  const boot = async (profile: string, args: Array<string>, { patch, ...options }: BootOptions & LaunchOptions) => {
    if (belay && !existsSync(join(home, "profiles", profile))) await installPlugin(home, profile)
    // JSON is valid YAML.
    const patchArgs = patch ? ["--patch", join(workspace({ "patch.yml": JSON.stringify(patch) }), "patch.yml")] : []
    const dsh = launch(home, ["--profile", profile, ...patchArgs, ...args], { cwd: root, ...options })
    running.add(dsh)
    void dsh.exited.then(() => running.delete(dsh))
    return dsh
  }

  return {
    home,
    /** Where Belay keeps `config.yaml` and its stores. */
    belayHome: join(home, "plugins", "dsh-belay"),
    /** Makes a new folder that holds `files`. */
    workspace,
    dumpConfig: async (profile = "headless") => (await (await boot(profile, ["--dump-config"], {})).exited).stdout,

    /** One task in the headless profile. `turns` holds the body of each request for a turn. */
    async run({ script = [], subagents = [], files = {}, task = "go", workspace: given, ...options }: RunOptions = {}) {
      const cwd = writeFiles(given ?? workspace(), files)
      const model = await startModel()
      try {
        const results = model.play(script, cwd)
        const subagentResults = subagents.map((steps) => model.play(steps, cwd))
        const exit = await (await boot("headless", [task], { ...options, cwd, modelUrl: model.url })).exited
        model.check()
        const turns = model.requests.filter(({ kind }) => kind === "turn").map(({ body }) => body)
        return { ...exit, workspace: cwd, results, subagentResults, turns, requests: model.requests }
      } finally {
        model.close()
      }
    },

    /** Starts the web profile. To restart it, `stop` it and call this again. */
    async startWeb(options: BootOptions = {}) {
      const model = await startModel()
      const dsh = await boot("web", ["--no-open", "--port", "0"], { ...options, modelUrl: model.url })
      void dsh.exited.then(model.close)
      return connect(dsh, model)
    },

    dispose: async () => {
      for (const { child } of running) child.kill("SIGKILL")
      await Promise.all([...running].map(({ exited }) => exited))
      rmSync(root, { recursive: true, force: true })
    },
  }
}

export type Host = ReturnType<typeof createHost>
