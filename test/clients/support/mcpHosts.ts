/** The programs that reach Belay over MCP, each with its set-up as docs/hosts.md gives it. */
import { expect } from "vitest"
import { call, claudeCode, codex, geminiCli, startClient } from "./index.ts"

export const plugin = (tool, args) => call(`mcp__plugin_belay_belay__${tool}`, args)

export const CLAUDE = {
  program: claudeCode,
  setup: ["claude-code", "--edits"],
  belay: plugin,
  rulesFile: "CLAUDE.md",
  withoutBuiltIns: { permissions: { deny: ["Read", "Edit", "Write"] } },
}

export const CODEX = {
  program: codex,
  setup: ["codex"],
  belay: (tool, args) => codex.mcp(tool, args),
  headless: { mcp_servers: { belay: { required: true } } },
  /** Stands in for the user's review of the hooks, which only the interactive screen offers. */
  withHooks: { args: ["--dangerously-bypass-hook-trust"] },
}

export const GEMINI = {
  program: geminiCli,
  setup: ["gemini"],
  belay: (tool, args) => geminiCli.mcp(tool, { ...args, wait_for_previous: true }),
  rulesFile: "GEMINI.md",
  withoutBuiltIns: { tools: { exclude: ["read_file", "replace", "write_file", "grep_search"] } },
}

type Host = Pick<typeof CLAUDE, "program" | "setup" | "belay"> &
  Partial<Record<"headless" | "withHooks" | "withoutBuiltIns", object>> & { rulesFile?: string }

export const MCP_HOSTS: Array<Host> = [CLAUDE, CODEX, GEMINI]

export const setUp = async (client, ...args) =>
  expect(await client.exec(["belay", "setup", ...args, "--yes"])).toMatchObject({ code: 0 })

export const startWithBelay = async ({ program, setup, headless = {} }: Host, files) => {
  const client = await startClient(program, files)
  await setUp(client, ...setup)
  client.configure(headless)
  return client
}
