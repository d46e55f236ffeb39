/** Remembers what was computed from a file, for one agent, for as long as the file provably has not changed. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Metric from "effect/Metric"
import { deserialize, serialize } from "node:v8"
import { Caller } from "../ports/Caller.ts"
import type { FileError, FileRef, Files } from "../ports/Files.ts"
import { type Stamp, VersionTokens } from "./VersionTokens.ts"
import { type BadSettings, Settings } from "../settings/Settings.ts"
import { ByteLru } from "./ByteLru.ts"
import { HOT_PATH } from "../ports/spans.ts"

export interface CacheSlot<A> {
  readonly file: FileRef
  /** Everything else that the value depends on, such as the window. */
  readonly key: string
  /** A further condition for a hit, for a caller whose own state must be at the same version. */
  readonly usable?: (value: A, version: string) => boolean
}

export interface Cached<A> {
  readonly value: A
  readonly version: string
  /** Whether `version` can stand for the content that the value was computed from. */
  readonly trusted: boolean
}

export interface CacheStats {
  readonly hits: number
  readonly misses: number
  /** In percent. */
  readonly hitRatio: number
  readonly stale: number
  readonly stores: number
  readonly evictions: number
  readonly savedChars: number
  readonly clearedEntries: number
  readonly entries: number
  readonly cachedChars: number
  readonly maxEntries: number
  readonly cachedBytes: number
  readonly maxBytes: number
  readonly baselineBytes: number
  readonly maxBaselineBytes: number
  /** Re-reads that left out text which the model still had, and the characters that it was spared. */
  readonly shortRereads: number
  readonly rereadSavedChars: number
}

export interface ReadCacheService {
  /** The value of `compute`, or an equal one that it gave before. Only lossless JSON is kept. */
  readonly through: <A, E, R>(
    slot: CacheSlot<NoInfer<A>>,
    compute: Effect.Effect<A, E, R> | ((stamp: Stamp) => Effect.Effect<A, E, R>),
  ) => Effect.Effect<Cached<A>, E | FileError, R | Files | Caller>
  readonly stats: Effect.Effect<CacheStats>
  /** Gives how many entries were removed. */
  readonly clear: Effect.Effect<number>
  readonly countShortReread: (savedChars: number) => Effect.Effect<void>
  /** Lets whoever holds the baselines have them reported with the rest. */
  readonly watchBaselines: (bytes: () => number) => Effect.Effect<void>
}

const lookups = Metric.counter("belay_cache_lookups", {
  description: "Read cache lookups, by result",
  incremental: true,
})
const countLookup = (result: string): Effect.Effect<void> =>
  Metric.update(Metric.withAttributes(lookups, { result }), 1)
const LOOKUP = { hit: countLookup("hit"), miss: countLookup("miss"), stale: countLookup("stale") }

const MAX_DEPTH = 32

/** Whether `value` would come back from JSON as it went in. */
const isPlainJson = (value: unknown, depth = 0): boolean => {
  if (value === null || typeof value === "string" || typeof value === "boolean") return true
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0)
  if (typeof value !== "object" || depth === MAX_DEPTH) return false
  const members = Object.values(value)
  const keys = Reflect.ownKeys(value).length
  // JSON drops hidden and symbol keys, and fills an array's holes. An array's one extra key is its `length`.
  const isWhole = Array.isArray(value)
    ? members.length === value.length && keys === value.length + 1 && !value.includes(undefined)
    : members.length === keys && Object.getPrototypeOf(value) === Object.prototype
  return isWhole && members.every((member) => isPlainJson(member, depth + 1))
}

/** The characters of a value that is a text, or else of its `text` fields. Paths, numbers and the like are left out. */
const charsIn = (value: unknown): number => {
  if (typeof value === "string") return value.length
  if (typeof value !== "object" || value === null) return 0
  return Object.entries(value).reduce(
    (sum, [name, member]) => sum + (name === "text" || typeof member === "object" ? charsIn(member) : 0),
    0,
  )
}

/** To one decimal place. */
const percentage = (part: number, whole: number): number => Math.round((1000 * part) / Math.max(1, whole)) / 10

const make = Effect.gen(function* () {
  const { values: settings } = yield* Settings
  const tokens = yield* VersionTokens
  const lru = yield* ByteLru
  const counts = { hits: 0, misses: 0, stale: 0, stores: 0, savedChars: 0, clearedEntries: 0 }
  const rereads = { shortRereads: 0, rereadSavedChars: 0 }
  let baselineBytes = (): number => 0

  const through: ReadCacheService["through"] = Effect.fn(
    "ReadCache.through",
    HOT_PATH,
  )(function* (slot, compute) {
    const stamp = yield* tokens.stamp(slot.file)
    const { version } = stamp
    const computed = Effect.isEffect(compute) ? compute : Effect.suspend(() => compute(stamp))
    if (!settings.cache) return { value: yield* computed, version, trusted: false }

    const key = JSON.stringify([(yield* Caller).agent, slot.file.key, slot.key])
    const entry = yield* lru.get(key)
    if (entry?.version === version) {
      const value = deserialize(entry.bytes)
      if (slot.usable?.(value, version) ?? true) {
        yield* LOOKUP.hit
        counts.hits++
        counts.savedChars += entry.chars
        return { value, version, trusted: true }
      }
    }
    counts.misses++
    const isStale = entry !== undefined && entry.version !== version
    yield* isStale ? LOOKUP.stale : LOOKUP.miss
    if (isStale) {
      counts.stale++
      yield* lru.remove(key)
    }
    const value = yield* computed
    const trusted = yield* tokens.confirm(slot.file, stamp)
    if (trusted && isPlainJson(value)) {
      // The serializer's own buffer has spare room, which the budget would not count.
      const bytes = new Uint8Array(serialize(value))
      if (yield* lru.set(key, { bytes, version, chars: charsIn(value) })) counts.stores++
    }
    return { value, version, trusted }
  })

  return ReadCache.of({
    through,
    stats: Effect.map(lru.usage, (usage) => ({
      ...counts,
      hitRatio: percentage(counts.hits, counts.hits + counts.misses),
      evictions: usage.evictions,
      entries: usage.entries,
      cachedChars: usage.chars,
      maxEntries: usage.maxEntries,
      cachedBytes: usage.bytes,
      maxBytes: usage.maxBytes,
      baselineBytes: baselineBytes(),
      maxBaselineBytes: settings.baseline_max_bytes,
      ...rereads,
    })),
    clear: Effect.tap(lru.clear, (cleared) => Effect.sync(() => (counts.clearedEntries += cleared))),
    countShortReread: (savedChars) =>
      Effect.sync(() => {
        rereads.shortRereads++
        rereads.rereadSavedChars += savedChars
      }),
    watchBaselines: (bytes) => Effect.sync(() => void (baselineBytes = bytes)),
  })
})

/** The `ByteLru` with the limits that the settings give the cache. */
export const lruFromSettings = Layer.unwrap(
  Effect.map(Settings, ({ values }) =>
    ByteLru.layer({
      maxEntries: values.cache_max_entries,
      maxBytes: values.cache_max_bytes,
      maxEntryBytes: values.cache_max_entry_bytes,
    }),
  ),
)

export class ReadCache extends Context.Service<ReadCache, ReadCacheService>()("dsh-belay/cache/ReadCache") {
  static readonly layer: Layer.Layer<ReadCache, BadSettings, Settings | VersionTokens | ByteLru> = Layer.effect(
    ReadCache,
    make,
  )
}
