/** Opens DSH's web UI with this checkout installed, in a home of its own. Arguments go to `dsh web`. */
import { spawn } from "node:child_process"
import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs"
import { constants } from "node:os"
import { basename, join } from "node:path"
import { addPlugins, dshBin, pathWithTools, PROJECT } from "../test/support/dshProcess.ts"
import { packedTarball } from "../test/support/packedPlugin.ts"

/** A shell reports a death by signal as this plus the number of the signal. */
const SIGNAL_EXIT_BASE = 128

const home = join(PROJECT, ".scratch", "dsh-home")
const tarballs = join(home, "tarballs")

// The profile goes on pointing at its tarball, so that has to outlive the next build.
const packed = await packedTarball()
const kept = join(tarballs, basename(packed))
mkdirSync(tarballs, { recursive: true })
copyFileSync(packed, kept)
await addPlugins(home, "web", [kept])
for (const name of readdirSync(tarballs)) if (name !== basename(packed)) rmSync(join(tarballs, name))

console.error(`DSH's home is ${home}`)
const dsh = spawn(process.execPath, [dshBin(), "web", ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
  stdio: "inherit",
  env: { DSH_TELEMETRY_DISABLED: "1", ...process.env, PATH: pathWithTools(), DSH_HOME: home },
})
// A terminal sends Ctrl-C to DSH too, and a second one would cut its shutdown short.
process.on("SIGINT", () => process.stdin.isTTY || dsh.kill("SIGINT"))
process.on("SIGTERM", () => dsh.kill("SIGTERM"))
dsh.on("exit", (code, signal) => process.exit(code ?? SIGNAL_EXIT_BASE + constants.signals[signal ?? "SIGTERM"]))
