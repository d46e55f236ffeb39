import { join } from "node:path"
import { newestFile, writeFiles } from "../support/folders.ts"
import { chat } from "../support/formats/chat.ts"
import { call } from "../support/script.ts"
import { pinned, type Program } from "./program.ts"

const PACKAGE = "@earendil-works/pi-coding-agent"

/** pi has no plan mode, subagents or path guards of its own, but ships samples of them for `--extension`. */
export const piSample = (name: string) => pinned(PACKAGE, `examples/extensions/${name}`)

export const pi: Program = {
  name: "pi",
  forks: true,
  makesWorktrees: false,
  format: chat,
  compactionPrompt: /context summarization assistant/,
  fullContext: 195_000,
  command: () => [process.execPath, pinned(PACKAGE, "dist/bundle/cli.js")],
  env: () => ({ PI_OFFLINE: "1", PI_TELEMETRY: "0", PI_SKIP_VERSION_CHECK: "1" }),
  settingsFile: ".pi/agent/settings.json",
  config: ({ modelUrl }) => ({
    ".pi/agent/models.json": {
      providers: {
        scripted: {
          baseUrl: `${modelUrl}/v1`,
          api: "openai-completions",
          apiKey: "scripted",
          models: [{ id: "model", contextWindow: 200_000, input: ["text", "image"] }],
        },
      },
    },
    // By default pi keeps the newest 20,000 tokens, which would leave a short script nothing to compact.
    [pi.settingsFile]: { defaultProvider: "scripted", defaultModel: "model", compaction: { keepRecentTokens: 1 } },
  }),
  prepare: ({ home }) =>
    writeFiles(home, { ".pi/agent/agents/worker.md": "---\nname: worker\ndescription: Does a task\n---\n" }),
  mcpConfig: (args) => ({
    ".pi/agent/mcp.json": { mcpServers: { belay: { command: "belay", args, exposure: "direct" } } },
  }),
  args: ({ prompt, from, readOnly, args }, { home }) => [
    ...(from === "resume" ? ["--continue"] : []),
    ...(from === "fork" ? ["--fork", newestFile(join(home, ".pi/agent/sessions/*/*.jsonl"))] : []),
    ...(readOnly ? ["--extension", piSample("plan-mode/index.ts"), "--plan"] : []),
    ...args,
    "--print",
    prompt,
  ],
  mcp: (tool, args) => call(`mcp__belay__${tool}`, args),
  /** The run needs `args: ["--extension", piSample("subagent/index.ts")]`. */
  delegate: (task) => [call("subagent", { agent: "worker", task })],
}
