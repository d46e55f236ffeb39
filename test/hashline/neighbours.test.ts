import { describe, expect, it } from "vitest"
import { Document } from "../../src/text/Document.ts"
import { survivors } from "../../src/hashline/ledger/View.ts"
import { anchorOf, openBelay } from "../support/belay.ts"

/** In these texts `|` ends a line, and `^` stands before the line in question. */
const lineOf = (text) => text.split("|").findIndex((line) => line.startsWith("^"))
const documentOf = (text) => new Document(Buffer.from(`${text.replace("^", "").replaceAll("|", "\n")}\n`))

const placeOf = (path, before, after) => {
  const line = lineOf(before)
  const runs = survivors(path, documentOf(before), documentOf(after))
  const run = runs.find(({ from, length }) => from <= line && line < from + length)
  return run ? run.to + line - run.from : -1
}

describe("a line is not followed to the same text, either way in time", () => {
  it.each([
    [
      "in a new block below",
      "f.yml",
      "qa:|  host: s|^  debug: true|prod:|  host: p",
      "qa:|  host: s|  debug: false|dev:|  host: d|^  debug: true|prod:|  host: p",
    ],
    [
      "in a new block above",
      "f.yml",
      "top: 1|qa:|^  debug: true|  port: 1",
      "top: 1|dev:|^  debug: true|  port: 1|qa:|  debug: false|  port: 2",
    ],
    ["in a new block that ends the file", "f.yml", "qa:|^  debug: true", "qa:|  debug: false|dev:|^  debug: true"],
    [
      "in a copy of its whole block",
      "f.yml",
      "qa:|  a: 1|^  b: 2|  c: 3|  d: 4",
      "qa:|  w: 5|dev:|  a: 1|^  b: 2|  c: 3|  d: 4",
    ],
    [
      "nested in a copy of its block",
      "f.yml",
      "qa:|  db:|^    port: 1|    user: u",
      "qa:|  off: true|dev:|  db:|^    port: 1|    user: u",
    ],
    [
      "in the next block, having left its own",
      "f.yml",
      "qa:|  host: s|^  debug: true|prod:|  host: p",
      "qa:|  host: s|prod:|^  debug: true|  host: p",
    ],
    [
      "in a block that took the place of its own",
      "f.yml",
      "a: 1|qa:|  host: s|^  debug: true|z: 1",
      "a: 1|dev:|  host: d|^  debug: true|z: 1",
    ],
    [
      "when two blocks swapped bodies",
      "f.yml",
      "qa:|  a: 1|^  b: 2|  c: 3|dev:|  d: 4",
      "qa:|  d: 4|dev:|  a: 1|^  b: 2|  c: 3",
    ],
    [
      "in a new list item",
      "f.yml",
      "jobs:|- name: a|^  retry: 3|end: 1",
      "jobs:|- name: a|  wait: 9|- name: b|^  retry: 3|end: 1",
    ],
    ["in a list under a new key", "f.yml", "allow:|- a|^- b|- c", "allow:|- a|deny:|^- b|- c"],
    [
      "in a new function",
      "f.js",
      "function f() {|^  return 0|}",
      "function f() {|  throw oops|}||function g() {|^  return 0|}",
    ],
    [
      "in a new function with its brace below",
      "f.c",
      "int f()|{|^  return 0;|}",
      "int f()|{|  abort();|}|int g()|{|^  return 0;|}",
    ],
    [
      "in a new function, its own having a new head",
      "f.py",
      "def f(a):|^  x()|  y()|  z()",
      "def f(a, b):|  w()|def g(a):|^  x()|  y()|  z()",
    ],
    ["in a new branch", "f.js", "if (a) {|^  go(1)|}|end()", "if (a) {|  halt()|} else {|^  go(1)|}|end()"],
    [
      "in a new block inside its own",
      "f.js",
      "f(() => {|  a()|^  go(1)|  b()|})",
      "f(() => {|  a()|  halt()|  if (c) {|^    go(1)|  }|  b()|})",
    ],
    [
      "in a new object below",
      "f.json",
      '[|  {|    "id": 1,|^    "on": true|  }|]',
      '[|  {|    "id": 1,|    "on": false|  },|  {|    "id": 2,|^    "on": true|  }|]',
    ],
    [
      "in a new object above",
      "f.json",
      "[|  {|    id: 1,|^    a: 1,|    b: 1|  }|]",
      "[|  {|    id: 2,|^    a: 1,|    b: 1|  },|  {|    id: 1,|    c: 2|  }|]",
    ],
    [
      "in a new section",
      "f.ini",
      "[qa]|host=s|^debug=1|[prod]|host=p",
      "[qa]|host=s|quiet=1|[dev]|^debug=1|[prod]|host=p",
    ],
    ["under a new heading", "f.md", "# A||^Run it.||# Z", "# A||Gone.||# B||^Run it.||# Z"],
    [
      "under a new comment",
      ".env",
      "# qa|HOST=s|^DEBUG=1|# prod|HOST=p",
      "# qa|HOST=s|DEBUG=0|# dev|^DEBUG=1|# prod|HOST=p",
    ],
    ["further down under a new title", "f.txt", "qa|a 1|^b 1|c 1|end", "qa|a 2|b 2|c 2|dev|a 1|^b 1|c 1|end"],
    ["under a new title above", "f.txt", "top|qa|^a 1|b 1|end", "top|dev|^a 1|b 1|qa|a 2|b 2|end"],
    ["in a new paragraph", "f.txt", "Monday|^swim|end", "Monday|rest||Tuesday|^swim|end"],
    ["between other neighbours", "f.txt", "a|b|c|one|^same|two|x|y|z", "a|b|c|red|^same|blue|x|y|z"],
    [
      "with only blank lines and braces in common",
      "f.txt",
      "a|b|c|one|}||^same||two|x|y|z",
      "a|b|c|red|}||^same||blue|x|y|z",
    ],
    ["in a file made again with like lines", "f.yml", "name: a|^on: true|port: 1", "name: b|^on: true|port: 2"],
    [
      "in a section that took the place of its own",
      ".env",
      "A=1|B=1|C=1|# qa|H=s|^ON=1|P=1|Q=1|Y=1|Z=1",
      "A=1|B=1|C=1|# dev|H=d|^ON=1|P=2|Y=1|Z=1",
    ],
    [
      "further down in a new object inside its own",
      "f.json",
      "{|  z: 0,|  a: 1,|^  b: 1,|}",
      "{|  z: 0,|  a: 2,|  b: 2,|  dev: {|    a: 1,|^    b: 1,|  }|}",
    ],
    ["in a file made again", "f.txt", "one|^same|two", "red|green|^same|blue"],
    ["at the start of a file made again", "f.txt", "^same|one|two", "^same|red|blue"],
    ["at the end of a file made again", "f.txt", "one|^same", "red|blue|^same"],
    ["with one neighbour, in a file made again", "f.txt", "a|b|c|^same|too", "w|x|y|z|^same|too"],
  ])("%s", (_, path, before, after) => {
    expect(placeOf(path, before, after)).toBe(-1)
    expect(placeOf(path, after, before)).toBe(-1)
  })
})

