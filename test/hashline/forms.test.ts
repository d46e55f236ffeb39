import { describe, expect, it } from "vitest"
import { anchorOf, anchorsOf, numbered, openBelay } from "../support/belay.ts"

const setUp = async (content = "a\nb\nc\nd\n") => {
  const belay = openBelay({ f: content })
  return Object.assign(belay, { at: anchorsOf(await belay.read("f")) })
}

describe("edit takes what models send", () => {
  it.each([
    ["path", (b) => ({ path: "f", edits: [[b, b, "x\ny"]] })],
    ["objects", (b) => ({ file_path: "f", edits: [{ from: b, to: b, text: "x\ny" }] })],
    ["an object with no end", (b) => ({ file_path: "f", edits: [{ from: b, to: null, text: "x\ny" }] })],
    ["edits as JSON", (b) => ({ file_path: "f", edits: JSON.stringify([[b, b, "x\ny"]]) })],
    ["edits as JSON with raw line breaks", (b) => ({ file_path: "f", edits: `[\n["${b}","${b}","x\ny"]]` })],
    ["all the arguments as JSON", (b) => JSON.stringify({ file_path: "f", edits: [[b, b, "x\ny"]] })],
    ["one entry with no list round it", (b) => ({ file_path: "f", edits: [b, b, "x\ny"] })],
    ["anchors with the start of their rows", (b) => ({ file_path: "f", edits: [[`${b}│b`, `+${b}│`, "x\ny"]] })],
    ["a search hit as an anchor", (b) => ({ file_path: "f", edits: [[`Line 2: ${b}│b`, b, "x\ny"]] })],
    ["old_string", () => ({ file_path: "f", old_string: "b", new_string: "x\ny", edits: null })],
    ["old_str", () => ({ path: "f", old_str: "b", new_str: "x\ny" })],
    ["oldString", () => ({ filePath: "f", oldString: "b", newString: "x\ny", replaceAll: false })],
    ["one object with no list round it", (b) => ({ file_path: "f", anchor: b, text: "x\ny" })],
    ["a list for each file", (b) => ({ edits: [{ path: "f", edits: [[b, b, "x\ny"]] }] })],
    ["a word to the user", (b) => ({ file_path: "f", edits: [[b, b, "x\ny"]], description: "Why" })],
    ["blank fields of another form", (b) => ({ file_path: "f", edits: [[b, b, "x\ny"]], old_string: "" })],
  ])("%s", async (_, args) => {
    await using belay = await setUp()
    expect((await belay.call("edit", args(belay.at[1]))).text).toMatch(/^Edited f\n/)
    expect(belay.text("f")).toBe("a\nx\ny\nc\nd\n")
  })
})

