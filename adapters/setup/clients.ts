/** What each coding agent's own configuration needs for Belay. */
import { existsSync } from "node:fs"
import { createRequire } from "node:module"
import { homedir } from "node:os"
import { dirname, isAbsolute, join, resolve } from "node:path"
import { claudeFolder, EDITS_VARIABLE } from "../claude-code/names.ts"
import { codexFolder, NAMESPACE } from "../codex/names.ts"
import { hasReviewed } from "../codex/trust.ts"
import { geminiFolder, TOOL_PREFIX } from "../gemini/names.ts"
import { WRITING_TOOLS } from "../hooks/event.ts"
import { type Entry, type Path, valueAt } from "./values.ts"

export interface SetupOptions {
  /** For Claude Code: whether to offer the tools that change files. Left as it is if not given. */
  readonly edits?: boolean | undefined
}

export interface ConfigFile {
  readonly path: string
  /** Whether only Belay has a use for the file, which then goes once it is empty. */
  readonly isOwn?: boolean
  /** `values` are those that the file has now. */
  readonly entries: (values: unknown, options: SetupOptions) => ReadonlyArray<Entry>
}

export interface Client {
  readonly files: () => ReadonlyArray<ConfigFile>
  /** Whether the client starts the `belay` command by name. */
  readonly needsCommand: boolean
  /** What only the user can do, in the client, if it is still to do. */
  readonly lastStep?: () => string | undefined
}

export const packageFolder = (): string => dirname(createRequire(import.meta.url).resolve("dsh-belay/package.json"))

/** What the user has set for the server, such as its arguments, stays. */
const server = (values: unknown, path: Path, settings: object = {}): Entry => ({
  path,
  value: { command: "belay", args: ["mcp"], ...settings, ...Object(valueAt(values, path)) },
})

/** For each event, the tools that it is for. Each hook is an item of its own, beside the user's. */
const hooks = (command: string, events: Record<string, string | undefined>): Array<Entry> =>
  Object.entries(events).map(([event, matcher]) => ({
    path: ["hooks", event],
    item: { ...(matcher && { matcher }), hooks: [{ type: "command", command }] },
  }))

const claudeCode = (): Array<ConfigFile> => [
  {
    path: join(claudeFolder(), "settings.json"),
    entries: (values, { edits = valueAt(values, ["env", EDITS_VARIABLE]) === "1" }) => [
      {
        path: ["extraKnownMarketplaces", "belay"],
        value: { source: { source: "directory", path: join(packageFolder(), "adapters", "claude-code") } },
      },
      { path: ["enabledPlugins", "belay@belay"], value: true },
      { path: ["env", EDITS_VARIABLE], value: edits ? "1" : undefined },
    ],
  },
]

const CODEX_HOOK = "belay hook codex"

/** Room for Belay's longest result, at the four bytes that Codex counts for a token. */
const WHOLE_RESULT = { output_token_limit: 10_000 }

const codex = (): Array<ConfigFile> => [
  {
    path: join(codexFolder(), "config.toml"),
    entries: (values) => [
      server(values, ["mcp_servers", "belay"], {
        // Its own patches inside the workspace need no approval either, and Belay obeys the read-only sandbox.
        default_tools_approval_mode: "approve",
        // A read in a script would count as shown though the script never printed it.
        omit_tools_from: ["deferred", "code_mode"],
        // Codex's own tools stay, so each of Belay's adds to every request. Only a person needs this one.
        disabled_tools: ["readcache"],
        // Codex keeps these from a server, which must find the same folders as the hooks do.
        env_vars: ["BELAY_HOME", "CODEX_HOME", "XDG_DATA_HOME"],
        // Under a lower limit, the model's or the user's, rows that Codex cut would count as shown.
        tools: { read: WHOLE_RESULT, grep: WHOLE_RESULT, reading_map: WHOLE_RESULT, edit: WHOLE_RESULT },
      }),
    ],
  },
  {
    path: join(codexFolder(), "hooks.json"),
    entries: () =>
      hooks(CODEX_HOOK, {
        UserPromptSubmit: undefined,
        Stop: undefined,
        Interrupt: undefined,
        PreToolUse: `^${NAMESPACE}__(${WRITING_TOOLS.join("|")})$`,
      }),
  },
]

const reviewInCodex = (): string | undefined =>
  hasReviewed(CODEX_HOOK)
    ? undefined
    : "Start codex, and trust Belay's hooks when it asks. Until then there is no rewind, Point or diff."

const geminiCli = (): Array<ConfigFile> => {
  const folder = geminiFolder()
  const allow = { mcpName: "belay", decision: "allow", priority: 10 }
  // As for its own tools. `trust: true` would also let Belay write without asking in the default mode.
  const rules = [
    { ...allow, toolName: "*", toolAnnotations: { readOnlyHint: true } },
    { ...allow, toolName: WRITING_TOOLS, modes: ["autoEdit"] },
  ]
  return [
    {
      path: join(folder, "settings.json"),
      entries: (values) => [
        server(values, ["mcpServers", "belay"]),
        ...hooks("belay hook gemini", { BeforeAgent: undefined, AfterAgent: undefined, BeforeTool: `^${TOOL_PREFIX}` }),
      ],
    },
    { path: join(folder, "policies", "belay.toml"), isOwn: true, entries: () => [{ path: ["rule"], value: rules }] },
  ]
}

/** A list of packages, in which Belay may already stand under another spelling, or as a copy that has gone. */
const packageList = (path: string, key: string): ConfigFile => ({
  path,
  entries: (values) => {
    const folder = packageFolder()
    const listed = [valueAt(values, [key])].flat().flatMap((item) => {
      // opencode lists a plugin that has options as `[name, options]`.
      const [name] = [item].flat()
      if (typeof name !== "string") return []
      const local = isAbsolute(name) || name.startsWith(".") ? resolve(dirname(path), name) : undefined
      const isBelay = local === folder || /(?:^|[\\/:])dsh-belay(?:@[^\\/]*|[\\/])?$/.test(name)
      return isBelay ? [{ path: [key], item, isStale: local !== undefined && !existsSync(local) }] : []
    })
    if (listed.some(({ isStale }) => !isStale)) return listed
    const old = listed[0]?.item
    return [...listed, { path: [key], item: Array.isArray(old) ? old.with(0, folder) : folder }]
  },
})

/** The entry that `pi install` makes for a folder. */
const pi = (): Array<ConfigFile> => [
  packageList(join(process.env.PI_CODING_AGENT_DIR || join(homedir(), ".pi", "agent"), "settings.json"), "packages"),
]

const opencode = (): Array<ConfigFile> => {
  const plain = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode", "opencode.json")
  // Where there are both, the list in the file with comments wins.
  return [packageList(existsSync(`${plain}c`) ? `${plain}c` : plain, "plugin")]
}

export const CLIENTS: Readonly<Record<string, Client>> = {
  "claude-code": { files: claudeCode, needsCommand: true },
  codex: { files: codex, needsCommand: true, lastStep: reviewInCodex },
  gemini: { files: geminiCli, needsCommand: true },
  opencode: { files: opencode, needsCommand: false },
  pi: { files: pi, needsCommand: false },
}
