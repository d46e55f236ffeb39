/** What can happen in a session, as plain data. A number that picks something is taken modulo what there is to pick. */
import * as fc from "fast-check"

/** Indentation means nothing in the first, something in the second, and every space counts in the third. */
export const PATHS = ["a.ts", "b.py", "c.txt"] as const

const TWINS = ["}", "", "  return 0", "    return 0", "if (a) {", "  x += 1", 'say("a b")', 'say("ab")']
const ODD = ["// 中文 😀", "lone\rreturn", "abc│text", "  100│200", "\t"]

const pick = fc.nat(999)
const upTo = (most: number) => fc.nat(most)
const sometimes = (oneIn: number) => fc.nat(oneIn - 1).map((roll) => roll === oneIn - 1)
const weighted = (...choices: Array<[number, fc.Arbitrary<unknown>]>) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })))
const form = (kind: string, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true })

export const lineText = weighted(
  [8, fc.constantFrom(...TWINS)],
  [4, upTo(60).map((number) => `name${number}()`)],
  [2, upTo(60).map((number) => `  set(${number})`)],
  [1, fc.constantFrom(...ODD)],
)
const someLines = (minLength: number, maxLength: number) => fc.array(lineText, { minLength, maxLength, size: "max" })
const path = weighted([4, fc.constant(PATHS[0])], [3, fc.constantFrom(...PATHS)])
const endings = fc.constantFrom(["\n"], ["\r\n"], ["\n", "\r\n", "\r\n"])

export const startingFile = fc.record({
  texts: someLines(0, 45),
  endings,
  bom: sometimes(4),
  open: sometimes(3),
})

/** A change made with no anchors, by somebody else or in a `write`. */
export const rewrite = weighted(
  [6, form("splice", { at: pick, remove: upTo(3), texts: someLines(0, 3) })],
  [2, form("duplicate", { at: pick, length: upTo(5), to: pick })],
  [2, form("shift", { at: pick, length: upTo(5), to: pick })],
  [2, form("format", { indent: fc.constantFrom("", "\t", "    "), tight: fc.boolean(), every: upTo(2) })],
  [2, form("handOver", { at: pick, length: upTo(2), name: pick, alike: fc.boolean() })],
  [1, form("remake", { at: pick, name: pick })],
  [1, form("convert", { endings, bom: fc.boolean(), open: fc.boolean() })],
)

/** Mostly a row as the agent last saw it; else any anchor that it ever had, of any file and age. */
const target = fc.record({ line: pick, stray: sometimes(10) })
const range = { from: target, length: weighted([3, fc.constant(0)], [4, upTo(4)], [1, upTo(30)]), flip: sometimes(8) }
const side = fc.constantFrom("before", "after")
const unit = fc.constantFrom("  ", "\t")
const elsewhere = fc.option(path, { freq: 2, nil: undefined })

const entry = weighted(
  [6, form("replace", { ...range, texts: someLines(0, 3), finalNewline: fc.boolean() })],
  [3, form("insert", { side, beside: target, texts: someLines(1, 3), finalNewline: fc.boolean() })],
  [2, form("words", { beside: target, word: upTo(9) })],
  [2, form("move", { ...range, side, beside: target, into: elsewhere })],
  [1, form("copy", { ...range, side, beside: target, into: elsewhere })],
  [1, form("extract", { ...range, verb: fc.constantFrom("move", "copy"), into: path })],
  [1, form("indent", { ...range, unit })],
  [1, form("dedent", { ...range, unit })],
  [1, form("every", { ...range, word: upTo(9) })],
)
const entries = weighted(
  [4, fc.tuple(fc.record({ entry }))],
  [1, fc.array(fc.record({ entry, path: elsewhere }), { minLength: 2, maxLength: 4 })],
)

const agent = weighted([2, fc.constant(0)], [1, fc.constant(1)])

export const step = weighted(
  [36, form("read", { agent, path })],
  [14, form("read", { agent, path, offset: pick, limit: upTo(30) })],
  [4, form("read", { agent, path, spilled: fc.tuple(pick, upTo(9)) })],
  [8, form("hostRead", { agent, path })],
  [70, form("edit", { agent, path, entries })],
  [10, form("quote", { agent, path, line: pick, length: upTo(2), texts: someLines(0, 2), all: sometimes(3) })],
  [
    4,
    form("every", {
      agent,
      paths: fc.uniqueArray(path, { minLength: 1 }),
      find: fc.constantFrom("return", "a", "x", "set", "0"),
    }),
  ],
  [1, form("deleteFile", { agent, path })],
  [4, form("renameFile", { agent, path, into: fc.constantFrom(...PATHS) })],
  [18, form("undo", { agent, path })],
  [6, form("write", { agent, path, rewrites: fc.array(rewrite, { maxLength: 2 }) })],
  [26, form("outside", { path, rewrite })],
  [3, form("revert", { path })],
  [1, form("remove", { path })],
  [4, form("compact", { agent, result: pick, how: fc.constantFrom("all", "drop", "prune") })],
  [2, form("cache", { agent, action: fc.constantFrom("stats", "clear") })],
  [2, form("fork", { agent })],
  [2, form("restart")],
  [1, form("lose", { how: fc.constantFrom("running", "deleted", "garbled") })],
)

/**
 * A `reporting` host gives the conversation, as DSH does. A `named` one gives only the agent's name. Under `connections`,
 * as with MCP, a restart makes a new agent of the same family, which still has the old one's rows.
 */
const host = fc.constantFrom("reporting", "reporting", "named", "connections")

export const setting = fc.record({
  files: fc.tuple(startingFile, startingFile, startingFile),
  hosts: fc.tuple(host, host),
  /** Budgets so small that the cache evicts all the time. */
  cramped: sometimes(4),
})

export const script = (minLength: number, maxLength: number) =>
  fc.record({ setting, steps: fc.array(step, { minLength, maxLength, size: "max" }) })
