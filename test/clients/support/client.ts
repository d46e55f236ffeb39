/** One real program with a new home, a git repository, a scripted model and nothing else to reach. */
import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { rgPath } from "@vscode/ripgrep"
import { inject, onTestFinished, test as anyTest, vi } from "vitest"
import { PROJECT } from "../../support/dshProcess.ts"
import type { Launch, Program } from "../programs/program.ts"
import { createRepository, type Files, git, mergeConfig, worktreesOf, writeCommands, writeFiles } from "./folders.ts"
import { createModel, type Played } from "./model.ts"
import { openNamespace, SYSTEM_PATH } from "./namespace.ts"
import { inTerminal, screenOf } from "./screen.ts"
import type { ModelRequest, Step } from "./script.ts"

declare module "vitest" {
  interface ProvidedContext {
    belay?: { tarball: string; modules: string }
  }
}

/** vitest's `test`, skipped where the programs cannot be kept off the network. */
export const test = anyTest.skipIf(!inject("belay"))

export interface ExecOptions {
  cwd?: string
  env?: Record<string, string>
}

export interface Output {
  code: number | null
  stdout: string
  stderr: string
}

export interface RunOptions extends Partial<Omit<Launch, "from">>, ExecOptions {
  /** Lets the program fail or leave steps unplayed, which otherwise throws. */
  mayStop?: boolean
}

export interface Run extends Played, Output {
  /** Every request of the run: also those of subagents, and those for titles and summaries. */
  requests: Array<ModelRequest>
  /** Where the program worked: the project, or the new worktree. */
  folder: string
}

/** Node's compiled code is all that the homes share. It saves seconds at each start of pi, Gemini CLI and Belay. */
const COMPILE_CACHE = join(PROJECT, "node_modules", ".cache", "belay-clients-compiled")

const killGroup = (pid: number) => {
  try {
    process.kill(-pid, "SIGKILL")
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error
  }
}

