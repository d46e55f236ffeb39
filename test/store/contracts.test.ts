/** What each store's port promises, asked of its layer on disk and of the one in memory. */
import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as NodeSettings from "../../src/platform/node/NodeSettings.ts"
import { memoryPorts, nodePorts } from "../../src/layers/ports.ts"
import { AnchorLogStore } from "../../src/ports/stores/AnchorLogStore.ts"
import { JournalStore } from "../../src/ports/stores/JournalStore.ts"
import { LedgerStore } from "../../src/ports/stores/LedgerStore.ts"
import { UndoStore } from "../../src/ports/stores/UndoStore.ts"
import { Document } from "../../src/text/Document.ts"
import { folderWith } from "../files/support.ts"

const ONE = { root: "/one", agent: "a" }
const STRANGERS = [
  { ...ONE, agent: "b" },
  { ...ONE, root: "/two" },
]

const viewOf = (key, cells, digest = "digest") => ({
  key,
  digest,
  encoding: undefined,
  cells: Int32Array.from(cells),
  gone: new Map([[7, 1]]),
  shownIndentation: new Map([[8, 2]]),
})
const HEAD = { salt: 5, revision: "first", withdrawn: [], family: undefined, time: 1, anchors: [], views: [] }
const flat = (batches) => batches.flatMap((batch) => [...batch]).toSorted((one, other) => one - other)
const stepsOf = (...keys) => keys.map((key) => ({ key, record: new TextEncoder().encode(key) }))

