/** Each setting once: its default, what it accepts, and the comment that it has in `config.yaml`. */

interface Setting<A> {
  readonly initial: A
  readonly about: string
  readonly expected: string
  readonly accepts: (value: unknown) => boolean
}

const MIB = 1024 * 1024
const DAY_S = 86_400

const isPositive = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) > 0

const toggle = (about: string): Setting<boolean> => ({
  initial: true,
  about,
  expected: "true or false",
  accepts: (value) => typeof value === "boolean",
})

const count = (initial: number, about: string): Setting<number> => ({
  initial,
  about,
  expected: "a whole number above 0",
  accepts: isPositive,
})

const seconds = (initial: number, about: string): Setting<number> => ({
  initial,
  about: `${about} -1 is for ever.`,
  expected: "a whole number of seconds above 0, or -1",
  accepts: (value) => value === -1 || isPositive(value),
})

const place = (about: string): Setting<string> => ({
  initial: "central",
  about,
  expected: "central, workspace or a folder",
  accepts: (value) => typeof value === "string" && value.trim() !== "",
})

const SETTINGS = {
  hashline: toggle("Anchored read, edit and undo."),
  cache: toggle("The read cache."),
  map: toggle("The reading_map tool."),
  points: toggle("Points, to stash a conversation and continue from it."),
  short_rereads: toggle("Leave out of a re-read the lines that the model provably still has."),
  syntax_check: toggle("Say when an edit adds a syntax error."),
  cache_max_entries: count(300, "The most entries in the read cache."),
  cache_max_bytes: count(16 * MIB, "The most bytes in the read cache."),
  cache_max_entry_bytes: count(4 * MIB, "The most bytes in one cache entry."),
  baseline_max_bytes: count(256 * MIB, "The most bytes of baselines, in memory and in each store."),
  undo_depth: count(50, "How many edits of one file an agent can undo."),
  undo_ttl_s: seconds(7 * DAY_S, "How long an edit can be undone."),
  store_dir: place("Where anchors and undo are kept: central (in this folder), workspace (in .belay), or a folder."),
  auto_gitignore: toggle("Keep a store that is inside the workspace out of git."),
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

/** Splits what `source` gave into the values that can be used and a sentence about each that cannot. */
export const validSettings = (
  given: unknown,
  source: string,
): { values: Partial<SettingValues>; problems: Array<string> } => {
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
