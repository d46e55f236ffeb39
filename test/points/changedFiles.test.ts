import { expect, it } from "vitest"
import { neutralLog } from "../../adapters/dsh/host/index.ts"
import { tempPoints, toolUse } from "./support.ts"

const changedIn = async (log) => {
  await using points = tempPoints()
  const { files } = await points.session("main").stash(log)
  return files.flatMap(({ path, changed }) => (changed ? [path] : []))
}

const replace = ["ve7", "ve7", "text"]

it.each([
  [
    ["a", "b"],
    ["a", "b"],
  ],
  [[], []],
])("takes the changed files %j from a result's value, whatever its text says", async (changedPaths, expected) => {
  const [call, result] = toolUse("undo_last_edit", { file_path: "a" }, "Edited other")
  expect(await changedIn([call, { ...result, changedPaths }])).toEqual(expected)
})

it.each([
  [{ edits: [replace, ["file", "b"], replace] }, ["a", "b"]],
  [{ edits: [["file", "b"], replace] }, ["b"]],
  [{ edits: JSON.stringify([replace, { path: "b", edits: [replace] }]) }, ["a", "b"]],
  [{ edits: [["move", "ve7", "3ab", "after", "k42", "b"]] }, ["a", "b"]],
  [{ edits: ["copy", "ve7", "3ab", "after", "k42", "b"] }, ["b"]],
  [{ old_string: "x", new_string: "y" }, ["a"]],
])("with only text for a result, finds in the arguments %j the files %j", async (args, expected) => {
  expect(await changedIn(toolUse("edit", { file_path: "a", ...args }, "Edited other"))).toEqual(expected)
})

const dshLog = (name, args, meta) => {
  const call = { type: "tool-call", id: "1", name, arguments: JSON.stringify(args) }
  const result = { type: "tool-result", toolCallId: "1", content: [{ type: "text", text: "Done" }] }
  const events = [
    {
      type: "assistant/message",
      surfaceOp: "append",
      data: { message: { id: "m1", content: [call], source: { kind: "model" } } },
    },
    { type: "tool/call", data: { callId: "1", name } },
    {
      type: "tool/result",
      surfaceOp: "append",
      data: { message: { id: "m2", content: [result], source: { kind: "tool", callId: "1" } }, meta },
    },
  ]
  return neutralLog({ header: { version: 0 }, events: events.map((event, seq) => ({ ...event, seq })) })
}

it.each([
  ["undo_last_edit", {}, { changes: [{ path: "a" }, { path: "b" }] }],
  ["undo_last_edit", {}, { diffs: [{ path: "a" }, { path: "a" }, { path: "b" }] }],
  ["edit", { edits: [replace, ["file", "b"], replace] }, { diffs: [{ path: "a" }] }],
])("lists both files of a %s %j that DSH logged with %j", async (name, args, meta) => {
  expect(await changedIn(dshLog(name, { file_path: "a", ...args }, meta))).toEqual(["a", "b"])
})
