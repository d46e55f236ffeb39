/** The readers of clients' records, on what the real programs in test/clients cannot be made to write on demand. */
import { appendFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it, onTestFinished, vi } from "vitest"
import { claudeTranscript } from "../../adapters/claude-code/transcript.ts"
import { leaveNote, makeNoteReader } from "../../adapters/gemini/notes.ts"
import { JsonLines } from "../../src/platform/node/JsonLines.ts"
import { plainText } from "../../src/points/digest/transcript.ts"
import { folderWith } from "../files/support.ts"

const fileOf = (...records) =>
  join(folderWith({ "t.jsonl": records.map((record) => `${JSON.stringify(record)}\n`).join("") }), "t.jsonl")
const entry = (type, uuid, parentUuid, content, more = {}) => ({
  type,
  uuid,
  parentUuid,
  message: { role: type, content },
  ...more,
})
const use = (id) => [{ type: "tool_use", id, name: "read", input: {} }]
const result = (id, content) => [{ type: "tool_result", tool_use_id: id, content }]

it("reads each whole line once, however long, past damage, and again from the start of a file that shrank", () => {
  const long = { text: "名".repeat(900_000) }
  const file = fileOf(long)
  const lines = new JsonLines(file)
  appendFileSync(file, 'damaged\nnull\n{"a":')
  expect([...lines.added()]).toEqual([long])
  appendFileSync(file, "1}\r\n")
  expect([[...lines.added()], [...lines.added()]]).toEqual([[{ a: 1 }], []])
  writeFileSync(file, '{"b":2}\n')
  expect([...lines.added()]).toEqual([{ b: 2 }])
})

it("leaves out the turns that Claude Code's rewind abandoned, and joins an answer around its results", () => {
  const file = fileOf(
    entry("user", "1", null, "first"),
    entry("assistant", "2", "1", use("a")),
    entry("assistant", "3", "2", use("b")),
    entry("user", "4", "2", result("a", "A")),
    entry("assistant", "5", "3", use("c")),
    entry("user", "6", "3", result("b", "B")),
    entry("user", "7", "5", result("c", "C")),
    entry("user", "8", "7", "abandoned"),
    entry("assistant", "9", "8", "gone"),
    entry("user", "10", "7", "instead"),
  )
  const events = claudeTranscript(file, "agent").events()
  expect(events.map(({ content }) => plainText(content))).toEqual(["first", "", "A", "B", "C", "instead"])
  expect(events[1].content).toHaveLength(3)
})

it.each([
  ["sent it", {}, "abc│apple", ["abc│apple"]],
  ["cleared it", {}, "[Old tool result content cleared]", []],
  [
    "had the API clear it",
    { params: { context_management: { edits: [{ type: "clear_tool_uses_20250919" }] } } },
    "abc│apple",
    [],
  ],
  ["lacks the request before", { base: "lost", keep: 2 }, "abc│apple", []],
  ["recorded no request", { id: "another" }, "abc│apple", []],
])("takes a result for held, or not, when Claude Code %s", (_, request, sent, held) => {
  const file = fileOf(
    entry("user", "1", null, result("a", "abc│apple")),
    { type: "api-request-blob", hash: "h", message: { role: "user", content: result("a", sent) } },
    { type: "api-request", id: "r", keep: 0, tail: ["h"], thread: { type: "none" }, ...request },
    entry("assistant", "2", "1", use("b"), { requestRef: "r" }),
  )
  const transcript = claudeTranscript(file, "agent")
  expect([transcript.find("b"), transcript.find("a")]).toEqual([{ held }, undefined])
})

it("keeps two sessions of Gemini CLI apart when they make the same call", () => {
  vi.stubEnv("BELAY_HOME", folderWith())
  onTestFinished(() => void vi.unstubAllEnvs())
  const [one, two, args] = [makeNoteReader(), makeNoteReader(), { file_path: "a" }]
  expect(one("read", args)).toBeUndefined()
  leaveNote("1", "read", { ...args, wait_for_previous: true })
  expect(one("read", args)).toBe("gemini-1")
  for (const session of ["2", "1", "1"]) leaveNote(session, "read", args)
  expect([one("read", args), one("read", args), two("read", args)]).toEqual(["gemini-1", "gemini-1", "gemini-2"])
  leaveNote("cleared", "grep", {})
  expect(one("grep", {})).toBe("gemini-cleared")
})
