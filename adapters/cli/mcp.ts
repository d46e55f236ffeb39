import * as Effect from "effect/Effect"
import { serve } from "../mcp/server.ts"
import { defineCommand, EXIT, existingFolder } from "./Command.ts"

export const mcp = defineCommand({
  help: `Usage: belay mcp [--root DIR]... [--agent NAME]

Serves the tools to an MCP client on stdin and stdout.

  --root DIR    A folder that the tools may use; relative paths start at the first.
                Default: the client's roots, else the current folder.
  --agent NAME  Keep anchors and undo from one connection to the next. Default: a new agent each time.`,
  options: { root: { type: "string", multiple: true }, agent: { type: "string" } },
  maxPositionals: 0,
  run: async ({ values }, signal) => {
    const [workspace, ...others] = (values.root ?? []).map((root) => existingFolder(root))
    const roots = workspace === undefined ? undefined : ([workspace, ...others] as const)
    await Effect.runPromise(serve({ roots, agent: values.agent || undefined }), { signal })
    return EXIT.done
  },
})
