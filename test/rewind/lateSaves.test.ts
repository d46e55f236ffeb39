import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { Rewind } from "../../src/rewind/Rewind.ts"
import { openBelay } from "../support/belay.ts"
import { LINES } from "./support.ts"

const begin = Rewind.use(({ beginTurn }) => Effect.tap(beginTurn("work", { reportsTools: true }), ({ ready }) => ready))

/** The user changes the file before each edit and after the last, so only the edits' own copies can take them back. */
const editAmongTheUsersChanges = async (belay, agent) => {
  const { id } = await agent.run(begin)
  belay.put("a.txt", LINES.replace("one", "user 1"))
  await agent.call("edit", { file_path: "a.txt", old_string: "three", new_string: "3" })
  await agent.call("edit", { file_path: "a.txt", old_string: "five", new_string: "5" })
  belay.put("a.txt", belay.text("a.txt").replace("seven", "user 7"))
  return id
}

const USERS_ALONE = LINES.replace("one", "user 1").replace("seven", "user 7")

describe("the copies that follow an edit's reply", () => {
  it("are there for a rewind that comes at once", async () => {
    await using belay = openBelay({ "a.txt": LINES })
    const agent = belay.agent("resident", { lifetime: "resident" })
    const id = await editAmongTheUsersChanges(belay, agent)
    const done = await agent.run(Rewind.use(({ endTurn, apply }) => Effect.andThen(endTurn, apply(id))))
    expect(done.conflicts).toEqual([])
    expect(belay.text("a.txt")).toBe(USERS_ALONE)
  })

  it("are saved when Belay closes at once", async () => {
    await using belay = openBelay({ "a.txt": LINES })
    const agent = belay.agent("resident", { lifetime: "resident" })
    const id = await editAmongTheUsersChanges(belay, agent)
    await belay.restart()
    expect((await agent.run(Rewind.use(({ apply }) => apply(id)))).conflicts).toEqual([])
    expect(belay.text("a.txt")).toBe(USERS_ALONE)
  })
})
