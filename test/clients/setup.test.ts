import { expect } from "vitest"
import { call, opencode, pi, startClient, test } from "./support/index.ts"

for (const [program, args] of [
  [pi, { path: "a.txt" }],
  [opencode, { filePath: "a.txt" }],
] as const) {
  test(`${program.name} reads through Belay after belay setup, and by itself after --remove`, async () => {
    const client = await startClient(program, { "a.txt": "apple\n" })
    const readAfter = async (...options) => {
      expect(await client.exec(["belay", "setup", program.name, "--yes", ...options])).toMatchObject({ code: 0 })
      return (await client.run([call("read", args)])).results[0].text
    }
    expect(await readAfter()).toContain("│apple")
    expect(await readAfter("--remove")).toMatch(/(?<!│)apple/)
  })
}

test("belay setup knows the entry that pi install made", async () => {
  const client = await startClient(pi)
  await client.exec(["pi", "install", client.belayPackage])
  expect((await client.exec(["belay", "setup", "pi"])).stdout).toBe("Nothing to change.\n")
})
