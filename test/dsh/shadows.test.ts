import { countTokens as cl100k } from "gpt-tokenizer/encoding/cl100k_base"
import { countTokens as o200k } from "gpt-tokenizer/encoding/o200k_base"
import { join } from "node:path"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { call, createHost } from "../support/dshHost.ts"
import type { Web } from "../support/dshWeb.ts"
import {
  as,
  byLabel,
  contentOf,
  delegate,
  hasAnchoredEdit,
  meddle,
  read,
  replace,
  rowCount,
  toolNames,
  toolOf,
  undo,
  withMeddler,
} from "./steps.ts"

const host = createHost()
afterAll(host.dispose)

const files = { "a.txt": "one\n" }
const builtInEdit = call("edit", { file_path: "a.txt", old_string: "one", new_string: "1" })

describe("in the web profile", () => {
  let web: Web
  beforeAll(async () => void (web = await host.startWeb({ patch: withMeddler() })))

  it("stays out of the minimal preset, and follows a blank session from one preset to another", async () => {
    const toolsAfter = async (first: string, second: string) => {
      const session = await web.newSession(host.workspace(), first)
      await web.rpc("agentPreset.select", { sessionId: session.id, agentPreset: second })
      return (await session.turn()).turns[0]
    }
    expect(toolNames(await toolsAfter("standard", "minimal"))).toEqual(["bash", "meddle", "str_replace_editor"])
    const standard = await toolsAfter("minimal", "standard")
    expect(hasAnchoredEdit(standard)).toBe(true)
    expect(toolNames(standard)).toEqual(expect.arrayContaining(["undo_last_edit", "reading_map", "readcache"]))
  })

  it("gives up edit and undo when an agent is denied edit in mid-session", async () => {
    const session = await web.newSession(host.workspace(files))
    const { results, turns } = await session.turn([
      read("a.txt"),
      (input) => [meddle("deny", "edit"), replace("a.txt", "one", "1")(input), undo("a.txt")],
    ])
    for (const { text } of results.slice(2)) expect(text).toContain("unknown tool")
    expect(toolNames(turns[2])).not.toContain("edit")
    expect(contentOf(session.workspace, "a.txt")).toBe("one\n")
  })

  it("gives the built-ins back when it is unloaded, and its anchors hold when it is loaded again", async () => {
    const session = await web.newSession(host.workspace(files))
    const { results, turns } = await session.turn([
      read("a.txt"),
      meddle("unload"),
      as("plain", read("a.txt")),
      meddle("load"),
      replace("a.txt", "one", "1"),
    ])
    expect(turns.map(hasAnchoredEdit)).toEqual([true, true, false, false, true, true])
    expect(toolNames(turns[2]).filter((name) => /undo|reading_map|readcache/.test(name))).toEqual([])
    expect(turns[2].messages[0].content).toContain("Results include line numbers")
    expect(byLabel(results).plain).toContain("1: one")
    expect(contentOf(session.workspace, "a.txt")).toBe("1\n")
    expect(web.output.stderr).not.toContain("belay:")
  })
})

it("gives a subagent anchors, but no edit or undo that its filter denies", async () => {
  const config = { provider: "spawn", toolName: "subagent", toolFilter: { deny: ["edit"] } }
  const run = await host.run({
    files,
    patch: [{ id: "tool-subagent", config }],
    script: [delegate()],
    subagents: [[read("a.txt"), replace("a.txt", "one", "1"), builtInEdit, undo("a.txt")]],
  })
  const [shown, ...denied] = run.subagentResults[0]
  expect(rowCount(shown.text)).toBe(1)
  expect(denied.map(({ text }) => text.includes("unknown tool"))).toEqual([true, true, true])
  expect(contentOf(run.workspace, "a.txt")).toBe("one\n")
})

it("follows a change that str_replace_editor makes behind its back", async () => {
  const insert = { command: "insert", insert_line: 0, new_str: "zero" }
  const run = await host.run({
    files: { "a.txt": "one\ntwo\n" },
    script: [
      read("a.txt"),
      ({ workspace }) => call("str_replace_editor", { ...insert, path: join(workspace, "a.txt") }),
      replace("a.txt", "two", "2"),
    ],
  })
  expect(contentOf(run.workspace, "a.txt")).toBe("zero\none\n2\n")
})

it("adds at most 450 tokens to DSH's first request", async () => {
  const bare = createHost({ belay: false })
  const workspace = host.workspace()
  const [[ours], [theirs]] = [(await host.run({ workspace })).turns, (await bare.run({ workspace })).turns]
  await bare.dispose()
  const sent = ({ messages, tools = [] }) =>
    [...messages.map(({ content }) => content), ...tools]
      .map((part) => (typeof part === "string" ? part : JSON.stringify(part)))
      .join("\n\n")

  expect(ours.messages[0].content).not.toMatch(/Results include line numbers|replaces literal old_string/)
  expect(Object.keys(toolOf(ours, "edit")!.parameters.properties)).toEqual(
    expect.arrayContaining(["edits", "old_string", "new_string", "replace_all", "sandbox_permissions"]),
  )
  for (const count of [o200k, cl100k]) expect(count(sent(ours)) - count(sent(theirs))).toBeLessThanOrEqual(450)
})

describe("leaves DSH's own read and edit in place, and says why,", () => {
  const expectBuiltIns = async (options: object, reason: RegExp) => {
    const run = await host.run({ files, script: [read("a.txt"), builtInEdit], ...options })
    expect(run.code).toBe(0)
    expect(run.turns.some(hasAnchoredEdit)).toBe(false)
    expect(toolNames(run.turns[0])).not.toContain("undo_last_edit")
    expect(run.results[0].text).toContain("1: one")
    expect(run.stderr.match(/belay: DSH's own read and edit stay in place\..*/g)).toEqual([
      expect.stringMatching(reason),
    ])
    return contentOf(run.workspace, "a.txt")
  }

  it("when its store cannot be used", async () => {
    const BELAY_HOME = join(host.workspace({ "a-file": "" }), "a-file", "home")
    expect(await expectBuiltIns({ env: { BELAY_HOME } }, /The store .* cannot be used/)).toBe("1\n")
  })

  it("when DSH lacks something that it needs", async () => {
    expect(await expectBuiltIns({ patch: withMeddler({ without: "readBytes" }) }, /lacks fs\.readBytes/)).toBe("1\n")
  })

  it("when another plugin has replaced one of them", async () => {
    expect(await expectBuiltIns({ patch: withMeddler({ rival: true }) }, /Another plugin/)).toBe("one\n")
  })
})
