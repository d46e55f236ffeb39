/** A program's interactive screen, as a user at a terminal has it. */
import type { ChildProcessWithoutNullStreams } from "node:child_process"
import { createRequire } from "node:module"
import { setTimeout as sleep } from "node:timers/promises"
import { vi } from "vitest"
import { pinned } from "../programs/program.ts"
import { quote } from "./folders.ts"

const SIZE = { cols: 140, rows: 60 }

/** The programs take keys that come together for a paste, and ignore those that come just as a question appears. */
const KEY_PAUSE_MS = 400

/** `script` gives the command a terminal, whose other end is its own stdin and stdout, and a process group, whose id goes in `pidFile`. */
export const inTerminal = (command: Array<string>, pidFile: string) => {
  const line = `echo $$ > ${quote(pidFile)}; stty cols ${SIZE.cols} rows ${SIZE.rows}; exec ${command.map(quote).join(" ")}`
  return ["script", "--quiet", "--flush", "--command", line, "/dev/null"]
}

export const screenOf = ({ stdin, stdout }: ChildProcessWithoutNullStreams) => {
  const { Terminal } = createRequire(import.meta.url)(pinned("@xterm/headless"))
  const terminal = new Terminal({ ...SIZE, allowProposedApi: true })
  stdout.on("data", (bytes) => terminal.write(bytes))
  // Its answers to the program's queries, such as where the cursor is.
  terminal.onData((answer) => stdin.write(answer))
  stdin.on("error", () => {})

  const text = () => {
    const { active } = terminal.buffer
    return Array.from({ length: active.length }, (_, row) => active.getLine(row).translateToString(true)).join("\n")
  }

  return {
    /** Waits until the screen matches, and gives all of its text. */
    shows: (pattern: RegExp) =>
      vi.waitFor(
        () => {
          if (!pattern.test(text())) throw new Error(`The screen does not show ${pattern}:\n${text().trimEnd()}`)
          return text()
        },
        { timeout: 40_000 },
      ),
    /** Types each in turn. "\r" is Enter. */
    async type(...keys: Array<string>) {
      for (const key of keys) {
        await sleep(KEY_PAUSE_MS)
        stdin.write(key)
      }
    },
  }
}
