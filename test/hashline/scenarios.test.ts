import { describe, expect, it } from "vitest"
import { anchorOf, anchorsOf, numbered, openBelay } from "../support/belay.ts"

const FIVE = "a\nb\nc\nd\ne\n"

const afterReading = async (content = FIVE) => {
  const belay = openBelay({ "f.txt": content })
  return Object.assign(belay, { at: anchorsOf(await belay.read("f.txt")) })
}

describe("an edit is made", () => {
  it.each([
    ["on one line", FIVE, [1, 1, "B"], "a\nB\nc\nd\ne\n"],
    ["on a range", FIVE, [1, 3, "X\nY"], "a\nX\nY\ne\n"],
    ["with its ends in reverse", FIVE, [3, 1, "X"], "a\nX\ne\n"],
    ["when its text repeats the line above", FIVE, [1, 1, "a\nB"], "a\na\nB\nc\nd\ne\n"],
    ["after an outside change beyond its range", "a\nb\nc\nd\nE\n", [1, 2, "X"], "a\nX\nd\nE\n"],
    ["after a line above was deleted", "b\nc\nd\ne\n", [3, 3, "D"], "b\nc\nD\ne\n"],
  ])("%s", async (_, onDisk, [from, to, text], expected) => {
    await using belay = await afterReading()
    belay.put("f.txt", onDisk)
    expect((await belay.edit("f.txt", [belay.at[from], belay.at[to], text])).isError).toBe(false)
    expect(belay.text("f.txt")).toBe(expected)
  })

  it("after its line was changed and changed back", async () => {
    await using belay = await afterReading()
    belay.put("f.txt", "a\nother\nc\nd\ne\n")
    belay.put("f.txt", FIVE)
    await belay.edit("f.txt", [belay.at[1], belay.at[1], "B"])
    expect(belay.text("f.txt")).toBe("a\nB\nc\nd\ne\n")
  })

  it.each([FIVE, "a\nb\nc\nd\nE\n"])("as a no-op when its text is already there, in %j", async (onDisk) => {
    await using belay = await afterReading()
    belay.put("f.txt", onDisk)
    const result = await belay.edit("f.txt", [belay.at[1], belay.at[1], "b"])
    expect(result).toMatchObject({ isError: false, value: { changed: false } })
    expect(result.text).toBe("No change (no-op): f.txt already has that text.")
    expect(belay.text("f.txt")).toBe(onDisk)
  })

  it("from the rows in the result of the one before", async () => {
    await using belay = await afterReading()
    const first = await belay.edit("f.txt", [belay.at[1], belay.at[1], "x\ny"])
    const [x, y] = [anchorOf(first, "x"), anchorOf(first, "y")]
    expect(first.text).toBe(`Edited f.txt\n@@ line 2: -1 +2\n+${x}│x\n+${y}│y`)
    await belay.edit("f.txt", [y, belay.at[2], "z"])
    expect(belay.text("f.txt")).toBe("a\nx\nz\nd\ne\n")
  })

  it("in an empty file, as its read explains", async () => {
    await using belay = openBelay({ "f.txt": "" })
    expect((await belay.read("f.txt")).text).toContain('edits=[["","","text"]]')
    await belay.edit("f.txt", ["", "", "first\nsecond"])
    expect(belay.text("f.txt")).toBe("first\nsecond\n")
  })

  it("and undone", async () => {
    await using belay = await afterReading()
    await belay.edit("f.txt", [belay.at[1], belay.at[3], ""])
    expect((await belay.undo("f.txt")).isError).toBe(false)
    expect(belay.text("f.txt")).toBe(FIVE)
  })

  it("when a sub-agent reads, and then edits another line, in between", async () => {
    await using belay = await afterReading()
    const helper = belay.agent("helper")
    const e = anchorOf(await helper.read("f.txt"), "e")
    await belay.edit("f.txt", [belay.at[0], belay.at[0], "A"])
    await helper.edit("f.txt", [e, e, "E"])
    await belay.edit("f.txt", [belay.at[2], belay.at[2], "C"])
    expect(belay.text("f.txt")).toBe("A\nb\nC\nd\nE\n")
  })

  it("after a restart, with an outside change meanwhile", async () => {
    await using belay = await afterReading()
    await belay.restart(() => belay.put("f.txt", `new\n${FIVE}`))
    await belay.edit("f.txt", [belay.at[1], belay.at[1], "B"])
    expect(belay.text("f.txt")).toBe("new\na\nB\nc\nd\ne\n")
  })
})

