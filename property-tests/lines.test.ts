import * as fc from "fast-check"
import { expect, it } from "vitest"
import { Document } from "../src/text/Document.ts"
import { certainPairs, WORK_LIMIT } from "../src/hashline/tracking/alignment.ts"
import { followLines } from "../src/hashline/tracking/follow.ts"
import { lineKeys } from "../src/hashline/tracking/lineKeys.ts"
import { confirmedRuns } from "../src/hashline/tracking/neighbours.ts"
import { Nesting } from "../src/hashline/tracking/Nesting.ts"
import { sharedEnds, sharedTextEnds } from "../src/text/sharedEnds.ts"
import { makePatch, packPatch, revert, runsIn, sharedBytes, unpackPatch } from "../src/hashline/undo/patch.ts"
import { splice } from "../src/hashline/edit/splice.ts"
import { created } from "./model/rewrites.ts"
import { lineText, startingFile } from "./model/steps.ts"
import { closed, contentOf, forcedPairs, newLine, withLines } from "./model/text.ts"
import { runs } from "./support.ts"

/** Up to several of a document's blocks, with bytes that differ from LF in one bit. */
const anyText = fc
  .array(fc.constantFrom("\n", "\n", "\r\n", "\r", "a", "\v", "Ċ", "😀", "\ufeff", "x".repeat(250), "\n".repeat(600)), {
    maxLength: 30,
    size: "max",
  })
  .map((pieces) => pieces.join(""))

it("a document finds the same lines, endings and offsets as splitting its text does", async () => {
  await fc.assert(
    fc.property(anyText, fc.nat(3), fc.array(fc.nat(), { minLength: 5 }), (text, misalignment, picks) => {
      const document = new Document(Buffer.from(" ".repeat(misalignment) + text).subarray(misalignment))
      const bom = text.startsWith("\ufeff") ? "\ufeff" : ""
      const whole = text.slice(bom.length).match(/[^\n]*\n|[^\n]+/g) ?? []
      expect(document.lineCount).toBe(whole.length)
      expect(document.endsOpen).toBe(whole.at(-1)?.endsWith("\n") === false)
      expect(document.lines(0, whole.length)).toEqual(whole.map((line) => line.replace(/\r?\n$/, "")))
      for (const line of whole.length > 0 ? picks.map((pick) => pick % whole.length) : []) {
        const offset = Buffer.byteLength(bom + whole.slice(0, line).join(""))
        expect(document.offset(line)).toBe(offset)
        expect(document.text(line, line + 1)).toBe(whole[line])
        expect([document.lineAt(offset), document.lineAt(document.offset(line + 1) - 1)]).toEqual([line, line])
        const ended = whole.slice(0, line + 1).findLast((above) => above.endsWith("\n"))
        expect(document.ending(line)).toBe(ended?.endsWith("\r\n") ? "\r\n" : "\n")
      }
    }),
    runs(300),
  )
})

/** Every alignment of the two, as the place of each item of `before`. */
const alignments = (before: Array<number>, after: Array<number>, from = 0): Array<Array<number>> =>
  before.length === 0
    ? [[]]
    : [-1, ...after.keys()]
        .filter((place) => place < 0 || (place >= from && after[place] === before[0]))
        .flatMap((place) =>
          alignments(before.slice(1), after, Math.max(from, place + 1)).map((rest) => [place, ...rest]),
        )

it("the certain pairs are those of every longest alignment, found by trying them all", async () => {
  const items = fc.array(fc.nat(2), { maxLength: 7, size: "max" })
  await fc.assert(
    fc.property(items, items, (before, after) => {
      const byLength = Map.groupBy(alignments(before, after), (places) => places.filter((place) => place >= 0).length)
      const [first, ...others] = byLength.get(Math.max(...byLength.keys()))!
      const agreed = first!.map((place, at) => (others.every((other) => other[at] === place) ? place : -1))
      expect([...certainPairs(before, after, { work: WORK_LIMIT })!]).toEqual(agreed)
      expect(forcedPairs(before, after)).toEqual(agreed)
    }),
    runs(1000),
  )
})

