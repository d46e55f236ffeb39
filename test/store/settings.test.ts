import { afterEach, expect, it, vi } from "@effect/vitest"
import * as ConfigProvider from "effect/ConfigProvider"
import * as Effect from "effect/Effect"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { parse } from "yaml"
import * as NodeSettings from "../../src/platform/node/NodeSettings.ts"
import { Settings, settingsFrom } from "../../src/settings/Settings.ts"
import { DEFAULTS } from "../../src/settings/settingValues.ts"
import { folderWith, textOf } from "../files/support.ts"

const load = (options) => Effect.provide(Settings, NodeSettings.layer(options))

afterEach(() => vi.unstubAllEnvs())

it.effect("writes a commented file once, which holds every default", () =>
  Effect.gen(function* () {
    const home = join(folderWith(), "home")
    yield* load({ home, readOnly: true })
    expect(existsSync(home)).toBe(false)
    expect(yield* load({ home })).toMatchObject({ values: DEFAULTS, problems: [] })
    expect(parse(textOf(home, "config.yaml").replace(/^#(?=\w+: )/gm, ""))).toEqual(DEFAULTS)
  }),
)

it.effect("names each bad value by its key, keeps the good ones, and leaves the file alone", () =>
  Effect.gen(function* () {
    const content = "\ufeffundo_ttl_s: -1\r\ncache_max_entries: many\r\ncahce: false\r\n"
    const home = folderWith({ "config.yaml": content })
    const { values, problems } = yield* load({ home })
    expect(values).toEqual({ ...DEFAULTS, undo_ttl_s: -1 })
    expect(problems).toEqual([
      expect.stringContaining('cache_max_entries must be a whole number above 0, not "many"'),
      expect.stringContaining("cahce is not a setting"),
    ])
    expect(textOf(home, "config.yaml")).toBe(content)
  }),
)

it.effect.each(["a: [", "- a list", "cache: &loop [*loop]"])("uses the defaults for %j, and says so", (content) =>
  Effect.gen(function* () {
    const home = folderWith({ "config.yaml": content })
    expect(yield* load({ home })).toMatchObject({
      values: DEFAULTS,
      problems: [expect.stringContaining("config.yaml")],
    })
  }),
)

it.effect("lets the environment override the file, and the program override both", () =>
  Effect.gen(function* () {
    const home = folderWith({ "config.yaml": "store_dir: /elsewhere\nmap: false\n" })
    vi.stubEnv("BELAY_STORE_DIR", "workspace")
    vi.stubEnv("BELAY_AUTO_GITIGNORE", "0")
    expect((yield* load({ home })).values).toMatchObject({ store_dir: "workspace", auto_gitignore: false, map: false })
    expect((yield* load({ home, config: { store_dir: "central" } })).values.store_dir).toBe("central")
    expect((yield* Effect.flip(load({ home, config: { undo_depth: 0 } }))).message).toContain(
      "undo_depth must be a whole number above 0",
    )
  }),
)

it.effect("takes the variables from a program's own ConfigProvider, and names a bad one", () =>
  Effect.gen(function* () {
    const provider = ConfigProvider.fromUnknown({ BELAY_STORE_DIR: "workspace", BELAY_AUTO_GITIGNORE: "perhaps" })
    expect(yield* Effect.provide(load({ home: folderWith() }), ConfigProvider.layer(provider))).toMatchObject({
      values: { store_dir: "workspace", auto_gitignore: true },
      problems: ['In the environment: auto_gitignore must be true or false, not "perhaps".'],
    })
  }),
)

it.effect("takes an empty variable for one that is not set", () =>
  Effect.gen(function* () {
    vi.stubEnv("BELAY_STORE_DIR", "")
    expect(yield* load({ home: folderWith() })).toMatchObject({ values: DEFAULTS, problems: [] })
  }),
)

it.effect.each([0, -2, 1.5, 2 ** 53, Infinity, "3", null])("refuses %s as a number of seconds", (undo_ttl_s) =>
  Effect.gen(function* () {
    const error = yield* Effect.flip(load({ home: folderWith(), config: { undo_ttl_s } }))
    expect(error.message).toContain("undo_ttl_s must be a whole number of seconds above 0, or -1")
  }),
)

it.effect("with no sources, neither the disk nor the environment is used", () =>
  Effect.gen(function* () {
    const home = join(folderWith(), "home")
    vi.stubEnv("BELAY_STORE_DIR", "workspace")
    const { values } = yield* Effect.provide(Settings, settingsFrom({ home, config: { map: false } }))
    expect(values).toEqual({ ...DEFAULTS, map: false })
    expect(existsSync(home)).toBe(false)
  }),
)
