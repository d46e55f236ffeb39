#!/usr/bin/env node
/** The `belay` command. It loads nothing that an old Node lacks until it has checked the version. */
import module from "node:module"
import manifest from "../../package.json" with { type: "json" }

const args = process.argv.slice(2)

const needed = manifest.engines.node.replace(">=", "")

const isOlder = (version: string, than: string): boolean => {
  const [major = 0, minor = 0] = version.split(".").map(Number)
  const [thanMajor = 0, thanMinor = 0] = than.split(".").map(Number)
  return major === thanMajor ? minor < thanMinor : major < thanMajor
}

if (args[0] === "--version" || args[0] === "-v") {
  process.stdout.write(
    `${args.includes("--json") ? JSON.stringify({ version: manifest.version }) : manifest.version}\n`,
  )
} else if (isOlder(process.versions.node, needed)) {
  console.error(`Belay needs Node ${needed} or newer, and this is ${process.version} (${process.execPath}).`)
  console.error("Install a newer one from https://nodejs.org and run this again.")
  process.exitCode = 1
} else {
  // The cache is kept on disk, and `doctor` changes nothing there.
  if (args[0] !== "doctor") module.enableCompileCache()
  // A command that never reports how it ended has failed.
  process.exitCode = 1
  void import("./main.ts").then(async ({ main }) => (process.exitCode = await main(args)))
}