it("with little work allowed, the certain pairs are the same or not given at all", async () => {
  const items = fc.array(fc.nat(4), { maxLength: 80, size: "max" })
  await fc.assert(
    fc.property(items, items, fc.nat(12_000), (before, after, work) => {
      const pairs = certainPairs(before, after, { work })
      if (pairs) expect([...pairs]).toEqual(forcedPairs(before, after))
    }),
    runs(500),
  )
})

const followed = (before: Array<number>, after: Array<number>): Array<number> => {
  const places = before.map(() => -1)
  for (const { from, to, length } of followLines(Float64Array.from(before), Float64Array.from(after))) {
    for (let step = 0; step < length; step++) places[from + step] = to + step
  }
  return places
}

/** Repeated lines among others that mostly stand once. */
const keys = (maxLength: number) => fc.array(fc.oneof(fc.nat(2), fc.nat(60)), { maxLength, size: "max" })

it("a line is followed only to where every shortest account of the change puts it", async () => {
  const change = fc.record({ at: fc.nat(25), take: fc.nat(5), to: fc.nat(25), how: fc.nat(2), added: keys(3) })
  await fc.assert(
    fc.property(keys(25), fc.array(change, { maxLength: 4 }), (before, changes) => {
      const after = [...before]
      for (const { at, take, to, how, added } of changes) {
        const block = how === 0 ? after.slice(at, at + take) : after.splice(at, take, ...added)
        if (how < 2) after.splice(to, 0, ...block)
      }
      const [places, forced] = [followed(before, after), forcedPairs(before, after)]
      expect(places).toEqual(places.map((place, at) => (place < 0 && changes.length > 0 ? -1 : forced[at])))
    }),
    { ...runs(5000), plugins: [fc.unbiased()] },
  )
})

it("when blocks with like bodies change places, no line is followed into another block", async () => {
  const body = fc.array(fc.nat(1), { maxLength: 5 })
  const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 })
  await fc.assert(
    fc.property(fc.array(body, { minLength: 2, maxLength: 2 }), fc.nat(15), order, (bodies, which, shuffled) => {
      const linesOf = (blocks: Array<number>) =>
        blocks.flatMap((block) => [100 + block, ...bodies[(which >> block) & 1]!].map((key) => ({ key, block })))
      const [before, after] = [linesOf([0, 1, 2, 3]), linesOf(shuffled)]
      const keysOf = (lines) => lines.map(({ key }) => key)
      followed(keysOf(before), keysOf(after)).forEach((place, at) => {
        if (place >= 0) expect(after[place]).toEqual(before[at])
      })
    }),
    runs(1000),
  )
})

it("neighbours only take pairs away, whatever the layout, and none from a file that did not change", async () => {
  const text = fc.constantFrom("", "{", "}", ") {", "- a", "# a", "// b", "[a]", "a:", "a b", "b c", "c", "中文", "\r")
  const lines = fc.array(fc.tuple(fc.constantFrom("", "", " ", "  ", "\t"), text), { maxLength: 14, size: "max" })
  const versionOf = (path, parts) => {
    const document = new Document(Buffer.from(parts.map((part) => part.join("")).join("\n")))
    return { keys: lineKeys(document, undefined), nesting: new Nesting(path, document) }
  }
  const pairsIn = (all) =>
    all.flatMap(({ from, to, length }) => Array.from({ length }, (_, at) => `${from + at} ${to + at}`))
  await fc.assert(
    fc.property(fc.constantFrom("f.md", "f.txt"), lines, lines, lines, lines, (path, top, old, now, end) => {
      const [before, after] = [old, now].map((middle) => versionOf(path, [...top, ...middle, ...end]))
      const paired = followLines(before.keys, after.keys)
      expect(pairsIn(paired)).toEqual(expect.arrayContaining(pairsIn(confirmedRuns(before, after, paired))))
      const whole = followLines(before.keys, before.keys)
      expect(confirmedRuns(before, before, whole)).toEqual(whole)
    }),
    runs(2000),
  )
})