describe.each([
  ["on disk", nodePorts],
  ["in memory", memoryPorts],
])("%s", (_, stores: Layer.Layer<LedgerStore | UndoStore | JournalStore | AnchorLogStore, never, unknown>) => {
  const holds = (title, port, check) =>
    it.effect(title, () => {
      const settings = NodeSettings.layer({ home: folderWith(), config: { baseline_max_bytes: 10 } })
      const test = Effect.flatMap(port, (store) => Effect.gen(() => check(store)))
      return Effect.provide(test, Layer.provide(stores, settings)) as Effect.Effect<void>
    })

  holds("a ledger adds up its saves, for its own agent and workspace alone", LedgerStore, function* (store) {
    yield* store.checkWritable(ONE.root)
    yield* store.save(ONE, { ...HEAD, anchors: [1, 2], withdrawn: [1], views: [{ view: viewOf("f", [1, 0]) }] })
    yield* store.save(ONE, { ...HEAD, revision: "second", anchors: [3], withdrawn: [2] })
    yield* store.addAnchors(ONE, [4])
    const ledger = yield* store.load(ONE)
    expect(ledger).toMatchObject({ salt: 5, revision: "second", files: ["f"] })
    expect([flat(ledger.anchors), [...ledger.withdrawn]]).toEqual([[1, 2, 3, 4], [2]])
    expect(yield* store.revision(ONE)).toBe("second")
    for (const other of STRANGERS) {
      const asked = [store.load(other), store.loadWithViews(other), store.revision(other), store.view(other, "f")]
      for (const found of asked) expect(yield* found).toBeUndefined()
    }
  })

  holds("a view is saved whole or by a span, and shares nothing with its caller", LedgerStore, function* (store) {
    const view = viewOf("f", [1, 2, 0, 0])
    yield* store.save(ONE, { ...HEAD, views: [{ view }] })
    view.cells.set([0, 9], 1)
    expect(yield* store.view(ONE, "f")).toEqual(viewOf("f", [1, 2, 0, 0]))
    yield* store.save(ONE, { ...HEAD, views: [{ view, span: { start: 1, end: 3 } }] })
    for (const copy of [yield* store.view(ONE, "f"), ...(yield* store.loadWithViews(ONE)).views]) copy.cells.fill(0)
    expect((yield* store.loadWithViews(ONE)).views).toEqual([viewOf("f", [1, 0, 9, 0])])
    const later = { ...viewOf("f", [3, 0], "later"), encoding: "gbk", gone: new Map() }
    yield* store.save(ONE, { ...HEAD, views: [{ view: later }] })
    expect(yield* store.view(ONE, "f")).toEqual(later)
  })

  holds("a new ledger has nothing of the agent's old one", LedgerStore, function* (store) {
    yield* store.save(ONE, { ...HEAD, anchors: [1], views: [{ view: viewOf("f", [1, 0]) }] })
    yield* store.save(ONE, { ...HEAD, isNew: true, anchors: [2] })
    const { anchors, files } = yield* store.load(ONE)
    expect([flat(anchors), files]).toEqual([[2], []])
  })

  holds("a family's anchors come from its latest agents, up to the limit", LedgerStore, function* (store) {
    for (const time of [2, 3, 1]) {
      yield* store.save({ ...ONE, agent: `${time}` }, { ...HEAD, family: "kin", time, anchors: [time, 10 * time] })
    }
    yield* store.save(ONE, { ...HEAD, family: "other", time: 4, anchors: [4] })
    expect(flat(yield* store.familyAnchors(ONE.root, "kin", () => 100))).toEqual([1, 2, 3, 10, 20, 30])
    expect(flat(yield* store.familyAnchors(ONE.root, "kin", (time) => time))).toEqual([2, 3, 20, 30])
    expect(flat(yield* store.familyAnchors("/two", "kin", () => 100))).toEqual([])
  })

  holds("the latest baselines that fit are kept", LedgerStore, function* (store) {
    const documents = ["one\n", "two\n", "six\n"].map((text) => new Document(Buffer.from(text)))
    yield* store.save(ONE, {
      ...HEAD,
      views: documents.map(({ digest }) => ({ view: viewOf(digest, [1, 0], digest) })),
    })
    for (const document of documents) yield* store.saveBaselines(ONE.root, [document])
    const kept = yield* Effect.forEach(documents, ({ digest }) => store.baseline(ONE.root, digest))
    expect(kept.map((raw) => raw?.toString())).toEqual([undefined, "two\n", "six\n"])
  })

  holds("undo gives an agent its own latest change, whole, unless it is too old", UndoStore, function* (store) {
    const changes = [
      { id: "first", time: 1, steps: stepsOf("f", "g") },
      { id: "second", time: 2, steps: stepsOf("f") },
    ]
    for (const change of changes) yield* store.add(ONE, change, 5)
    expect([yield* store.latest(ONE, "g", 1), yield* store.latest(ONE, "f", 0)]).toEqual(changes)
    expect(yield* store.latest(ONE, "g", 2)).toBeUndefined()
    for (const other of STRANGERS) expect(yield* store.latest(other, "f", 0)).toBeUndefined()
    yield* store.remove(ONE, "second")
    expect(yield* store.latest(ONE, "f", 0)).toEqual(changes[0])
  })

  holds("a change that is too deep in one file is forgotten in all", UndoStore, function* (store) {
    yield* store.add(ONE, { id: "first", time: 1, steps: stepsOf("f", "g") }, 2)
    yield* store.add(ONE, { id: "second", time: 1, steps: stepsOf("f") }, 2)
    expect((yield* store.latest(ONE, "g", 0)).id).toBe("first")
    yield* store.add(ONE, { id: "third", time: 1, steps: stepsOf("f") }, 2)
    expect(yield* store.latest(ONE, "g", 0)).toBeUndefined()
  })

  holds("a journal entry is listed for its workspace until it is removed", JournalStore, function* (store) {
    expect(yield* store.list("/one")).toEqual([])
    const id = yield* store.add("/one", Buffer.from("record"))
    expect([yield* store.list("/one"), yield* store.list("/two")]).toEqual([[id], []])
    expect(yield* store.get(id)).toMatchObject({ record: Buffer.from("record"), time: expect.any(Number) })
    yield* Effect.andThen(store.remove(id), store.remove(id))
    expect([yield* store.list("/one"), yield* store.get(id)]).toEqual([[], undefined])
  })

  holds("a log of anchors grows by what anybody appends, until it is cleared", AnchorLogStore, function* ({ logOf }) {
    const log = logOf("agent", "a")
    expect([yield* log.length, yield* log.slice(0, 0)]).toEqual([0, ""])
    yield* Effect.andThen(log.append(" abc"), logOf("agent", "a").append(" def"))
    expect([yield* log.length, yield* log.slice(4, 8)]).toEqual([8, " def"])
    expect([yield* logOf("family", "a").length, yield* logOf("agent", "b").length]).toEqual([0, 0])
    yield* Effect.andThen(log.clear, log.clear)
    expect(yield* log.length).toBe(0)
  })
})