describe("a line is followed, either way in time", () => {
  it.each([
    ["below a new line", "f.txt", "one|^two|three", "one|new|^two|three"],
    ["below several new lines", "f.txt", "one|^two|three", "one|red|green|blue|^two|three"],
    ["below new lines like itself", "f.py", "import a|^import z", "import a|import b|import c|^import z"],
    ["below a new header", "f.js", "^go()|stop()", "// Licence||import a from 'a'||^go()|stop()"],
    ["when it was the only line", "f.txt", "^one", "^one|two|three"],
    ["when the only other line changed", "f.txt", "one|^two", "red|^two"],
    ["when both neighbours got new values", "f.yml", "x: 0|a: 1|^b: 2|c: 3", "x: 0|a: 7|^b: 2|c: 9"],
    [
      "when its neighbour changed, in Chinese",
      "f.md",
      "题|第一行文字|^保留|第三行文字",
      "题|这是第一行文字|^保留|这是第三行文字",
    ],
    [
      "to the head of a block, below a new one like it",
      "f.js",
      "a()|^function f() {|  go()|}",
      "a()|function g() {|  go(1)|}|^function f() {|  go()|}",
    ],
    [
      "in its block, above a new one like it",
      "f.yml",
      "qa:|^  debug: true|z: 1",
      "qa:|^  debug: true|dev:|  debug: false|z: 1",
    ],
    [
      "in its block, below a new inner block",
      "f.js",
      "f(() => {|  a()|^  b()|})",
      "f(() => {|  a()|  if (c) {|    d()|  }|^  b()|})",
    ],
    ["in a function with a new parameter", "f.py", "def f(a):|^  return a", "def f(a, b):|^  return a"],
    ["in a function with other parameters", "f.py", "def f(a):|^  return 0|z()", "def f(|  b,|):|^  return 0|z()"],
    ["in a function with a new name", "f.py", "def f():|^  x()|  y()", "def g():|^  x()|  y()"],
    [
      "into a new wrapper",
      "f.js",
      "f(() => {|  a()|^  go()|  b()|})",
      "f(() => {|  a()|  if (c) {|^    go()|  }|  b()|})",
    ],
    ["below a new comment at the margin", "f.c", "int f() {|  a();|^  b();|}", "int f() {|  a();|#pragma x|^  b();|}"],
  ])("%s", (_, path, before, after) => {
    expect(placeOf(path, before, after)).toBe(lineOf(after))
    expect(placeOf(path, after, before)).toBe(lineOf(before))
  })
})

it("refuses the anchor of a changed line with its rows, and the retry edits the right block", async () => {
  await using belay = openBelay({ "f.yml": "qa:\n  log: all\nlive:\n  log: off\n" })
  const anchor = anchorOf(await belay.read("f.yml"), "  log: all")
  belay.put("f.yml", "qa:\n  log: few\ndev:\n  log: all\nlive:\n  log: off\n")
  const refusal = await belay.edit("f.yml", [anchor, anchor, "  log: some"])
  expect(refusal.value.code).toBe("E_RANGE_STALE")
  const current = anchorOf(refusal, "  log: few")
  await belay.edit("f.yml", [current, current, "  log: some"])
  expect(belay.text("f.yml")).toBe("qa:\n  log: some\ndev:\n  log: all\nlive:\n  log: off\n")
})
