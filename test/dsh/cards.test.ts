import { afterAll, expect, it } from "vitest"
import { call, createHost } from "../support/dshHost.ts"
import { after, as, changeOutside, line, numbered, read, replace, undo } from "./steps.ts"

const host = createHost()
afterAll(host.dispose)

const cardsOf = async (session) => {
  const cards = {}
  for (const { event, view } of await session.history()) {
    const id = event.data.callId ?? event.data.message?.source.callId
    if (id)
      cards[id] = { ...cards[id], [event.type === "tool/call" ? "call" : "result"]: view?.view, meta: event.data.meta }
  }
  return cards as Record<string, { call; result; meta }>
}

it("gives DSH's own presenters a read's lines and the whole of a change", async () => {
  let web = await host.startWeb()
  const session = await web.newSession(host.workspace({ "a.py": numbered(300) }))
  await session.turn([
    as("read", read("a.py", { offset: 11, limit: 200 })),
    as("edit", replace("a.py", line(20), "edited")),
    as("undo", undo("a.py")),
    as("long", replace("a.py", line(11), numbered(100, "new"), { to: line(110) })),
    after(changeOutside("a.py", numbered(300).replace(line(150), "outside")), read("a.py", { limit: 1 })),
    as("short", read("a.py", { offset: 120, limit: 80 })),
    as("refused", read("nothing.py")),
    as("malformed", call("edit", "[1]")),
  ])

  const live = await cardsOf(session)
  expect(live.read.call).toMatchObject({ kind: "read", locations: [{ path: "a.py", line: 11 }] })
  expect(live.read.result).toMatchObject({ card: "read", path: "a.py", offset: 11, totalLines: 300, lang: "py" })
  expect(live.read.result.lines).toEqual(
    Array.from({ length: 200 }, (_, index) => ({ number: 11 + index, text: line(11 + index) })),
  )
  expect(live.read.meta.lines.length).toBeLessThanOrEqual(40)
  expect(live.short.result.lines).toContainEqual({ number: 150, text: "outside" })
  for (const { number, text } of live.short.result.lines) expect(text).toBe(number === 150 ? "outside" : line(number))

  expect(live.edit.call).toMatchObject({ kind: "edit", locations: [{ path: "a.py" }] })
  const changed = { path: "a.py", oldText: `${line(20)}\n`, newText: "edited\n" }
  expect(live.edit.result).toMatchObject({ card: "diff", diffs: [changed] })
  expect(live.undo.result).toMatchObject({
    card: "diff",
    diffs: [{ oldText: changed.newText, newText: changed.oldText }],
  })
  expect(live.long.result.diffs).toMatchObject([{ newText: numbered(100, "new") }])
  expect([live.refused.result, live.malformed.result]).toEqual([undefined, undefined])
  expect(web.output.stderr).not.toContain("presenter failed")

  // With no live agent, DSH's own presenters draw the history.
  await web.stop()
  web = await host.startWeb()
  const cold = await cardsOf(web.session(session.id, session.workspace))
  expect(cold.read.result).toMatchObject({ card: "read", totalLines: 300, lines: live.read.meta.lines })
  expect(cold.read.result.lines[0]).toEqual({ number: 11, text: line(11) })
})
