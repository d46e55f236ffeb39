#!/usr/bin/env node
/** The `belay` command. It loads nothing that an old Node lacks until it has checked the version. */
import module from "node:module"
import manifest from "../../package.json" with { type: "json" }
import { nodeProblem } from "../../src/platform/node/nodeVersion.ts"

const args = process.argv.slice(2)

const problem = nodeProblem()

if (args[0] === "--version" || args[0] === "-v") {
  process.stdout.write(
    `${args.includes("--json") ? JSON.stringify({ version: manifest.version }) : manifest.version}\n`,
  )
} else if (problem) {
  const report = { ok: false, findings: [{ status: "problem", check: "node", message: problem }] }
  if (args[0] !== "doctor") console.error(problem)
  else console.log(args.includes("--json") ? JSON.stringify(report) : `problem  node      ${problem}`)
  process.exitCode = 1
} else {
  // The cache is kept on disk, and `doctor` changes nothing there.
  if (args[0] !== "doctor") module.enableCompileCache()
  // A command that never reports how it ended has failed.
  process.exitCode = 1
  void import("./main.ts").then(async ({ main }) => (process.exitCode = await main(args)))
}
