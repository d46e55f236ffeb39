// Plain JavaScript, because it runs under whichever Node the user has. What it installs includes the Node for the rest.
import { spawnSync } from "node:child_process"
import { statSync } from "node:fs"

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs

const installed = modified("node_modules/.package-lock.json")
if (installed === undefined || installed < modified("package-lock.json")) {
  // `ci` empties node_modules, which by the second time holds the running Node.
  const command = installed === undefined ? "ci" : "install --no-save"
  // Stdout is kept for what the user asked for, which may be JSON.
  const stdio = ["ignore", process.stderr, process.stderr]
  const flags = "--include=dev --ignore-scripts=false --no-audit --no-fund"
  process.exitCode = spawnSync(`npm ${command} ${flags}`, { shell: true, stdio }).status ?? 1
}
