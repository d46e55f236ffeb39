/** Picks the command, and turns how it ends into an exit code. Only the chosen command is loaded. */
import { describeCause } from "../../src/ports/Refusal.ts"
import { isRefusal } from "../promise/BelayError.ts"
import { type Command, EXIT, UsageError } from "./Command.ts"
import { print, printError, printJson } from "./terminal.ts"

interface Entry {
  readonly about: string
  readonly load: () => Promise<Command>
}

const fileCommands = () => import("./fileCommands.ts")

const COMMANDS: Readonly<Record<string, Entry>> = {
  map: { about: "Show the files most worth reading", load: async () => (await fileCommands()).map },
  read: { about: "Print a file with line anchors", load: async () => (await fileCommands()).read },
  grep: { about: "Search files; hits carry anchors", load: async () => (await fileCommands()).grep },
  edit: { about: "Change lines by their anchors", load: async () => (await fileCommands()).edit },
  write: { about: "Create or replace a file", load: async () => (await fileCommands()).write },
  undo: { about: "Take back the last edit of a file", load: async () => (await fileCommands()).undo },
  rewind: {
    about: "List turns, and take their changes back",
    load: async () => (await import("./rewind/command.ts")).rewind,
  },
  points: { about: "List, search, export and prune Points", load: async () => (await import("./points.ts")).points },
  stats: { about: "Show what Belay spared each model", load: async () => (await import("./stats.ts")).stats },
  mcp: { about: "Serve the tools to an MCP client", load: async () => (await import("./mcp.ts")).mcp },
  setup: { about: "Add Belay to a coding agent", load: async () => (await import("./setup.ts")).setup },
  hook: { about: "Answer a coding agent's hook", load: async () => (await import("./hook.ts")).hook },
  doctor: { about: "Check the installation", load: async () => (await import("./doctor/doctor.ts")).doctor },
}

const HELP = `Usage: belay COMMAND [OPTIONS]

A coding agent's tools to map a repository, read it, edit it by line anchors and checkpoint its work.

${Object.entries(COMMANDS)
  .map(([name, { about }]) => `  ${name.padEnd(8)}${about}`)
  .join("\n")}

  -h, --help     Show this, or after a command, its options
  -v, --version  Show the version
      --json     After a command: print its value as JSON

Exit codes: 0 done, 1 refused or failed, 2 bad command line, 130 interrupted.`

const dispatch = async ([name, ...args]: ReadonlyArray<string>, signal: AbortSignal): Promise<number> => {
  if (name === "help" && args[0]) return dispatch([args[0], "--help"], signal)
  if (name === undefined || ["help", "--help", "-h"].includes(name)) {
    print(HELP)
    return EXIT.done
  }
  const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined
  if (!entry) throw new UsageError(`${JSON.stringify(name)} is not a command.`)
  return (await entry.load())(args, signal)
}

/** After `--`, it is a text like any other. */
const wantsJson = (args: ReadonlyArray<string>): boolean =>
  args.find((arg) => arg === "--json" || arg === "--") === "--json"

const report = (error: unknown, [name = "", ...args]: ReadonlyArray<string>): number => {
  const code = isRefusal(error) ? error.code : "E_FAILED"
  const help = Object.hasOwn(COMMANDS, name) ? `belay ${name} --help` : "belay --help"
  const message = describeCause(error) + (error instanceof UsageError ? `\nSee ${help}` : "")
  if (wantsJson(args)) printJson({ code, message })
  printError(message, code)
  return error instanceof UsageError ? EXIT.usage : EXIT.refused
}

export const main = async (args: ReadonlyArray<string>): Promise<number> => {
  const stop = new AbortController()
  // The first signal lets a write finish; a second one ends the process.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort())
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exit(report(error, []))
  })
  try {
    return await dispatch(args, stop.signal)
  } catch (error) {
    return stop.signal.aborted ? EXIT.interrupted : report(error, args)
  }
}
