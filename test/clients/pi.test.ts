import { existsSync } from "node:fs"
import { join } from "node:path"
import { stripVTControlCharacters } from "node:util"
import { expect } from "vitest"
import {
  anchorOf,
  call,
  type Client,
  fillContext,
  pi,
  piSample,
  type Run,
  standingTokens,
  startClient,
  test,
  writeFiles,
} from "./support/index.ts"

const FRUIT = { "a.txt": "apple\nbanana\n" }
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
const [ENTER, CTRL_D] = ["\r", "\x04"]

const lines = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1} of the file\n`).join("")
const read = (path, more = {}) => call("read", { path, ...more })
const after = (path, rows, content, text) => call("edit", { path, edits: [["after", anchorOf(rows, content), text]] })
const texts = (run: Run) => run.results.map(({ text }) => text)
const toolsOf = (run: Run) => run.turns[0].tools.map(({ name }) => name)

/** Sets what `pi install` does, which the first test runs, and spares the others a start of pi. */
const withBelay = async (files = {}) => {
  const client = await startClient(pi, files)
  client.configure({ packages: [client.belayPackage] })
  return client
}

/** The arguments that load an extension whose body is `source`. */
const extension = (client: Client, source) => {
  writeFiles(client.home, { "extra.ts": `export default (pi) => { ${source} }` })
  return ["--extension", join(client.home, "extra.ts")]
}

/** Runs pi on a terminal, and gives all that it drew. Each of `keys` is pressed once its text has appeared. */
const inTerminal = async (client: Client, args, keys: Record<string, string>) => {
  const log = join(client.home, "screen")
  const presses = Object.entries(keys).map(
    ([text, key]) => `until grep -qs '${text}' ${log}; do sleep 0.2; done; sleep 0.5; printf '${key}';`,
  )
  // `script` must not become the parent of what feeds it, or it never ends.
  const shell = `exec 3< <(${presses.join(" ")} sleep 600); timeout 90 script -qfec "$0" ${log} <&3; true`
  const command = ["bash", "-c", shell, `stty cols 100 rows 60; pi ${args}`]
  return stripVTControlCharacters((await client.exec(command, { env: { TERM: "xterm" } })).stdout)
}

test("pi install is the whole set-up, and adds at most 450 standing tokens", async () => {
  const client = await startClient(pi, FRUIT)
  const alone = await standingTokens(await client.run([]))
  expect(await client.exec(["pi", "install", client.belayPackage])).toMatchObject({ code: 0 })
  const run = await client.run([
    read("a.txt"),
    ({ last }) => after("a.txt", last, "apple", "pear"),
    () => {
      expect(client.read("a.txt")).toBe("apple\npear\nbanana\n")
      return call("undo_last_edit", { path: "a.txt" })
    },
  ])
  expect(client.read("a.txt")).toBe(FRUIT["a.txt"])
  expect(run.stderr).toBe("")
  expect(toolsOf(run).toSorted()).toEqual(["bash", "edit", "grep", "read", "reading_map", "undo_last_edit", "write"])
  expect(run.turns[0].messages[0].text).toMatch(/- edit: Change files[^]*anchors of unchanged lines/)
  const withIt = await standingTokens(run)
  console.log(`pi's standing tokens: ${alone} alone, ${withIt} with Belay`)
  expect(withIt - alone).toBeLessThanOrEqual(450)
})

test("pi's spellings and others' pass its check, and calls of one message keep their order", async () => {
  const client = await withBelay({ "a.txt": "1\n2\n3\n4\n5\n6\n7\n" })
  const run = await client.run([
    [
      call("edit", { path: "a.txt", edits: [{ oldText: "1", newText: "one" }] }),
      call("edit", { path: "a.txt", oldText: "one\n2", newText: "one\ntwo" }),
      call("edit", { path: "a.txt", edits: JSON.stringify([{ oldText: "3", newText: "three" }]) }),
      call("edit", { file_path: "a.txt", old_string: "4", new_string: "four" }),
      call("edit", { edits: [{ file_path: "a.txt", old_string: "5", new_string: "five" }] }),
    ],
    call("read", { file_path: "a.txt", offset: 0 }),
    ({ last }) => call("edit", { path: "a.txt", edits: ["in", anchorOf(last, "6"), "6", "six"] }),
    call("grep", { pattern: "SIX", glob: "*.txt", ignoreCase: true, limit: 5 }),
    call("write", { path: "a.txt", file_path: "b.txt", content: "" }),
  ])
  expect(client.read("a.txt")).toBe("one\ntwo\nthree\nfour\nfive\nsix\n7\n")
  expect(texts(run).at(-2)).toMatch(/6: \w+│six/)
  expect(texts(run).at(-1)).toContain("mean the same, but differ")
})

