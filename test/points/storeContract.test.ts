/** What every layer of the Point store must do. */
import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { PointStore } from "../../src/ports/stores/PointStore.ts"
import { Settings } from "../../src/settings/Settings.ts"
import { DEFAULTS } from "../../src/settings/settingValues.ts"
import { STORES } from "./support.ts"

const ROOT = "/workspace"

const tempHome = Layer.effect(
  Settings,
  Effect.acquireRelease(
    Effect.sync(() => ({ home: mkdtempSync(join(tmpdir(), "belay-store-")), values: DEFAULTS, problems: [] })),
    ({ home }) => Effect.sync(() => rmSync(home, { recursive: true, force: true })),
  ),
)

/** A Point whose events are said by the user and the assistant in turn. */
const made = (id, session, parent?, texts = [`said in ${id}`]) => {
  const events = texts.map((content, seq) => ({ type: seq % 2 ? "assistant" : "user", content, seq }))
  const point = { id, session, parents: parent ? [parent] : [], title: "DB_PASS=swordfish" }
  return { point, events, bodies: events.map((event) => JSON.stringify(event)), texts }
}

const idsOf = (points) => points.map(({ id }) => id)

describe.each(STORES)("the $name Point store", ({ layer }) => {
  const test = (title, body) =>
    it.effect(title, () =>
      PointStore.use((store) => {
        const append = (...args) => store.append(ROOT, made(...args), args[2])
        return Effect.gen(() => body(store, append))
      }).pipe(Effect.provide(Layer.provide(layer, tempHome))),
    )

  test("gives a Point back exactly, and only in its own workspace", function* (store, append) {
    yield* append("a1", "main")
    expect(yield* store.list(ROOT)).toEqual([made("a1", "main").point])
    ;(yield* store.list(ROOT))[0].title = "Changed"
    expect(yield* store.find(ROOT, "a1")).toEqual([made("a1", "main").point])
    expect(yield* store.list("/other")).toEqual([])
    expect(yield* store.head("/other", "main")).toBeUndefined()
    expect(yield* store.checkIntegrity(ROOT)).toEqual([])
  })

  test("appends only at the head that the caller expects", function* (store, append) {
    expect([yield* append("a1", "main"), yield* append("a2", "main"), yield* append("a3", "main", "a1")]).toEqual([
      true,
      false,
      true,
    ])
    expect(yield* store.append(ROOT, made("a4", "main", "a1"), "a3", "/logs/main")).toBe(true)
    expect(idsOf(yield* store.list(ROOT))).toEqual(["a1", "a3", "a4"])
    expect(idsOf(yield* store.chain(ROOT, "a4"))).toEqual(["a1", "a4"])
    expect(yield* store.sessions(ROOT)).toEqual([{ id: "main", head: "a4", log: "/logs/main" }])
  })

  test("finds two Points at most by a prefix, and none by an empty one", function* (store, append) {
    for (const id of ["a1", "a2", "a3"]) yield* append(id, id)
    yield* append("b1", "a2", "a2")
    expect(yield* store.find(ROOT, "a")).toHaveLength(2)
    expect(yield* store.find(ROOT, "")).toEqual([])
    expect(yield* store.findInChain(ROOT, "b1", "a")).toEqual(["a2"])
    expect(yield* store.findInChain(ROOT, "b1", "a3")).toEqual([])
    expect(yield* store.chain(ROOT, "ff")).toEqual([])
  })

  test("reads events by their place", function* (store, append) {
    const texts = ["one", "two", "three", "four", "five"]
    const { events, bodies } = made("a1", "main", undefined, texts)
    yield* append("a1", "main", undefined, texts)
    expect(yield* store.events(ROOT, "a1", 1, 2)).toEqual(events.slice(1, 3))
    expect(yield* store.events(ROOT, "a1", 4, 9)).toEqual(events.slice(4))
    expect(yield* store.bodies(ROOT, "a1")).toEqual(bodies)
    expect(yield* store.promptPlaces(ROOT, "a1")).toEqual([0, 2, 4])
    expect(yield* store.assistantEventBefore(ROOT, "a1", 3)).toEqual(events[1])
    expect(yield* store.assistantEventBefore(ROOT, "a1", 1)).toBeUndefined()
  })

  test("lets a session inherit once, and only a Point that exists", function* (store, append) {
    yield* append("a1", "main")
    yield* append("a2", "main", "a1")
    yield* store.inherit(ROOT, "next", "ff", { forked: false })
    expect(yield* store.head(ROOT, "next")).toBeUndefined()
    yield* store.inherit(ROOT, "next", "a1", { forked: true })
    yield* store.inherit(ROOT, "next", "a2", { forked: false })
    expect(yield* store.head(ROOT, "next")).toMatchObject({ point: { id: "a1" }, inherited: "a1", forked: true })
    yield* append("b1", "next", "a1")
    expect(yield* store.head(ROOT, "next")).toMatchObject({ point: { id: "b1" }, inherited: "a1", forked: true })
    expect(yield* store.head(ROOT, "main")).toMatchObject({ point: { id: "a2" }, inherited: null, forked: false })
  })

  test("searches newest first, within a chain, up to a limit, and once for each Point", function* (store, append) {
    yield* append("a1", "main", undefined, Array(150).fill("a Needle"))
    yield* append("a2", "main", "a1", ["needle 死锁", "hay", "NEEDLE"])
    yield* append("b1", "other", undefined, ["needle"])
    const search = (text, options = {}) => {
      const match = ({ id, place, event }) =>
        event.content.toLowerCase().includes(text) ? `${id}:${place}` : undefined
      return store.search(ROOT, { text, match, limit: Infinity, ...options })
    }
    expect(yield* search("needle")).toHaveLength(153)
    expect(yield* search("needle", { limit: 2 })).toEqual(["b1:0", "a2:2"])
    expect(yield* search("needle", { within: "a2", limit: 3 })).toEqual(["a2:2", "a2:0", "a1:149"])
    expect(yield* search("needle", { onePerPoint: true })).toEqual(["b1:0", "a2:2", "a1:149"])
    expect(yield* search("死锁")).toEqual(["a2:0"])
  })

  test("adds only the Points that it lacks, and moves a head only when told to", function* (store, append) {
    yield* append("a1", "main")
    const points = [made("a1", "main"), made("a2", "main", "a1"), made("a3", "main", "a1")]
    expect(yield* store.addAll(ROOT, points, ({ parents }, head) => head === parents[0])).toBe(2)
    expect((yield* store.head(ROOT, "main")).point.id).toBe("a2")
    expect((yield* store.sessions(ROOT)).map(({ id, head }) => `${id} ${head}`).sort()).toEqual(["main a2", "main a3"])
  })

  test("removes the chosen Points, and moves back the heads that were at them", function* (store, append) {
    yield* append("a1", "main")
    yield* append("a2", "main", "a1")
    yield* append("a3", "main", "a2")
    yield* store.inherit(ROOT, "next", "a3", { forked: false })
    expect(idsOf(yield* store.remove(ROOT, (points) => points.slice(1)))).toEqual(["a2", "a3"])
    expect(yield* store.sessions(ROOT)).toEqual([{ id: "main", head: "a1", log: null }])
    expect(yield* store.search(ROOT, { text: "said", match: ({ id }) => id, limit: 9 })).toEqual(["a1"])
    expect(yield* store.checkIntegrity(ROOT)).toEqual([])
  })
})
