import { describe, expect, test } from "vitest"
import { anchorOf, numbered } from "../support/belay.ts"
import { boot, HOSTS } from "./support/mixedHost.ts"
import { succeeds } from "./support/steps.ts"

const FILES = { "a.ts": "function greet() {\n  say(1)\n  end()\n}\n", ".github/ci.yml": "hidden: true\n" }
const plain = ({ text }) => text.replace(/\w{3}│/g, "│")
const SAY = "a.ts\n[greet 1-4]\n1: │function greet() {\n2: │  say(1)\n│  end()"

/** Belay cannot know where a file system that has been changed keeps its files, so it treats that as remote. */
const asRemote = ({ ctx }) => {
  const { stat } = ctx.fs
  ctx.fs.stat = function (...args) {
    return stat.apply(this, args)
  }
}

describe.each(HOSTS)("grep on DSH %s", (host) => {
  test.each([
    ["local", undefined],
    ["remote", asRemote],
  ])("gives context with anchors, counts and a card, for %s files", async (_, before) => {
    await using dsh = await boot(host, { before })
    const agent = await dsh.newAgent({ ...FILES, "b.txt": numbered(300) })
    const found = await succeeds(agent.use("grep", { pattern: "say", context: 1 }))
    expect(plain(found)).toBe(SAY)
    expect(found.event.data.meta.files[0].matches).toContainEqual({ lineNumber: 2, line: "  say(1)" })
    const anchor = anchorOf(found, "  end()")
    await succeeds(agent.use("edit", { file_path: "a.ts", edits: [[anchor, anchor, "  stop()"]] }))
    expect(agent.file("a.ts")).toContain("stop()")

    const counted = await agent.use("grep", { pattern: "line|say", files_only: true })
    expect(counted.text).toBe("a.ts: 1\nb.txt: 300")
    expect(counted.event.data.meta).toMatchObject({ shape: "paths", paths: ["a.ts", "b.txt"], total: 2 })
    expect((await agent.use("grep", { pattern: "line" })).event.data.meta).toMatchObject({
      truncated: true,
      total: 300,
    })
    expect((await agent.use("grep", { pattern: "(" })).code).toBe("E_SEARCH")
    expect(plain(await agent.use("grep", { pattern: "hidden" }))).toContain(
      before ? "Hidden and ignored files were skipped" : ".github/ci.yml\n1: │hidden: true",
    )
    expect(dsh.warnings()).toEqual([])
  })

  test("gives a program DSH's own answer", async () => {
    await using dsh = await boot(host)
    const agent = await dsh.newAgent(FILES)
    expect((await agent.useFromProgram("grep", { pattern: "say" })).text).toBe(
      "Found 1 match\n\na.ts\nLine 2:   say(1)",
    )
  })

  test("shows only what is left when a hook replaces the value", async () => {
    await using dsh = await boot(host)
    const value = { matches: [{ path: "a.ts", lineNumber: 2, line: "redacted" }] }
    dsh.ctx.on("tools/post-execute", () => ({ kind: "accept", value }))
    const agent = await dsh.newAgent(FILES)
    expect((await agent.use("grep", { pattern: "say", context: 1 })).text).toBe(
      "Found 1 match\n\na.ts\nLine 2: redacted",
    )
  })
})
