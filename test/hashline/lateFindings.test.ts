import * as Effect from "effect/Effect"
import { rmSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { lateFindingsText } from "../../src/tools/lateFindings.ts"
import { anchorOf, openBelay } from "../support/belay.ts"

const CODE = "const a = 1\n\nconst b = 2\n\nconst c = 3\n"
const HOST = { takesLateFindings: true, lifetime: "resident" }

const replace = (agent, old_string, new_string, file_path = "a.ts") =>
  agent.call("edit", { file_path, old_string, new_string })

describe("with a host that takes late findings", () => {
  it("an edit's result leaves the check out, and the finding comes once, with a row that can be edited", async () => {
    await using belay = openBelay({ "a.ts": CODE })
    const agent = belay.agent("late", HOST)
    expect((await replace(agent, "b = 2", "b = = 2")).text).not.toMatch(/syntax/i)
    const text = await agent.run(lateFindingsText)
    expect(text).toMatch(
      /^Your change to a\.ts added a syntax error: Unexpected token\nNow at line 3 of a\.ts:\n\w{3}│const b = = 2$/,
    )
    expect(await agent.run(lateFindingsText)).toBeUndefined()

    const anchor = anchorOf({ text }, "const b = = 2")
    await agent.edit("a.ts", [anchor, anchor, "const b = 2"])
    expect(belay.text("a.ts")).toBe(CODE)
    expect(await agent.run(lateFindingsText)).toBeUndefined()
  })

  it("an error that a later edit has mended, or whose file has gone, is not reported", async () => {
    await using belay = openBelay({ "a.ts": CODE, "b.ts": CODE })
    const agent = belay.agent("late", HOST)
    await replace(agent, "b = 2", "b = = 2")
    await replace(agent, "= = 2", "= 20")
    await replace(agent, "b = 2", "b = = 2", "b.ts")
    rmSync(join(belay.root, "b.ts"))
    expect(await agent.run(lateFindingsText)).toBeUndefined()
  })

  it("an error that has moved is reported once, where it is now", async () => {
    await using belay = openBelay({ "a.ts": CODE })
    const agent = belay.agent("late", HOST)
    await replace(agent, "c = 3", "c = = 3")
    await replace(agent, "const a = 1", "// one\n// two\nconst a = 1")
    const text = await agent.run(lateFindingsText)
    expect(text.match(/syntax error/g)).toHaveLength(1)
    expect(text).toMatch(/Now at line 7 of a\.ts:\n\w{3}│const c = = 3$/)
  })

  it("an unclosed bracket is reported exactly once, in the result or after it", async () => {
    await using belay = openBelay({ "a.ts": CODE })
    const agent = belay.agent("late", HOST)
    const { text } = await replace(agent, "b = 2", "b = f(2")
    expect([text, await agent.run(lateFindingsText)].join().match(/added a syntax error/g)).toHaveLength(1)
  })

  it("a file that was broken already gives no finding, and each agent gets only its own", async () => {
    await using belay = openBelay({ "a.go": "package a\n\nfunc f(x int {\n\treturn\n}\n", "a.ts": CODE })
    const [one, other] = [belay.agent("one", HOST), belay.agent("other", HOST)]
    await replace(one, "\treturn", "\treturn // done", "a.go")
    await replace(other, "b = 2", "b = = 2")
    expect(await one.run(lateFindingsText)).toBeUndefined()
    expect(await other.run(lateFindingsText)).toMatch(/a\.ts added a syntax error/)
  })

  it("findings outlast a wait for them that was cut short", async () => {
    await using belay = openBelay({ "a.ts": CODE })
    const agent = belay.agent("late", HOST)
    await replace(agent, "b = 2", "b = = 2")
    // The parser is still starting.
    const early = await agent.run(
      Effect.timeoutOrElse(lateFindingsText, { duration: 1, orElse: () => Effect.undefined }),
    )
    expect(early ?? (await agent.run(lateFindingsText))).toMatch(/added a syntax error/)
  })
})

it("with any other host, the result waits for the finding", async () => {
  await using belay = openBelay({ "a.ts": CODE })
  const agent = belay.agent("waiting", { lifetime: "resident" })
  expect((await replace(agent, "b = 2", "b = = 2")).text).toMatch(/added a syntax error/)
  expect(await agent.run(lateFindingsText)).toBeUndefined()
})
