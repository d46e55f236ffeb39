import { createInterface } from "node:readline/promises"
import { applyChange, planChange } from "../setup/changes.ts"
import { CLIENTS } from "../setup/clients.ts"
import { defineCommand, EXIT, required, UsageError } from "./Command.ts"
import { print, printJson } from "./terminal.ts"

const NAMES = Object.keys(CLIENTS).join(", ")
const flag = { type: "boolean" } as const

const userAgrees = async (signal: AbortSignal): Promise<boolean> => {
  if (!process.stdin.isTTY) return false
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false })
  const answer = await terminal.question("Make this change? [y/N] ", { signal }).finally(() => terminal.close())
  return /^y(?:es)?$/i.test(answer.trim())
}

export const setup = defineCommand({
  help: `Usage: belay setup CLIENT [--remove] [--yes] [--json]

Adds Belay to your own configuration of a coding agent. It shows the change and asks first.
CLIENT is one of ${NAMES}.

  --remove    Take Belay out again
  --yes       Do not ask
  --edits     For claude-code: also offer the tools that change files. Claude Code's rewind, and deny rules that are
              not in a settings file, do not cover them.
  --no-edits  Take that back`,
  options: { remove: flag, yes: flag, edits: flag, "no-edits": flag },
  maxPositionals: 1,
  run: async ({ values, positionals }, signal) => {
    const name = required(positionals[0], "CLIENT")
    if (!Object.hasOwn(CLIENTS, name)) throw new UsageError(`${JSON.stringify(name)} is not one of ${NAMES}.`)
    const edits = values["no-edits"] ? false : values.edits
    if (edits !== undefined && name !== "claude-code") throw new UsageError("Only claude-code has a choice of edits.")
    const planned = CLIENTS[name]!.files().map((file) => planChange(file, { edits, remove: values.remove }))
    const changes = planned.filter(({ lines }) => lines.length > 0)
    if (!values.json) for (const { path, lines } of changes) print([path, ...lines].join("\n  "))
    const applied = changes.length > 0 && (values.yes === true || (!values.json && (await userAgrees(signal))))
    if (applied) for (const change of changes) await applyChange(change)
    if (values.json) printJson({ applied, changes: changes.map(({ path, lines }) => ({ path, lines })) })
    else if (changes.length === 0) print("Nothing to change.")
    else
      print(
        applied ? `Done. It applies from the next start of ${name}.` : "Nothing was written. --yes makes the change.",
      )
    const lastStep = applied && !values.remove && !values.json && CLIENTS[name]!.lastStep?.()
    if (lastStep) print(lastStep)
    return applied || changes.length === 0 ? EXIT.done : EXIT.refused
  },
})
