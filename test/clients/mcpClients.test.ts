/** Claude Code, Codex and Gemini CLI, each set up as docs/hosts.md says. */
import { existsSync } from "node:fs"
import { join } from "node:path"
import { describe, expect } from "vitest"
import { numbered, rowsOf } from "../support/belay.ts"
import { anchorOf, call, claudeCode, codex, fillContext, standingTokens, startClient, test } from "./support/index.ts"
import { CODEX, GEMINI, MCP_HOSTS, plugin, setUp, startWithBelay } from "./support/mcpHosts.ts"

const FILES = {
  "a.txt": "apple\nbanana\n",
  "big.txt": numbered(2000, "a line of some length"),
  ".env": "KEY=hunter2\n",
}
const file_path = "a.txt"
const replace = (anchor, text) => ({ file_path, edits: [[anchor, anchor, text]] })
const receiptIn = (text) => /Receipt (r\d+)/.exec(text)?.[1]

for (const host of MCP_HOSTS) {
  const { program, setup, belay, rulesFile, headless = {}, withoutBuiltIns } = host
  const start = (files = {}) => startWithBelay(host, { ...FILES, ...files })

  describe(program.name, () => {
    test("reads, edits and undoes, gets a long read uncut, and is kept from secrets and settings", async () => {
      const client = await start({ "sub/b.txt": "b\n", [`sub/${rulesFile}`]: "Indent with tabs.\n" })
      if (host === CODEX) client.configure({ tool_output_token_limit: 2000 })
      if (host === GEMINI) client.configure({ tools: { truncateToolOutputThreshold: 15_000 } })
      const { results } = await client.run([
        belay("read", { file_path }),
        ({ last }) => belay("edit", replace(anchorOf(last, "banana"), "cherry")),
        ({ last }) => {
          expect(client.read(file_path)).toBe("apple\ncherry\n")
          return belay("undo_last_edit", { file_path, receipt: receiptIn(last) })
        },
        belay("read", { file_path: "big.txt" }),
        ({ last }) => belay("write", { file_path: "big.txt", content: "", receipt: receiptIn(last) }),
        belay("read", { file_path: ".env" }),
        belay("write", { file_path: ".mcp.json", content: "{}" }),
        belay("read", { file_path: "sub/b.txt" }),
      ])
      const [long, overwrite, secret, settings, nested] = results.slice(3).map(({ text }) => text)
      expect([client.read(file_path), client.read("big.txt")]).toEqual([FILES[file_path], FILES["big.txt"]])
      expect(long).toContain(`Showing lines 1-${rowsOf(long).length} of 2000`)
      expect(overwrite).toMatch(/E_NOT_READ|have not seen all/)
      for (const refusal of [secret, settings]) expect(refusal).toContain("E_DENIED")
      expect(nested.includes("Indent with tabs.")).toBe(rulesFile !== undefined)
      expect((await client.exec(["belay", "doctor"])).stdout).toMatch(
        program === codex ? /^note +client.*trust/m : /^ok +client/m,
      )
    })

    test("lets a subagent neither overwrite nor undo on the strength of its parent's calls", async () => {
      const client = await start()
      const child = client.subagent([
        belay("write", { file_path, content: "" }),
        belay("undo_last_edit", { file_path }),
      ])
      await client.run([
        belay("read", { file_path }),
        ({ last }) => belay("edit", replace(anchorOf(last, "banana"), "cherry")),
        ...child.delegation,
      ])
      expect(child.results[0].text).toContain("E_NOT_READ")
      expect(child.results[1].text).toMatch(/\[E_\w*(UNDO|RECEIPT)/)
      expect(client.read(file_path)).toBe("apple\ncherry\n")
    })

    test("keeps anchors after a resume, and through compaction", async () => {
      const client = await start()
      const first = await client.run([belay("read", { file_path })])
      let anchor
      const { results, requests } = await client.resume([
        belay("edit", replace(anchorOf(first.results[0].text, "apple"), "apricot")),
        belay("read", { file_path }),
        fillContext(({ last }) => {
          anchor = anchorOf(last, "banana")
          return belay("grep", { pattern: "banana" })
        }),
        () => belay("edit", replace(anchor, "cherry")),
        belay("read", { file_path }),
      ])
      expect(requests.map(({ kind }) => kind)).toContain("compaction")
      expect(client.read(file_path)).toBe("apricot\ncherry\n")
      expect(rowsOf(results.at(-1).text)).toHaveLength(2)
    })

    test("edits the worktree, and not the main checkout", async () => {
      const client = await start()
      const edit = belay("edit", { file_path, old_string: "apple", new_string: "pear" })
      const check = ({ last }) => (expect(last).toContain("│pear"), "done")
      const { folder } = await client.run([edit, check], { worktree: true })
      expect([client.read(file_path), client.read(join(folder, file_path))]).toEqual([
        FILES[file_path],
        "pear\nbanana\n",
      ])
    })

    test("reads and does not write in its read-only mode", async () => {
      const client = await start()
      const steps = [belay("read", { file_path }), belay("write", { file_path: "new.txt", content: "x" })]
      const { results } = await client.run(steps, { readOnly: true })
      expect(results[0].text).toContain("│apple")
      expect(existsSync(join(client.project, "new.txt"))).toBe(false)
    })

    test("pays few standing tokens for Belay", async ({ annotate }) => {
      const client = await startClient(program)
      const count = async () => standingTokens(await client.run(["done"]))
      const alone = await count()
      await setUp(client, ...setup)
      client.configure(headless)
      const beside = await count()
      client.configure(withoutBuiltIns ?? {})
      const replacing = withoutBuiltIns && (await count())
      await annotate(JSON.stringify({ alone, beside, replacing }))
      expect(beside).toBeGreaterThan(alone)
      // Codex has no read tool to replace, and no setting that takes its patch tool away.
      if (replacing) expect(replacing - alone).toBeLessThanOrEqual(450)
    })
  })
}

test("claude is offered no tool that writes, unless the user asks", async () => {
  const client = await startClient(claudeCode, FILES)
  await setUp(client, "claude-code")
  const { turns, results } = await client.run([plugin("read", { file_path })])
  const names = turns[0].tools.flatMap(({ name }) => /belay__(.*)/.exec(name)?.[1] ?? [])
  expect(names.toSorted((a, b) => a.localeCompare(b))).toEqual(["grep", "read", "readcache", "reading_map"])
  expect(results[0].text).toContain("│apple")
})

test("claude has its path rules obeyed, and its subagents kept to their worktree and to reading", async () => {
  const client = await startClient(claudeCode, { ...FILES, "private/p.txt": "needle\n", "gen/g.txt": "old\n" })
  await setUp(client, "claude-code", "--edits")
  client.configure({ permissions: { deny: ["Read(./private/**)", "Edit(gen/**)"] } })
  const edit = plugin("edit", { file_path, old_string: "apple", new_string: "pear" })
  const [explorer, isolated] = [client.subagent([edit]), client.subagent([edit])]
  const delegate = ({ prompt }, more) =>
    call("Agent", { description: "Subtask", prompt, run_in_background: false, ...more })
  const { results } = await client.run([
    plugin("read", { file_path: "private/p.txt" }),
    plugin("edit", { file_path: "gen/g.txt", old_string: "old", new_string: "new" }),
    plugin("grep", { pattern: "needle" }),
    plugin("reading_map", { path: ".", preview_lines: 3 }),
    delegate(explorer, { subagent_type: "Explore" }),
    delegate(isolated, { subagent_type: "general-purpose", isolation: "worktree" }),
  ])
  expect(results[0].text).toContain("rule Read(./private/**)")
  expect(results[1].text).toContain("rule Edit(gen/**)")
  expect(results[2].text).toContain("No matches")
  expect(results[3].text).toMatch(/^(?!.*needle).*banana/s)
  expect(explorer.results[0].text).toContain("E_READ_ONLY")
  expect(isolated.results[0].text).toContain("│pear")
  expect([client.read(file_path), client.read("gen/g.txt")]).toEqual([FILES[file_path], "old\n"])
})

test("codex has the paths of its permission profile obeyed", async () => {
  const files = { ...FILES, "private/p.txt": "needle\n", "sub/s.sec": "needle\n", "gen/g.txt": "old\n" }
  const client = await startWithBelay(CODEX, files)
  const filesystem = { ":workspace_roots": { private: "deny", "*/*.sec": "deny", gen: "read" } }
  client.configure({ default_permissions: "own", permissions: { own: { extends: ":workspace", filesystem } } })
  const { belay } = CODEX
  const { results } = await client.run(
    [
      belay("read", { file_path: "private/p.txt" }),
      belay("read", { file_path: "sub/s.sec" }),
      belay("edit", { file_path: "gen/g.txt", old_string: "old", new_string: "new" }),
      belay("grep", { pattern: "needle|old" }),
      belay("edit", { file_path, old_string: "apple", new_string: "pear" }),
    ],
    { ownMode: true },
  )
  for (const { text } of results.slice(0, 3)) expect(text).toContain("permission profile")
  expect(results[3].text).toMatch(/^(?!.*│needle).*│old/s)
  expect([client.read(file_path), client.read("gen/g.txt")]).toEqual(["pear\nbanana\n", "old\n"])
})

test("gemini has its .geminiignore obeyed", async () => {
  const client = await startWithBelay(GEMINI, { ".geminiignore": "private/\n", "private/p.txt": "needle\n" })
  const { results } = await client.run([GEMINI.belay("read", { file_path: "private/p.txt" })])
  expect(results[0].text).toContain("It is in .geminiignore")
})

test("claude has a turn taken back by belay rewind, is told so, and gets nested rules again after compaction", async () => {
  const client = await startClient(claudeCode, { ...FILES, "sub/b.txt": "b\n", "sub/CLAUDE.md": "Use tabs.\n" })
  await setUp(client, "claude-code", "--edits")
  await client.run([
    plugin("edit", { file_path, old_string: "apple", new_string: "pear" }),
    call("Write", { file_path: join(client.project, "own.txt"), content: "x" }),
  ])
  client.write({ "sub/b.txt": "by the user\n" })
  const [turn] = /^\w+/.exec((await client.exec(["belay", "rewind"])).stdout)
  expect(await client.exec(["belay", "rewind", turn, "--apply"])).toMatchObject({ code: 0 })
  expect([client.read(file_path), client.read("sub/b.txt")]).toEqual([FILES[file_path], "by the user\n"])
  expect(existsSync(join(client.project, "own.txt"))).toBe(false)

  const read = plugin("read", { file_path: "sub/b.txt" })
  const { turns, results } = await client.resume([read, read, fillContext(plugin("grep", { pattern: "x" })), read])
  expect(JSON.stringify(turns[0].body)).toMatch(/UserPromptSubmit[^"]*own\.txt/)
  expect([0, 1, 3].map((index) => results[index].text.includes("Use tabs."))).toEqual([true, false, true])
})

for (const program of [claudeCode, codex]) {
  test(`${program.name} edits its worktree though --root names the main checkout`, async () => {
    const client = await startClient(program, FILES)
    client.connectMcp("--root", client.project)
    const edit = program.mcp("edit", { file_path, old_string: "apple", new_string: "pear" })
    const { folder } = await client.run([edit], { worktree: true })
    expect([client.read(file_path), client.read(join(folder, file_path))]).toEqual([FILES[file_path], "pear\nbanana\n"])
  })
}
