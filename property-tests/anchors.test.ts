import * as fc from "fast-check"
import { expect, it } from "vitest"
import { AnchorPool } from "../src/hashline/anchors/AnchorPool.ts"
import { anchorText, parseAnchor } from "../src/hashline/anchors/anchors.ts"
import { formatRow, mentionsIn, parseRow } from "../src/hashline/anchors/rows.ts"
import { runs } from "./support.ts"

const salt = fc.nat(2 ** 31 - 1)
const lines = fc.array(fc.oneof(fc.constantFrom("", "}"), fc.string({ unit: "grapheme" })), { minLength: 1 })
const take = (pool: AnchorPool, texts: Array<string>, length: number) =>
  Array.from({ length }, (_, at) => pool.take(texts[at % texts.length]!))

it("a pool never gives an anchor twice, nor one that was retired, across any reloads", async () => {
  await fc.assert(
    fc.property(salt, lines, fc.array(fc.nat(3000), { minLength: 1, maxLength: 4 }), (seed, texts, batches) => {
      const given: Array<number> = []
      for (const length of batches) {
        const pool = new AnchorPool(seed)
        for (const anchor of given) pool.retire(anchor)
        const taken = take(pool, texts, length)
        expect(pool.unsaved).toEqual(taken)
        given.push(...taken)
        expect(pool.all()).toEqual(given.toSorted((a, b) => a - b))
      }
      expect(given.map(anchorText).filter((text) => !/^(?=.*\d)(?=.*[a-z])[a-z\d]{3}$/i.test(text))).toEqual([])
    }),
    runs(30),
  )
})

it("a pool uses up every anchor of three characters before it gives one of four", async () => {
  const THREE_WITH_A_LETTER = 62 ** 3 - 1000
  const { seed, numRuns } = runs(200)
  await fc.assert(
    fc.property(salt, lines, (seed, texts) => {
      const anchors = take(new AnchorPool(seed), texts, THREE_WITH_A_LETTER + 1000).map(anchorText)
      expect(new Set(anchors).size).toBe(anchors.length)
      expect(anchors.findIndex((text) => text.length > 3)).toBe(THREE_WITH_A_LETTER)
      expect(anchors.filter((text) => !/[a-z]/i.test(text))).toEqual([])
    }),
    { seed, numRuns: Math.ceil(numRuns / 200) },
  )
})

it("pools with different salts seldom give a line the same anchor", async () => {
  await fc.assert(
    fc.property(fc.uniqueArray(salt, { minLength: 2, maxLength: 2 }), (salts) => {
      const texts = Array.from({ length: 200 }, (_, at) => `line ${at}`)
      const [first, second] = salts.map((seed) => take(new AnchorPool(seed), texts, texts.length))
      expect(first!.filter((anchor, at) => anchor === second![at]).length).toBeLessThan(5)
    }),
    runs(100),
  )
})

it("a row is read back as it was made, under any sign, and its anchor is found in quoted text too", async () => {
  const anchor = fc.oneof(fc.nat(62 ** 3), fc.nat(2 ** 26 - 2)).filter((number) => /[a-z]/i.test(anchorText(number)))
  const lead = fc.constantFrom("", "+", "-", " ", "+ ", "12: ")
  await fc.assert(
    fc.property(anchor, lead, fc.string({ unit: "grapheme" }), (anchor, lead, text) => {
      const row = lead + formatRow(anchor, text)
      expect(parseAnchor(anchorText(anchor))).toBe(anchor)
      expect(parseRow(row)).toEqual({ lead, anchor, text })
      for (const quoted of [row, JSON.stringify(`above\n${row}`)])
        expect(Array.from(mentionsIn(quoted), (mention) => mention.anchor)).toContain(anchor)
    }),
    runs(1000),
  )
})
