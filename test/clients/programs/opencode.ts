import { mkdirSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { chat } from "../support/formats/chat.ts"
import { call } from "../support/script.ts"
import { pinned, PLATFORM, type Program } from "./program.ts"

const SWITCHED_OFF = ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE"]

export const opencode: Program = {
  name: "opencode",
  forks: true,
  makesWorktrees: false,
  format: chat,
  compactionPrompt: /context summarization (assistant|agent)/,
  fullContext: 195_000,
  command: () => [pinned("opencode-ai", `../opencode-${PLATFORM}/bin/opencode`)],
  env: () => Object.fromEntries(SWITCHED_OFF.map((feature) => [`OPENCODE_DISABLE_${feature}`, "1"])),
  settingsFile: ".config/opencode/opencode.json",
  config: ({ modelUrl }) => ({
    [opencode.settingsFile]: {
      model: "scripted/model",
      small_model: "scripted/model",
      provider: {
        scripted: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${modelUrl}/v1`, apiKey: "scripted" },
          models: {
            model: {
              limit: { context: 200_000, output: 8_000 },
              modalities: { input: ["text", "image"], output: ["text"] },
            },
          },
        },
      },
    },
    // With these and the link below, opencode does not try to install its plugin library.
    ".config/opencode/package.json": { dependencies: { "@opencode-ai/plugin": "*" } },
    ".config/opencode/package-lock.json": { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } },
  }),
  prepare({ home }) {
    const scope = join(home, ".config/opencode/node_modules/@opencode-ai")
    mkdirSync(scope, { recursive: true })
    symlinkSync(pinned("@opencode-ai/plugin"), join(scope, "plugin"))
  },
  mcpConfig: (args) => ({
    [opencode.settingsFile]: { mcp: { belay: { type: "local", command: ["belay", ...args] } } },
  }),
  args: ({ prompt, from, readOnly, args }) => [
    "run",
    ...(from ? ["--continue"] : []),
    ...(from === "fork" ? ["--fork"] : []),
    ...(readOnly ? ["--agent", "plan"] : []),
    ...args,
    // opencode would put quotes around one argument with spaces.
    ...prompt.split(" "),
  ],
  mcp: (tool, args) => call(`belay_${tool}`, args),
  delegate: (prompt) => [call("task", { description: "Subtask", prompt, subagent_type: "general" })],
}
