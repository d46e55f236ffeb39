/** Belay's home and settings. The program's values win over the environment's, and those over `config.yaml`. */
import * as ConfigProvider from "effect/ConfigProvider"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import {
  type CheckedSettings,
  DEFAULTS,
  environmentValues,
  type SettingValues,
  validSettings,
} from "./settingValues.ts"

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

export class Settings extends Context.Service<
  Settings,
  {
    readonly home: string
    readonly values: SettingValues
    /** What was wrong with the file or the environment, for the host to show. */
    readonly problems: ReadonlyArray<string>
  }
>()("dsh-belay/store/Settings") {}

/** Effect's default provider copies the environment once for the whole process, and would miss a later change. */
export const environmentSettings: Effect.Effect<CheckedSettings> = Effect.gen(function* () {
  const provider = yield* ConfigProvider.ConfigProvider
  const isDefault = provider === Context.get(Context.empty(), ConfigProvider.ConfigProvider)
  const given = yield* Effect.orDie(environmentValues.parse(isDefault ? ConfigProvider.fromEnv() : provider))
  return validSettings(given, "the environment")
})

/** The defaults, then each of `sources`, then `config`. With no sources, nothing outside the program is read. */
export const settingsFrom = (
  { home, config = {} }: SettingsOptions,
  ...sources: ReadonlyArray<Effect.Effect<CheckedSettings>>
): Layer.Layer<Settings, BadSettings> =>
  Layer.effect(
    Settings,
    Effect.gen(function* () {
      const given = validSettings(config, "config")
      if (given.problems.length > 0) return yield* new BadSettings({ problems: given.problems })
      const found = yield* Effect.all(sources)
      return {
        home,
        values: Object.assign({}, DEFAULTS, ...found.map(({ values }) => values), given.values),
        problems: found.flatMap(({ problems }) => problems),
      }
    }),
  )
