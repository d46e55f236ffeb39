/** Names the installed DSH, without starting it, and says how far Belay has been tested on it. */
import { readFileSync, realpathSync } from "node:fs"
import { delimiter, join } from "node:path"
import { coverageOf } from "../../dsh/host/testedVersions.ts"
import type { Finding } from "./Finding.ts"

const PACKAGE = "@deepseek-ai/dsh"
const IN_MODULES = join("node_modules", PACKAGE)

const versionAt = (findFolder: () => string): Array<string> => {
  try {
    const { name, version } = JSON.parse(readFileSync(join(findFolder(), "package.json"), "utf8"))
    return name === PACKAGE ? [String(version)] : []
  } catch {
    return []
  }
}

/** The one that last ran links itself beside the profiles. The one on the path may be newer. */
export const checkDshVersion = (profiles: string): Array<Finding> => {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => [
    // A command is a link to the package's lib/bin.js, or on Windows a script beside node_modules.
    ...versionAt(() => join(realpathSync(join(folder, "dsh")), "..", "..")),
    ...versionAt(() => join(folder, IN_MODULES)),
  ])
  const versions = new Set([...versionAt(() => join(profiles, IN_MODULES)), ...onPath.slice(0, 1)])
  return Array.from(versions, (version) => {
    const { isWhole, description } = coverageOf(version)
    return { status: isWhole ? "ok" : "note", check: "dsh", message: `DSH ${version}: ${description}.` }
  })
}
