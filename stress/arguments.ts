/** Malformed arguments for every tool: an answer or a clear error, never a crash, and no change with an error. */
import * as fc from "fast-check"
import * as fs from "node:fs"
import { join } from "node:path"
import { inspect, isDeepStrictEqual } from "node:util"
import { createBelay } from "../adapters/promise/index.ts"
import { anchorsOf } from "../test/support/belay.ts"
import { contentsOf, count, inScratch, type Part, putFiles, scaled, times, UNSHOWN_ANCHOR } from "./support.ts"

const FILES = { "a.ts": "function f() {\n  return 0\n}\n", "empty.txt": "" }
const MAX_ERROR_CHARS = 40_000
const DEPTH = 20_000

const ODD_VALUES = [
  ["", " ", ".", "a.ts/", "a.ts/below", "empty.txt", "\0", "\ud800", "\ufeff", "\r", "\n", "│", "-", "--help", "(["],
  ["__proto__", "constructor", "file", "in", "move", "after", "utf-16", "hex", "[[", '[["a"]]', "1e3", "-1", "0"],
  [0, -0, -1, 1.5, 1e21, 2 ** 31, 2 ** 53 - 1, NaN, Infinity, 10n, true, null, undefined, [], {}, [[]], [null]],
  ["x".repeat(300), "x".repeat(200_000), "[".repeat(DEPTH), JSON.parse("[".repeat(DEPTH) + "]".repeat(DEPTH))],
  [times(30_000, () => [UNSHOWN_ANCHOR, UNSHOWN_ANCHOR, ""])],
].flat()

const junk = fc.oneof(
  { weight: 4, arbitrary: fc.nat(ODD_VALUES.length - 1).map((at) => ODD_VALUES[at]) },
  { weight: 1, arbitrary: fc.anything({ maxDepth: 3, withNullPrototype: true, withBigInt: true }) },
)
/** Which value to spoil, how, and with what. */
const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom("swap", "swap", "swap", "drop", "quote"), junk), {
  minLength: 1,
  maxLength: 2,
})

const goodCalls = ([first, second, third]: Array<string>, point_id: string) => ({
  read: [
    { file_path: "a.ts", offset: 1, limit: 2, encoding: "utf-8" },
    { path: "a.ts", symbol: "f" },
  ],
  edit: [
    { file_path: "a.ts", edits: [[first, second, "text"]] },
    {
      file_path: "a.ts",
      edits: [
        ["in", second, "0", "1"],
        ["file", "empty.txt"],
        ["", "", "text"],
      ],
    },
    { file_path: "a.ts", edits: [["move", first, first, "after", third, "a.ts"]] },
    { path: "a.ts", edits: [{ from: first, to: first, text: "text" }] },
    { file_path: "a.ts", old_string: "return", new_string: "yield", replace_all: false },
  ],
  write: [{ file_path: "empty.txt", content: "text\n" }],
  undo_last_edit: [{ file_path: "a.ts" }],
  grep: [{ pattern: "return", path: ".", include: "*.ts" }],
  reading_map: [{ path: ".", query: "f", max_files: 5, preview_lines: 2, max_file_size: 999, max_tokens: 900 }],
  readcache: [{ action: "stats" }],
  point_read: [{ point_id, from: 1, offset: 0 }],
  point_search: [{ query: "retry", skip: 0 }],
})

const slotsIn = (value): Array<[holder: object, key: string]> =>
  typeof value === "object" ? Object.keys(value).flatMap((key) => [[value, key], ...slotsIn(value[key])]) : []

const spoiled = (good: object, harms): unknown => {
  const call = { args: structuredClone(good) }
  const slots = slotsIn(call)
  const originals = slots.map(([holder, key]) => JSON.stringify(holder[key]))
  for (const [which, how, value] of harms) {
    const at = which % slots.length
    const [holder, key] = slots[at]!
    if (how === "swap") holder[key] = value
    else if (how === "quote") holder[key] = originals[at]
    else if (Array.isArray(holder)) holder.splice(Number(key), 1)
    else delete holder[key]
  }
  return call.args
}

export const malformed: Part = (options) =>
  inScratch(FILES, async (place) => {
    const belay = await createBelay(place)
    const agent = belay.agent("main")
    const point = await agent.stash([
      { type: "user", content: "Add a retry." },
      { type: "assistant", content: "Done." },
    ])
    const names = (await agent.tools()).map(({ name }) => name)
    const breaches: Array<string> = []
    let [calls, errors] = [0, 0]
    for (const name of names) {
      const numRuns = scaled(name === "edit" ? 4000 : 700, options, 20)
      for (const harms of await fc.sample(damage, { seed: options.seed + calls, numRuns })) {
        const read = await agent.call("read", { file_path: "a.ts" })
        const good = goodCalls(anchorsOf(read), point.id)[name]
        const args = spoiled(good[calls++ % good.length], harms)
        const { isError, text } = await agent.call(name, args).catch((cause) => ({ isError: true, text: `${cause}` }))
        const isClear = /^\[E_(?!INTERNAL)[A-Z_]+\]\s+\S/.test(text) && text.length <= MAX_ERROR_CHARS
        const hasNoOthers = fs.readdirSync(place.root).length === Object.keys(FILES).length
        const isIntact = hasNoOthers && isDeepStrictEqual(contentsOf(place.root), FILES)
        errors += Number(isError)
        if (isError && !(isClear && isIntact)) {
          const shown = inspect(args, { maxStringLength: 60, maxArrayLength: 6, depth: 4 })
          breaches.push(`${name} ${shown} gave ${text.length} characters: ${text.slice(0, 300)}`)
        }
        if (isIntact) continue
        for (const entry of fs.readdirSync(place.root)) fs.rmSync(join(place.root, entry), { recursive: true })
        putFiles(place.root, FILES)
      }
    }
    await belay.close()
    const measured = `${count(calls)} calls to ${names.length} tools; ${count(errors)} were refused`
    return [{ check: "Malformed arguments: a clear error, never a crash", measured, breaches }]
  })
