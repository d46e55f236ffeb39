/** Promise 5 in the real host: text is left out, and rows count as shown, only for what reached the model. */
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { call, createHost } from "../support/dshHost.ts"
import type { Web } from "../support/dshWeb.ts"
import type { Result } from "../support/scriptedModel.ts"
import {
  anchorOf,
  as,
  byLabel,
  contentOf,
  delegate,
  line,
  meddle,
  numbered,
  program,
  read,
  replace,
  rowCount,
  undo,
  withMeddler,
  write,
} from "./steps.ts"

const host = createHost()
let web: Web
const start = async () => void (web = await host.startWeb({ patch: withMeddler() }))
beforeAll(start)
afterAll(host.dispose)

const LINES = 100
const open = (preset?: string, files: Record<string, string> = { "a.txt": numbered(LINES) }) =>
  web.newSession(host.workspace(files), preset)
const rowCounts = ({ results }) => results.map(({ text }) => rowCount(text))
const OVERFLOW = { status: 400, error: "This model's maximum context length is exceeded." }

describe("a re-read", () => {
  it("is short while the model has the rows, and whole when it asks again", async () => {
    const turn = await (await open()).turn([read("a.txt"), read("a.txt"), read("a.txt")])
    expect(rowCounts(turn)).toEqual([LINES, 0, LINES])
  })

  it("does not lean on a result of the same message, which the model has not been sent", async () => {
    const turn = await (await open()).turn([[read("a.txt"), call("glob", { pattern: "*" }), read("a.txt")]])
    expect(rowCounts(turn)).toEqual([LINES, 0, LINES])
  })

  it("is whole after compaction, which ends no anchor", async () => {
    const session = await open()
    const { results: shown } = await session.turn([read("a.txt")])
    await session.turn()
    await session.command("/compact")
    const turn = await session.turn([replace("a.txt", line(50), "edited", { shown }), read("a.txt")])
    expect(JSON.stringify(turn.turns[0].messages)).not.toContain(line(50))
    expect(turn.results[1].text).toContain(`│${line(10)}\n`)
    expect(turn.results[1].text).toContain(`│${line(90)}\n`)
    expect(contentOf(session.workspace, "a.txt")).toContain("\nedited\n")
  })

  it("is short in a fork only for what was read before it, and the fork's anchors work", async () => {
    const session = await open(undefined, { "a.txt": numbered(LINES), "b.txt": numbered(LINES, "row") })
    const { results: shown } = await session.turn([read("a.txt")])
    const fork = await session.fork()
    const { results: later } = await session.turn([read("b.txt")])
    const turn = await fork.turn([
      read("a.txt"),
      replace("a.txt", line(5), "edited", { shown }),
      as("notShown", replace("b.txt", line(5, "row"), "edited", { shown: later })),
      as("b", read("b.txt", { offset: 20 })),
    ])
    expect(rowCounts(turn)[0]).toBe(0)
    expect(byLabel(turn.results).notShown).toMatch(/^\[E_/)
    expect(byLabel(turn.results).b).toContain(`│${line(90, "row")}\n`)
    expect(contentOf(session.workspace, "a.txt")).toContain("\nedited\n")
    expect(contentOf(session.workspace, "b.txt")).toBe(numbered(LINES, "row"))
  })

  it("is whole for a subagent, and for a forked one short only for the turns that it inherited", async () => {
    const session = await open(undefined, { "a.txt": numbered(LINES), "b.txt": numbered(LINES, "row") })
    const { results: shown } = await session.turn([read("a.txt")])
    const { subagentResults } = await session.turn([read("b.txt"), delegate(), delegate("subagent_fork")], {
      subagents: [
        [as("foreign", replace("a.txt", line(5), "spawned", { shown })), as("a", read("a.txt", { offset: 20 }))],
        [read("a.txt"), read("b.txt"), replace("a.txt", line(6), "forked", { shown })],
      ],
    })
    expect(byLabel(subagentResults[0]).foreign).toMatch(/^\[E_/)
    expect(rowCount(byLabel(subagentResults[0]).a)).toBe(LINES - 19)
    expect(rowCounts({ results: subagentResults[1] }).slice(0, 2)).toEqual([0, LINES])
    expect(contentOf(session.workspace, "a.txt")).toBe(numbered(LINES).replace(line(6), "forked"))
  })

  it("is not needed in the fork of a session whose program was shown the rows", async () => {
    const session = await open("code")
    const { results } = await session.turn([
      program(`return (await tools.read({ file_path: "a.txt" })).rows.slice(0, 3)`),
    ])
    const edits = JSON.stringify([[results[0].text, results[0].text, "edited"]])
    await (await session.fork()).turn([program(`await tools.edit({ file_path: "a.txt", edits: ${edits} })`)])
    expect(contentOf(session.workspace, "a.txt")).toMatch(/^edited\n/)
  })

  it("is never short for a program, and a program's read proves nothing", async () => {
    const count = `(await tools.read({ file_path: "a.txt" })).rows.split("\\n").length`
    const { results } = await host.run({
      env: { DSH_TOOLS_MODE: "both" },
      files: { "a.txt": numbered(LINES) },
      script: [program(`return [${count}, ${count}].join()`), read("a.txt"), program(`return ${count}`)],
    })
    expect([results[0].text, rowCount(results[1].text), results[2].text]).toEqual([
      `${LINES},${LINES}`,
      LINES,
      `${LINES}`,
    ])
  })
})

/** A range whose two ends the model has, but whose middle it may not. */
const replaceAll = (count: number, shown: Array<Result> = []) =>
  replace("a.txt", line(1), "gone", { to: line(count), shown })

describe("rows that do not reach the model", () => {
  const pruning = [
    { id: "llm-deepseek", config: { models: [{ id: "deepseek-v4-flash", contextWindow: 22_000, maxTokens: 1000 }] } },
  ]

  it("are not shown when a read is pruned before it is sent, and come whole on a re-read", async () => {
    const run = await host.run({
      patch: pruning,
      files: { "a.txt": numbered(1000) },
      script: [
        as("pruned", read("a.txt")),
        as("again", read("a.txt", { offset: 600, limit: 100 })),
        as("edit", replaceAll(1000)),
      ],
    })
    const said = byLabel(run.results)
    expect(rowCount(said.pruned)).toBeLessThan(200)
    expect(said.edit).toMatch(/^\[E_RANGE_UNSERVED\]/)
    expect(rowCount(said.again)).toBe(100)
    expect(contentOf(run.workspace, "a.txt")).toBe(numbered(1000))
  })

  it("stay shown when they are pruned after the model had them, but come whole on a re-read", async () => {
    const session = await open(undefined, { "a.txt": numbered(400) })
    const { results, turns } = await session.turn([
      read("a.txt"),
      call("glob", { pattern: "*" }),
      OVERFLOW,
      replace("a.txt", line(150), "gone", { to: line(160) }),
      as("again", read("a.txt", { offset: 200, limit: 100 })),
    ])
    expect(JSON.stringify(turns[3].messages)).not.toContain(line(250))
    expect(rowCount(byLabel(results).again)).toBe(100)
    expect(contentOf(session.workspace, "a.txt")).toContain(`${line(149)}\ngone\n${line(161)}\n`)
  })

  it("are not shown when a result is spilled, and come whole on a re-read", async () => {
    const wide = `${"wide ".repeat(350)}\n`
    const run = await host.run({
      patch: [{ id: "spill-policy", config: { maxInlineBytes: 900 } }],
      files: { "a.txt": `one ${wide}`, "b.txt": numbered(LINES, "row") },
      script: [
        as("edit", call("edit", { file_path: "a.txt", old_string: "one", new_string: "1" })),
        as("grep", call("grep", { pattern: "row" })),
        as("range", write("a.txt", "gone")),
        replace("b.txt", line(1, "row"), "found"),
        as("again", read("b.txt", { offset: 30, limit: 40 })),
      ],
    })
    const said = byLabel(run.results)
    expect(said.edit).toContain("Full formatted result stored at")
    expect(said.grep).toContain("Full formatted result stored at")
    expect(said.range).toMatch(/^\[E_RANGE_UNSERVED\]/)
    expect(rowCount(said.again)).toBe(40)
    expect(contentOf(run.workspace, "a.txt")).toBe(`1 ${wide}`)
    expect(contentOf(run.workspace, "b.txt")).toMatch(/^found\n/)
  })

  const ends = [read("a.txt", { limit: 1 }), read("a.txt", { offset: LINES })]

  it("are not shown when a hook blocks the result, and do not let write overwrite the file", async () => {
    const session = await open(undefined, { "a.txt": numbered(LINES), "b.txt": "unseen\n" })
    const { results } = await session.turn([
      ...ends,
      meddle("blockNext"),
      as("blocked", read("a.txt", { offset: 2, limit: LINES - 2 })),
      as("edit", replaceAll(LINES)),
      meddle("blockNext"),
      read("b.txt"),
      as("write", write("b.txt", "gone")),
    ])
    expect(byLabel(results)).toMatchObject({
      blocked: "blocked",
      edit: expect.stringMatching(/^\[E_RANGE_UNSERVED\]/),
      write: expect.stringMatching(/^\[E_RANGE_UNSERVED\] You have not seen all of b\.txt/),
    })
  })

  it("are not shown when the call is aborted", async () => {
    const session = await open()
    const first = await session.turn([
      ...ends,
      meddle("abortAfterNext"),
      read("a.txt", { offset: 2, limit: LINES - 2 }),
    ])
    const { results } = await session.turn([replaceAll(LINES, first.results)])
    expect(results[0].text).toMatch(/^\[E_RANGE_UNSERVED\]/)
  })
})

describe("an aborted edit", () => {
  it("says so if it was made, and can be undone", async () => {
    const session = await open()
    await session.turn([read("a.txt"), meddle("abortAfterNext"), replace("a.txt", line(1), "edited")])
    expect(contentOf(session.workspace, "a.txt")).toMatch(/^edited\n/)
    const { turns } = await session.turn([undo("a.txt")])
    expect(JSON.stringify(turns[0].messages)).toContain("aborted, but its change had already been made")
    expect(contentOf(session.workspace, "a.txt")).toBe(numbered(LINES))
  })

  it("writes nothing if the abort came first", async () => {
    const session = await open()
    const escalation = { sandbox_permissions: "danger-full-access", justification: "to wait for an answer" }
    await session.turn([read("a.txt"), meddle("abortBeforeWrite"), replace("a.txt", line(1), "edited", escalation)])
    expect(contentOf(session.workspace, "a.txt")).toBe(numbered(LINES))
  })
})

it("keeps anchors, undo and its proof of what the model has across a kill", async () => {
  const [kept, compacted] = [await open(), await open()]
  const { results: shown } = await kept.turn([read("a.txt"), replace("a.txt", line(1), "edited")])
  await compacted.turn([read("a.txt")])
  await compacted.turn()
  await compacted.command("/compact")
  // DSH writes a session's log out before each model request.
  await Promise.all([kept.turn(), compacted.turn()])
  await web.stop("SIGKILL")
  await start()

  const resumed = web.session(kept.id, kept.workspace)
  const turn = await resumed.turn([
    read("a.txt", { offset: 10 }),
    undo("a.txt"),
    replace("a.txt", line(50), "later", { shown }),
  ])
  expect(rowCounts(turn)[0]).toBe(0)
  expect(contentOf(kept.workspace, "a.txt")).toBe(numbered(LINES).replace(line(50), "later"))
  const again = await web.session(compacted.id, compacted.workspace).turn([read("a.txt")])
  expect(rowCounts(again)).toEqual([LINES])
  expect(anchorOf(turn.results, line(1))).toBe(anchorOf(shown.slice(0, 1), line(1)))
})
