import { homeUnderDsh } from "../../../src/platform/node/locations.ts"
import { checkClients } from "../../setup/check.ts"
import { defineCommand, EXIT, existingFolder } from "../Command.ts"
import { checkDshProfiles } from "./dshProfiles.ts"
import type { Finding } from "./Finding.ts"
import { checkHomes, settingsIn } from "./homes.ts"
import { checkSharedFolders } from "./sharedFolders.ts"
import { type Painter, print, printJson } from "../terminal.ts"

const COLOURS = { ok: "green", note: "yellow", problem: "red" } as const

const paintStatus: Painter = (line, paint) =>
  line.replace(/^(ok|note|problem) /, (match, status: Finding["status"]) => paint(COLOURS[status], match))

export const doctor = defineCommand({
  help: `Usage: belay doctor [--root DIR] [--json]

Checks Node, locks, settings, a workspace's stores, DSH's profiles and the set-up of other coding agents.
It changes nothing, and exits with 1 on a problem.

  --root DIR  The workspace. Default: the current folder.`,
  options: { root: { type: "string" } },
  maxPositionals: 0,
  run: async ({ values }) => {
    // An unsupported Node does not get this far: bin.ts tells its user.
    const node: Finding = { status: "ok", check: "node", message: `${process.version} (${process.execPath})` }
    const homes = await checkHomes(existingFolder(values.root))
    const profiles = checkDshProfiles((await settingsIn(homeUnderDsh())).values)
    const findings = [node, ...checkSharedFolders(), ...homes, ...profiles, ...checkClients()]
    const ok = findings.every(({ status }) => status !== "problem")
    const lines = findings.map(({ status, check, message }) => status.padEnd(9) + check.padEnd(10) + message)
    if (values.json) printJson({ ok, findings })
    else print(lines.join("\n"), paintStatus)
    return ok ? EXIT.done : EXIT.refused
  },
})