describe("edit writes nothing, and says why, for", () => {
  it.each([
    ["a missing text", "E_BAD_ARGUMENTS", ([a]) => [[a, a]]],
    ["a null text", "E_BAD_ARGUMENTS", ([a]) => [[a, a, null]]],
    ["an operation it does not know", "E_BAD_ARGUMENTS", ([a]) => [{ op: "insert", anchor: a, text: "x" }]],
    ["a field that may mean an insertion", "E_BAD_ARGUMENTS", ([a]) => [{ anchor: a, after: true, text: "x" }]],
    ["an operation on old_string", "E_BAD_ARGUMENTS", () => [{ op: "insert", old_string: "a", new_string: "x" }]],
    ["an insertion with old_string", "E_BAD_ARGUMENTS", ([a]) => [{ after: a, old_string: "c", text: "x" }]],
    ["an insertion with an end", "E_BAD_ARGUMENTS", ([a, , c]) => [{ after: a, to: c, text: "x" }]],
    ["an insertion on two sides", "E_BAD_ARGUMENTS", ([a, , c]) => [{ after: a, before: c, text: "x" }]],
    ["two texts", "E_BAD_ARGUMENTS", ([a]) => [{ from: a, text: "", content: "x" }]],
    ["a verb in place of an anchor", "E_BAD_ARGUMENTS", ([a, b]) => [["delete", a, b]]],
    ["several rows as one anchor", "E_BAD_ANCHOR", ([a, b, c]) => [[a, `${b}│b\n${c}│c`, "x"]]],
    ["JSON that is cut short", "E_BAD_ARGUMENTS", ([a]) => `[["${a}","${a}","x`],
    ["no edits", "E_BAD_ARGUMENTS", () => []],
    ["line numbers", "E_BAD_ANCHOR", () => [["100", "101", "x"]]],
    ["no anchor in a file with lines", "E_BAD_ANCHOR", () => [["", "", "x"]]],
    ["an invented anchor", "E_RANGE_UNSERVED", () => [["zzz", "zzz", "x"]]],
    ["another row's text after an anchor", "E_ANCHOR_MISMATCH", ([a]) => [[`${a}│b`, a, "x"]]],
    ["text that has its anchors", "E_ANCHOR_IN_TEXT", ([a, b]) => [[a, a, `x\n${b}│b`]]],
    ["words that are not in the line", "E_NO_MATCH", ([a]) => [["in", a, "b", "x"]]],
    ["a move into its own range", "E_OVERLAP", ([a, b, c]) => [["move", a, c, "after", b]]],
  ])("%s", async (_, code, edits) => {
    await using belay = await setUp()
    expect((await belay.call("edit", { file_path: "f", edits: edits(belay.at) })).text).toMatch(`[${code}] `)
    expect(belay.text("f")).toBe("a\nb\nc\nd\n")
  })

  it("a batch with one bad edit, naming it", async () => {
    await using belay = await setUp()
    const [a, b, c, d] = belay.at
    expect((await belay.edit("f", [a, c, "x"], [b, d, "y"])).text).toContain("Edit 2: [E_OVERLAP] It overlaps edit 1.")
    belay.put("f", "a\nb\nC\nd\n")
    const refusal = await belay.edit("f", [a, a, "x"], [c, c, "y"])
    expect(refusal.text).toMatch(/^\[E_BATCH_ABORT\] Nothing was written: 1 of 2 .*\nEdit 2: \[E_RANGE_STALE\][^]*│C\n/)
    expect(belay.text("f")).toBe("a\nb\nC\nd\n")
  })

  it.each([
    ["an insertion", ([a]) => ["after", a, "新的一行"]],
    ["old_string that only adds", () => ({ old_string: "a\n", new_string: "a\nx\n" })],
    ["a word added to a line", ([a]) => ["in", a, "a", "a, x"]],
    ["a copy", ([a, b, , d]) => ["copy", a, b, "before", d]],
  ])("%s that is sent twice", async (_, entry) => {
    await using belay = await setUp()
    expect((await belay.edit("f", entry(belay.at), entry(belay.at))).text).toContain("[E_OVERLAP] It repeats edit 1.")
    expect(belay.text("f")).toBe("a\nb\nc\nd\n")
  })

  it("the third identical no-op", async () => {
    await using belay = await setUp()
    const again = () => belay.edit("f", [belay.at[0], belay.at[0], "a"])
    expect([(await again()).isError, (await again()).isError, (await again()).value.code]).toEqual([
      false,
      false,
      "E_NOOP_LOOP",
    ])
  })

  it("old_string that is missing, repeated or newly put there by somebody else", async () => {
    await using belay = openBelay({ f: "x\nx\nend\n" })
    const code = async (old_string) =>
      (await belay.call("edit", { file_path: "f", old_string, new_string: "y" })).value.code
    await belay.read("f")
    expect([await code("z"), await code("x")]).toEqual(["E_NO_MATCH", "E_AMBIGUOUS_MATCH"])
    belay.put("f", "x\nx\nend\ntheirs\n")
    expect(await code("theirs")).toBe("E_RANGE_STALE")
  })

  it("rows that a sibling call in the same message has only just shown", async () => {
    await using belay = openBelay({ f: numbered(9) })
    const inMessage = (batch) => belay.agent("main", { batch })
    const [first] = anchorsOf(await inMessage("1").read("f", { limit: 1 }))
    const [last] = anchorsOf(await inMessage("1").read("f", { offset: 9 }))
    await inMessage("2").read("f")
    expect((await inMessage("2").edit("f", [first, last, "x"])).value.code).toBe("E_RANGE_UNSERVED")
    expect((await inMessage("3").edit("f", [first, last, "x"])).isError).toBe(false)
  })
})

