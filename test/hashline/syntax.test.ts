import { describe, expect, it } from "vitest"
import { anchorOf, openBelay, rowsOf } from "../support/belay.ts"

const SOURCE = `class Stack {
  /** Adds one. */
  push(x) {
    return 1
  }
}
class Queue {
  push(x) {}
}
`
const functions = (count) =>
  Array.from({ length: count }, (_, n) => `export function f${n}(x) {\n  return x + ${n}\n}\n`).join("")

describe("read by symbol", () => {
  it("gives one definition, anchored", async () => {
    await using belay = openBelay({ "a.ts": SOURCE })
    const result = await belay.read("a.ts", { symbol: "Stack#push" })
    expect(rowsOf(result.text).map((row) => row.text)).toEqual(SOURCE.split("\n").slice(1, 5))
    expect(result.value.note).toBe("(Showing lines 2-5 of 9.)")
    const anchor = anchorOf(result, "    return 1")
    expect((await belay.edit("a.ts", ["in", anchor, "1", "2"])).isError).toBe(false)
  })

  it("lists several matches, and what there is when none matches", async () => {
    await using belay = openBelay({ "a.ts": SOURCE, "a.txt": "x\n" })
    expect((await belay.read("a.ts", { symbol: "push" })).text).toContain(
      "Stack.push: offset=2, limit=4\nQueue.push: offset=8, limit=1",
    )
    expect((await belay.read("a.ts", { symbol: "pop" })).text).toContain(
      "It has, by line: 1 Stack, 3 Stack.push, 7 Queue",
    )
    expect((await belay.read("a.txt", { symbol: "x" })).text).toMatch(/^\[E_SYMBOL\].*Use grep/)
  })
})

it("ends a read that had to be cut with an outline of the rest", async () => {
  await using belay = openBelay({ "a.ts": functions(669) })
  expect((await belay.read("a.ts")).value.note).toMatch(
    /offset=2001\)\)\nThe rest defines, by line: 2002 f667, 2005 f668$/,
  )
  expect((await belay.read("a.ts", { limit: 10 })).value.note).not.toContain("by line")
})

describe.each([
  ["a small file", 10],
  ["a file too large to parse whole", 25_000],
])("in %s, an edit", (_, count) => {
  const editLine = async (content, line, text) => {
    await using belay = openBelay({ "a.ts": content })
    const anchor = anchorOf(await belay.read("a.ts", { limit: 40 }), line)
    const result = await belay.edit("a.ts", [anchor, anchor, text])
    expect(belay.text("a.ts")).toContain(text)
    return result.text
  }

  it("that adds a syntax error stands, and is told the row", async () => {
    expect(await editLine(functions(count), "  return x + 5", "  return x + ) 5")).toMatch(
      /added a syntax error.*\nNow at line 17 of a.ts:\n\w{3}│ {2}return x \+ \) 5$/,
    )
  })

  it("hears nothing of valid code, an old error, or prose in a string", async () => {
    expect(await editLine(functions(count), "  return x + 5", "  return (x)")).not.toContain("syntax")
    expect(
      await editLine(functions(count).replace("x + 5", "x + ) 5"), "export function f5(x) {", "function g(x) {"),
    ).not.toContain("syntax")
    const prose = `const help = \`\none\ntwo\nthree\nfour\nfive\nsix\n\`\n${functions(count)}`
    expect(await editLine(prose, "three", "three blind (mice")).not.toContain("syntax")
  })
})
