/** The files that tell a coding agent what it may do and what to run. Whoever writes one can lift the agent's guards. */

const FOLDERS = [".claude", ".codex", ".gemini", ".opencode", ".pi", ".cursor", ".vscode", ".agents", ".dsh"]
const FILES = [".mcp.json", ".claude.json", "opencode.json", "opencode.jsonc"]
const NAMES = new Set([...FOLDERS, ...FILES])

/** Its hooks and settings name commands, which git then runs outside any sandbox. */
const GIT = ".git"

/** From the workspace: those that are apt to be links to a file of another name. */
export const CLIENT_CONFIG_PATHS: ReadonlyArray<string> = [
  ...NAMES,
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".claude/hooks",
  ".codex/config.toml",
  ".codex/hooks.json",
  ".gemini/settings.json",
  ".cursor/mcp.json",
]

/** Upper case first, so that a letter such as `ſ` becomes the one that macOS takes it for. */
const caseFolded = (text: string): string => text.toUpperCase().toLowerCase()

/** Those of `CLIENT_CONFIG_PATHS` that may exist in a workspace with these entries. */
export const configPathsAmong = (entries: ReadonlyArray<{ readonly name: string }>): ReadonlyArray<string> => {
  const names = new Set(entries.map(({ name }) => caseFolded(name)))
  return CLIENT_CONFIG_PATHS.filter((path) => names.has(path.split("/")[0]!))
}

/** Clients keep whole checkouts inside their own folders. */
const UP_TO_WORKTREE = /^(?:.*\/)?\.(?:claude|codex|gemini|cursor)\/worktrees\/[^/]+\//

export const isClientConfig = (path: string): boolean => {
  const folded = caseFolded(path.replaceAll("\\", "/")).replace(UP_TO_WORKTREE, "")
  return folded.includes(".config/opencode/") || folded.split("/").some((name) => NAMES.has(name) || name === GIT)
}
