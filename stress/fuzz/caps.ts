/** Runs code on a hostile input under a cap on CPU time. The process that this runs in has a cap on memory. */
import { createContext, Script } from "node:vm"

/** Long enough that quadratic work takes seconds, and linear work milliseconds. */
export const USUAL_CHARS = 60_000
/** Past what the stack of a regular expression holds, if it grows with each character. */
export const HUGE_CHARS = 9_000_000

/** `start`, then `unit` again and again, then `end`. */
export type Shape = readonly [start: string, unit: string, end: string]

export const textOf = ([start, unit, end]: Shape, chars: number): string =>
  start + unit.repeat(Math.ceil(chars / unit.length)) + end

const context = createContext({ job: undefined })
const runJob = new Script("job()")

const cpuMs = (): number => {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

/** What went wrong, if anything did. */
const breachIn = (shape: Shape, chars: number, use: (text: string) => unknown): string | undefined => {
  const text = textOf(shape, chars)
  const allowedMs = 300 + chars / 500
  const input = `${JSON.stringify(shape)} at ${chars} characters`
  context.job = () => use(text)
  const began = cpuMs()
  try {
    // The timeout only ends a hang. CPU time decides, since it does not depend on what else the machine does.
    runJob.runInContext(context, { timeout: Math.ceil(allowedMs * 4) })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") return `${String(error)} on ${input}`
  }
  return cpuMs() - began > allowedMs ? `over ${allowedMs} ms on ${input}` : undefined
}

export const firstBreach = (
  shapes: Iterable<Shape>,
  chars: number,
  use: (text: string) => unknown,
): string | undefined => {
  for (const shape of shapes) {
    const breach = breachIn(shape, chars, use)
    if (breach) return breach
  }
  return undefined
}
