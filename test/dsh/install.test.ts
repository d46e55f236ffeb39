import { globSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, expect, it } from "vitest"
import { createHost } from "../support/dshHost.ts"

const host = createHost()
afterAll(host.dispose)

it("shows its layer in --dump-config, and brings and imports no host package", async () => {
  expect(await host.dumpConfig()).toMatch(/# == dsh-belay\n- id: belay\n\s+name: dsh-belay/)
  const installed = join(host.home, "profiles/headless/node_modules/dsh-belay")
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"))
  expect(Object.keys({ ...dependencies, ...peerDependencies }).join()).not.toContain("@deepseek-ai")
  const modules = globSync("dist/**/*.mjs", { cwd: installed })
  expect(modules).toContain(join("dist", "dsh.mjs"))
  for (const path of modules)
    expect(readFileSync(join(installed, path), "utf8")).not.toMatch(/(from |import\()"@deepseek-ai/)
})
