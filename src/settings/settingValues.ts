/** Each setting once: its default, what it accepts, its comment in `config.yaml`, and its environment variable. */
import * as Config from "effect/Config"
import * as Schema from "effect/Schema"

interface Setting<A> {
  readonly initial: A
  readonly about: string
  /** A function rather than the schema, so that the Promise API's types need none of Effect's. */
  readonly accepts: (value: unknown) => boolean
  /** Completes the sentence "KEY must be ...". */
  readonly expected: string
  readonly variable?: string
}

const MIB = 1024 * 1024
const DAY_S = 86_400

const kind =
  <A>(schema: Schema.Schema<A>, expected: string, note = "") =>
  (initial: A, about: string, variable?: string): Setting<A> => ({
    initial,
    about: about + note,
    accepts: Schema.is<Schema.Top>(schema),
    expected,
    variable,
  })

const Positive = Schema.Int.check(Schema.isGreaterThan(0))

const toggle = kind(Schema.Boolean, "true or false")
const count = kind(Positive, "a whole number above 0")
const seconds = kind(
  Schema.Union([Positive, Schema.Literal(-1)]),
  "a whole number of seconds above 0, or -1",
  " -1 is for ever.",
)
const share = kind(Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: 1 })), "a number from 0 to 1")
const place = kind(Schema.String.check(Schema.isPattern(/\S/)), "central, workspace or a folder")

const SETTINGS = {
  hashline: toggle(true, "Anchored read, edit and undo."),
  cache: toggle(true, "The read cache."),
  map: toggle(true, "The reading_map tool."),
  points: toggle(true, "Points, to stash a conversation and continue from it."),
  fold: toggle(true, "Replace old results by one-line stubs, when that lowers the bill."),
  fold_cached_price: share(0.02, "What your provider charges for a cached token, as a share of a fresh one."),
  fold_cache_ttl_s: seconds(DAY_S, "After a pause this long, your provider's cache is taken to be cold."),
  rewind: toggle(true, "Snapshots of the workspace, to take a turn's changes back."),
  rewind_max_bytes: count(1024 * MIB, "The most bytes of snapshots for one workspace. The oldest turns go first."),
  rewind_max_age_s: seconds(30 * DAY_S, "How long a turn can be taken back."),
  short_rereads: toggle(true, "Leave out of a re-read the lines that the model provably still has."),
  syntax_check: toggle(true, "Say when an edit adds a syntax error."),
  cache_max_entries: count(300, "The most entries in the read cache."),
  cache_max_bytes: count(16 * MIB, "The most bytes in the read cache."),
  cache_max_entry_bytes: count(4 * MIB, "The most bytes in one cache entry."),
  baseline_max_bytes: count(256 * MIB, "The most bytes of baselines, in memory and in each store."),
  undo_depth: count(50, "How many edits of one file an agent can undo."),
  undo_ttl_s: seconds(7 * DAY_S, "How long an edit can be undone."),
  store_dir: place(
    "central",
    "Where anchors and undo are kept: central (in this folder), workspace (in .belay), or a folder.",
    "BELAY_STORE_DIR",
  ),
  auto_gitignore: toggle(true, "Keep a store that is inside the workspace out of git.", "BELAY_AUTO_GITIGNORE"),
  store_max_age_s: seconds(30 * DAY_S, "Remove the anchors of agents, and central stores, unused for this long."),
}

export type SettingValues = { readonly [Key in keyof typeof SETTINGS]: (typeof SETTINGS)[Key]["initial"] }

export const DEFAULTS = Object.fromEntries(
  Object.entries(SETTINGS).map(([key, { initial }]) => [key, initial]),
) as SettingValues

/** No space follows the # of a key: left behind, it would indent that key and not the others, which YAML refuses. */
export const configTemplate = (): string =>
  [
    "# Belay's settings, each with its default. To change one, remove its # and restart.\n",
    ...Object.entries(SETTINGS).map(([key, { about, initial }]) => `# ${about}\n#${key}: ${initial}\n`),
  ].join("\n")

const SWITCHES = new Map(Object.entries({ 1: true, true: true, 0: false, false: false }))

/** What the environment gives, by setting, and not yet checked. */
export const environmentValues: Config.Config<Record<string, unknown>> = Config.all(
  Object.fromEntries(
    Object.entries(SETTINGS).flatMap(([key, { variable, initial }]) => {
      if (variable === undefined) return []
      const parse = (text: string): unknown =>
        typeof initial === "boolean" ? (SWITCHES.get(text.toLowerCase()) ?? text) : text
      return [[key, Config.String(variable).pipe(Config.map(parse), Config.withDefault(undefined))] as const]
    }),
  ),
)

export interface CheckedSettings {
  readonly values: Partial<SettingValues>
  readonly problems: ReadonlyArray<string>
}

/** Splits what `source` gave into the values that can be used and a sentence about each that cannot. */
export const validSettings = (given: unknown, source: string): CheckedSettings => {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    return { values: {}, problems: [`In ${source}: expected lines of "key: value".`] }
  }
  const values: Record<string, unknown> = {}
  const problems: Array<string> = []
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined) continue
    const setting = Object.hasOwn(SETTINGS, key) ? SETTINGS[key as keyof SettingValues] : undefined
    if (setting?.accepts(value)) values[key] = value
    else if (setting) problems.push(`In ${source}: ${key} must be ${setting.expected}, not ${JSON.stringify(value)}.`)
    else problems.push(`In ${source}: ${key} is not a setting. The settings are ${Object.keys(SETTINGS).join(", ")}.`)
  }
  return { values, problems }
}
