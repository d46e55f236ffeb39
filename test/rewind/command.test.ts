import { join } from "node:path"
import { expect, it } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { runProgram } from "../cli/support.ts"
import { PROJECT } from "../support/dshProcess.ts"
import { openProject } from "./support.ts"

it("belay rewind finds DSH's turns, previews, applies what was previewed, and takes that back", async () => {
  await using project = await openProject({ a: "old\n", b: "b\n" })
  const env = { DSH_HOME: join(project.base, "dsh"), HOME: project.home, XDG_DATA_HOME: project.home }
  const belay = (...args) =>
    runProgram(process.execPath, [join(PROJECT, "adapters/cli/bin.ts"), "rewind", ...args], { cwd: project.root, env })
  await using dsh = await createBelay({ root: project.root, home: join(env.DSH_HOME, "plugins", "dsh-belay") })
  const id = await project.turn(() => project.shell("echo new > a; mv b c"), dsh.agent("session"))

  expect((await belay()).stdout).toMatch(
    new RegExp(`^${id}  \\S+  session  work\n    modified a\n    renamed  b → c\n$`),
  )
  const { stdout: preview } = await belay(id.slice(0, 6))
  expect(preview).toContain("--- a/a\n+++ b/a\n@@ -1,1 +1,1 @@\n-new\n+old\n")
  expect(project.text("a")).toBe("new\n")
  expect(await belay(id, "--apply", "--expect", "other")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("E_PREVIEW_STALE"),
  })

  const lastCommand = (text) => /belay rewind (.*)\n$/.exec(text)[1].split(" ")
  const { stdout: applied } = await belay(...lastCommand(preview))
  expect([project.text("a"), project.has("b")]).toEqual(["old\n", true])
  expect((await dsh.agent("session").beginTurn("next")).notice).toContain("a, b, c")
  await belay(...lastCommand(applied))
  expect([project.text("a"), project.has("b")]).toEqual(["new\n", false])
})
