import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/testing/TestClock"
import * as fc from "fast-check"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { isDeepStrictEqual } from "node:util"
import { expect, it } from "vitest"
import { ByteLru } from "../src/cache/ByteLru.ts"
import { ReadCache, VersionTokens } from "../src/layers/standalone.ts"
import { Caller } from "../src/ports/Caller.ts"
import { Files } from "../src/ports/Files.ts"
import * as NodeSettings from "../src/platform/node/NodeSettings.ts"
import { runs } from "./support.ts"

const between = (min: number, max: number) => fc.integer({ min, max })
const many = (step) => fc.array(step, { maxLength: 50, size: "max" })

it("the LRU holds what a plain list under the same limits would", async () => {
  const limits = fc.record({ maxEntries: between(1, 5), maxBytes: between(1, 60), maxEntryBytes: between(1, 40) })
  const step = fc.record({
    action: fc.constantFrom("set", "set", "set", "set", "get", "get", "remove", "clear"),
    key: fc.constantFrom("a", "b", "c", "d", "文件", "😀"),
    length: fc.nat(30),
  })
  const sizeOf = ({ key, entry }) => Buffer.byteLength(key) + entry.bytes.length
  const check = Effect.fnUntraced(function* (given, steps) {
    const lru = yield* ByteLru
    let [list, evictions] = [[], 0]
    const total = (measure) => list.reduce((sum, item) => sum + measure(item), 0)
    for (const [index, { action, key, length }] of steps.entries()) {
      const [found, others] = [list.filter((item) => item.key === key), list.filter((item) => item.key !== key)]
      if (action === "set") {
        const entry = { bytes: new Uint8Array(length), version: String(index), chars: index }
        const fits = sizeOf({ key, entry }) <= Math.min(given.maxEntryBytes, given.maxBytes)
        expect(yield* lru.set(key, entry)).toBe(fits)
        list = fits ? [...others, { key, entry }] : others
        for (; list.length > given.maxEntries || total(sizeOf) > given.maxBytes; evictions++) list.shift()
      } else if (action === "get") {
        expect(yield* lru.get(key)).toBe(found[0]?.entry)
        list = [...others, ...found]
      } else if (action === "remove") list = yield* Effect.as(lru.remove(key), others)
      else expect(yield* lru.clear).toBe(list.splice(0).length)
      const held = { entries: list.length, bytes: total(sizeOf), chars: total(({ entry }) => entry.chars) }
      expect(yield* lru.usage).toEqual({ ...given, ...held, evictions })
    }
  })
  await fc.assert(
    fc.asyncProperty(limits, many(step), (given, steps) =>
      Effect.runPromise(Effect.provide(check(given, steps), ByteLru.layer(given))),
    ),
    runs(200),
  )
})

const EPOCH_MS = 1_700_000_000_000
const FILE = { key: "/a", path: "a" }

/** A file whose content changes in place at one size, so that only its timestamps, which tick coarsely, can tell. */
const tickingFile = (tickMs: number) => {
  // A file system that keeps fractions of a second is never exactly on one.
  const fraction = tickMs < 1000 ? 137n : 0n
  const nanos = (ms: number) => BigInt(ms - (ms % tickMs)) * 1_000_000n + fraction
  const state = { now: EPOCH_MS, content: 0, modified: nanos(EPOCH_MS), changed: nanos(EPOCH_MS) }
  const version = () => `1:2:3:${state.modified}:${state.changed}`
  const files = { stat: () => Effect.sync(() => ({ type: "file", size: 3, version: version() })) }
  return {
    state,
    version,
    layer: Layer.merge(Layer.succeed(Files, files), TestClock.layer()),
    wait: (ms: number) => TestClock.setTime((state.now += ms)),
    /** Some programs put the modification time back after they write. */
    change: (keepsTime: boolean) => {
      state.content++
      state.changed = nanos(state.now)
      if (!keepsTime) state.modified = state.changed
    },
  }
}

const tick = fc.constantFrom(1, 4, 16, 1000, 2000)
const moment = {
  wait: fc.oneof(fc.nat(3), fc.nat(30), fc.nat(2500)),
  change: fc.constantFrom("none", "none", "none", "before", "during", "after"),
  keepsTime: fc.boolean(),
}

