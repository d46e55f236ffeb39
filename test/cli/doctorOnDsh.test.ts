/** What `belay doctor` says of the installed DSH, and of its latest run. */
import { symlinkSync } from "node:fs"
import { delimiter, join } from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { withMeddler } from "../dsh/steps.ts"
import { createHost } from "../support/dshHost.ts"
import { packedTarball } from "../support/packedPlugin.ts"
import { BELAY, runProgram } from "./support.ts"

const host = createHost()
beforeAll(packedTarball)
afterAll(host.dispose)

const doctor = async (DSH_HOME, PATH = "") => {
  const options = { cwd: host.workspace(), env: { DSH_HOME, PATH, HOME: host.workspace(), XDG_DATA_HOME: "" } }
  const { code, stdout } = await runProgram(process.execPath, [BELAY, "doctor", "--json"], options)
  const about = JSON.parse(stdout).findings.filter(({ check }) => check === "dsh")
  return { code, lines: about.map(({ status, message }) => `${status} ${message}`) }
}

const dshAt = (folder, version) => ({
  [`${folder}/node_modules/@deepseek-ai/dsh/package.json`]: JSON.stringify({ name: "@deepseek-ai/dsh", version }),
  [`${folder}/node_modules/@deepseek-ai/dsh/lib/bin.js`]: "",
})

it("names the DSH that ran, and what stood down in it until a run in which nothing does", async () => {
  const healthy = ["ok DSH 0.1.0-rc.8: tested whole, web pages included.", expect.stringMatching(/^ok headless: /)]
  await host.run({ patch: withMeddler({ without: "readBytes" }) })
  const standDown = /^problem headless, in its latest run: .*stay in place.*lacks fs\.readBytes.*are not affected\.$/
  const noRewind = /^problem headless, in its latest run: A turn's changes were not recorded\. .*lacks fs\.readBytes/
  const problems = [standDown, noRewind].map((line) => expect.stringMatching(line))
  expect(await doctor(host.home)).toEqual({ code: 1, lines: [...healthy, ...problems] })
  await host.run()
  expect(await doctor(host.home)).toEqual({ code: 0, lines: healthy })
})

it.each([
  ["0.1.5-rc.2", "tested in part"],
  ["0.2.0-rc.2", "tested in part"],
  ["0.2.3-alpha.1", "not run"],
  ["0.1.0-rc.80", "not tested"],
  ["0.2.10", "not tested"],
])("calls DSH %s %s, which is no problem", async (version, coverage) => {
  const { code, lines } = await doctor(host.workspace(dshAt("profiles", version)))
  expect([code, lines[0]]).toEqual([0, expect.stringContaining(`note DSH ${version}: ${coverage}`)])
})

it("also names the first DSH on the path, which may be newer than the one that last ran", async () => {
  const folder = host.workspace({
    ...dshAt("profiles", "0.1.0-rc.8"),
    ...dshAt("lib", "0.2.1"),
    ...dshAt("npm", "0.2.2"),
  })
  const bin = host.workspace()
  symlinkSync(join(folder, "lib/node_modules/@deepseek-ai/dsh/lib/bin.js"), join(bin, "dsh"))
  const versionsWith = async (...path) =>
    (await doctor(folder, path.join(delimiter))).lines.join().match(/DSH \d[^:]+/g)
  expect(await versionsWith(bin, join(folder, "npm"))).toEqual(["DSH 0.1.0-rc.8", "DSH 0.2.1"])
  expect(await versionsWith(join(folder, "npm"), bin)).toEqual(["DSH 0.1.0-rc.8", "DSH 0.2.2"])
})
