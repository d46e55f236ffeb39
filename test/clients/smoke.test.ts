import { expect } from "vitest"
import { anchorOf, standingTokens, startClient, test } from "./support/index.ts"
import { OWN_TOOLS } from "./support/ownTools.ts"

for (const { program, read, replace } of OWN_TOOLS) {
  test(`${program.name} reads and edits with its own tools, and then through belay mcp`, async () => {
    const client = await startClient(program, { "notes.txt": "apple\nbanana\n" })
    client.connectMcp()
    const run = await client.run([
      read("notes.txt"),
      replace("notes.txt", "apple", "apricot"),
      program.mcp("read", { file_path: "notes.txt" }),
      ({ last }) => {
        const anchor = anchorOf(last, "banana")
        return program.mcp("edit", { file_path: "notes.txt", edits: [[anchor, anchor, "cherry"]] })
      },
      "Both are changed.",
    ])
    expect(run.results[0].text).toContain("apple")
    expect(run.results[2].text).toContain("│apricot")
    expect(run.results[3].text).toContain("│cherry")
    expect(client.read("notes.txt")).toBe("apricot\ncherry\n")
    expect(run.stdout).toContain("Both are changed.")
    expect(await standingTokens(run)).toBeGreaterThan(1000)
  })
}
