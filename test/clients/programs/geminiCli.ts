import { gemini } from "../support/formats/gemini.ts"
import { call } from "../support/script.ts"
import { pinned, type Program } from "./program.ts"

export const geminiCli: Program = {
  name: "gemini",
  forks: false,
  makesWorktrees: true,
  format: gemini,
  compactionPrompt: /<state_snapshot>/,
  fullContext: 900_000,
  finish: (response, { tools }) =>
    tools.some(({ name }) => name === "complete_task") ? call("complete_task", { result: { response } }) : response,
  command: () => [process.execPath, pinned("@google/gemini-cli", "bundle/gemini.js")],
  env: ({ modelUrl }) => ({
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    GEMINI_API_KEY: "scripted",
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    // Otherwise it starts itself a second time, with a larger heap.
    GEMINI_CLI_NO_RELAUNCH: "true",
  }),
  settingsFile: ".gemini/settings.json",
  config: () => ({
    [geminiCli.settingsFile]: {
      security: { auth: { selectedType: "gemini-api-key" } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      experimental: { worktrees: true },
    },
  }),
  mcpConfig: (args) => ({
    [geminiCli.settingsFile]: { mcpServers: { belay: { command: "belay", args, trust: true } } },
  }),
  args: ({ prompt, from, readOnly, worktree, args }) => [
    "--model=gemini-2.5-pro",
    `--prompt=${prompt}`,
    `--approval-mode=${readOnly ? "plan" : "auto_edit"}`,
    ...(from ? ["--resume=latest"] : []),
    ...(worktree ? ["--worktree"] : []),
    ...args,
  ],
  mcp: (tool, args) => call(`mcp_belay_${tool}`, args),
  delegate: (prompt) => [call("invoke_agent", { agent_name: "generalist", prompt })],
}