test("pictures, global skills and outside files are read, and a large read arrives whole", async () => {
  const client = await withBelay({ "big.txt": lines(3000) })
  const picture = Buffer.from(PIXEL, "base64")
  client.write({ "a.png": picture, picture })
  writeFiles(client.home, { ".pi/agent/skills/tea/SKILL.md": "---\nname: tea\ndescription: Tea\n---\nBoil water.\n" })
  const run = await client.run([
    read("a.png"),
    read("picture"),
    read("~/.pi/agent/skills/tea/SKILL.md"),
    call("write", { path: join(client.home, "note.txt"), content: "outside\n" }),
    read("big.txt"),
    call("write", { path: "big.txt", content: "gone\n" }),
  ])
  expect(JSON.stringify(run.turns[2].body).match(/data:image\/png/g)).toHaveLength(2)
  expect(run.turns[0].messages[0].text).toContain("skills/tea/SKILL.md")
  expect(texts(run)[2]).toContain("│Boil water.")
  expect(client.read(join(client.home, "note.txt"))).toBe("outside\n")
  expect(texts(run)[4].match(/│/g)).toHaveLength(2000)
  expect(texts(run)[4]).toContain("offset=2001")
  expect(client.read("big.txt")).toBe(lines(3000))
})

test("anchors and undo last through a resume and a fork, and a new session has none", async () => {
  const client = await withBelay(FRUIT)
  const [rows] = texts(await client.run([read("a.txt"), ({ last }) => after("a.txt", last, "apple", "undone")]))
  await client.resume([call("undo_last_edit", { path: "a.txt" }), after("a.txt", rows, "apple", "resumed")])
  await client.fork([after("a.txt", rows, "banana", "forked")])
  await client.run([after("a.txt", rows, "banana", "stranger")])
  expect(client.read("a.txt")).toBe("apple\nresumed\nbanana\nforked\n")
})

test("a subagent cannot use its parent's reads or undo, and a rewind takes back the work of both and of the shell", async () => {
  const client = await withBelay({ ...FRUIT, "b.txt": "old\n" })
  const child = client.subagent([
    call("write", { path: "a.txt", content: "gone\n" }),
    call("undo_last_edit", { path: "a.txt" }),
    call("edit", { path: "b.txt", oldText: "old", newText: "new" }),
  ])
  const byUser = () => {
    client.write({ "mine.txt": "mine\n" })
    return call("bash", { command: "echo made > c.txt" })
  }
  await client.run([read("a.txt"), ({ last }) => after("a.txt", last, "apple", "pear"), ...child.delegation, byUser], {
    args: ["--extension", piSample("subagent/index.ts")],
  })
  expect(child.results[0].text).toContain("E_NOT_READ")
  expect(child.results[1].text).toContain("E_NOTHING_TO_UNDO")

  const [id] = (await client.resume([], { prompt: "/rewind" })).stderr.split(" ")
  const preview = await client.resume([], { prompt: `/rewind ${id}` })
  expect(preview.stderr).toContain("Would restore b.txt")
  expect(["a.txt", "b.txt", "c.txt"].map(client.read)).toEqual(["apple\npear\nbanana\n", "new\n", "made\n"])
  const next = await client.resume(["Noted."], { args: [`/rewind ${id} --apply`] })
  expect(["a.txt", "b.txt", "mine.txt"].map(client.read)).toEqual([FRUIT["a.txt"], "old\n", "mine\n"])
  expect(existsSync(join(client.project, "c.txt"))).toBe(false)
  expect(JSON.stringify(next.turns[0].messages)).toContain("The user took back")
})

test("a re-read is short until a compaction, which anchors outlive", async () => {
  const client = await withBelay({ "a.txt": lines(100) })
  const run = await client.run([
    read("a.txt"),
    read("a.txt", { limit: 90 }),
    fillContext(call("bash", { command: "true" })),
    ({ results }) => after("a.txt", results[0].text, "line 100 ", "end"),
    read("a.txt"),
  ])
  expect(run.requests.map(({ kind }) => kind)).toContain("compaction")
  expect(texts(run)[1]).toContain("[lines 1-90 unchanged")
  expect(texts(run)[4].match(/│/g)).toHaveLength(101)
})

