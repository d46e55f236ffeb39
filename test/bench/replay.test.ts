import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll, expect, test } from "vitest"
import { assistant } from "../../bench/bill/chat.ts"
import { Meter } from "../../bench/bill/Meter.ts"
import { RecordedAgent } from "../../bench/tokens/RecordedAgent.ts"
import { writeFiles } from "../support/dshHost.ts"

const workspace = mkdtempSync(join(tmpdir(), "replay-"))
afterAll(() => rmSync(workspace, { recursive: true }))

const path = "a.txt"
const edit = (before, old_string, new_string) =>
  ({ kind: "edit", path, before, old_string, new_string, after: before.replace(old_string, new_string) }) as const

/** An agent that has read "one, two", and a way to see what it sends first for a recorded call. */
const afterRead = (rows) => {
  const agent = new RecordedAgent(workspace)
  const send = (call, result) => {
    const play = agent.play({ kind: "reply", text: "", thinking: "", calls: [call] })
    const message = play.next().value
    const [{ id, function: sent }] = message.tool_calls
    if (result !== undefined) {
      writeFiles(workspace, { [path]: call.after ?? call.before })
      play.next([...agent.context, message, { role: "tool", tool_call_id: id, content: result }])
    }
    return { name: sent.name, ...JSON.parse(sent.arguments) }
  }
  send({ kind: "read", path, before: "one\ntwo\n" }, rows)
  return { agent, send }
}

test.each(["aa1│one\naa2│two", "1: one\n2: two"])("an edit pays for a read once %j has become a stub", (rows) => {
  const { agent, send } = afterRead(rows)
  const change = edit("one\ntwo\n", "two", "2")
  expect(send(change).name).toBe("edit")
  agent.context.at(-1).content = "[folded]"
  expect(send(change).name).toBe("read")
})

test("lines that the agent typed are edited by the anchors that came back, and otherwise quoted", () => {
  const { send } = afterRead("aa1│one\naa2│two")
  const typed = edit("one\ntwo\n", "two", "first\n}\nmiddle\n}")
  expect(send(typed, "Edited\nbb1│first\n...\nbb4│}").edits).toEqual([["aa2", "aa2", "first\n}\nmiddle\n}"]])
  expect(send(edit(typed.after, "first\n}\nmiddle\n}", "x")).edits).toEqual([["bb1", "bb4", "x"]])
  expect(send(edit(typed.after, "middle", "centre"))).toMatchObject({ name: "edit", old_string: "middle" })
})

test("a request is cached as far as it repeats the one before, so a stub makes the rest fresh", () => {
  const meter = new Meter()
  const charge = (...texts) => {
    const messages = texts.map((content) => ({ role: "user", content }))
    return meter.charge({ kind: "turn", sessionId: "a", tools: [], messages }, assistant("ok"))
  }
  const first = charge("system")
  const second = charge("system", "a long result", "more")
  expect([first.cached, second.cached]).toEqual([0, first.fresh])
  expect(charge("system", "a long result", "more", "next").cached).toBe(first.fresh + second.fresh)
  expect(charge("system", "stub", "more", "next").cached).toBe(first.fresh)
})
