/** Byte strings by key, least recently used out first. It never holds more than any of its limits. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { LRUCache } from "lru-cache"
import { BadSettings } from "../settings/Settings.ts"

export interface ByteLruLimits {
  readonly maxEntries: number
  readonly maxBytes: number
  /** An entry's size is its key in UTF-8 plus its bytes. */
  readonly maxEntryBytes: number
}

export interface ByteLruEntry {
  readonly bytes: Uint8Array
  /** Which version of its source the entry was made from. */
  readonly version: string
  /** How many characters the bytes stand for. */
  readonly chars: number
}

export interface ByteLruUsage extends ByteLruLimits {
  readonly entries: number
  readonly bytes: number
  readonly chars: number
  readonly evictions: number
}

export interface ByteLruService {
  readonly get: (key: string) => Effect.Effect<ByteLruEntry | undefined>
  /** Gives whether the entry was kept. One that is too large still removes the entry that it would have replaced. */
  readonly set: (key: string, entry: ByteLruEntry) => Effect.Effect<boolean>
  readonly remove: (key: string) => Effect.Effect<void>
  /** Gives how many entries there were. */
  readonly clear: Effect.Effect<number>
  readonly usage: Effect.Effect<ByteLruUsage>
}

const make = (limits: ByteLruLimits): ByteLruService => {
  let evictions = 0
  // The library allocates room for `max` entries at once, so the count is kept in bounds by `set` instead.
  const entries = new LRUCache<string, ByteLruEntry>({
    maxSize: limits.maxBytes,
    maxEntrySize: Math.min(limits.maxEntryBytes, limits.maxBytes),
    sizeCalculation: ({ bytes }, key) => Math.max(1, Buffer.byteLength(key) + bytes.byteLength),
    dispose: (_entry, _key, reason) => {
      if (reason === "evict") evictions++
    },
  })
  return {
    get: (key) => Effect.sync(() => entries.get(key)),
    set: (key, entry) =>
      Effect.sync(() => {
        entries.set(key, entry)
        if (entries.size > limits.maxEntries) entries.pop()
        return entries.has(key)
      }),
    remove: (key) => Effect.sync(() => void entries.delete(key)),
    clear: Effect.sync(() => {
      const { size } = entries
      entries.clear()
      return size
    }),
    usage: Effect.sync(() => {
      const chars = [...entries.values()].reduce((sum, entry) => sum + entry.chars, 0)
      return { ...limits, entries: entries.size, bytes: entries.calculatedSize, chars, evictions }
    }),
  }
}

export class ByteLru extends Context.Service<ByteLru, ByteLruService>()("dsh-belay/cache/ByteLru") {
  static readonly layer = (limits: ByteLruLimits): Layer.Layer<ByteLru, BadSettings> =>
    Layer.effect(
      ByteLru,
      Effect.suspend(() => {
        const problems = (["maxEntries", "maxBytes", "maxEntryBytes"] as const)
          .filter((name) => !Number.isSafeInteger(limits[name]) || limits[name] < 1)
          .map((name) => `${name} must be a whole number above 0, not ${limits[name]}.`)
        return problems.length > 0 ? Effect.fail(new BadSettings({ problems })) : Effect.succeed(make(limits))
      }),
    )
}
