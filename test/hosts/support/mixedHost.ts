/**
 * Belay in one Cordis context with the published packages of a newer DSH, and stand-ins for the rest. Each stand-in
 * names the file under `packages/` in deepseek-ai/deepseek-harness whose rule it enforces. No socket is opened.
 *
 *   await using dsh = await boot("0.2")
 *   const agent = await dsh.newAgent({ "a.txt": "one\n" })
 *   const { text } = await agent.use("read", { file_path: "a.txt" })
 */
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { vi } from "vitest"
import * as belay from "../../../adapters/dsh/index.ts"
import { writeFiles } from "../../support/dshHost.ts"
import { batchTools } from "./batchTools.ts"
import { provideChangedFiles } from "./changedFiles.ts"
import { provideConnection } from "./connection.ts"
import { followWorkingFolder, laterFileSystem, offerApplyPatch } from "./laterFiles.ts"
import { loaderFor, loadFromRc8 } from "./packages.ts"
import { providePresets } from "./presets.ts"
import { provideSessionController } from "./sessionController.ts"
import { manageSessions } from "./sessions.ts"
import { provideFormat4Storage } from "./storage.ts"

/** `registry` marks the hosts that follow upstream's source after 0.2.0, and says which of its two registries they have. */
const RELEASES = {
  "0.1.5": { packages: "0.1.5" },
  "0.2": { packages: "0.2" },
  later: { packages: "0.2", registry: "resolve", writesBytes: true },
  "later with roots": { packages: "0.2", registry: "setRoot" },
}

export const HOSTS = Object.keys(RELEASES)
export const FROM_0_2 = HOSTS.slice(1)
export const LATER = HOSTS.slice(2)

const compose = async (dsh) => {
  const { ctx, load, release, home } = dsh
  const mount = async (module, config?) => {
    const plugin = await ctx.plugin(module.default ?? module, config)
    dsh.cleanUp.push(() => plugin.dispose())
  }
  const mountAll = async (...names) => {
    for (const name of names) await mount(await load(`dsh-${name}`))
  }

  await mountAll("llm", "session", "session-projection", "agent", "system-prompt", "commands")
  await mount(await load("dsh-sandbox-policy"), { mode: "workspace-write", workspaceRoot: home })
  if (release.registry) {
    await mount(await batchTools(dsh))
    // bundle/base/cordis.patch.yml no longer has the row of the read-before-write guard.
    await mount(await laterFileSystem(dsh))
  } else await mountAll("tools", "fs-sandbox", "fs-observation-policy")
  await mountAll("tool-fs")
  await mount(await loadFromRc8("dsh-subprocess-local"))
  await mount(await loadFromRc8("dsh-tool-fs-search"), { sampleOverCapGlobResults: false })

  if (dsh.format < 4) await mount(await load("dsh-session-persistence-jsonl"), { root: join(home, "sessions") })
  else provideFormat4Storage(dsh)
  await mount({
    inject: ["agents", "sessions", "tools", "systemPrompt"],
    apply: (loop) => void Object.assign(dsh, manageSessions(dsh, loop)),
  })
  provideConnection(dsh)
  provideSessionController(dsh)
  providePresets(dsh)
  if (dsh.format >= 4) provideChangedFiles(dsh)
  if (release.registry) {
    followWorkingFolder(dsh)
    offerApplyPatch(dsh)
  }
}

/** `home` is one that another DSH has used. `before` may change the host before Belay is loaded. */
export const boot = async (name: string, { home: usedHome = "", before = (_dsh): unknown => undefined } = {}) => {
  const cleanUp: Array<() => unknown> = []
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "belay-mixed-")))
  const home = usedHome || join(scratch, "home")
  vi.stubEnv("DSH_HOME", home).stubEnv("BELAY_HOME", undefined).stubEnv("DSH_TELEMETRY_DISABLED", "1")
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true)

  const release = RELEASES[name]
  const load = loaderFor(release.packages)
  const dsh = {
    release,
    load,
    home,
    cleanUp,
    isLoadingBelay: false,
    belayHome: join(home, "plugins", "dsh-belay"),
    ctx: new (await load("cordis")).Context(),
    format: (await load("dsh-session")).SESSION_FORMAT_VERSION,
    llm: await load("dsh-llm"),
    agents: await load("dsh-agent"),
    scopes: await load("dsh-scope"),
    workspace: (files = {}) => writeFiles(mkdtempSync(join(scratch, "workspace-")), files),
    warnings: () => stderr.mock.calls.map(([line]) => String(line)).filter((line) => line.startsWith("belay:")),
    [Symbol.asyncDispose]: async () => {
      for (const step of cleanUp.reverse()) await step()
      stderr.mockRestore()
      vi.unstubAllEnvs()
      rmSync(scratch, { recursive: true, force: true })
    },
  }
  await compose(dsh)
  await before(dsh)
  dsh.isLoadingBelay = true
  const plugin = await dsh.ctx.plugin({ ...belay })
  dsh.isLoadingBelay = false
  cleanUp.push(() => plugin.dispose())
  // What the plugin does once a service is there starts a moment after it has loaded.
  await new Promise(setImmediate)
  return dsh
}
