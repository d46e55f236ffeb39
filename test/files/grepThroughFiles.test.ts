import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import { FileError } from "../../src/ports/Files.ts"
import { anchorOf, numbered, openBelay } from "../support/belay.ts"

const FILES = {
  ".gitignore": "out/\n*.log\n!keep.log\n",
  ".env": "TOKEN=needle\n",
  ".hidden/a.ts": "needle hidden\n",
  "a.ts": "one\nconst needle = f(a[0], {b})\nthree\n\nNeedle-2",
  "crlf.txt": "\ufeffneedle\r\nend needle\r\n",
  "src/中文.py": "变量 = 1\n名字needle\n",
  "src/deep/b.tsx": `${"x".repeat(3000)}needle${"y".repeat(3000)}\n`,
  "src/many.txt": numbered(300, "row"),
  "out/built.js": "needle onlyIgnored\n",
  "drop.log": "needle\n",
  "keep.log": "needle\n",
  "picture.png": Buffer.from("\x89PNG\0 a needle\n", "latin1"),
  "marked.txt": Buffer.from("\ufeffwide needle\n", "utf16le"),
  "gbk.txt": Buffer.from([0xb1, 0xe4, 0xc1, 0xbf, 0x0a]),
}

const inMemory = (files, wrap = (plain) => plain) => openBelay({}, { wrap: () => wrap(MemoryFiles.make(files)) })

const answer = async (belay, args) => (await belay.call("grep", args)).text.replace(/\w{3,4}│/g, "│")

it("answers through any Files as ripgrep does on disk", { timeout: 60_000 }, async () => {
  await using onDisk = openBelay(FILES)
  await using belay = inMemory(FILES)
  const patterns = String.raw`needle ^needle$ (?i)NEEDLE\-\d \bneedle\b ^\w+\s= \p{Han}{2}n [[:upper:]][^\s\]]+ \x{53d8}
    (?P<name>t)hree \{b} 0], ^$ row onlyIgnored nowhere 变量`.split(/\s+/)
  const searches = [
    ...patterns.map((pattern) => ({ pattern })),
    ...["*.{ts,tsx}", "src", "!src", "./*", "*.log", "src/**/*.tsx", "*.none"].map((include) => ({
      pattern: "needle",
      include,
    })),
    ...["src", "out", ".env", "a.ts"].map((path) => ({ pattern: "needle", path })),
    { pattern: "f(a[0], {b})", literal: true, context: 1 },
    { pattern: "变量", path: "gbk.txt", encoding: "gbk" },
  ]
  for (const args of searches) expect(await answer(belay, args), JSON.stringify(args)).toBe(await answer(onDisk, args))
})

it("gives anchors that an edit can use", async () => {
  await using belay = inMemory({ "a.ts": "one\nneedle\n" })
  const anchor = anchorOf(await belay.call("grep", { pattern: "needle" }), "needle")
  await belay.edit("a.ts", [anchor, anchor, "thread"])
  expect(await answer(belay, { pattern: "thread" })).toBe("a.ts\n2: │thread")
})

it("says nothing of a file that Files denies, and names one that it could not read", async () => {
  const reasons = { "denied.ts": "Denied", "broken.ts": "Io" }
  await using belay = inMemory({ "denied.ts": "needle\n", "broken.ts": "needle\n" }, (files) => ({
    ...files,
    read: ({ path }) => Effect.fail(new FileError({ reason: reasons[path], path })),
  }))
  expect(await answer(belay, { pattern: "needle" })).toBe("Nothing to show.\n(1 path could not be read: broken.ts.)")
})

it.each([
  ["(", "Unterminated group"],
  ["[a-z&&[^b]]", "not supported"],
  ["(a+)+$", "takes too long"],
])("refuses the pattern %s with its cause", async (pattern, cause) => {
  await using belay = inMemory({ "a.txt": `${"a".repeat(60)}!\n` })
  expect(await answer(belay, { pattern })).toMatch(new RegExp(`^\\[E_SEARCH\\].*${cause}`))
})
