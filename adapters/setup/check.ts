/** What `belay doctor` says of each coding agent that has Belay in its configuration. */
import { existsSync, readFileSync } from "node:fs"
import { basename, delimiter, join } from "node:path"
import { describeCause } from "../../src/ports/Refusal.ts"
import type { Finding } from "../cli/doctor/Finding.ts"
import { planChange } from "./changes.ts"
import { type Client, CLIENTS, type ConfigFile, packageFolder } from "./clients.ts"

const isOnPath = (): boolean =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .some((folder) => ["belay", "belay.cmd"].some((name) => existsSync(join(folder, name))))

/** A file that does not is none of Belay's business, even if it is broken. */
const mentionsBelay = ({ path }: ConfigFile): boolean => {
  const text = existsSync(path) ? readFileSync(path, "utf8") : ""
  return text.includes("belay") || text.includes(basename(packageFolder()))
}

const checkClient = (name: string, client: Client): Pick<Finding, "status" | "message"> | undefined => {
  const files = client.files()
  if (!files.some(mentionsBelay)) return undefined
  if (files.every((file) => planChange(file, { remove: true }).lines.length === 0)) return undefined
  const behind = files.find((file) => planChange(file, {}).lines.length > 0)
  if (behind)
    return { status: "problem", message: `${behind.path} lacks settings for this Belay. Run belay setup ${name}` }
  if (client.needsCommand && !isOnPath())
    return { status: "problem", message: "belay is not on PATH. Install it globally." }
  const lastStep = client.lastStep?.()
  if (lastStep) return { status: "note", message: lastStep }
  return { status: "ok", message: `set up in ${files[0]!.path}` }
}

export const checkClients = (): Array<Finding> =>
  Object.entries(CLIENTS).flatMap(([name, client]): Array<Finding> => {
    try {
      const found = checkClient(name, client)
      return found ? [{ status: found.status, check: "client", message: `${name}: ${found.message}` }] : []
    } catch (cause) {
      return [{ status: "problem", check: "client", message: `${name}: ${describeCause(cause)}` }]
    }
  })
