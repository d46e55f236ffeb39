/** What the hooks of Claude Code, Codex and Gemini CLI add: rewind, and a diff before approval. */
import { existsSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { numbered, rowsOf } from "../support/belay.ts"
import { anchorOf, call, codexScript, test } from "./support/index.ts"
import { CLAUDE, CODEX, GEMINI, MCP_HOSTS, startWithBelay } from "./support/mcpHosts.ts"

const file_path = "a.txt"
const FILES = { [file_path]: "apple\nbanana *ripe* `x`\n", "b.txt": "b\n", "long.txt": numbered(40, "line") }
const DIFF = /--- a\/a\.txt.*\n.*\n.*@@ -1,2 \+1,1 @@.*\n.* apple.*\n.*-banana \*ripe\* `x`/

/** The edit's own arguments are two anchors and an empty text, so only a diff can show what goes. */
const deleteBanana = ({ belay }) => [
  belay("read", { file_path }),
  ({ last }) => belay("edit", { file_path, edits: [[anchorOf(last, "banana"), anchorOf(last, "banana"), ""]] }),
  "All gone.",
]

for (const host of MCP_HOSTS.filter((host) => host !== CLAUDE)) {
  const { program, belay, withHooks } = host

  test(`${program.name} has a turn taken back by belay rewind, with its subagent's and its own tools' work, and is told so`, async () => {
    const client = await startWithBelay(host, FILES)
    const own =
      host === CODEX
        ? codexScript("apply_patch", "*** Begin Patch\n*** Add File: own.txt\n+x\n*** End Patch")
        : call("write_file", { file_path: "own.txt", content: "x" })
    const child = client.subagent([belay("write", { file_path: "child.txt", content: "x" })])
    await client.run(
      [belay("edit", { file_path, old_string: "apple", new_string: "pear" }), own, ...child.delegation],
      withHooks,
    )
    const made = () => ["own.txt", "child.txt"].filter((name) => existsSync(join(client.project, name)))
    expect(made()).toHaveLength(2)
    client.write({ "b.txt": "by the user\n" })
    const [turn] = /^\w+/.exec((await client.exec(["belay", "rewind"])).stdout)
    expect(await client.exec(["belay", "rewind", turn, "--apply"])).toMatchObject({ code: 0 })
    expect([client.read(file_path), client.read("b.txt"), made()]).toEqual([FILES[file_path], "by the user\n", []])
    const { turns } = await client.resume(["done"], withHooks)
    expect(turns[0].messages.map(({ text }) => text).join("\n")).toMatch(/took back.*own\.txt/)
  })
}

test("claude shows the diff in its approval prompt, and writes nothing else than was shown", async () => {
  const client = await startWithBelay(CLAUDE, FILES)
  const [read, edit] = deleteBanana(CLAUDE)
  const again = CLAUDE.belay("edit", { file_path, old_string: "apple", new_string: "pear" })
  const screen = client.open([read, edit, again, "All gone."], ["--permission-mode=default", "go"])
  expect(await screen.shows(/Do you want to proceed/)).toMatch(DIFF)
  expect(client.read(file_path)).toBe(FILES[file_path])
  await screen.type("\r")
  await screen.shows(/\+pear.*Do you want to proceed/s)
  client.write({ [file_path]: "an apple a day\n" })
  await screen.type("\r")
  expect(await screen.shows(/All gone/)).toMatch(DIFF)
  expect(screen.results.slice(1).map(({ isError }) => isError)).toEqual([false, true])
  expect(client.read(file_path)).toBe("an apple a day\n")
  expect(JSON.stringify(screen.turns.at(-1).body)).not.toMatch(/@@ -1,|_diff|_belay"/)
})

test("claude edits unasked where a rule allows it, twice in one message, and a headless run without a rule ends", async () => {
  const client = await startWithBelay(CLAUDE, FILES)
  const edit = (old_string, new_string) => CLAUDE.belay("edit", { file_path, old_string, new_string })
  const manual = "--permission-mode=default"
  await client.run([edit("apple", "pear")], { args: [manual] })
  expect(client.read(file_path)).toBe(FILES[file_path])
  await client.run([[edit("apple", "pear"), edit("banana", "lime")]], {
    args: [manual, "--allowedTools=mcp__plugin_belay_belay"],
  })
  expect(client.read(file_path)).toMatch(/^pear\nlime/)
})

test("gemini shows the diff above its approval prompt", async () => {
  const client = await startWithBelay(GEMINI, FILES)
  const screen = client.open(deleteBanana(GEMINI), ["--model=gemini-2.5-pro"])
  await screen.shows(/1 MCP server.*Type your message/s)
  await screen.type("go", "\r")
  const asking = await screen.shows(/Allow execution/)
  expect(asking).toMatch(DIFF)
  expect(asking).not.toContain("Policy file warning")
  expect(client.read(file_path)).toBe(FILES[file_path])
  await screen.type("\r")
  await screen.shows(/All gone/)
  expect(client.read(file_path)).toBe("apple\n")
  expect(JSON.stringify(screen.turns.at(-1).body)).not.toMatch(/@@ -1|modified by a hook/)
})

test("codex, with its hooks trusted, shows the diff when it asks, forgets a rewound read, and obeys plan mode", async () => {
  const client = await startWithBelay(CODEX, FILES)
  client.configure({ mcp_servers: { belay: { tools: { edit: { approval_mode: "prompt" } } } } })
  const read = CODEX.belay("read", { file_path: "long.txt" })
  const write = CODEX.belay("write", { file_path: "new.txt", content: "x" })
  const screen = client.open([...deleteBanana(CODEX), read, "Read it.", read, "Read again.", write, "Planned."])
  await screen.shows(/Trust all/)
  await screen.type("2", "\r")
  await screen.shows(/Ask Codex/)
  await screen.type("go", "\r")
  expect(await screen.shows(/Allow the belay MCP server/)).toMatch(DIFF)
  await screen.type("\r")
  await screen.shows(/Worked for.*All gone/s)
  expect(client.read(file_path)).toBe("apple\n")
  expect((await client.exec(["belay", "doctor"])).stdout).toMatch(/^ok +client +codex/m)

  await screen.type("read", "\r")
  await screen.shows(/All gone.*Worked for.*Read it/s)
  await screen.type("\x1b", "\x1b")
  await screen.shows(/↵ rewind/)
  await screen.type("\r")
  await screen.shows(/Conversation reverted/)
  await screen.type("\r")
  await screen.shows(/reverted.*Worked for.*Read again/s)
  expect(rowsOf(screen.results[3].text)).toHaveLength(40)

  await screen.type("/plan", "\r", "plan it", "\r")
  await screen.shows(/Planned/)
  expect(screen.results[4].text).toContain("E_READ_ONLY")
})
