import { readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { line, numbered, rowCount } from "../dsh/steps.ts"
import { anchorOf } from "../support/belay.ts"
import { afterFirstLine, handleIn, openHarness } from "./harness.ts"

const TEXT = numbered(400)
const A = { file_path: "a.txt" }
const recall = (harness, result) => harness.call("read", { file_path: handleIn(harness.stubOf(result)) })
const firstFold = ({ foldings }) => foldings.findIndex(({ replacements }) => replacements.length > 0)

describe.each([false, true])("with keepsStubs %s", (keepsStubs) => {
  test("an old read becomes one line, whose call gives its exact text", async () => {
    await using harness = await openHarness({ "a.txt": TEXT }, { keepsStubs })
    const read = await harness.call("read", A)
    await harness.idle(45)
    expect(harness.stubOf(read)).toMatch(
      /^\[Folded read of a\.txt, 406 lines\. To see it: read\(file_path="folded:\d{12}"\)]$/,
    )
    expect(afterFirstLine((await recall(harness, read)).text)).toBe(read.text)
    expect(harness.foldings.flatMap(({ replacements }) => replacements).filter(({ isNew }) => isNew)).toHaveLength(1)
    expect(harness.foldings.at(-1).sparedTokens).toBeGreaterThan(TEXT.length / 4)
  })

  test("folded rows can be edited with no read, and a re-read sends them", async () => {
    await using harness = await openHarness({ "a.txt": TEXT }, { keepsStubs })
    const read = await harness.call("read", A)
    await harness.idle(45)
    const anchor = anchorOf(read, line(7))
    await harness.call("edit", { ...A, edits: [[anchor, anchor, "new"]] })
    expect(readFileSync(join(harness.root, "a.txt"), "utf8")).toBe(TEXT.replace(line(7), "new"))
    expect(rowCount((await harness.call("read", { ...A, offset: 100 })).text)).toBe(301)
  })
})

describe("a recall", () => {
  test("names the rows that have changed, and lets neither an edit nor a write pass over the change", async () => {
    await using harness = await openHarness({ "a.txt": TEXT })
    const read = await harness.call("read", A)
    await harness.idle(45)
    harness.put("a.txt", TEXT.replace(`${line(7)}\n${line(8)}`, "theirs").replace(line(90), "theirs too"))
    const [first, last, other] = [7, 8, 90].map((number) => anchorOf(read, line(number)))
    const { text } = await recall(harness, read)
    expect(text.split("\n")[0]).toContain(`Changed or gone since: ${first} to ${last}, ${other}.`)
    expect(afterFirstLine(text)).toBe(read.text)
    expect((await harness.call("edit", { ...A, edits: [[first, first, "mine"]] })).isError).toBe(true)
    expect((await harness.call("write", { ...A, content: TEXT })).isError).toBe(true)
  })

  test("does not shorten a re-read, since it may show a line that a folded read showed gone", async () => {
    await using harness = await openHarness({ "a.txt": TEXT })
    const read = await harness.call("read", A)
    harness.put("a.txt", TEXT.replace(`${line(200)}\n`, ""))
    await harness.call("read", A)
    await harness.idle(45)
    await recall(harness, read)
    expect((await harness.call("read", A)).text).toMatch(new RegExp(`${line(199)}\n\\w+│${line(201)}`))
  })

  test("warns when the file is gone", async () => {
    await using harness = await openHarness({ "a.txt": TEXT })
    const read = await harness.call("read", A)
    await harness.idle(45)
    rmSync(join(harness.root, "a.txt"))
    expect((await recall(harness, read)).text.split("\n")[0]).toContain("may have changed or gone")
  })

  test("of an unknown name says what to do", async () => {
    await using harness = await openHarness()
    const { text } = await harness.call("read", { file_path: "folded:000000000000" })
    expect(text).toMatch(/^\[E_NOT_FOLDED].*make the original call again/)
  })
})

describe("what stays", () => {
  test.each([
    ["read", { file_path: "sub/AGENTS.md" }],
    ["read", { path: "C:\\work\\.claude\\skills\\pdf\\forms.txt" }],
    ["read", { file_path: "skills/pdf/reference.md" }],
    ["read", { file_path: ".github/copilot-instructions.md" }],
    ["read", { file_path: ".env" }],
    ["read", { file_path: "docs/style.md" }],
    ["grep", { pattern: ".", path: "CLAUDE.local.md" }],
    ["grep", { pattern: "." }, "pdf/SKILL.md\n"],
    ["bash", { command: "sed -n 1,400p agents.md" }],
    ["bash", { command: "cat *.md" }],
    ["bash", { command: "cat docs/* | head -400" }],
    ["bash", { command: "cat $FILE" }, "---\nname: pdf\n"],
    ["bash", { command: "grep -rh must ." }],
    ["pwsh", { command: "Get-Content .cursorrules" }],
    ["skill", { name: "pdf" }],
    ["ask_user_question", {}],
    ["todo_write", {}],
    ["subagent", {}],
    ["run_code", {}],
  ])("%s %j", async (name, args, start = "") => {
    await using harness = await openHarness()
    harness.add({ type: "user", content: "请按照docs/style.md的要求修改。" })
    const kept = await harness.call(name, args, start + TEXT)
    const other = await harness.call("bash", { command: "make" }, numbered(400, "built"))
    await harness.idle(45)
    expect([harness.stubOf(kept), harness.stubOf(other)]).toEqual([undefined, expect.any(String)])
  })

  test("a document that instructions point to, until the model changes it", async () => {
    await using harness = await openHarness({ "AGENTS.md": "Follow `a.txt`.\n", "a.txt": TEXT, "b.txt": TEXT })
    harness.add({ type: "context", content: "See [the guide](b.txt)." })
    await harness.call("read", { file_path: "AGENTS.md" })
    const reads = [await harness.call("read", A), await harness.call("read", { file_path: "b.txt" })]
    await harness.idle(60)
    expect(firstFold(harness)).toBe(-1)
    await harness.call("edit", { file_path: "b.txt", old_string: line(1), new_string: "new" })
    await harness.idle(20)
    expect(reads.map(harness.stubOf)).toEqual([undefined, expect.any(String)])
  })

  test("a result with an image", async () => {
    await using harness = await openHarness()
    await harness.call("read", { file_path: "a.png" }, [{ type: "text", text: TEXT }, { type: "image" }])
    await harness.idle(60)
    expect(firstFold(harness)).toBe(-1)
  })

  test("a recent result, and the last read of a file in use, though not the read that it superseded", async () => {
    await using harness = await openHarness({ "a.txt": TEXT }, { config: { short_rereads: false } })
    const old = await harness.call("read", { ...A, offset: 2 })
    const last = await harness.call("read", A)
    for (let round = 0; round < 24; round++) {
      await harness.call("bash", { command: "wc a.txt" }, "400")
      await harness.idle(4)
    }
    const recent = await harness.call("bash", { command: "make" }, numbered(4000, "built"))
    await harness.idle(4)
    expect([old, last, recent].map(harness.stubOf)).toEqual([expect.any(String), undefined, undefined])
  })

  test("everything in a short session, or with fold: false", async () => {
    await using short = await openHarness({}, { config: { fold_cached_price: 1 } })
    await using off = await openHarness({}, { config: { fold: false } })
    for (const harness of [short, off]) {
      await harness.call("bash", { command: "make" }, numbered(4000))
      await harness.idle(60)
    }
    expect([firstFold(short), firstFold(off)]).toEqual([40, -1])
  })
})

describe("the moment of a fold", () => {
  /** One result, and then as much again that must stay. */
  const play = async (options, requests, extra = {}) => {
    const harness = await openHarness({}, options)
    harness.extra = extra
    await harness.call("bash", { command: "make" }, TEXT)
    await harness.call("subagent", {}, TEXT + TEXT)
    await harness.idle(requests)
    return harness
  }

  test("comes sooner where cached tokens are dearer, and never where they are free", async () => {
    const moments = []
    for (const fold_cached_price of [0.1, 0.02, 0]) {
      await using harness = await play({ config: { fold_cached_price } }, 200)
      moments.push(firstFold(harness))
    }
    expect(moments[0]).toBe(40)
    // Twice the result's size turns fresh, which takes about 100 requests to earn back.
    expect(moments[1]).toBeGreaterThan(100)
    expect(moments[2]).toBe(-1)
  })

  test("is at once when the host says that the cache is cold", async () => {
    await using harness = await play({ keepsStubs: true }, 50)
    expect((await harness.request()).replacements).toEqual([])
    expect(await harness.request({ cold: true })).toMatchObject({ replacements: [{ isNew: true }], refreshedTokens: 0 })
  })

  test("is at once after a pause that outlasts the cache", async () => {
    await using harness = await play({ config: { fold_cache_ttl_s: 300 } }, 50, { time: 0 })
    harness.extra = {}
    harness.add({ type: "user", content: "Go on.", time: 299_000 })
    expect((await harness.request()).replacements).toEqual([])
    harness.add({ type: "user", content: "Go on.", time: 301_000 })
    expect((await harness.request()).replacements).toHaveLength(1)
  })

  test("is the earliest allowed when the provider reports no cache", async () => {
    await using harness = await play({}, 50, { usage: { input: 20_000, cached: 0 } })
    expect(firstFold(harness)).toBe(40)
  })
})

test("events that are not events are refused, with an example", async () => {
  await using harness = await openHarness()
  await expect(harness.agent().fold([{ type: "user", content: 7 }])).rejects.toThrow(/Call it like this: agent\.fold/)
})
