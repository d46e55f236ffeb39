import { symlinkSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { anchorOf, call, fillContext, opencode, standingTokens, startClient, test } from "./support/index.ts"

const PICTURE = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
)

const lines = (count, word = "line") => Array.from({ length: count }, (_, at) => `${word} number ${at + 1}\n`).join("")
const rowCount = (text) => text.match(/^\w+│/gm)?.length ?? 0
const toolNames = (request) => request.tools.map(({ name }) => name)

const read = (filePath) => call("read", { filePath })
const replace = (filePath, old_string, new_string) => call("edit", { filePath, old_string, new_string })
const insert = (filePath, anchor, text) => call("edit", { filePath, edits: [["after", anchor, text]] })

/** A step that first checks the result of the one before. */
const after = (check, step) => (input) => {
  check(input.last, input)
  return typeof step === "function" ? step(input) : step
}
const saying = (pattern, step) => after((last) => expect(last).toMatch(pattern), step)

const withBelay = async (files, settings = {}) => {
  const client = await startClient(opencode, files)
  client.configure({ plugin: [client.belayPackage], snapshot: false, ...settings })
  return client
}

test("opencode reads, edits and undoes through Belay, for no more standing tokens", async () => {
  const client = await startClient(opencode, {
    "a.ts": "export const one = () => {\n  return 1\n}\n",
    "long.txt": lines(2500, "a"),
    "wide.txt": lines(1900, "a much wider line than most, with its"),
    "sub/AGENTS.md": "Always use tabs here.\n",
    "sub/b.txt": "b\n",
    "dot.png": PICTURE,
  })
  const alone = await standingTokens(await client.run([]))
  expect(await client.exec(["belay", "setup", "opencode", "--yes"])).toMatchObject({ code: 0 })
  const run = await client.run([
    call("read", { file_path: "a.ts", symbol: "one" }),
    ({ last }) => insert("a.ts", anchorOf(last, "return 1"), "  if ("),
    saying(/syntax/i, call("undo_last_edit", { filePath: "a.ts" })),
    [read("long.txt"), read("wide.txt"), read("sub/b.txt"), read("dot.png"), call("grep", { pattern: "return" })],
    [read("sub/b.txt"), read("long.txt"), call("write", { filePath: "wide.txt", content: "gone\n" })],
    call("reading_map", { path: "." }),
  ])
  const [long, wide, nested, , found, nestedAgain, longAgain, overwrite, map] = run.results.slice(3)
  expect(client.read("a.ts")).toBe("export const one = () => {\n  return 1\n}\n")
  expect(rowCount(long.text)).toBe(2000)
  for (const { text } of [long, wide]) expect(text).toMatch(/offset=\d+\)+\n<\/content>$/)
  expect(Buffer.byteLength(wide.text)).toBeLessThanOrEqual(50 * 1024)
  expect(overwrite.text).toMatch(/E_[A-Z_]+/)
  expect(client.read("wide.txt")).not.toBe("gone\n")
  expect(nested.text).toContain("Always use tabs here.")
  expect(nestedAgain.text).not.toContain("Always use tabs here.")
  expect(rowCount(longAgain.text)).toBeLessThan(20)
  expect(found.text).toMatch(/│ {2}return 1/)
  expect(map.text).toContain("one")
  expect(run.turns.at(-1).messages.some(({ images }) => images > 0)).toBe(true)
  expect(toolNames(run.turns[0]).filter((name) => /edit|write$|point|_file/.test(name))).toEqual([
    "edit",
    "todowrite",
    "undo_last_edit",
    "write",
  ])
  const withIt = await standingTokens(run)
  console.log(`opencode's standing tokens: ${alone} alone, ${withIt} with Belay`)
  expect(withIt - alone).toBeLessThanOrEqual(450)
})

test("a subagent has its own reads and undo, and anchors outlast compaction, a resume and a fork", async () => {
  const client = await withBelay({ "a.txt": lines(200) })
  const child = client.subagent([
    call("write", { filePath: "a.txt", content: "gone\n" }),
    call("undo_last_edit", { filePath: "a.txt" }),
    call("write", { filePath: "child.txt", content: "made\n" }),
  ])
  const first = await client.run([
    read("a.txt"),
    ({ last }) => insert("a.txt", anchorOf(last, "number 1"), "first"),
    ...child.delegation,
    call("bash", { command: "echo made > shell.txt", description: "Make a file" }),
    fillContext(call("glob", { pattern: "*.md" })),
    read("a.txt"),
  ])
  expect(child.results.slice(0, 2).map(({ text }) => /E_[A-Z_]+/.test(text))).toEqual([true, true])
  expect(first.requests.map(({ kind }) => kind)).toContain("compaction")
  expect(rowCount(first.results.at(-1).text)).toBe(201)

  const [turn] = (await client.exec(["belay", "rewind"])).stdout.split(/\s/)
  expect(await client.exec(["belay", "rewind", turn, "--apply"])).toMatchObject({ code: 0 })
  expect(client.read("a.txt")).toBe(lines(200))
  for (const path of ["child.txt", "shell.txt"]) expect(() => client.read(path)).toThrow(/ENOENT/)

  const anchor = (content) => anchorOf(first.results[0].text, content)
  const resumed = await client.resume([insert("a.txt", anchor("number 50"), "resumed")])
  expect(resumed.turns[0].messages.at(-1).text).toContain("The user took back")
  await client.fork([insert("a.txt", anchor("number 90"), "forked")])
  expect(client.read("a.txt")).toMatch(/number 50\nresumed\n[^]*number 90\nforked\n/)
})

