import { uptime } from "node:os"
import { errorCode } from "../files/nodeErrors.ts"

/** Setting the clock moves the apparent time of the boot. */
const CLOCK_SLACK_MS = 5000

export const isRunning = (pid: number): boolean => {
  try {
    return process.kill(pid, 0)
  } catch (cause) {
    return errorCode(cause) === "EPERM"
  }
}

/** Whatever ran then has ended, even if its process number is in use again. */
export const isBeforeBoot = (timeMs: number): boolean => timeMs < Date.now() - uptime() * 1000 - CLOCK_SLACK_MS
