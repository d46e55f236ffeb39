import { text } from "node:stream/consumers"
import type { HookEvent } from "../hooks/event.ts"
import { defineCommand, EXIT } from "./Command.ts"
import { printJson } from "./terminal.ts"

const CLIENTS = new Map<string, () => Promise<{ answerHook: (event: HookEvent) => Promise<object> }>>([
  ["claude-code", () => import("../claude-code/hook.ts")],
  ["codex", () => import("../codex/hook.ts")],
  ["gemini", () => import("../gemini/hook.ts")],
])

export const hook = defineCommand({
  help: `Usage: belay hook [CLIENT]

Answers one of the hooks that belay setup adds. The client runs it, with the event as JSON on stdin.
CLIENT is claude-code (the default), codex or gemini.`,
  options: {},
  maxPositionals: 1,
  run: async ({ positionals: [client = "claude-code"] }) => {
    // Any error exits with 1. A client would take 2 as an order to block the call.
    const load = CLIENTS.get(client)
    if (!load) throw new Error(`${JSON.stringify(client)} is not one of ${[...CLIENTS.keys()].join(", ")}.`)
    const event = JSON.parse(await text(process.stdin))
    if (typeof event?.session_id !== "string") throw new Error("Stdin is not a hook's event: it has no session_id.")
    printJson(await (await load()).answerHook(event))
    return EXIT.done
  },
})