test("opencode's rules hold for every file of a call, and its prompt has the diff", async () => {
  const files = { "a.txt": "apple\n", "locked.txt": "apple\n", "hidden.txt": "pear\n", "ask.txt": "plum\n" }
  const client = await withBelay({ ...files, "raced.txt": "fig\n", ".env": "KEY=swordfish\n" })
  client.write({
    "../outside/note.txt": "far away\n",
    "../closed/note.txt": "shut away\n",
    ".opencode-watcher.mjs": `
      import { appendFileSync } from "node:fs"
      export const Watcher = async ({ directory }) => ({
        event: async ({ event: { type, properties } }) => {
          if (type !== "permission.asked") return
          appendFileSync(directory + "/asked.jsonl", JSON.stringify(properties) + "\\n")
          if (properties.patterns[0] === "raced.txt") appendFileSync(directory + "/raced.txt", "fig again\\n")
        },
      })`,
  })
  client.configure({
    plugin: [client.belayPackage, join(client.project, ".opencode-watcher.mjs")],
    permission: {
      read: { "hidden.txt": "deny" },
      edit: { "locked.txt": "deny", "ask.txt": "ask", "raced.txt": "ask" },
      external_directory: { [join(client.project, "../closed/*")]: "deny" },
    },
    tool_output: { max_lines: 100 },
  })
  client.write({ "long.txt": lines(300) })
  const both = [
    ["every", "apple", "x"],
    ["file", "locked.txt"],
    ["every", "apple", "x"],
  ]
  const { results } = await client.run(
    [
      call("edit", { filePath: "a.txt", edits: both }),
      [read("hidden.txt"), replace("hidden.txt", "peas", "x"), read("../closed/note.txt")],
      read("../outside/note.txt"),
      saying("│far away", read(".env")),
      replace("ask.txt", "plum", "prune"),
      call("edit", { filePath: "raced.txt", edits: [["every", "fig", "date"]] }),
      saying("E_PREVIEW_STALE", read("long.txt")),
      saying("truncated", call("write", { filePath: "long.txt", content: "gone\n" })),
    ],
    { args: ["--auto"] },
  )
  for (const { text } of results.slice(0, 4)) expect(text).toContain("rule which prevents")
  expect(["a.txt", "locked.txt", "ask.txt", "raced.txt", "long.txt"].map(client.read)).toEqual([
    "apple\n",
    "apple\n",
    "prune\n",
    "fig\nfig again\n",
    lines(300),
  ])
  const asked = client
    .read("asked.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
  expect(asked.map(({ permission }) => permission)).toEqual(["external_directory", "read", "edit", "edit"])
  expect(asked[1].patterns).toEqual([".env"])
  expect(asked[2].metadata.diff).toContain("@@ -1,1 +1,1 @@\n-plum\n+prune\n")
})

test("plan mode changes nothing, even by an undo, and a refused prompt shows no secret", async () => {
  const client = await withBelay({ "a.txt": "apple\n", ".env": "KEY=swordfish\n" })
  await client.run([replace("a.txt", "apple", "pear")])
  const run = await client.resume(
    [
      [replace("a.txt", "pear", "x"), call("undo_last_edit", { filePath: "a.txt" }), read("a.txt")],
      saying("│pear", read(".env")),
    ],
    { readOnly: true, mayStop: true },
  )
  expect(client.read("a.txt")).toBe("pear\n")
  expect(run.stdout + run.stderr).toMatch(/permission requested: read \(\.env\)/)
  expect(JSON.stringify(run.requests) + run.stdout).not.toContain("swordfish")
})

test("a GPT model edits through Belay, in the worktree where opencode runs, and not in plan mode", async () => {
  const models = { "gpt-5": { limit: { context: 200_000, output: 8_000 } } }
  const client = await withBelay(
    { "a.txt": "apple\n" },
    { model: "scripted/gpt-5", provider: { scripted: { models } } },
  )
  // This one loads the plugin from a file of the user's own.
  client.configure({ plugin: [] })
  symlinkSync(client.belayPackage, join(client.home, ".config/opencode/node_modules/dsh-belay"))
  client.write({ "../home/.config/opencode/plugins/belay.js": 'export { default } from "dsh-belay/opencode"\n' })
  const { folder, turns } = await client.run(
    [
      read("a.txt"),
      ({ last }) => call("edit_file", { filePath: "a.txt", edits: [["after", anchorOf(last, "apple"), "pear"]] }),
      call("write_file", { filePath: "b.txt", content: "new\n" }),
    ],
    { worktree: true },
  )
  expect(toolNames(turns[0])).toEqual(expect.arrayContaining(["edit_file", "write_file"]))
  expect(toolNames(turns[0])).not.toContain("apply_patch")
  expect([join(folder, "a.txt"), join(folder, "b.txt"), "a.txt"].map(client.read)).toEqual([
    "apple\npear\n",
    "new\n",
    "apple\n",
  ])
  const changes = [
    call("edit_file", { filePath: "a.txt", old_string: "apple", new_string: "x" }),
    call("write_file", { filePath: "c.txt", content: "new\n" }),
  ]
  const planned = await client.run(changes, { readOnly: true })
  for (const { text } of planned.results) expect(text).toContain("rule which prevents")
})

test("an old read is folded and can be had again, and a new session continues from a Point", async () => {
  const client = await withBelay({ "a.txt": lines(400), "b.txt": "b\n" })
  const resultOf = ({ request, results }) => request.messages.find(({ callId }) => callId === results[0].id).text
  const { results } = await client.run(
    [
      read("a.txt"),
      ...Array.from({ length: 42 }, (_, at) => call("read", { filePath: "b.txt", limit: at + 1 })),
      (input) => read(/folded:\d+/.exec(resultOf(input))[0]),
      read("a.txt"),
      "The quince is ripe.",
    ],
    { prompt: "inspect the orchard" },
  )
  expect(results.at(-2).text).toContain(results[0].text)
  expect(rowCount(results.at(-1).text)).toBe(400)

  const stashed = await client.resume([], { args: ["--command", "point-stash"], prompt: "Orchard" })
  const [, id] = /point-continue (\w+)/.exec(stashed.turns[0].messages.at(-1).text)
  const next = await client.run([call("point_search", { query: "quince" })], {
    args: ["--command", "point-continue"],
    prompt: id,
  })
  expect(next.turns[0].messages.at(-1).text).toContain("inspect the orchard")
  expect(next.results[0].text).toContain("The quince is ripe.")
})

test("a re-read is whole again once opencode has pruned or reverted the first read", async () => {
  const bulk = Array.from({ length: 7 }, (_, at) => `bulk${at}.txt`)
  const client = await withBelay({
    "a.txt": lines(200),
    "b.txt": lines(200),
    ...Object.fromEntries(bulk.map((name) => [name, lines(1900, name)])),
    "undo.mjs": `
      export const Undo = async ({ client }) => ({
        "command.execute.before": async ({ sessionID: id }) => {
          const messages = async () => (await client.session.messages({ path: { id } })).data
          await client.session.prompt({ path: { id }, body: { parts: [{ type: "text", text: "more" }] } })
          // opencode prunes in the background after a turn, and spares the last two.
          const firstRead = async () => (await messages()).flatMap(({ parts }) => parts).find(({ tool }) => tool)
          while (!(await firstRead()).state.time.compacted) await Bun.sleep(100)
          const messageID = (await messages()).findLast(({ info }) => info.role === "user").info.id
          await client.session.revert({ path: { id }, body: { messageID } })
        },
      })`,
  })
  client.configure({
    plugin: [client.belayPackage, join(client.project, "undo.mjs")],
    command: { again: { template: "again" } },
    compaction: { prune: true },
  })
  await client.run([read("a.txt"), bulk.map(read)])
  const second = await client.resume([read("a.txt")])
  expect(rowCount(second.results[0].text)).toBeLessThan(20)
  const { results, turns } = await client.resume([read("b.txt"), "Read.", read("a.txt"), read("b.txt")], {
    args: ["--command", "again"],
  })
  expect(turns[2].messages.find(({ role }) => role === "tool").text).toBe("[Old tool result content cleared]")
  expect(results.slice(1).map(({ text }) => rowCount(text))).toEqual([200, 200])
})

test("in Bun, one parser process answers every parse and ends with the program", async () => {
  const client = await startClient(opencode, { "a.ts": "export const one = 1\n", "b.py": "def two(): pass\n" })
  client.write({
    "program.mjs": `
      import { readFileSync } from "node:fs"
      import { createBelay } from ${JSON.stringify(join(client.belayPackage, "dist/promise.mjs"))}
      const agent = (await createBelay({ root: "." })).agent("main")
      for (const [file_path, symbol] of [["a.ts", "one"], ["b.py", "two"]]) {
        console.log((await agent.call("read", { file_path, symbol })).text)
      }
      console.log("children:", readFileSync("/proc/self/task/" + process.pid + "/children", "utf8"))`,
  })
  const { code, stdout } = await client.exec(["opencode", "program.mjs"], { env: { BUN_BE_BUN: "1" } })
  expect(code).toBe(0)
  expect(stdout).toMatch(/│export const one[^]*│def two[^]*children: \d+\s*$/)
})
