import * as Effect from "effect/Effect"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { afterEach, expect, it, vi } from "vitest"
import { parse } from "yaml"
import { Settings } from "../../src/settings/Settings.ts"
import { DEFAULTS } from "../../src/settings/settingValues.ts"
import { folderWith, textOf } from "../files/support.ts"

const load = (options) => Effect.runPromise(Effect.provide(Settings, Settings.layer(options)))

afterEach(() => vi.unstubAllEnvs())

it("writes a commented file once, which holds every default", async () => {
  const home = join(folderWith(), "home")
  await load({ home, readOnly: true })
  expect(existsSync(home)).toBe(false)
  expect(await load({ home })).toMatchObject({ values: DEFAULTS, problems: [] })
  expect(parse(textOf(home, "config.yaml").replace(/^#(?=\w+: )/gm, ""))).toEqual(DEFAULTS)
})

it("names each bad value by its key, keeps the good ones, and leaves the file alone", async () => {
  const content = "\ufeffundo_ttl_s: -1\r\ncache_max_entries: many\r\ncahce: false\r\n"
  const home = folderWith({ "config.yaml": content })
  const { values, problems } = await load({ home })
  expect(values).toEqual({ ...DEFAULTS, undo_ttl_s: -1 })
  expect(problems).toEqual([
    expect.stringContaining('cache_max_entries must be a whole number above 0, not "many"'),
    expect.stringContaining("cahce is not a setting"),
  ])
  expect(textOf(home, "config.yaml")).toBe(content)
})

it.each(["a: [", "- a list", "cache: &loop [*loop]"])("uses the defaults for %j, and says so", async (content) => {
  const home = folderWith({ "config.yaml": content })
  expect(await load({ home })).toMatchObject({ values: DEFAULTS, problems: [expect.stringContaining("config.yaml")] })
})

it("lets the environment override the file, and the program override both", async () => {
  const home = folderWith({ "config.yaml": "store_dir: /elsewhere\nmap: false\n" })
  vi.stubEnv("BELAY_STORE_DIR", "workspace")
  vi.stubEnv("BELAY_AUTO_GITIGNORE", "0")
  expect((await load({ home })).values).toMatchObject({ store_dir: "workspace", auto_gitignore: false, map: false })
  expect((await load({ home, config: { store_dir: "central" } })).values.store_dir).toBe("central")
  await expect(load({ home, config: { undo_depth: 0 } })).rejects.toThrow("undo_depth must be a whole number above 0")
})
