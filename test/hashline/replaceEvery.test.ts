import { expect, it } from "vitest"
import { editTool } from "../../src/tools/index.ts"
import { anchorOf, anchorsOf, numbered, openBelay } from "../support/belay.ts"

const RENAME = ["every", "load", "fetch"]
const PROJECT = {
  "a.ts": "load(load)\nunload()\nload_all($load)\n",
  "src/b.ts": "\ufeffimport { load } from '../a'\r\nkeep\r\n// 调用load函数",
  "src/c.md": "load\n",
  "src/d.ts": "reloaded\n",
}

it("replaces whole words across a folder, counts them by file, and names the longer words that it left", async () => {
  await using belay = openBelay(PROJECT)
  expect((await belay.edit(".", RENAME)).text).toBe(
    "Made 5 replacements in 3 files:\n./ a.ts 2\nsrc/ b.ts 2, c.md 1\nLonger words were left: unload, load_all, $load, reloaded.",
  )
  expect(belay.text("a.ts")).toBe("fetch(fetch)\nunload()\nload_all($load)\n")
  expect(belay.text("src/b.ts")).toBe("\ufeffimport { fetch } from '../a'\r\nkeep\r\n// 调用fetch函数")
  expect((await belay.undo("src/c.md")).text).toBe("Undid 5 replacements in 3 files.")
  for (const [path, content] of Object.entries(PROJECT)) expect(belay.text(path)).toBe(content)
})

it("keeps to a glob, and a preview names each file that would change", async () => {
  await using belay = openBelay(PROJECT)
  const args = { file_path: ".", edits: [[...RENAME, "*.ts"]] }
  const preview = await belay.run(editTool.preview(args))
  expect(preview.paths).toEqual(["a.ts", "src/b.ts"])
  belay.put("late.ts", "load\n")
  const late = await belay.agent("main", { fingerprint: preview.fingerprint }).call("edit", args)
  expect(late.value.code).toBe("E_PREVIEW_STALE")
  expect((await belay.call("edit", args)).value.paths).toEqual(["a.ts", "late.ts", "src/b.ts"])
})

it("leaves secret, binary, ignored and undecodable files as they are", async () => {
  const left = {
    ".env": "load=1\n",
    "x.bin": "load\n\0",
    "out/o.js": "load\n",
    "l.txt": Buffer.from("load caf\xe9\n", "latin1"),
  }
  await using belay = openBelay({ ...left, ".gitignore": "out\n", "a.ts": "load\n" })
  const { text, value } = await belay.edit(".", RENAME)
  expect(value.paths).toEqual(["a.ts"])
  expect(text).toContain("Left as secret: 1 file.")
  expect(text).toMatch(/Left as not UTF-8 text: .*l\.txt/)
  for (const [path, content] of Object.entries(left)) expect(belay.bytes(path)).toEqual(Buffer.from(content))
})

it("does not count a file as read, in the ledger or for the host", async () => {
  await using belay = openBelay({ "a.ts": "load\n", "b.ts": "load\nother\n" })
  const observed = []
  const agent = belay.agent("main", { observed: ({ path }) => observed.push(path) })
  await agent.edit(".", RENAME)
  expect((await belay.write("a.ts", "x\n")).value.code).toBe("E_NOT_READ")
  await agent.undo("a.ts")
  expect((await belay.write("b.ts", "x\n")).value.code).toBe("E_NOT_READ")
  expect(observed).toEqual([])
})

it("refuses a match that somebody wrote since the search, and does not hide their removal from a write", async () => {
  await using belay = openBelay({ "a.ts": "one\nload(1)\n", "b.ts": "first\ngone\nload(2)\n" })
  await belay.call("grep", { pattern: "load" })
  await belay.read("b.ts")
  belay.put("a.ts", "one\nload(1)\ntheirs.load()\n")
  belay.put("b.ts", "first\nload(2)\n")
  const refused = await belay.edit(".", RENAME)
  expect(refused.text).toMatch(/E_RANGE_STALE[^]*│theirs.load\(\)/)
  expect(belay.text("b.ts")).toBe("first\nload(2)\n")
  expect((await belay.edit(".", RENAME)).isError).toBe(false)
  expect((await belay.write("b.ts", "x\n")).value.code).toBe("E_RANGE_STALE")
})

it("keeps to a range, swaps two names at once, and leaves other lines their anchors", async () => {
  await using belay = openBelay({ "a.txt": "x y\nx y\nplain\ny x\nx y\n" })
  const [, from, plain, to] = anchorsOf(await belay.read("a.txt"))
  await belay.edit("a.txt", ["every", "x", "y", from, to], ["every", "y", "x", from, to])
  expect(belay.text("a.txt")).toBe("x y\ny x\nplain\nx y\nx y\n")
  expect(anchorOf(await belay.read("a.txt"), "plain")).toBe(plain)
})

it("takes the text literally, over CRLF line ends too", async () => {
  await using belay = openBelay({ "a.txt": "a.b($1)\r\n[c]\r\naxb($1)\r\n" })
  await belay.edit(".", ["every", "a.b($1)\n[c]", "$&\nd"])
  expect(belay.text("a.txt")).toBe("$&\r\nd\r\naxb($1)\r\n")
})

it("refuses when nothing matches, when a file is given a glob, and past 200 files", async () => {
  const many = Object.fromEntries(
    numbered(201, "many/f")
      .trim()
      .split("\n")
      .map((path) => [path, "load\n"]),
  )
  await using belay = openBelay({ ...many, "few/a.ts": "unload\n" })
  expect((await belay.edit("few", RENAME)).text).toMatch(/^\[E_NO_MATCH\].*unload/)
  expect((await belay.edit("few/a.ts", RENAME)).text).toMatch(/^\[E_NO_MATCH\].*unload/)
  expect((await belay.edit("few/a.ts", [...RENAME, "k42"])).value.code).toBe("E_BAD_PATH")
  expect((await belay.edit("many", RENAME)).value.code).toBe("E_TOO_LARGE")
  expect(belay.text("many/f 1")).toBe("load\n")
})

it("an undo that names the folder is told to name a file, which undoes the whole rename", async () => {
  await using belay = openBelay({ "src/a.ts": "old\n", "src/b.ts": "old\n" })
  await belay.edit("src", ["every", "old", "fresh"])
  expect((await belay.undo("src")).text).toContain("src is a folder. Name any one file that the edit changed")
  await belay.undo("src/b.ts")
  expect([belay.text("src/a.ts"), belay.text("src/b.ts")]).toEqual(["old\n", "old\n"])
})