it("a confirmed version token stands for one content for ever, and a quiet file's token is confirmed", async () => {
  const check = Effect.fnUntraced(function* (file, tickMs, steps) {
    const { stamp, confirm } = yield* VersionTokens
    const confirmed = new Map()
    let changedAt = EPOCH_MS
    for (const { wait, change, keepsTime } of steps) {
      const changeIf = (when) => {
        if (change === when) [changedAt] = [file.state.now, file.change(keepsTime)]
        if (confirmed.has(file.version())) expect(file.state.content).toBe(confirmed.get(file.version()))
      }
      yield* file.wait(wait)
      changeIf("before")
      const [first, content] = [yield* stamp(FILE), file.state.content]
      changeIf("during")
      const trusted = yield* confirm(FILE, first)
      if (change === "during") expect(trusted).toBe(false)
      if (file.state.now - changedAt > (tickMs < 1000 ? 21 : 2001)) expect(trusted).toBe(true)
      if (trusted) confirmed.set(first.version, content)
      changeIf("after")
    }
  })
  await fc.assert(
    fc.asyncProperty(tick, many(fc.record(moment)), (tickMs, steps) => {
      const file = tickingFile(tickMs)
      return Effect.runPromise(Effect.provide(check(file, tickMs, steps), [VersionTokens.layer, file.layer]))
    }),
    runs(200),
  )
})

const withCache = (effect, file, config = {}) => {
  const settings = NodeSettings.layer({ home: join(tmpdir(), "belay-no-home"), config, readOnly: true })
  return Effect.runPromise(Effect.provide(effect, [Layer.provide(ReadCache.layer, settings), file.layer]))
}

const as = (agent: string) => Effect.provideService(Caller, { agent, root: "/" })

it("a cached answer equals the uncached one, within every budget, and the statistics add up", async () => {
  const config = fc.record({
    cache_max_entries: between(1, 4),
    cache_max_bytes: between(50, 400),
    cache_max_entry_bytes: between(50, 200),
  })
  const step = fc.record({
    ...moment,
    agent: fc.constantFrom("one", "one", "two"),
    key: fc.constantFrom("0", "0", "5", "40"),
    fails: fc.constantFrom(false, false, false, true),
  })
  const check = Effect.fnUntraced(function* (file, limits, steps) {
    const cache = yield* ReadCache
    let computed = 0
    for (const [index, { wait, change, keepsTime, agent, key, fails }] of steps.entries()) {
      yield* file.wait(wait)
      if (change === "before") file.change(keepsTime)
      const wanted = { content: file.state.content, agent, text: "文".repeat(Number(key)) }
      const compute = Effect.suspend(() => {
        computed++
        if (change === "during") file.change(keepsTime)
        return fails ? Effect.fail("failed") : Effect.succeed(structuredClone(wanted))
      })
      const answer = yield* Effect.orElseSucceed(as(agent)(cache.through({ file: FILE, key }, compute)), () => {})
      if (answer || !fails) expect(answer.value).toEqual(wanted)
      // What a caller does to its answer must not reach the next one.
      if (answer) answer.value.text = "spoiled"
      if (change === "after") file.change(keepsTime)
      const stats = yield* cache.stats
      expect(stats).toMatchObject({ misses: computed, hits: index + 1 - computed })
      expect(stats.hitRatio).toBeCloseTo((100 * stats.hits) / (index + 1), 0)
      expect(stats.entries).toBeLessThanOrEqual(limits.cache_max_entries)
      expect(stats.entries).toBe(stats.stores - stats.evictions - stats.stale)
      const room = Math.min(limits.cache_max_bytes, stats.entries * limits.cache_max_entry_bytes)
      expect(stats.cachedBytes).toBeLessThanOrEqual(room)
    }
  })
  await fc.assert(
    fc.asyncProperty(tick, config, many(step), (tickMs, limits, steps) => {
      const file = tickingFile(tickMs)
      return withCache(check(file, limits, steps), file, limits)
    }),
    runs(200),
  )
})

it("a value is served from the cache exactly when JSON keeps all of it", async () => {
  const odd = { withBigInt: true, withDate: true, withMap: true, withSparseArray: true, withNullPrototype: true }
  const survives = (value) => {
    try {
      return isDeepStrictEqual(JSON.parse(JSON.stringify(value)), value)
    } catch {
      return false
    }
  }
  const check = Effect.fnUntraced(function* (file, value) {
    const cache = yield* ReadCache
    yield* file.wait(10_000)
    const ask = as("one")(cache.through({ file: FILE, key: "" }, Effect.succeed(value)))
    expect(isDeepStrictEqual((yield* Effect.andThen(ask, ask)).value, value)).toBe(true)
    expect((yield* cache.stats).hits).toBe(survives(value) ? 1 : 0)
  })
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.jsonValue(), fc.anything({ ...odd, maxDepth: 2 })), (value) => {
      const file = tickingFile(1)
      return withCache(check(file, value), file)
    }),
    runs(300),
  )
})
