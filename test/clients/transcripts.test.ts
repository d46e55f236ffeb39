/** What Belay takes from the transcripts of Claude Code, Codex and Gemini CLI: short re-reads, a fork's anchors, and Points. */
import { describe, expect } from "vitest"
import { numbered, rowsOf } from "../support/belay.ts"
import { anchorOf, call, fillContext, test } from "./support/index.ts"
import { CLAUDE, CODEX, MCP_HOSTS, startWithBelay } from "./support/mcpHosts.ts"

const FILES = { "long.txt": numbered(40, "line"), "a.txt": "apple\nbanana\n", "b.txt": "carrot\n" }
const long = { file_path: "long.txt" }
const replace = (file_path, anchor, text) => ({ file_path, edits: [[anchor, anchor, text]] })
const rowCounts = (results) => results.map(({ text }) => rowsOf(text).length)

for (const host of MCP_HOSTS.filter(({ program }) => program.forks)) {
  const { program, belay } = host
  const read = belay("read", long)

  describe(program.name, () => {
    test("leaves out of a re-read the rows that the model has, also after a resume, but not after compaction", async () => {
      const client = await startWithBelay(host, FILES)
      const first = await client.run([[read, belay("read", { file_path: "a.txt" })]])
      const other = belay("read", { file_path: "b.txt" })
      const { results } = await client.resume([read, read, fillContext(other), read, read])
      expect(rowCounts([first.results[0], ...results.toSpliced(2, 1)])).toEqual([40, 0, 40, 40, 0])
      expect(results[0].text).toContain("[lines 1-40 unchanged")
    })

    test("gives a fork of a fork the anchors that it saw, and not the right to overwrite another file", async () => {
      const client = await startWithBelay(host, FILES)
      const { results } = await client.run([belay("read", { file_path: "a.txt" })])
      await client.fork(["This fork makes no call."])
      const forked = await client.fork([
        belay("edit", replace("a.txt", anchorOf(results[0].text, "banana"), "cherry")),
        belay("write", { file_path: "b.txt", content: "" }),
      ])
      expect([client.read("a.txt"), client.read("b.txt")]).toEqual(["apple\ncherry\n", "carrot\n"])
      expect(forked.results[1].text).toContain("E_NOT_READ")
    })
  })
}

for (const host of MCP_HOSTS) {
  const { program, belay, withHooks } = host
  const read = belay("read", long)

  test(`${program.name} stashes a Point without the model, and continues from it in a new session`, async () => {
    const client = await startWithBelay(host, FILES)
    const prefix = host === CLAUDE ? "/belay:" : "belay:"
    const edit = belay("edit", { file_path: "a.txt", old_string: "apple", new_string: "pear" })
    await client.run([[read, belay("read", { file_path: "b.txt" })], "Seen."], { ...withHooks, prompt: "Look" })
    const { requests } = await client.resume([fillContext(edit), "Pears it is."], {
      ...withHooks,
      prompt: "Swap the fruit",
    })
    expect(requests.map(({ kind }) => kind)).toContain("compaction")
    const stash = await client.resume([], { ...withHooks, prompt: `${prefix}point-stash Fruit`, mayStop: true })
    const [point] = JSON.parse((await client.exec(["belay", "points", "list", "--json"])).stdout)
    expect(stash.turns).toEqual([])
    expect(point).toMatchObject({
      title: "Fruit",
      requests: ["Look", "Swap the fruit"],
      answer: "Pears it is.",
      gaps: [],
    })
    expect(Object.fromEntries(point.files.map(({ path, changed }) => [path, changed]))).toEqual({
      "long.txt": false,
      "b.txt": false,
      "a.txt": true,
    })

    const load = host === CLAUDE ? [call("ToolSearch", { query: `select:${belay("point_search", {}).name}` })] : []
    const { turns, results } = await client.run([...load, belay("point_search", { query: "carrot" })], {
      ...withHooks,
      prompt: `${prefix}point-continue ${point.id} Now the vegetables`,
    })
    const opening = turns[0].messages.map(({ text }) => text).join("\n")
    for (const text of [`stored up to Point ${point.id}`, "Now the vegetables"]) expect(opening).toContain(text)
    expect(results.at(-1).text).toMatch(new RegExp(`${point.id}.*carrot`, "s"))
  })
}

test("claude gets every row again while it has the API clear old results", async () => {
  const client = await startWithBelay(CLAUDE, FILES)
  const clearing = { context_management: { edits: [{ type: "clear_tool_uses_20250919" }] } }
  const read = CLAUDE.belay("read", long)
  const { results, turns } = await client.run([read, read], {
    env: { CLAUDE_CODE_EXTRA_BODY: JSON.stringify(clearing) },
  })
  expect(JSON.stringify(turns[1].body)).toContain("clear_tool_uses")
  expect(rowCounts(results)).toEqual([40, 40])
})

test("claude's subagent gets the rows that only its parent has, and a short re-read of its own", async () => {
  const client = await startWithBelay(CLAUDE, FILES)
  const read = CLAUDE.belay("read", long)
  const child = client.subagent([read, read])
  await client.run([read, ...child.delegation])
  expect(rowCounts(child.results)).toEqual([40, 0])
})

test("claude's forked subagent edits by its parent's anchors", async () => {
  const client = await startWithBelay(CLAUDE, FILES)
  let rows
  const fork = client.subagent([() => CLAUDE.belay("edit", replace("a.txt", anchorOf(rows, "apple"), "pear"))])
  const start = call("Agent", { description: "Subtask", prompt: fork.prompt, subagent_type: "fork" })
  await client.run([CLAUDE.belay("read", { file_path: "a.txt" }), ({ last }) => ((rows = last), start)], {
    env: { CLAUDE_CODE_FORK_SUBAGENT: "1" },
  })
  expect(client.read("a.txt")).toBe("pear\nbanana\n")
})

test("codex's subagent edits by the anchors of the history that it was given, and of no other", async () => {
  const client = await startWithBelay(CODEX, FILES)
  let rows
  const edit = (line) => () => CODEX.belay("edit", replace("a.txt", anchorOf(rows, line), line.toUpperCase()))
  const [heir, stranger] = [client.subagent([edit("apple")]), client.subagent([edit("banana")])]
  const withHistory = call("spawn_agent", { task_name: "heir", message: heir.prompt }, "collaboration")
  await client.run([
    CODEX.belay("read", { file_path: "a.txt" }),
    ({ last }) => ((rows = last), withHistory),
    heir.delegation[1],
    ...stranger.delegation,
  ])
  expect(stranger.results[0].text).toMatch(/\[E_/)
  expect(client.read("a.txt")).toBe("APPLE\nbanana\n")
})

test("codex gets again the rows that it cut, or that a script never printed", async () => {
  const client = await startWithBelay(CODEX, FILES)
  const server = { omit_tools_from: ["deferred"], tools: { read: { output_token_limit: 60 } } }
  client.configure({ mcp_servers: { belay: server } })
  const read = CODEX.belay("read", long)
  const { results } = await client.run([
    call("exec", `await tools.mcp__belay__read(${JSON.stringify(long)})`),
    read,
    read,
  ])
  expect(results[1].text).toContain("truncated")
  expect(results[1].text).not.toContain("unchanged")
  expect(results[2].text).not.toContain("lines 1-40 unchanged")
})
