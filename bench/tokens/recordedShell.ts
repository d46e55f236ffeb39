/** A DSH plugin that answers each shell command with its recorded output. No command is run. */
import { readFileSync } from "node:fs"

export const inject = ["shell"]

export const apply = (ctx, { recording }: { recording: string }): void => {
  const calls: Array<{ command: string; output: string; failed: boolean }> = JSON.parse(readFileSync(recording, "utf8"))
  const byCommand = Map.groupBy(calls, ({ command }) => command)
  ctx.shell.run = async ({ command, timeoutMs }) => {
    const { output, failed } = byCommand.get(command)!.shift()!
    const [stdout, stderr] = [output, ""].map((text) => ({ text, truncated: false }))
    return { exitCode: Number(failed), signal: null, timedOut: false, aborted: false, timeoutMs, stdout, stderr }
  }
}
