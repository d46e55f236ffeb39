/** Settings from `config.yaml` and the environment. A missing or bad file never stops Belay: a bad value is named and skipped. */
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describeCause } from "../../ports/Refusal.ts"
import {
  type BadSettings,
  environmentSettings,
  type Settings,
  settingsFrom,
  type SettingsOptions,
} from "../../settings/Settings.ts"
import { configTemplate, validSettings } from "../../settings/settingValues.ts"
import { makeFolder } from "./files/makeFolder.ts"

const readConfigFile = Effect.fnUntraced(function* ({ home, readOnly }: SettingsOptions) {
  const file = join(home, "config.yaml")
  const create = Effect.try(() => {
    makeFolder(home, 0o700)
    writeFileSync(file, configTemplate(), { flag: "wx", mode: 0o600 })
  })
  // Where the home cannot be written, the store says so when it is needed.
  if (!existsSync(file))
    return yield* Effect.as(readOnly ? Effect.void : Effect.ignore(create), validSettings({}, file))
  return yield* Effect.tryPromise({
    try: async () => {
      const text = new TextDecoder().decode(readFileSync(file))
      // The file starts as comments only, and loading a YAML parser is a large part of start-up.
      if (!/^\s*[^#\s]/m.test(text)) return validSettings({}, file)
      const { parse } = await import("yaml")
      return validSettings(parse(text) ?? {}, file)
    },
    catch: describeCause,
  }).pipe(
    Effect.catch((cause) =>
      Effect.succeed({ values: {}, problems: [`${file} was skipped; using defaults. ${cause}`] }),
    ),
  )
})

export const layer = (options: SettingsOptions): Layer.Layer<Settings, BadSettings> =>
  settingsFrom(options, readConfigFile(options), environmentSettings)