describe("an edit is refused", () => {
  it.each([
    ["a line inside its range changed", "a\nb\nC\nd\ne\n", 1, 3],
    ["its line changed", "a\nB\nc\nd\ne\n", 1, 1],
    ["an inner line became a copy of its neighbour", "a\nb\nb\nd\ne\n", 0, 3],
    ["a line inside its range was removed", "a\nb\nd\ne\n", 1, 3],
    ["a line was added inside its range", "a\nb\nc\nnew\nd\ne\n", 1, 3],
  ])("when %s, with rows that make the retry work", async (_, onDisk, from, to) => {
    await using belay = await afterReading()
    belay.put("f.txt", onDisk)
    const refusal = await belay.edit("f.txt", [belay.at[from], belay.at[to], "X"])
    expect(refusal.text).toMatch(/^\[E_RANGE_STALE\]/)
    expect(belay.text("f.txt")).toBe(onDisk)
    await belay.edit("f.txt", [anchorOf(refusal, "a"), anchorOf(refusal, "d"), "X"])
    expect(belay.text("f.txt")).toBe("X\ne\n")
  })

  it("when one line changed in a range of 200, showing only what it must", async () => {
    await using belay = await afterReading(numbered(200))
    belay.put("f.txt", numbered(200).replace("line 100\n", "changed\n"))
    const whole = [belay.at[0], belay.at[199], "X"]
    const refusal = await belay.edit("f.txt", whole)
    expect(refusal.text).toMatch(/^\[E_RANGE_STALE\][^]*│changed/)
    expect(anchorsOf(refusal).length).toBeLessThan(15)
    await belay.edit("f.txt", whole)
    expect(belay.text("f.txt")).toBe("X\n")
  })

  it("when its range spans lines that were not read, even after another edit", async () => {
    await using belay = openBelay({ "f.txt": numbered(30) })
    const [first, second] = anchorsOf(await belay.read("f.txt", { limit: 2 }))
    const [last] = anchorsOf(await belay.read("f.txt", { offset: 12, limit: 1 }))
    await belay.edit("f.txt", [first, first, "changed"])
    expect((await belay.edit("f.txt", [second, last, ""])).text).toMatch(/^\[E_RANGE_UNSERVED\][^]*│line 7\n/)
    expect(belay.text("f.txt")).toContain("line 7\n")
    expect((await belay.edit("f.txt", [second, last, ""])).isError).toBe(false)
  })

  it("when only another agent read the file", async () => {
    await using belay = await afterReading()
    const refusal = await belay.agent("other").edit("f.txt", [belay.at[1], belay.at[1], "B"])
    expect(refusal.text).toBe("[E_RANGE_UNSERVED] You have no anchors for f.txt. Read it first. Nothing was written.")
    expect(belay.text("f.txt")).toBe(FIVE)
  })

  it("and so is undo, after an outside change", async () => {
    await using belay = await afterReading()
    await belay.edit("f.txt", [belay.at[1], belay.at[1], "B"])
    belay.put("f.txt", "a\nB\nc\nd\nE\n")
    expect((await belay.undo("f.txt")).text).toMatch(/^\[E_UNDO_STALE\]/)
    expect(belay.text("f.txt")).toBe("a\nB\nc\nd\nE\n")
  })
})
