import * as fc from "fast-check"
import { createHash } from "node:crypto"
import { expect, it } from "vitest"
import { markOf, withSortedKeys } from "../../src/points/log/hashes.ts"
import { verifyPoints } from "../../src/points/maintenance.ts"
import { PointStore } from "../../src/ports/stores/PointStore.ts"
import { jsonPieces } from "../../src/text/largeJson.ts"
import { chat, STORES, tempPoints, toolUse } from "./support.ts"

/** With pairs of surrogates at odd and even places, so that some lie across the end of a piece. */
const longText = (length) => '😀"\n死\ud800 word'.repeat(length / 11)

it("JSON made in pieces is JSON.stringify's, to the byte", async () => {
  const leaf = fc.oneof(fc.jsonValue(), fc.date(), fc.constant(undefined), fc.nat(600_000).map(longText))
  const value = fc.array(fc.oneof(leaf, fc.dictionary(fc.string(), fc.array(leaf, { maxLength: 3 }), { maxKeys: 3 })))
  await fc.assert(
    fc.property(value, fc.constantFrom(undefined, withSortedKeys), (given, replacer) => {
      const pieces = [...jsonPieces(given, replacer)]
      expect(pieces.join("") === JSON.stringify(given, replacer)).toBe(true)
      expect(pieces.every((piece) => piece.isWellFormed() && piece.length < 1e6)).toBe(true)
    }),
    { seed: 1, numRuns: 15 },
  )
})

it("a large event that holds itself is a fault of the log", async () => {
  await using points = tempPoints()
  const meta = { text: longText(600_000), inner: {} }
  meta.inner = { meta }
  await expect(points.session("a").stash([{ type: "user", content: "Go.", meta }])).rejects.toThrow("it is not JSON")
})

it.each(STORES)(
  "$name keeps a Point of many megabytes exactly, finds text in it, and goes on from it",
  async ({ layer }) => {
    await using points = tempPoints(layer)
    const session = points.session("a")
    const log = [
      ...chat("Look."),
      ...toolUse("bash", {}, `${longText(3e6)} needleInResult`),
      ...chat("More.", longText(1e6)),
    ]
    const point = await session.stash(log)
    const bodies = await points.run(PointStore.use((store) => store.bodies(points.root, point.id)))
    const expected = log.map((event, seq) => {
      const call = event.type === "tool-result" ? { seq: seq - 1, block: 0, name: "bash" } : undefined
      return `${JSON.stringify({ ...event, seq, call })}\n`
    })
    expect(`${bodies.join("\n")}\n` === expected.join("")).toBe(true)
    expect(point.eventsHash).toBe(createHash("sha256").update(expected.join("")).digest("hex"))
    expect(point.cursor.mark).toBe(markOf(log.at(-1)))
    expect((await session.search({ query: "needleInResult" })).value.hits).toHaveLength(1)
    expect(await session.stash([...log, ...chat("Next.")])).toMatchObject({ parents: [point.id], eventCount: 2 })
    expect(await points.run(verifyPoints(points.root))).toEqual({ checked: 2, problems: [] })
  },
)

it("finds text that lies across two steps of the index", async () => {
  await using points = tempPoints()
  await points.session("a").stash(chat(`${"x".repeat(64 * 1024 - 4)}one two three`))
  expect((await points.session("a").search({ query: "one two three" })).value.hits).toHaveLength(1)
})

it("saves large and small stashes that run at once, each of them once", async () => {
  await using points = tempPoints()
  const large = chat("Look.", longText(1.5e6))
  const stashes = [
    ["a", large],
    ["a", large],
    ["b", chat("Hi.")],
    ["c", large],
  ]
  const results = await Promise.allSettled(stashes.map(([agent, log]) => points.session(agent).stash(log)))
  expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["E_EMPTY_POINT"])
  expect(await points.run(verifyPoints(points.root))).toEqual({ checked: 3, problems: [] })
})
