/** `npm run test:windows -- [ARGUMENTS FOR VITEST]`: on Windows it runs the tests, and elsewhere it runs them under Wine. */
import { spawnSync } from "node:child_process"
import { join } from "node:path"
import { missingPrograms, runUnderWine } from "./wine.ts"

const vitest = [join("node_modules", "vitest", "vitest.mjs"), "run", "--config", "test/windows/vitest.config.ts"]
const args = [...vitest, ...process.argv.slice(2)]

if (process.platform === "win32") process.exit(spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1)

const missing = missingPrograms()
if (missing.length > 0) {
  console.error(`The Windows tests did not run, for want of ${missing.join(" and ")}.`)
  console.error("On Debian for x86-64: apt-get install wine wine64 binutils-mingw-w64-x86-64")
  process.exit(process.env.CI ? 1 : 0)
}
process.exitCode = await runUnderWine(args)
