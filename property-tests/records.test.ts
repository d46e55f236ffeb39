import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/testing/TestClock"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { Caller } from "../src/ports/Caller.ts"
import { packRuns } from "../src/hashline/undo/patch.ts"
import { UndoLog } from "../src/hashline/undo/UndoLog.ts"
import { pack, toInts, unpack } from "../src/text/records.ts"
import { nodePorts } from "../src/layers/ports.ts"
import * as NodeSettings from "../src/platform/node/NodeSettings.ts"
import { folderWith } from "../test/files/support.ts"
import { runs } from "./support.ts"

const parts = fc.array(fc.oneof(fc.string({ unit: "grapheme" }), fc.uint8Array(), fc.int32Array()), { minLength: 1 })

it("a record gives back each part that was packed", async () => {
  await fc.assert(
    fc.property(parts, (given) => {
      const readers = { String, Uint8Array: (part) => new Uint8Array(part), Int32Array: toInts }
      expect(unpack(pack(given))!.map((part, at) => readers[given[at]!.constructor.name](part))).toEqual(given)
    }),
    runs(300),
  )
})

it("a record with a changed byte, or cut short, is never taken for a good one", async () => {
  await fc.assert(
    fc.property(parts, fc.nat(), fc.integer({ min: 1, max: 255 }), (given, pick, flip) => {
      const record = pack(given)
      const at = pick % record.length
      expect(unpack(record.subarray(0, at))).toBeUndefined()
      record[at]! ^= flip
      expect(unpack(record)).toBeUndefined()
    }),
    runs(500),
  )
})

const [DEPTH, TTL_S] = [3, 100]
const KEYS = ["/a", "/b", "/文 件"]
const AGENTS = ["one", "two"]

const run = fc.record({ from: fc.nat(), to: fc.nat(), length: fc.nat() }, { noNullPrototype: true })
const content = fc.record({
  removed: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  shared: fc.array(run, { maxLength: 2 }),
  lineRuns: fc.array(run, { maxLength: 2 }),
  replacedCells: fc.int32Array(),
  created: fc.boolean(),
  salt: fc.nat(),
})
const step = fc.record({
  action: fc.constantFrom("record", "record", "record", "remove", "wait"),
  agent: fc.constantFrom(...AGENTS),
  keys: fc.shuffledSubarray(KEYS, { minLength: 1 }),
  seconds: fc.nat(70),
  content,
})

it("the undo log gives each agent its own latest change to a file, whole, within its depth and age", async () => {
  const layer = UndoLog.layer.pipe(
    Layer.provide(nodePorts),
    Layer.provide(NodeSettings.layer({ home: folderWith(), config: { undo_depth: DEPTH, undo_ttl_s: TTL_S } })),
    Layer.provideMerge(TestClock.layer()),
  )
  let session = 0
  const check = Effect.fnUntraced(function* (steps) {
    const log = yield* UndoLog
    const as = (agent) => Effect.provideService(Caller, { agent: `${agent} ${session}`, root: "/" })
    let [entries, now] = [[], 0]
    const of = (agent, key) => entries.filter((entry) => entry.agent === agent && entry.keys.includes(key))
    session++
    for (const { action, agent, keys, seconds, content } of steps) {
      const { removed, shared, ...rest } = content
      const last = of(agent, keys[0]).at(-1)
      if (action === "wait") yield* TestClock.setTime(1000 * (now += seconds))
      else if (action === "record") {
        const patch = { beforeDigest: "before", afterDigest: "after", removed, shared: packRuns(shared) }
        const made = keys.map((key) => ({ key, patch, spots: [], ...rest }))
        entries.push({ id: yield* as(agent)(log.record(made)), agent, keys, steps: made, at: now })
        for (const key of keys) {
          const tooDeep = of(agent, key).slice(0, -DEPTH)
          entries = entries.filter((entry) => !tooDeep.includes(entry))
        }
      } else if (last) {
        yield* as(agent)(log.remove(last.id))
        entries = entries.filter((entry) => entry !== last)
      }
      for (const [reader, key] of AGENTS.flatMap((name) => KEYS.map((each) => [name, each]))) {
        const expected = of(reader, key).findLast(({ at }) => now - at <= TTL_S)
        const found = yield* as(reader)(log.latest(key))
        expect(found?.id).toBe(expected?.id)
        const foundSteps = found?.steps.map((each) => ({ ...each, lineRuns: [...each.lineRuns] }))
        if (expected) expect(foundSteps).toMatchObject(expected.steps)
      }
    }
  })
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 30, size: "max" }), (steps) =>
      Effect.runPromise(Effect.provide(check(steps), layer)),
    ),
    runs(30),
  )
})