describe("without retyping", () => {
  it("inserts on either side, in the order given, around a replacement", async () => {
    await using belay = await setUp("a\nb\n")
    const [a, b] = belay.at
    await belay.edit("f", [b, b, "B"], ["before", b, "3"], ["after", a, "1"], ["after", a, "2"], ["after", b, "4"])
    expect(belay.text("f")).toBe("a\n1\n2\n3\nB\n4\n")
  })

  it.each(["a", "标题"])("writes an insertion that repeats its anchor line %s, and says so", async (line) => {
    await using belay = await setUp(`${line}\nb\n`)
    expect((await belay.edit("f", ["after", belay.at[0], `${line}\nx`])).text).toContain("now stands twice")
    expect(belay.text("f")).toBe(`${line}\n${line}\nx\nb\n`)
  })

  it("inserts one text in several places, and a bracket twice in one", async () => {
    await using belay = await setUp("a\nb\n")
    const [a, b] = belay.at
    await belay.edit("f", ["after", a, "x"], ["before", b, "x"], ["after", b, "}"], ["after", b, "}"])
    expect(belay.text("f")).toBe("a\nx\nx\nb\n}\n}\n")
  })

  it("says how to insert a blank line, and reports neighbouring edits as one", async () => {
    await using belay = await setUp()
    const [a, b] = belay.at
    expect((await belay.edit("f", ["after", a, ""])).text).toContain('"\\n" is one blank line')
    expect((await belay.edit("f", [a, a, "A"], [b, b, "B"])).text.match(/@@.*/g)).toEqual(["@@ line 1: -2 +2"])
  })

  it("changes several words of one line", async () => {
    await using belay = await setUp("let a = f(a)\nlet a = f(a)\n")
    const line = belay.at[1]
    expect((await belay.edit("f", ["in", line, "a", "b"])).value.code).toBe("E_AMBIGUOUS_MATCH")
    await belay.edit("f", ["in", line, "f(", "g("], ["in", line, "let", "const"])
    expect(belay.text("f")).toBe("let a = f(a)\nconst a = g(a)\n")
  })

  it("moves lines with their anchors, and copies them under new ones", async () => {
    await using belay = await setUp()
    const [a, b, , d] = belay.at
    await belay.edit("f", ["move", a, b, "after", d])
    const copied = await belay.edit("f", ["copy", a, a, "before", d])
    expect(anchorOf(copied, "a")).not.toBe(a)
    await belay.edit("f", [a, a, "A"])
    expect(belay.text("f")).toBe("c\na\nd\nA\nb\n")
  })
})

it("takes a thousand edits in one call, and keeps its answer short", async () => {
  await using belay = await setUp(numbered(2000))
  const result = await belay.edit("f", ...belay.at.filter((_, line) => line % 2 === 0).map((at) => [at, at, "changed"]))
  expect(belay.text("f")).toBe(numbered(2000).replace(/line \d*[13579]\n/g, "changed\n"))
  expect(Buffer.byteLength(result.text)).toBeLessThan(40_000)
  expect(result.value.diffs).toMatchObject([{ path: "f", added: 1000, removed: 1000 }])
})

it("shows both ends of a long insertion, and counts the middle as seen", async () => {
  await using belay = await setUp()
  const result = await belay.edit("f", ["after", belay.at[0], numbered(500)])
  expect(result.text).toContain("[lines 3-500 as you wrote them]")
  expect((await belay.edit("f", [belay.at[0], belay.at[1], ""])).text).toContain("@@ line 1: -502 +0")
})

it("loses none of many parallel edits by two agents", async () => {
  await using belay = await setUp(numbered(40))
  const other = belay.agent("other")
  const theirs = anchorsOf(await other.read("f"))
  await Promise.all(
    theirs.map((at, line) =>
      line % 2
        ? other.edit("f", [at, at, `done ${line + 1}`])
        : belay.edit("f", [belay.at[line], belay.at[line], `done ${line + 1}`]),
    ),
  )
  expect(belay.text("f")).toBe(numbered(40, "done"))
})