/** Call it inside a test, at whose end all of it is removed. `files` are committed in the project. */
export const startClient = async (program: Program, files: Files = {}) => {
  const { tarball, modules } = inject("belay")!
  const belayPackage = join(modules, "dsh-belay")
  const root = realpathSync(mkdtempSync(join(tmpdir(), "belay-client-")))
  // The temp folder lies beside the home, since Codex refuses a home inside it.
  const [home, project, bin, temp] = ["home", "project", "bin", "tmp"].map((name) => join(root, name))
  const model = createModel(program)
  const network = await openNamespace(model.server)
  const running = new Set<number>()
  const screenPid = join(root, "screen.pid")
  onTestFinished(async () => {
    if (existsSync(screenPid)) running.add(JSON.parse(readFileSync(screenPid, "utf8")))
    running.forEach(killGroup)
    network.close()
    // A hook or a server in a process group of its own may still be writing.
    await vi.waitFor(() => rmSync(root, { recursive: true, force: true }), { timeout: 10_000 })
  })

  const place = { home, project, modelUrl: network.url }
  mkdirSync(temp)
  createRepository(project, files)
  mergeConfig(home, program.config(place))
  program.prepare?.(place)
  writeCommands(bin, {
    node: [process.execPath],
    rg: [rgPath],
    belay: [process.execPath, join(belayPackage, "dist/belay.mjs")],
    [program.name]: program.command(),
  })

  const start = (command: Array<string>, { cwd = project, env }: ExecOptions = {}) => {
    const [enter, ...args] = [...network.enter, ...command]
    const child = spawn(enter, args, {
      cwd,
      detached: true,
      env: {
        PATH: `${bin}:${SYSTEM_PATH}`,
        PWD: cwd,
        TMPDIR: temp,
        NODE_COMPILE_CACHE: COMPILE_CACHE,
        ...env,
        // These come last so that `env` cannot undo them.
        HOME: home,
        ...program.env(place),
      },
    })
    const pid = child.pid!
    running.add(pid)
    // A process that the command leaves behind would hold the pipes open.
    child.on("exit", () => running.delete(pid) && killGroup(pid))
    return child
  }

  const exec = async (command: Array<string>, options?: ExecOptions): Promise<Output> => {
    const child = start(command, options)
    child.stdin.end()
    const output = { stdout: "", stderr: "" }
    child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text))
    child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text))
    const [code] = await once(child, "close")
    return { code, ...output }
  }

  const play = async (from: Launch["from"], steps: Array<Step>, options: RunOptions = {}): Promise<Run> => {
    if (from === "fork" && !program.forks) throw new Error(`${program.name} cannot fork a conversation.`)
    const { prompt = "go", args = [], readOnly, ownMode, worktree, env, mayStop } = options
    let { cwd = project } = options
    const oldWorktrees = worktree ? worktreesOf(project) : []
    if (worktree && !program.makesWorktrees) {
      cwd = join(root, `worktree-${oldWorktrees.length}`)
      git(project, "worktree", "add", cwd)
    }
    const script = model.play(steps)
    const firstRequest = model.requests.length
    const launch = program.args({ prompt, from, readOnly, ownMode, worktree, args }, place)
    const output = await exec([program.name, ...launch], { cwd, env })
    if (model.failures.length > 0) throw model.failures.splice(0)[0]
    if (!mayStop && (output.code !== 0 || script.steps.length > 0)) {
      const state = `exited with ${output.code} and left ${script.steps.length} steps unplayed`
      throw new Error(`${program.name} ${state}:\n${output.stdout}${output.stderr}`)
    }
    const folder = worktree ? worktreesOf(project).find((path) => !oldWorktrees.includes(path))! : cwd
    const { results, turns } = script
    return { ...output, results, turns, requests: model.requests.slice(firstRequest), folder }
  }

  return {
    ...place,
    /** The packed Belay, and the folder where it is installed. All tests share both, so change neither. */
    tarball,
    belayPackage,
    /** Starts a new conversation and plays the steps in it. */
    run: (steps: Array<Step>, options?: RunOptions) => play(undefined, steps, options),
    /** Continues the newest conversation, in a new process. */
    resume: (steps: Array<Step>, options?: RunOptions) => play("resume", steps, options),
    /** Continues a copy of the newest conversation. */
    fork: (steps: Array<Step>, options?: RunOptions) => play("fork", steps, options),
    /** Opens the program's interactive screen, in the mode that it starts in. The steps are played as prompts are typed. */
    open(steps: Array<Step>, args: Array<string> = []) {
      mergeConfig(home, program.welcomed?.(place) ?? {})
      const { results, turns } = model.play(steps)
      const child = start(inTerminal([program.name, ...args], screenPid), {
        env: { TERM: "xterm-256color", LANG: "C.UTF-8" },
      })
      return { results, turns, ...screenOf(child) }
    },
    /** Spread `delegation` into the parent's steps. `prompt` is for a call of your own, as to another kind of agent. */
    subagent(steps: Array<Step>) {
      const { prompt, results, turns } = model.playSubagent(steps)
      return { prompt, results, turns, delegation: program.delegate(prompt) }
    },
    /** Runs a command as the user would, such as `belay setup` or `pi install`, in the same home and namespace. */
    exec,
    /** Merges values into the program's settings, or into another JSON or TOML file of the home. */
    configure: (values: object, file = program.settingsFile) => mergeConfig(home, { [file]: values }),
    /** Makes `belay mcp ...args` a server of the program's, with its tools visible and approved. */
    connectMcp: (...args: Array<string>) => mergeConfig(home, program.mcpConfig(["mcp", ...args])),
    /** The path is absolute or from the project. */
    read: (path: string) => readFileSync(resolve(project, path), "utf8"),
    /** Writes into the project, without a commit. */
    write: (added: Files) => writeFiles(project, added),
  }
}

export type Client = Awaited<ReturnType<typeof startClient>>