test("a read on a branch that was left, or cut by another extension, does not shorten the next", async () => {
  const client = await withBelay({ "a.txt": lines(100), "cut.txt": lines(100) })
  const args = extension(
    client,
    `pi.registerCommand("back", { handler: (_, ctx) =>
       ctx.navigateTree(ctx.sessionManager.getBranch().find((entry) => entry.message?.role === "user").id) })
     pi.on("tool_result", ({ toolName, input, content }) => toolName === "read" && input.path === "cut.txt"
       ? { content: [{ type: "text", text: content[0].text.slice(0, 300) }] } : undefined)`,
  )
  const steps = [
    read("a.txt"),
    "Read.",
    read("a.txt"),
    read("cut.txt"),
    call("write", { path: "cut.txt", content: "" }),
  ]
  const run = await client.run(steps, { args: [...args, "first", "/back"] })
  expect(JSON.stringify(run.turns[2].messages)).not.toContain("line 50 of")
  expect(texts(run)[1].match(/│/g)).toHaveLength(100)
  expect(client.read("cut.txt")).toBe(lines(100))
})

test("a script gets a file's bare text and can rewrite it, and the model is not taken to have seen it", async () => {
  const client = await withBelay({ "a.txt": lines(100), "b.json": '{"n":1}' })
  const code = `await tools.read({ path: "a.txt" })
    const { n } = JSON.parse(await tools.read({ path: "b.json" }))
    await tools.write({ path: "b.json", content: JSON.stringify({ n: n + 1 }) })
    await tools.edit({ path: "b.json", old_string: "n", new_string: "m" })`
  const run = await client.run(
    [call("codemode", { code }), call("write", { path: "a.txt", content: "" }), read("a.txt")],
    { args: ["--tools", "+codemode"] },
  )
  expect(texts(run)[0]).toContain("Script completed")
  expect(client.read("b.json")).toBe('{"m":2}')
  expect(client.read("a.txt")).toBe(lines(100))
  expect(texts(run)[2].match(/│/g)).toHaveLength(100)
})

test("a worktree session edits its own checkout", async () => {
  const client = await withBelay(FRUIT)
  const run = await client.run([read("a.txt"), ({ last }) => after("a.txt", last, "banana", "fig")], { worktree: true })
  expect(client.read(join(run.folder, "a.txt"))).toBe("apple\nbanana\nfig\n")
  expect(client.read("a.txt")).toBe(FRUIT["a.txt"])
})

test("plan mode, or settings without edit, leave no way to change a file, not even undo", async () => {
  const client = await withBelay(FRUIT)
  await client.run([call("edit", { path: "a.txt", oldText: "apple", newText: "pear" })])
  const attempts = [
    call("undo_last_edit", { path: "a.txt" }),
    call("edit", { path: "a.txt", oldText: "pear", newText: "fig" }),
    call("write", { path: "b.txt", content: "" }),
    read("a.txt"),
  ]
  const planned = await client.resume(attempts, { readOnly: true })
  expect(texts(planned)[3]).toContain("│pear")
  client.configure({ defaultTools: ["read"] })
  for (const run of [planned, await client.run(attempts)]) {
    expect(toolsOf(run).filter((name) => /edit|write/.test(name))).toEqual([])
  }
  expect(client.read("a.txt")).toBe("pear\nbanana\n")
  expect(existsSync(join(client.project, "b.txt"))).toBe(false)
})

test("pi's guard sees every path of a call, and of an undo", async () => {
  const guarded = "src/my.env.txt"
  const client = await withBelay({ "src/a.txt": "apple\n", [guarded]: "apple\n" })
  const both = (from, to) => ["src/a.txt", guarded].map((path) => ({ path, oldText: from, newText: to }))
  await client.run([call("edit", { path: "src/a.txt", edits: both("apple", "pear") })])
  const run = await client.resume(
    [
      call("write", { file_path: ".env", content: "" }),
      call("edit", { path: "src/a.txt", edits: both("pear", "fig") }),
      call("edit", { path: "src", edits: [["every", "pear", "fig"]] }),
      call("edit", { path: "src/a.txt", edits: [["rename_file", "b.env.txt"]] }),
      call("undo_last_edit", { path: "src/a.txt" }),
      call("write", { path: "free.txt", content: "free\n" }),
    ],
    { args: ["--extension", piSample("protected-paths.ts")] },
  )
  for (const text of texts(run).slice(0, 5)) expect(text).toContain("is protected")
  expect(["src/a.txt", guarded, "free.txt"].map(client.read)).toEqual(["pear\n", "pear\n", "free\n"])
})

