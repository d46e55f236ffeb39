import { text } from "node:stream/consumers"
import { answerHook } from "../claude-code/hook.ts"
import { defineCommand, EXIT } from "./Command.ts"
import { printJson } from "./terminal.ts"

export const hook = defineCommand({
  help: `Usage: belay hook

Answers one hook of Belay's Claude Code plugin, which runs it with the event as JSON on stdin.`,
  options: {},
  maxPositionals: 0,
  run: async () => {
    // Any error exits with 1. Claude Code would take 2 as an order to block the call.
    const event = JSON.parse(await text(process.stdin))
    if (typeof event?.session_id !== "string") throw new Error("Stdin is not a hook's event: it has no session_id.")
    printJson(await answerHook(event))
    return EXIT.done
  },
})