it("a splice changes only its hunks, says truly what it carried over, and its patch leads back", async () => {
  const hunk = fc.record({ skip: fc.nat(12), length: fc.nat(4), texts: fc.array(lineText, { maxLength: 3 }) })
  await fc.assert(
    fc.property(startingFile, fc.array(hunk, { maxLength: 5 }), fc.constantFrom("\n", "\r\n"), (start, wanted, end) => {
      const file = created(start)
      const [old, lines] = [closed(file), []]
      let next = 0
      const hunks = wanted.map(({ skip, length, texts }) => {
        const first = Math.min(next + skip, old.length)
        lines.push(...old.slice(next, first), ...texts.map((text) => newLine(text, end)))
        next = Math.min(first + length, old.length)
        return { start: first, end: next, count: texts.length, bytes: Buffer.from(texts.map((t) => t + end).join("")) }
      })
      const expected = withLines(file, [...lines, ...old.slice(next)])
      const before = new Document(Buffer.from(contentOf(file)!))
      const { bytes, lineCount, lineRuns, byteRuns } = splice(before, hunks)
      expect([bytes.toString(), lineCount]).toEqual([contentOf(expected), expected.lines.length])
      const carried = lineRuns.flatMap(({ from, to, length }) =>
        Array.from({ length }, (_, at) => [from + at, to + at]),
      )
      const places = old.map(({ id }, at) => [at, expected.lines.findIndex((line) => line.id === id)])
      expect(carried).toEqual(places.filter(([, place]) => place! >= 0))
      const patch = makePatch(before, new Document(bytes), runsIn(byteRuns))
      expect(revert(patch, bytes)).toEqual(before.raw)
      const replaced = hunks.reduce((sum, { start, end }) => sum + before.slice(start, end).length, 0)
      expect(patch.removed.length).toBeLessThanOrEqual(replaced + "\ufeff\r\n".length + 2)
    }),
    runs(500),
  )
})

it("a stored patch gives back the earlier bytes exactly, or nothing, whatever it is applied to", async () => {
  const bytes = fc.array(fc.constantFrom(10, 10, 13, 0, 97, 98, 255), { maxLength: 60 }).map((all) => Buffer.from(all))
  await fc.assert(
    fc.property(bytes, bytes, bytes, (before, after, other) => {
      const made = makePatch(new Document(before), new Document(after), sharedBytes(before, after))
      const patch = unpackPatch(packPatch(made))!
      expect(revert(patch, after)).toEqual(before)
      expect(revert(patch, other) ?? before).toEqual(before)
    }),
    runs(500),
  )
})

it("a patch keeps no more of a long line than the part that changed", async () => {
  const part = fc.tuple(fc.string({ minLength: 1 }), fc.integer({ min: 0, max: 3000 }))
  const line = part.map(([unit, times]) => unit.repeat(times))
  await fc.assert(
    fc.property(line, fc.string(), fc.string(), line, (start, word, otherWord, end) => {
      const [before, after] = [word, otherWord].map((middle) => Buffer.from(`top\n${start}${middle}${end}\nfoot\n`))
      const patch = makePatch(new Document(before), new Document(after), sharedBytes(before, after))
      expect(revert(patch, after)?.equals(before)).toBe(true)
      expect(patch.removed.length).toBeLessThan(1024)
    }),
    runs(100),
  )
})

it("finds the ends that two texts share, however long they are", async () => {
  const part = fc.tuple(fc.constantFrom("a", "b", "ab"), fc.nat(100_000)).map(([unit, times]) => unit.repeat(times))
  await fc.assert(
    fc.property(part, part, part, part, (start, one, other, end) => {
      const [a, b] = [start + one + end, start + other + end]
      let [head, tail] = [0, 0]
      const shorter = Math.min(a.length, b.length)
      while (head < shorter && a[head] === b[head]) head++
      while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++
      expect(sharedTextEnds(a, b)).toEqual([head, tail])
      expect(sharedEnds(Buffer.from(a), Buffer.from(b))).toEqual([head, tail])
    }),
    runs(60),
  )
})