test("a file that a guard will not have read is not shown by a search, a map or an edit", async () => {
  const vault = "export const vaultKey = 'swordfish'\n"
  const client = await withBelay({
    "package.json": JSON.stringify({ name: "orchard", description: "The password is swordfish" }),
    "src/vault.ts": vault,
    "src/open.ts": "export const openKey = 'apple'\n",
  })
  const args = extension(
    client,
    `pi.on("tool_call", ({ toolName, input }) =>
       toolName === "read" && /vault|package/.test(input.path) ? { block: true, reason: "It is private" } : undefined)`,
  )
  const looks = [
    call("grep", { pattern: "Key", context: 2 }),
    call("reading_map", { path: ".", preview_lines: 5 }),
    call("reading_map", { path: "src", query: "vaultKey openKey" }),
    call("edit", { path: "src/vault.ts", edits: [["in", "zz9", "const", "let"]] }),
    call("edit", { path: "src/vault.ts", oldText: "const", newText: "let" }),
    call("grep", { pattern: "sword", path: "src/vault.ts" }),
    call("grep", { pattern: "absent", path: "src/vault.ts" }),
    call("grep", { pattern: "sword", files_only: true }),
    call("grep", { pattern: "absent", files_only: true }),
    call("edit", { path: "src", edits: [["every", "sword", "x"]] }),
  ]
  const run = await client.run([...looks, fillContext(call("bash", { command: "true" })), read("src/open.ts")], {
    args,
  })
  const shown = texts(run).slice(0, looks.length)
  for (const text of shown.slice(0, 3)) expect(text).toContain("openKey = 'apple'")
  for (const text of shown.slice(3, 5)) expect(text).toContain("It is private")
  expect(shown.join()).not.toMatch(/swordfish|vaultKey/)
  expect([shown[5], shown[7]]).toEqual([shown[6], shown[8]])
  expect(client.read("src/vault.ts")).toBe(vault)
  // A summary lists the files that were read, and a question to the guards is no read.
  const summary = JSON.stringify(run.turns.at(-2).messages)
  expect(summary).toContain("<modified-files>")
  expect(summary).not.toContain("<read-files>")
  for (const text of texts(await client.run(looks.slice(0, 3)))) expect(text).toContain("swordfish")
})

test("an old read is folded in requests, and read gives it back", async () => {
  const client = await withBelay({ "big.txt": lines(2000), ...FRUIT })
  const stubIn = (request) => request.messages.find(({ text }) => text.startsWith("[Folded read of big.txt"))?.text
  const run = await client.run([
    read("big.txt"),
    ...Array.from({ length: 45 }, () => read("a.txt")),
    ({ request }) => call("read", { file_path: stubIn(request).match(/folded:\d+/)[0] }),
  ])
  expect(stubIn(run.turns[30])).toBeUndefined()
  expect(texts(run).at(-1)).toContain(texts(run)[0])
})

test("a Point is stashed, continued in a new session that can search it, as can its fork, and its files are restored", async () => {
  const client = await withBelay(FRUIT)
  const change = (oldText, newText) => call("edit", { path: "a.txt", oldText, newText })
  const first = await client.run([change("apple", "pear"), "The password is quince.", change("pear", "fig")], {
    args: ["Change the fruit", "/point-stash Fruit"],
  })
  const [, id] = first.stderr.match(/Stashed Point (\w+): Fruit/)
  await client.resume([], { prompt: `/point-restore ${id} --apply` })
  expect(client.read("a.txt")).toBe("pear\nbanana\n")
  const next = await client.run([call("point_search", { query: "quince" })], { args: [`/point-continue ${id}`] })
  expect(JSON.stringify(next.turns[0].messages)).toMatch(/Change the fruit.*a\.txt|a\.txt.*Change the fruit/)
  const fork = await client.fork([call("point_search", { query: "quince" })])
  for (const run of [next, fork]) expect(texts(run)[0]).toContain("The password is quince.")
})

test("an edit by anchors and its undo are drawn as diffs on pi's screen", async () => {
  const client = await withBelay(FRUIT)
  const { prompt } = client.subagent([
    read("a.txt"),
    ({ last }) => call("edit", { path: "a.txt", edits: [["in", anchorOf(last, "banana"), "banana", "cherry"]] }),
    call("undo_last_edit", { path: "a.txt" }),
    "Finished",
  ])
  const screen = await inTerminal(client, `'${prompt}'`, { Finished: CTRL_D })
  expect(screen).toMatch(/-2 banana\s+\+2 cherry/)
  expect(screen).toMatch(/-2 cherry\s+\+2 banana/)
})

test("on the screen, /rewind offers the turns, names the files and asks", async () => {
  const client = await withBelay(FRUIT)
  const edits = [
    { oldText: "apple", newText: "pear" },
    { oldText: "banana", newText: "fig" },
  ]
  await client.run([call("edit", { path: "a.txt", edits })], { prompt: "Change the fruit" })
  expect(client.read("a.txt")).toBe("pear\nfig\n")
  const keys = { "Choose a turn": ENTER, "Would restore a.txt": ENTER, "Restored a.txt": CTRL_D }
  expect(await inTerminal(client, "--continue /rewind", keys)).toContain("To take this back: /rewind")
  expect(client.read("a.txt")).toBe(FRUIT["a.txt"])
})
