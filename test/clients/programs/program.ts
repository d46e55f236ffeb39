/** All that differs between the programs. */
import { realpathSync } from "node:fs"
import { join } from "node:path"
import type { ModelOptions } from "../support/model.ts"
import type { Call, Step } from "../support/script.ts"

export const PINNED = join(import.meta.dirname, "..", "pinned")

export const PLATFORM = `${process.platform}-${process.arch}`

/** A path from the folder of a pinned package. Its own dependencies lie beside it. */
export const pinned = (name: string, path = "") => join(realpathSync(join(PINNED, "node_modules", name)), path)

export interface Launch {
  prompt: string
  /** "resume" continues the newest conversation, and "fork" starts a copy of it. */
  from?: "resume" | "fork"
  /** The program's plan or read-only mode. Otherwise it may edit without asking. */
  readOnly?: boolean
  /** Codex only: leaves the sandbox to its settings. */
  ownMode?: boolean
  /** Works in a new git worktree: the program's own if it makes them. */
  worktree?: boolean
  /** More arguments for the program. */
  args: Array<string>
}

export interface Place {
  home: string
  project: string
  modelUrl: string
}

export interface Program extends ModelOptions {
  name: string
  forks: boolean
  makesWorktrees: boolean
  /** The pinned copy. */
  command(): Array<string>
  env(place: Place): Record<string, string>
  /** The user's settings, from the home folder. */
  settingsFile: string
  /** The values of each file in a new home: the scripted model, and no telemetry or updates. */
  config(place: Place): Record<string, object>
  /** The values that spare the interactive screen the questions of a first start. */
  welcomed?(place: Place): Record<string, object>
  /** Whatever else a new home needs. */
  prepare?(place: Place): void
  /** The values to add to files of the home so that `belay ...args` is a visible, approved MCP server. */
  mcpConfig(args: Array<string>): Record<string, object>
  args(launch: Launch, place: Place): Array<string>
  /** A call to a tool of the MCP server named `belay`. */
  mcp(tool: string, args?: object): Call
  /** The steps that give a prompt to a subagent and wait for its answer. */
  delegate(prompt: string): Array<Step>
}
