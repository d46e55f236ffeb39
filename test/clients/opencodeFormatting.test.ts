import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { anchorOf, call, opencode, startClient, test } from "./support/index.ts"

/** A language server for which every line with "rotten" is an error. */
const LANGUAGE_SERVER = String.raw`
  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message })
    process.stdout.write("Content-Length: " + Buffer.byteLength(body) + "\r\n\r\n" + body)
  }
  const handle = ({ id, method, params }) => {
    if (id !== undefined) return send({ id, result: method === "initialize" ? { capabilities: { textDocumentSync: 1 } } : null })
    if (!/didOpen|didChange$/.test(method)) return
    const { uri, version, text = params.contentChanges[0].text } = params.textDocument
    const at = (line) => ({ start: { line, character: 0 }, end: { line, character: 1 } })
    const diagnostics = text.split("\n").flatMap((row, line) =>
      row.includes("rotten") ? [{ range: at(line), severity: 1, message: "Not fresh" }] : [])
    send({ method: "textDocument/publishDiagnostics", params: { uri, version, diagnostics } })
  }
  let input = ""
  process.stdin.setEncoding("latin1").on("data", (chunk) => {
    input += chunk
    for (let head; (head = /^Content-Length: (\d+)\r\n\r\n/.exec(input)); ) {
      const end = head[0].length + Number(head[1])
      if (input.length < end) return
      handle(JSON.parse(input.slice(head[0].length, end)))
      input = input.slice(end)
    }
  })`

const formatter = { upper: { command: ["sed", "-i", "s/pear/PEAR/", "$FILE"], extensions: [".fruit"] } }

const read = (filePath) => call("read", { filePath })
const edit = (filePath, ...edits) => call("edit", { filePath, edits })
const replace = (filePath, old_string, new_string) => call("edit", { filePath, old_string, new_string })
const undo = (filePath) => call("undo_last_edit", { filePath })
const texts = ({ results }) => results.map(({ text }) => text)

const withBelay = async (files, settings = {}) => {
  const client = await startClient(opencode, files)
  client.configure({ plugin: [client.belayPackage], snapshot: false, formatter, ...settings })
  return client
}

test("an edit by anchors is formatted, and gets the language server's errors as opencode's own does", async () => {
  const client = await startClient(opencode, { "a.fruit": "apple\nbanana\n", "server.mjs": LANGUAGE_SERVER })
  const lsp = { fruit: { command: ["node", join(client.project, "server.mjs")], extensions: [".fruit"] } }
  client.configure({ snapshot: false, formatter, lsp })
  const own = await client.run([
    call("edit", { filePath: "a.fruit", oldString: "apple", newString: "apple\nrotten pear" }),
  ])
  const errors = texts(own)[0].slice(texts(own)[0].indexOf("\n\nLSP errors"))
  expect(errors).toContain("ERROR [2:1] Not fresh")

  client.write({ "a.fruit": "apple\nbanana\n" })
  client.configure({ plugin: [client.belayPackage] })
  const after = (content, text) => (input) => edit("a.fruit", ["after", anchorOf(input.results[0].text, content), text])
  const run = await client.run([
    read("a.fruit"),
    after("apple", "rotten pear"),
    ({ last }) => edit("a.fruit", ["in", anchorOf(last, "rotten pear"), "rotten", "ripe"]),
    after("banana", "fig"),
    call("write", { filePath: "b.fruit", content: "rotten pear\n" }),
    after("banana", "undone"),
    undo("a.fruit"),
    undo("b.fruit"),
  ])
  const [, formatted, stale, plain, written] = texts(run)
  expect(formatted).toMatch(/│rotten pear[^]*A formatter then changed the file/)
  expect(formatted.endsWith(errors)).toBe(true)
  expect(stale).toMatch(/\[E_\w+\][^]*│rotten PEAR/)
  expect(plain).not.toContain("formatter")
  expect(written).toContain("ERROR [1:1] Not fresh")
  expect(texts(run).at(-1)).toContain("E_UNDO_STALE")
  expect(["a.fruit", "b.fruit"].map(client.read)).toEqual(["apple\nrotten PEAR\nbanana\nfig\n", "rotten PEAR\n"])
  expect(JSON.stringify(run.turns.at(-1).body)).not.toContain("oldString")
  expect(run.turns[0].body.tools.find((tool) => tool.function.name === "edit").function.description).not.toMatch(
    /b\.ts|new\.ts|another file|folder/,
  )

  const [turn] = (await client.exec(["belay", "rewind"])).stdout.split(/\s/)
  expect(await client.exec(["belay", "rewind", turn, "--apply"])).toMatchObject({ code: 0 })
  expect(client.read("a.fruit")).toBe("apple\nbanana\n")
})

