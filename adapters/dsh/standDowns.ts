/** Tells the user when a part stands down: on stderr, on the Settings page, and in a file for `belay doctor`. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { parseArgs } from "node:util"
import { describeCause } from "../../src/ports/Refusal.ts"
import { homeUnderDsh } from "../../src/platform/node/locations.ts"
import { describeStandDown, type Part, type StandDown } from "./parts.ts"

export interface StandDowns {
  /** The same cause is told once. */
  readonly report: (part: Part, cause: unknown) => void
  /** For a part that works again. */
  readonly clear: (part: Part) => void
  readonly list: () => ReadonlyArray<StandDown>
}

const MAX_LISTED = 20

/** DSH's shipped profiles give `ctx.logger` no exporter, so what goes there is never seen. */
export const warn = (message: string): void => {
  process.stderr.write(`belay: ${message}\n`)
}

/** Holds what stood down in the latest run of a profile, and is absent if nothing did. */
export const standDownFile = (profile: string): string =>
  join(homeUnderDsh(), "status", `${encodeURIComponent(profile)}.json`)

/** DSH does not tell a plugin its profile. `dsh web` is short for `dsh --profile web`. */
const runningProfile = (): string => {
  const { profile } = parseArgs({ options: { profile: { type: "string" } }, strict: false }).values
  return typeof profile === "string" ? profile : "web"
}

export const makeStandDowns = (): StandDowns => {
  const file = standDownFile(runningProfile())
  let listed: ReadonlyArray<StandDown> = []

  const save = (next: ReadonlyArray<StandDown>): void => {
    listed = next
    try {
      if (next.length === 0) return rmSync(file, { force: true })
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
      writeFileSync(file, JSON.stringify(next))
    } catch {
      // `belay doctor` finds a home that cannot be written by itself.
    }
  }
  save([])

  return {
    report: (part, cause) => {
      const reason = describeCause(cause)
      if (listed.some((known) => known.part === part && known.reason === reason)) return
      warn(describeStandDown({ part, reason }))
      save([...listed, { part, reason }].slice(-MAX_LISTED))
    },
    clear: (part) => {
      if (listed.some((known) => known.part === part)) save(listed.filter((known) => known.part !== part))
    },
    list: () => listed,
  }
}
