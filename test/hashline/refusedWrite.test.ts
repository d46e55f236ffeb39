import { expect, it } from "vitest"
import { numbered, openBelay } from "../support/belay.ts"

const [OLD, MINE] = [numbered(5000), numbered(300, "mine")]
const nameIn = ({ text }) => /content="(.+?)"/.exec(text)?.[1]

it("makes a refused write by the name of its content, but only once every line has been seen", async () => {
  await using belay = openBelay({ f: OLD })
  const agent = belay.agent("main", { lifetime: "resident" })
  await agent.read("f", { limit: 10 })
  const name = nameIn(await agent.write("f", MINE))
  const early = await agent.write("f", name)
  expect([early.value.code, nameIn(early), belay.text("f")]).toEqual(["E_RANGE_UNSERVED", name, OLD])
  await agent.read("f", { offset: Number(/For the rest.*offset=(\d+)/.exec(early.text)![1]) })
  await agent.write("f", name)
  expect(belay.text("f")).toBe(MINE)
  await agent.undo("f")
  expect(belay.text("f")).toBe(OLD)
})

it("never writes the name itself, for another agent or after a restart", async () => {
  await using belay = openBelay({ f: "old\n" })
  const agent = (id) => belay.agent(id, { lifetime: "resident" })
  const name = nameIn(await agent("main").write("f", MINE))
  expect((await agent("other").write("new", name)).text).toContain("Send the content itself")
  await belay.restart()
  await agent("main").read("f")
  expect((await agent("main").write("f", `${name}\n`)).text).toContain("Send the content itself")
  expect(belay.text("f")).toBe("old\n")
})

it("tells a caller whose next call may be in another process to read before it sends the content again", async () => {
  await using belay = openBelay({ f: OLD })
  await belay.read("f", { limit: 10 })
  const refusal = await belay.write("f", MINE)
  expect(refusal.text).toContain("See all those lines before you send it again.")
  expect(nameIn(refusal)).toBeUndefined()
})
