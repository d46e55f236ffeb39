import { rmSync } from "node:fs"
import { expect, it } from "vitest"
import { Ledger } from "../../src/hashline/ledger/Ledger.ts"
import { anchorOf, openBelay } from "../support/belay.ts"
import { OPEN_DATABASE, skipOnWindows } from "../support/system.ts"

it("an anchor that outlived the store is not given to another line after a restart", async () => {
  skipOnWindows(OPEN_DATABASE)
  await using belay = openBelay({ a: "same\nother\n", b: "same\n" })
  // Its host gives a conversation from which the first rows have gone.
  const agent = belay.agent("main", { transcript: () => [] })
  const first = await agent.read("a")
  await agent.run(Ledger.use(({ flush }) => flush))
  rmSync(belay.home, { recursive: true, force: true })
  const other = anchorOf(first, "other")
  await agent.edit("a", [other, other, "changed"])
  await belay.restart()
  expect(anchorOf(await agent.read("a"), "same")).toBe(anchorOf(first, "same"))
  expect(anchorOf(await agent.read("b"), "same")).not.toBe(anchorOf(first, "same"))
})
