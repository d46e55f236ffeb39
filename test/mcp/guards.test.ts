import { existsSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { beforeAll, expect, it } from "vitest"
import { git } from "../clients/support/folders.ts"
import { folderWith, textOf } from "../files/support.ts"
import { anchorOf, numbered, rowsOf } from "../support/belay.ts"
import { packedTarball } from "../support/packedPlugin.ts"
import { connect, receiptOf } from "./support.ts"

beforeAll(() => packedTarball())

const serve = (root, args = [], options = {}) => connect(["--root", root, ...args], { home: folderWith(), ...options })
const codeOf = ({ text }) => /^\[(\w+)\]/.exec(text)?.[1]

const GUARDED = {
  ".env": "KEY=hunter2\n",
  ".env.example": "KEY=\n",
  deploy: "-----BEGIN RSA PRIVATE KEY-----\nhunter2\n",
  "a.txt": "KEY\n",
  ".claude/settings.json": "{}\n",
  "linked.toml": "old\n",
  ".codex/notes": "",
}

it("lets no tool or edit form reach a secret file, or tell whether a pattern is in one", async () => {
  const root = folderWith(GUARDED)
  symlinkSync(".env", join(root, "alias"))
  await using server = await serve(root)
  const anchor = anchorOf(await server.call("read", { file_path: "a.txt" }), "KEY")
  for (const file_path of [".env", "alias", "deploy"]) {
    for (const [tool, args] of [
      ["read", { file_path }],
      ["grep", { path: file_path, pattern: "hunter" }],
      ["grep", { path: file_path, pattern: "absent" }],
      ["edit", { file_path, old_string: "hunter", new_string: "x" }],
      ["edit", { file_path, edits: [["rename_file", "open.txt"]] }],
      ["edit", { file_path: "a.txt", edits: [["copy", anchor, anchor, file_path]] }],
      ["write", { file_path, content: "" }],
    ]) {
      const result = await server.call(tool, args)
      expect(result).toEqual({ isError: true, text: expect.not.stringContaining("hunter2") })
      if (tool === "read" || tool === "grep") expect(codeOf(result)).toBe("E_DENIED")
    }
  }
  expect(codeOf(await server.call("write", { file_path: "sub/.ENV", content: "x" }))).toBe("E_DENIED")
  const search = (pattern) => server.call("grep", { pattern })
  expect(await search("hunter2")).toEqual(await search("absent"))
  await server.call("edit", { file_path: ".", edits: [["every", "KEY", "NAME"]] })
  expect([textOf(root, ".env"), textOf(root, "a.txt")]).toEqual([GUARDED[".env"], "NAME\n"])
  expect((await server.call("reading_map", { path: ".", preview_lines: 5 })).text).not.toContain("hunter2")
  expect((await server.call("read", { file_path: ".env.example" })).text).toContain("│KEY=")
})

it("writes no client's configuration, in any letter case or through a link", async () => {
  const root = folderWith(GUARDED)
  symlinkSync(".claude", join(root, "alias"), "junction")
  symlinkSync("../linked.toml", join(root, ".codex/config.toml"))
  await using server = await serve(root, ["--agent", "me"])
  for (const file_path of [
    ".claude/new.json",
    "sub/.GEMINI/settings.json",
    ".mcp.json",
    ".git/hooks/pre-commit",
    "alias/hooks/x",
    ".pi./x",
  ]) {
    expect(codeOf(await server.call("write", { file_path, content: "x" })), file_path).toBe("E_DENIED")
    const rename = await server.call("edit", { file_path: "a.txt", edits: [["rename_file", file_path]] })
    expect([codeOf(rename), existsSync(join(root, file_path))]).toEqual(["E_DENIED", false])
  }
  for (const args of [
    { file_path: "linked.toml", old_string: "old", new_string: "new" },
    { file_path: ".claude/settings.json", edits: [["delete_file"]] },
  ]) {
    expect(codeOf(await server.call("edit", args))).toBe("E_DENIED")
  }
  expect((await server.call("read", { file_path: ".claude/settings.json" })).text).toContain("│{}")
})

it("lifts each guard with its option", async () => {
  const allow = ["secrets", "client-config", "any-mode"].flatMap((what) => ["--allow", what])
  await using server = await serve(folderWith(GUARDED), allow)
  expect((await server.call("read", { file_path: ".env" })).text).toContain("hunter2")
  const readOnly = { "x-codex-turn-metadata": { sandbox_mode: "read-only" } }
  expect((await server.call("write", { file_path: ".mcp.json", content: "{}" }, {}, readOnly)).isError).toBe(false)
})

it("deletes no file for a call that names no conversation", async () => {
  const root = folderWith({ "a.txt": "never read\n" })
  await using server = await serve(root)
  expect((await server.call("edit", { file_path: "a.txt", edits: [["delete_file"]] })).text).toMatch(
    /^\[E_UNSUPPORTED\]/,
  )
  expect(textOf(root, "a.txt")).toBe("never read\n")
})

it("overwrites and undoes, for calls that name no conversation, only with the receipts", async () => {
  const root = folderWith({ "a.txt": numbered(4) })
  await using server = await serve(root)
  const read = async (offset) => receiptOf(await server.call("read", { file_path: "a.txt", offset, limit: 2 }))
  const write = (receipt, content = numbered(100)) => server.call("write", { path: "a.txt", content, receipt })
  const undo = (receipt) => server.call("undo_last_edit", { file_path: "a.txt", receipt })
  const [top, bottom] = [await read(1), await read(3)]
  expect([codeOf(await write()), codeOf(await write(top))]).toEqual(["E_NOT_READ", "E_NOT_READ"])
  const [kept] = /\[kept \w+\]/.exec((await write(bottom)).text)
  const written = receiptOf(await write(`${top} ${bottom}`, kept))
  expect(textOf(root, "a.txt")).toBe(numbered(100))
  expect(codeOf(await write(`${top} ${bottom}`, "stale"))).toBe("E_NOT_READ")
  const renamed = receiptOf(await server.call("edit", { file_path: "a.txt", edits: [["rename_file", "b.txt"]] }))
  expect([codeOf(await undo()), codeOf(await undo(written))]).toEqual(["E_NO_RECEIPT", "E_NO_RECEIPT"])
  await undo(renamed)
  await undo(written)
  expect(textOf(root, "a.txt")).toBe(numbered(4))
})

it("moves --root into the worktree that the server started in", async () => {
  const root = folderWith({ "app/a.txt": "one\n" })
  for (const command of ["init", "add .", "commit -m Start", "worktree add .claude/worktrees/w"])
    git(root, ...command.split(" "))
  const cwd = join(root, ".claude/worktrees/w")
  await using server = await serve(join(root, "app"), [], { cwd })
  await server.call("edit", { file_path: "a.txt", old_string: "one", new_string: "1" })
  expect([textOf(root, "app/a.txt"), textOf(cwd, "app/a.txt")]).toEqual(["one\n", "1\n"])
})

it.each([
  ["pi", 18_000, 0],
  ["gemini-cli-mcp-client", 36_000, 1],
])("keeps a read for %s within %i bytes, with the rules that it would load", async (name, limit, rules) => {
  const root = folderWith({ "sub/a.txt": numbered(3000, "a longer line"), "sub/GEMINI.md": "Use tabs.\n".repeat(700) })
  await using server = await serve(root, [], { name })
  const read = async () => (await server.call("read", { file_path: "sub/a.txt" })).text
  const text = await read()
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(limit)
  expect(rowsOf(text).length).toBeGreaterThan(400)
  expect((text + (await read())).split("Instructions from sub/GEMINI.md:\nUse tabs.")).toHaveLength(rules + 1)
})

it("keeps what .geminiignore names from Gemini CLI", async () => {
  const root = folderWith({ ".geminiignore": "private/\n", "private/a.txt": "needle\n", "b.txt": "needle\n" })
  await using server = await serve(root, [], { name: "gemini-cli-mcp-client" })
  expect(codeOf(await server.call("read", { file_path: "private/a.txt" }))).toBe("E_DENIED")
  expect((await server.call("grep", { pattern: "needle", files_only: true })).text).toBe("b.txt: 1")
})

it("obeys a rule, and guards the target of a link, that are made while it runs", async () => {
  const root = folderWith({ "a.txt": "one\n", ".claude/settings.json": "{}" })
  await using server = await serve(root, [], { name: "claude-code" })
  expect((await server.call("read", { file_path: "a.txt" })).text).toContain("│one")
  writeFileSync(join(root, ".claude/settings.json"), JSON.stringify({ permissions: { deny: ["Read(a.txt)"] } }))
  expect(codeOf(await server.call("read", { file_path: "a.txt" }))).toBe("E_DENIED")
  expect((await server.call("write", { file_path: "b.txt", content: "x" })).isError).toBe(false)
  symlinkSync("missing.json", join(root, ".mcp.json"))
  expect(codeOf(await server.call("write", { file_path: "missing.json", content: "{}" }))).toBe("E_DENIED")
})
