import { EDITS_VARIABLE } from "../claude-code/names.ts"
import { type Allowance, ALLOWANCES } from "../mcp/options.ts"
import { serve } from "../mcp/server.ts"
import { defineCommand, EXIT, existingFolder, UsageError } from "./Command.ts"

const allowance = (name: string): Allowance => {
  const known = ALLOWANCES.find((candidate) => candidate === name)
  if (known) return known
  throw new UsageError(`--allow takes one of ${ALLOWANCES.join(", ")}, not ${JSON.stringify(name)}.`)
}

export const mcp = defineCommand({
  help: `Usage: belay mcp [--root DIR]... [--agent NAME] [--allow WHAT]... [--read-only]

Serves the tools to an MCP client on stdin and stdout.

  --root DIR       A folder that the tools may use; relative paths start at the first.
                   Default: the client's roots, else the current folder.
  --agent NAME     Take calls that name no conversation for one, whose anchors and undo outlast the connection.
  --allow WHAT     Lift a guard: secrets (use files such as .env), client-config (write coding agents' settings)
                   or any-mode (write while the client reports a read-only or plan mode).
  --read-only      Offer only the tools that change nothing.
  --claude-plugin  How the Claude Code plugin starts the server.`,
  options: {
    root: { type: "string", multiple: true },
    agent: { type: "string" },
    allow: { type: "string", multiple: true },
    "read-only": { type: "boolean" },
    "claude-plugin": { type: "boolean" },
  },
  maxPositionals: 0,
  run: async ({ values }, signal) => {
    const [workspace, ...others] = (values.root ?? []).map((root) => existingFolder(root))
    const roots = workspace === undefined ? undefined : ([workspace, ...others] as const)
    const isHooked = values["claude-plugin"] === true
    const readOnly = values["read-only"] === true || (isHooked && process.env[EDITS_VARIABLE] !== "1")
    const allow = (values.allow ?? []).map(allowance)
    await serve({ roots, agent: values.agent || undefined, allow, readOnly, isHooked }, signal)
    return EXIT.done
  },
})
