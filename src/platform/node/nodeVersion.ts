/** Whether Belay runs on this Node. The `belay` command asks before it loads anything that an old Node lacks. */
import manifest from "../../../package.json" with { type: "json" }

/** One alternative of `engines.node`: `^22.19` or `>=24`. */
const fits = (version: string, range: string): boolean => {
  const [major = 0, minor = 0] = version.split(".").map(Number)
  const [fromMajor = 0, fromMinor = 0] = range.replace(/^\D+/, "").split(".").map(Number)
  return major === fromMajor ? minor >= fromMinor : major > fromMajor && range.startsWith(">=")
}

/** Node 23 is left out because its SQLite lacks methods that both 22.19 and 24 have. */
export const nodeProblem = (): string | undefined => {
  const version = process.versions.node
  if (manifest.engines.node.split(" || ").some((range) => fits(version, range))) return undefined
  return (
    `Belay needs Node 22.19 or newer, but not Node 23, and this is v${version} (${process.execPath}). ` +
    "Install a newer one from https://nodejs.org and run this again."
  )
}