test("with a formatter on, calls of one message all land, and odd files keep their bytes", async () => {
  const files = {
    "a.txt": "1\n2\n3\n",
    "crlf.txt": "\ufeffone\r\ntwo",
    "mixed.txt": "one\r\ntwo\n",
    "unread.fruit": "apple\n",
  }
  const client = await withBelay(files)
  const run = await client.run([
    [read("a.txt"), call("grep", { pattern: "two", include: "crlf.txt" }), read("mixed.txt")],
    ({ results: [a, crlf, mixed] }) => [
      edit("a.txt", ["after", anchorOf(a.text, "1"), "$& one"]),
      edit("a.txt", ["after", anchorOf(a.text, "3"), "three"]),
      edit("crlf.txt", ["before", /(\w+)│two/.exec(crlf.text)[1], "half"]),
      edit("mixed.txt", ["after", anchorOf(mixed.text, "one"), "half"]),
      edit("a.txt", ["rename_file", "b.txt"]),
      call("write", { filePath: "unread.fruit", content: "gone\n" }),
    ],
    replace("mixed.txt", "two", "2"),
    replace("unread.fruit", "apple", "pear"),
  ])
  expect(
    texts(run)
      .slice(6, 9)
      .map((text) => /E_\w+/.exec(text)?.[0]),
  ).toEqual(["E_UNSUPPORTED", "E_UNSUPPORTED", "E_NOT_READ"])
  expect(Object.keys(files).map((path) => readFileSync(join(client.project, path), "utf8"))).toEqual([
    "1\n$& one\n2\n3\nthree\n",
    "\ufeffone\r\nhalf\r\ntwo",
    "one\r\n2\n",
    "PEAR\n",
  ])
})

test("with a formatter on, opencode's rules and plan mode hold, and an edit shows nothing of a hidden file", async () => {
  const permission = { read: { "hidden.txt": "deny" }, edit: { "locked.txt": "deny" } }
  const client = await withBelay(
    { "a.txt": "apple\n", "locked.txt": "apple\n", "hidden.txt": "KEY=swordfish\n" },
    { permission },
  )
  const run = await client.run([
    [read("locked.txt"), read("a.txt"), read("hidden.txt")],
    [replace("locked.txt", "apple", "x"), replace("a.txt", "apple", "fig")],
    undo("locked.txt"),
    [edit("hidden.txt", ["every", "sword", "x"]), replace("hidden.txt", "KEY=s", "NAME=s")],
    call("write", { filePath: "hidden.txt", content: "gone\n" }),
  ])
  expect(texts(run)[3]).toContain("rule which prevents")
  expect(texts(run)[5]).toContain("E_NOTHING_TO_UNDO")
  expect(JSON.stringify(run.requests)).not.toContain("wordfish")
  await client.resume([replace("a.txt", "fig", "x"), undo("a.txt")], { readOnly: true })
  expect(["locked.txt", "a.txt"].map(client.read)).toEqual(["apple\n", "fig\n"])
})

test("with a formatter on, the prompt has the diff, a refusal leaves nothing to undo, and a subagent edits too", async () => {
  const client = await withBelay(
    { "a.fruit": "apple\n", "ask.txt": "plum\n" },
    { permission: { edit: { "ask.txt": "ask" } } },
  )
  client.write({
    "../home/.config/opencode/plugins/watcher.js": `
      export const Watcher = async ({ directory }) => ({
        event: async ({ event: { type, properties } }) => {
          if (type === "permission.asked") await Bun.write(directory + "/asked.diff", properties.metadata.diff)
        },
      })`,
  })
  const insert =
    (path, content) =>
    ({ last }) =>
      edit(path, ["after", anchorOf(last, content), "pear"])
  const child = client.subagent([read("a.fruit"), insert("a.fruit", "apple")])
  const refused = await client.run([...child.delegation, read("ask.txt"), insert("ask.txt", "plum")], { mayStop: true })
  expect(refused.stdout + refused.stderr).toContain("permission requested: edit (ask.txt)")
  expect(client.read("asked.diff")).toContain(" plum\n+pear\n")
  expect(["a.fruit", "ask.txt"].map(client.read)).toEqual(["apple\nPEAR\n", "plum\n"])

  const anchor = anchorOf(refused.results[1].text, "plum")
  const resumed = await client.resume([undo("ask.txt"), edit("ask.txt", ["after", anchor, "fig"])], {
    args: ["--auto"],
  })
  expect(texts(resumed)[0]).toContain("E_NOTHING_TO_UNDO")
  expect(client.read("ask.txt")).toBe("plum\nfig\n")
})

test("with a formatter on, a GPT model keeps apply_patch, and replaceEdits gives up the formatter", async () => {
  const models = { "gpt-5": { limit: { context: 200_000, output: 8_000 } } }
  const client = await withBelay(
    { "a.fruit": "apple\n" },
    { model: "scripted/gpt-5", provider: { scripted: { models } } },
  )
  const patchText = "*** Begin Patch\n*** Update File: a.fruit\n@@\n-apple\n+pear\n*** End Patch"
  const { turns } = await client.run([read("a.fruit"), call("apply_patch", { patchText })])
  expect(turns[0].tools.map(({ name }) => name).filter((name) => /edit|patch|^write/.test(name))).toEqual([
    "apply_patch",
  ])
  expect(client.read("a.fruit")).toBe("PEAR\n")
  client.configure({ plugin: [[client.belayPackage, { replaceEdits: true }]] })
  await client.run([call("edit_file", { filePath: "a.fruit", old_string: "PEAR", new_string: "pear" })])
  expect(client.read("a.fruit")).toBe("pear\n")
})
