/** Belay's home and settings. A missing or bad `config.yaml` never stops Belay: each bad value is named and skipped. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describeCause } from "../ports/Refusal.ts"
import { makeFolder } from "../platform/node/files/makeFolder.ts"
import { configTemplate, DEFAULTS, type SettingValues, validSettings } from "./settingValues.ts"

export class BadSettings extends Schema.TaggedError<BadSettings>()("BadSettings", {
  problems: Schema.Array(Schema.String),
}) {
  readonly code = "E_BAD_SETTINGS"
  override get message(): string {
    return this.problems.join("\n")
  }
}

export interface SettingsOptions {
  readonly home: string
  /** Wins over the file and the environment. A bad value here is a programming error, and fails the layer. */
  readonly config?: Partial<SettingValues> | undefined
  /** Creates neither the home nor a missing `config.yaml`. */
  readonly readOnly?: boolean | undefined
}

const readConfigFile = Effect.fnUntraced(function* (home: string, readOnly: boolean) {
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

const SWITCHES: Record<string, boolean> = { 1: true, true: true, 0: false, false: false }

const fromEnvironment = (): Record<string, unknown> => {
  const { BELAY_STORE_DIR: store, BELAY_AUTO_GITIGNORE: gitignore } = process.env
  return {
    store_dir: store || undefined,
    auto_gitignore: gitignore ? (SWITCHES[gitignore.toLowerCase()] ?? gitignore) : undefined,
  }
}

export class Settings extends Context.Service<
  Settings,
  {
    readonly home: string
    readonly values: SettingValues
    /** What was wrong with the file or the environment, for the host to show. */
    readonly problems: ReadonlyArray<string>
  }
>()("dsh-belay/store/Settings") {
  static readonly layer = ({
    home,
    config = {},
    readOnly = false,
  }: SettingsOptions): Layer.Layer<Settings, BadSettings> =>
    Layer.effect(
      Settings,
      Effect.gen(function* () {
        const given = validSettings(config, "config")
        if (given.problems.length > 0) return yield* new BadSettings({ problems: given.problems })
        const file = yield* readConfigFile(home, readOnly)
        const environment = validSettings(fromEnvironment(), "the environment")
        return {
          home,
          values: { ...DEFAULTS, ...file.values, ...environment.values, ...given.values },
          problems: [...file.problems, ...environment.problems],
        }
      }),
    )
}
