/** The files that a program starts from: its settings, its commands and a git repository. */
import { execFileSync } from "node:child_process"
import { existsSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { parse as parseJsonc } from "jsonc-parser"
import * as toml from "smol-toml"
import { SYSTEM_PATH } from "./namespace.ts"

export type Files = Record<string, string | Uint8Array>

export const writeFiles = (folder: string, files: Files, mode?: number) => {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content, { mode })
  }
}

export const newestFile = (pattern: string) =>
  globSync(pattern).toSorted((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0]!

const isTable = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value)

const merge = (old, added) =>
  isTable(old) && isTable(added)
    ? { ...old, ...Object.fromEntries(Object.keys(added).map((key) => [key, merge(old[key], added[key])])) }
    : added

/** Merges values into JSON or TOML files. A list replaces the one that was there. */
export const mergeConfig = (folder: string, config: Record<string, object>) => {
  for (const [path, values] of Object.entries(config)) {
    const { parse, stringify } = path.endsWith(".toml") ? toml : { parse: parseJsonc, stringify: JSON.stringify }
    const old = existsSync(join(folder, path)) ? parse(readFileSync(join(folder, path), "utf8")) : {}
    writeFiles(folder, { [path]: stringify(merge(old, values)) })
  }
}

export const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`

/** Makes a folder for `PATH`, in which each name runs its command line. */
export const writeCommands = (folder: string, commands: Record<string, Array<string>>) => {
  for (const [name, words] of Object.entries(commands)) {
    writeFiles(folder, { [name]: `#!/bin/sh\nexec ${words.map(quote).join(" ")} "$@"\n` }, 0o755)
  }
}

export const git = (cwd: string, ...args: Array<string>) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    env: { PATH: SYSTEM_PATH, GIT_CONFIG_NOSYSTEM: "1" },
    encoding: "utf8",
    stdio: "pipe",
  })

export const createRepository = (folder: string, files: Files) => {
  mkdirSync(folder)
  writeFiles(folder, files)
  git(folder, "init", "--initial-branch=main", "--template=")
  git(folder, "add", "--all")
  git(folder, "commit", "--allow-empty", "--message=Start")
}

export const worktreesOf = (folder: string) =>
  [...git(folder, "worktree", "list", "--porcelain").matchAll(/^worktree (.*)/gm)].map((match) => match[1]!)
