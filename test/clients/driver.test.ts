/** The driver's own promises. They involve no Belay, so a failure here points at the driver or at a new version. */
import { join } from "node:path"
import { describe, expect } from "vitest"
import { fillContext, pi, piSample, type Run, startClient, test } from "./support/index.ts"
import { OWN_TOOLS } from "./support/ownTools.ts"

const FILES = { "a.txt": "apple\n", "b.txt": "banana\n" }

const opening = ({ turns }: Run) => turns[0].messages.map(({ text }) => text).join("\n")

for (const { program, read, replace } of OWN_TOOLS) {
  describe(`driving ${program.name}`, () => {
    const change = [read("a.txt"), replace("a.txt", "apple", "apricot")]

    test("a subagent plays its own script, and a full context is compacted", async () => {
      const client = await startClient(program, FILES)
      const child = client.subagent([read("b.txt"), "The child is done."])
      const args = program === pi ? ["--extension", piSample("subagent/index.ts")] : []
      const run = await client.run([...child.delegation, "Delegated."], { args })
      expect(child.results.map(({ text }) => text)).toEqual([expect.stringContaining("banana")])
      expect(JSON.stringify(run.turns[child.delegation.length].body)).toContain("The child is done.")

      const resumed = await client.resume([fillContext(read("a.txt")), read("b.txt"), "Compacted."])
      expect(resumed.requests.map(({ kind }) => kind)).toContain("compaction")
      expect(JSON.stringify(resumed.turns.at(-1)!.body)).toContain("Scripted summary")
      expect(resumed.results[1].text).toContain("banana")
    })

    test("a conversation is resumed, read-only if asked, and forked where the program can", async () => {
      const client = await startClient(program, FILES)
      await client.run(["First answer."])
      const resumed = await client.resume([...change, "Second answer."], { readOnly: true })
      expect(opening(resumed)).toContain("First answer.")
      expect(resumed.results[0].text).toContain("apple")
      expect(client.read("a.txt")).toBe("apple\n")
      if (program.forks) expect(opening(await client.fork(["Third answer."]))).toContain("Second answer.")
    })

    test("a run in a worktree leaves the main checkout alone", async () => {
      const client = await startClient(program, FILES)
      const { folder } = await client.run(change, { worktree: true })
      expect(client.read(join(folder, "a.txt"))).toBe("apricot\n")
      expect(client.read("a.txt")).toBe("apple\n")
    })
  })
}

test("a command has only loopback, the new home and none of the test's environment", async () => {
  const client = await startClient(pi)
  const report = "console.log(JSON.stringify({ links: Object.keys(os.networkInterfaces()), env: process.env }))"
  const { links, env } = JSON.parse((await client.exec(["node", "-e", report])).stdout)
  expect(links).toEqual(["lo"])
  expect(env.HOME).toBe(client.home)
  expect(env).not.toHaveProperty("VITEST")
})

test("what a step throws fails the run", async () => {
  const client = await startClient(pi)
  await expect(client.run([() => Promise.reject(new Error("unmet"))])).rejects.toThrow("unmet")
})
