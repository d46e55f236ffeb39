import { afterAll, expect, it } from "vitest"
import { call, createHost } from "../support/dshHost.ts"
import { contentOf, delegate, meddle, read, withMeddler } from "./steps.ts"

const host = createHost()
afterAll(host.dispose)

const CODE = "const a = 1\n\nconst b = 2\n"
const edit = (old_string, new_string) => call("edit", { file_path: "a.ts", old_string, new_string })
const findingsIn = ({ messages }) =>
  messages.map(({ content }) => String(content)).filter((text) => text.includes("added a syntax error"))

it("a syntax error that a session's first edit adds is in the very next request, once, with its row", async () => {
  const { results, turns, workspace } = await host.run({
    files: { "a.ts": CODE },
    script: [
      edit("b = 2", "b = = 2"),
      ({ request }) => {
        const [, anchor] = /(\w{3})│const b = = 2$/m.exec(findingsIn(request.body)[0])!
        return call("edit", { file_path: "a.ts", edits: [[anchor, anchor, "const b = 3"]] })
      },
      read("a.ts"),
    ],
  })
  expect(results[0].text).not.toMatch(/syntax/i)
  expect(turns.map((turn) => findingsIn(turn).length)).toEqual([0, 1, 1, 1])
  expect(findingsIn(turns[1])[0]).toContain("Your change to a.ts added a syntax error: Unexpected token")
  expect(contentOf(workspace, "a.ts")).toBe("const a = 1\n\nconst b = 3\n")
})

it("a subagent is told of its own error, and its parent is not", async () => {
  let told
  const { turns } = await host.run({
    files: { "a.ts": CODE },
    script: [delegate()],
    subagents: [[edit("b = 2", "b = = 2"), ({ request }) => ((told = findingsIn(request.body)), "done")]],
  })
  expect(told).toHaveLength(1)
  expect(findingsIn(turns.at(-1))).toEqual([])
})

it("the finding goes the way of its result, if another plugin replaces that", async () => {
  const { results, turns } = await host.run({
    files: { "a.ts": CODE },
    patch: withMeddler(),
    script: [meddle("blockNext"), edit("b = 2", "b = = 2")],
  })
  expect(results[1].text).toBe("blocked")
  expect(turns.flatMap(findingsIn)).toEqual([])
})
