/**
 * A round is a set of tasks, each to be done once on each side. It has two folders. The results folder says which run is
 * on which side. The stage holds all that a model can come across, under names that tell it nothing.
 */
import { randomBytes } from "node:crypto"
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { tmpdir } from "node:os"
import { basename, dirname, join, resolve } from "node:path"
import { parse } from "yaml"
import { writeFiles } from "../../test/support/dshHost.ts"
import { installPlugin } from "../../test/support/packedPlugin.ts"
import type { Config, Side } from "../bill/host.ts"
import { diff, git } from "./git.ts"

/** One commit to redo. A task has a second part if it goes on in another session. */
export interface Part {
  title: string
  prompt: string
  /** What the part's player gives to the relay. */
  player: string
}

export interface Run {
  side: Side
  repository: string
  parent: string
  parts: Array<Part>
}

export interface Round {
  stage: string
  config: Config
  runs: Array<Run>
}

interface Task {
  name: string
  repository: string
  commit: string
  /** An earlier commit to start from, in place of the parent. The task is then every commit after it, in order. */
  since?: string
  /** Replaces the commit's message. */
  message?: string
  /** Follows the message, where that does not say enough. */
  note?: string
  next?: Pick<Task, "commit" | "since" | "message" | "note">
}

export const readRound = (results: string): Round => {
  if (!existsSync(join(results, "round.json"))) throw new Error(`${results} has no round. Run "prepare" first.`)
  return JSON.parse(readFileSync(join(results, "round.json"), "utf8"))
}

/** Where a part's bill and diff go, less the extension. */
export const resultPath = (results: string, { title }: Part, side: Side): string => join(results, title, side)

export const profileOf = (run: Run): string => (run.parts.length > 1 ? "web" : "headless")

const readTasks = (file: string): Array<Task> => {
  const tasks: Array<Task> = parse(readFileSync(file, "utf8"), { schema: "failsafe" })
  const isTask = (task: Task): boolean => /^\w[\w.-]*$/.test(task?.name ?? "") && !!task.repository && !!task.commit
  if (!Array.isArray(tasks) || !tasks.every(isTask) || new Set(tasks.map(({ name }) => name)).size < tasks.length)
    throw new Error(`${file} must list tasks, each with a one-word name of its own, a repository and a commit.`)
  return tasks.map((task) => ({ ...task, repository: resolve(dirname(file), task.repository) }))
}

type Change = NonNullable<Task["next"]>

const startOf = ({ commit, since }: Change): string => since ?? `${commit}^`

const messagesOf = (repository: string, change: Change): string =>
  git(repository, ["log", "--reverse", "--format=%B%x00", `${startOf(change)}..${change.commit}`])
    .split("\0")
    .map((message) => message.replace(/^[\w-]+-by: .*$/gim, "").trim())
    .filter(Boolean)
    .join("\n\n=====\n\n")

const promptFor = (repository: string, change: Change): string =>
  [
    change.since
      ? "Make the changes that these commit messages describe, in the repository in your working directory. Finish each before you look into the next."
      : "Make the change that this commit message describes, in the repository in your working directory.",
    change.message?.trim() ?? messagesOf(repository, change),
    change.note?.trim(),
    "Do not run builds or tests, and do not commit. Nobody can answer questions. End with a short summary.",
  ]
    .filter(Boolean)
    .join("\n\n")

/** The round keeps its own copy of Belay, so that a rebuild of the checkout does not change it halfway. */
const keepBuild = async (results: string, profile: string): Promise<void> => {
  const scratch = join(results, "installing")
  await installPlugin(scratch, profile)
  const installed = dirname(realpathSync(join(scratch, "profiles", profile, "node_modules")))
  cpSync(installed, join(results, "build", profile), { recursive: true, verbatimSymlinks: true })
  rmSync(scratch, { recursive: true })
}

export const installBuild = (results: string, profile: string, home: string): void => {
  const [kept, own] = [join(results, "build", profile), join(home, "profiles", profile)]
  cpSync(kept, own, { recursive: true, filter: (path) => basename(path) !== "node_modules" })
  symlinkSync(join(kept, "node_modules"), join(own, "node_modules"), "junction")
}

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`

export const prepare = async (
  results: string,
  options: { tasks: Array<string>; only: Array<string>; sides: ReadonlyArray<Side>; config: Config },
): Promise<Round> => {
  if (existsSync(join(results, "round.json"))) throw new Error(`${results} already has a round. Give a new folder.`)
  const tasks = options.tasks
    .flatMap(readTasks)
    .filter(({ name }) => options.only.length === 0 || options.only.some((part) => name.includes(part)))
  if (tasks.length === 0) throw new Error("There is no task to run. Check --tasks and --only.")
  const runs = tasks.flatMap(({ name, repository, next, ...first }): Array<Run> => {
    const parts = (next ? [first, next] : [first]).map((part, index) => {
      const title = index === 0 ? name : `${name}-continued`
      writeFiles(results, { [`${title}/real.diff`]: diff(repository, startOf(part), part.commit) })
      const prompt = promptFor(repository, part)
      writeFiles(results, { [`${title}/task.txt`]: prompt })
      return { title, prompt }
    })
    const parent = git(repository, ["rev-parse", startOf(first)]).trim()
    return options.sides.map((side) => {
      const player = `r${randomBytes(3).toString("hex")}`
      const named = parts.map((part, index) => ({ ...part, player: index === 0 ? player : `${player}-2` }))
      return { side, repository, parent, parts: named }
    })
  })
  for (const profile of new Set(runs.filter(({ side }) => side === "belay").map(profileOf)))
    await keepBuild(results, profile)

  const stage = realpathSync(mkdtempSync(join(tmpdir(), "work-")))
  const serve = [join(import.meta.dirname, "..", "live.ts"), "serve", results]
  cpSync(join(import.meta.dirname, "relayCommand.mjs"), join(stage, ".relay.mjs"))
  writeFiles(stage, {
    ".relay.json": JSON.stringify({ serve, players: runs.flatMap(({ parts }) => parts.map(({ player }) => player)) }),
  })
  const script = `#!/bin/sh\nexec ${quoted(process.execPath)} ${quoted(join(stage, ".relay.mjs"))} "$@"\n`
  writeFileSync(join(stage, "relay"), script, { mode: 0o755 })
  const round = { stage, config: options.config, runs }
  writeFiles(results, { "round.json": JSON.stringify(round, null, 2) })
  return round
}
