import { describe, expect, it } from "vitest"
import { anchorOf, anchorsOf, openBelay } from "../support/belay.ts"

const FLAT = "function f() {\n  open()\n  if (a) {\n    send(1)\n  }\n  close()\n}\nfunction g() {\n  other()\n}\n"
const WRAPPED = FLAT.replace(
  / {2}open[^]*close\(\)\n/,
  (body) => `  try {\n${body.replace(/^ /gm, "   ")}  } finally {}\n`,
)

/** A workspace in which somebody wrapped the body of `f` after the agent read it. */
const afterWrapping = async (caller = {}) => {
  const belay = openBelay({ "f.js": FLAT }, { config: { syntax_check: false } })
  const [, open, branch, send, brace, close, , , other] = anchorsOf(await belay.agent("main", caller).read("f.js"))
  belay.put("f.js", WRAPPED)
  return Object.assign(belay, { at: { open, branch, send, brace, close, other } })
}

/** `pad` is what the text adds to the old indentation. */
const FORMS = {
  "a line": (at, pad) => ({ edits: [[at.open, at.open, `${pad}  done()`]] }),
  "a range": (at, pad) => ({ edits: [[at.branch, at.brace, `\n${pad}  if (b) {\n${pad}    done()\n${pad}  }`]] }),
  "an insertion": (at, pad) => ({ edits: [["after", at.open, `${pad}  done()`]] }),
  "an insertion at the top of a body": (at, pad) => ({ edits: [["before", at.open, `${pad}  done()`]] }),
  "an insertion after an opening brace": (at, pad) => ({ edits: [["after", at.branch, `${pad}    done()`]] }),
  "an insertion before a closing brace": (at, pad) => ({ edits: [["before", at.brace, `${pad}    done()`]] }),
  "words that add a line": (at, pad) => ({ edits: [["in", at.send, "(1)", `(2)\n${pad}    done()`]] }),
  "a quote that adds a line": (_, pad) => ({ old_string: "  close()", new_string: `  close()\n${pad}  done()` }),
}

describe.each(Object.entries(FORMS))("after lines were indented anew, %s", (_, form) => {
  it("is refused at the old depth with the rows, and then is taken at its word", async () => {
    await using belay = await afterWrapping()
    const args = { file_path: "f.js", ...form(belay.at, "") }
    expect((await belay.call("edit", args)).text).toMatch(/^\[E_RANGE_STALE\] The indentation[^]*│ {4}\w/)
    expect(belay.text("f.js")).toBe(WRAPPED)
    expect((await belay.call("edit", args)).isError).toBe(false)
  })

  it("goes through at the new depth", async () => {
    await using belay = await afterWrapping()
    await belay.call("edit", { file_path: "f.js", ...form(belay.at, "  ") })
    expect(belay.text("f.js")).toContain("    done()\n")
  })
})

it("refuses to carry lines between two depths that used to be the same", async () => {
  for (const entry of [
    (at) => ["copy", at.other, at.other, "after", at.open],
    (at) => ["move", at.open, at.open, "after", at.other],
  ]) {
    await using belay = await afterWrapping()
    expect((await belay.edit("f.js", entry(belay.at))).value.code).toBe("E_RANGE_STALE")
  }
})

it("deletes, rewords and moves lines that were indented together", async () => {
  await using belay = await afterWrapping()
  const { open, close, send, branch } = belay.at
  await belay.edit("f.js", ["move", open, open, "after", close], [send, send, ""], ["in", branch, "(a)", "(b)"])
  expect(belay.text("f.js")).toContain("  try {\n    if (b) {\n    }\n    close()\n    open()\n")
})

it("finds the old depth in the middle of a range", async () => {
  await using belay = openBelay({ "f.c": "f() {\n  a();\n}\n" })
  const [top, , end] = anchorsOf(await belay.read("f.c"))
  belay.put("f.c", "f() {\n\ta();\n}\n")
  expect((await belay.edit("f.c", [top, end, "g() {\n  b();\n}"])).value.code).toBe("E_RANGE_STALE")
})

it("remembers the depth that was shown through a second change and a restart", async () => {
  await using belay = await afterWrapping()
  await belay.read("f.js", { limit: 1 })
  belay.put("f.js", WRAPPED.replaceAll("  ", "\t"))
  await belay.read("f.js", { limit: 1 })
  await belay.restart()
  expect((await belay.edit("f.js", [belay.at.open, belay.at.open, "  done()"])).value.code).toBe("E_RANGE_STALE")
})

it("does not count rows that came in the same message as the edit", async () => {
  await using belay = await afterWrapping()
  const agent = belay.agent("main", { batch: "one" })
  await agent.read("f.js")
  const refusal = await agent.edit("f.js", [belay.at.open, belay.at.open, "  done()"])
  expect(refusal.isError && anchorOf(refusal, "    open()")).toBe(belay.at.open)
})

it("does not count for a fork the rows that only its parent was shown", async () => {
  const results = []
  await using belay = await afterWrapping({ results })
  await belay.read("f.js")
  const fork = belay.agent("fork", { parent: "main", transcript: () => results })
  expect((await fork.edit("f.js", [belay.at.open, belay.at.open, "  done()"])).text).toContain("The indentation")
})
