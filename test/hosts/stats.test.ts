import { describe, expect, test } from "vitest"
import { boot, HOSTS } from "./support/mixedHost.ts"
import { editOf, FILES, succeeds } from "./support/steps.ts"

describe.each(HOSTS)("on DSH %s", (host) => {
  test("requests and edits are counted for the model that the session names", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    await succeeds(agent.use("edit", await editOf(agent, "a.txt")))
    const { models } = await dsh.ask("belay-settings/models", {})
    expect(models).toMatchObject([{ model: "test", requests: 4, edits: [{ form: "replace", tried: 1, firstTry: 1 }] }])
    expect(models[0].spared.find(({ source }) => source === "standing").tokens).toBeLessThan(-4 * 100)
  })
})
