import { anthropic } from "../support/formats/anthropic.ts"
import { call } from "../support/script.ts"
import { pinned, PLATFORM, type Program } from "./program.ts"

export const claudeCode: Program = {
  name: "claude",
  forks: true,
  makesWorktrees: true,
  format: anthropic,
  compactionPrompt: /Your task is to create a detailed summary/,
  fullContext: 990_000,
  command: () => [pinned("@anthropic-ai/claude-code", `../claude-code-${PLATFORM}/claude`)],
  env: ({ modelUrl }) => ({
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: "scripted",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
  }),
  settingsFile: ".claude/settings.json",
  config: () => ({ [claudeCode.settingsFile]: {} }),
  welcomed: ({ project }) => ({
    ".claude.json": {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ["scripted"] },
      projects: { [project]: { hasTrustDialogAccepted: true } },
    },
  }),
  mcpConfig: (args) => ({
    ".claude.json": { mcpServers: { belay: { command: "belay", args, alwaysLoad: true } } },
    [claudeCode.settingsFile]: { permissions: { allow: ["mcp__belay"] } },
  }),
  args: ({ prompt, from, readOnly, worktree, args }) => [
    "--print",
    prompt,
    `--permission-mode=${readOnly ? "plan" : "acceptEdits"}`,
    ...(from ? ["--continue"] : []),
    ...(from === "fork" ? ["--fork-session"] : []),
    ...(worktree ? ["--worktree"] : []),
    ...args,
  ],
  mcp: (tool, args) => call(`mcp__belay__${tool}`, args),
  delegate: (prompt) => [
    call("Agent", { description: "Subtask", prompt, subagent_type: "general-purpose", run_in_background: false }),
  ],
}
