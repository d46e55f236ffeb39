import { globSync } from "node:fs"
import { newestFile } from "../support/folders.ts"
import { responses } from "../support/formats/responses.ts"
import { call } from "../support/script.ts"
import { pinned, PLATFORM, type Program } from "./program.ts"

/** A thread's id is the UUID that ends the name of its transcript. */
const newestThread = (home: string) =>
  newestFile(`${home}/.codex/sessions/**/*.jsonl`).replace(/.*(.{36})\.jsonl$/, "$1")

export const codex: Program = {
  name: "codex",
  forks: true,
  makesWorktrees: true,
  format: responses,
  compactionPrompt: /CONTEXT CHECKPOINT COMPACTION/,
  titlePrompt: /^Generate a concise, single-line task title/,
  fullContext: 2_000_000,
  command: () => globSync(pinned("@openai/codex", `../codex-${PLATFORM}/vendor/*/bin/codex`)),
  env: () => ({ SCRIPTED_API_KEY: "scripted" }),
  settingsFile: ".codex/config.toml",
  config: ({ modelUrl, project }) => ({
    [codex.settingsFile]: {
      model_provider: "scripted",
      check_for_update_on_startup: false,
      analytics: { enabled: false },
      features: { apps: false, plugins: false, remote_plugin: false, api_key_model_discovery: false },
      model_providers: {
        scripted: { name: "scripted", base_url: `${modelUrl}/v1`, env_key: "SCRIPTED_API_KEY", wire_api: "responses" },
      },
      projects: { [project]: { trust_level: "trusted" } },
    },
  }),
  // The daemon would outlive the test.
  welcomed: () => ({ [codex.settingsFile]: { features: { daemon_auto_start: false } } }),
  mcpConfig: (args) => ({
    [codex.settingsFile]: {
      mcp_servers: {
        belay: {
          command: "belay",
          args,
          // Otherwise the first request does not wait for the server.
          required: true,
          default_tools_approval_mode: "approve",
          omit_tools_from: ["deferred", "code_mode"],
        },
      },
    },
  }),
  args: ({ prompt, from, readOnly, ownMode, worktree, args }, { home }) => [
    "exec",
    ...(ownMode ? [] : [`--sandbox=${readOnly ? "read-only" : "workspace-write"}`]),
    ...(worktree ? ["--worktree"] : []),
    ...args,
    ...(from === "resume" ? ["resume", "--last"] : []),
    ...(from === "fork" ? ["fork", newestThread(home)] : []),
    prompt,
  ],
  mcp: (tool, args) => call(tool, args, "mcp__belay"),
  delegate: (message) => [
    call(
      "spawn_agent",
      { task_name: `task_${message.replace(/\D/g, "")}`, message, fork_turns: "none" },
      "collaboration",
    ),
    call("wait_agent", { timeout_ms: 120_000 }, "collaboration"),
  ],
}

/** Calls one of Codex's own tools, which its default model reaches only from a script, and prints the result. */
export const codexScript = (tool: string, args: unknown) =>
  call("exec", `text(await tools.${tool}(${JSON.stringify(args)}))`)
