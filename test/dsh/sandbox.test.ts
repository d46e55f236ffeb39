import { existsSync, mkdtempSync, rmSync, statSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest"
import { call, createHost, writeFiles } from "../support/dshHost.ts"
import type { Web } from "../support/dshWeb.ts"
import { after, anchorOf, as, byLabel, contentOf, meddle, read, replace, undo, withMeddler, write } from "./steps.ts"

const host = createHost()
let web: Web
beforeAll(async () => void (web = await host.startWeb({ patch: withMeddler() })))
afterAll(host.dispose)

const wider = { sandbox_permissions: "workspace-write", justification: "to fix a typo" }

/** The process stays in workspace-write, so only the session's own policy can deny. */
const readOnlySession = async () => {
  const session = await web.newSession(host.workspace({ "a.txt": "one\ntwo\n" }))
  const { results } = await session.turn([read("a.txt"), replace("a.txt", "two", "2")])
  await session.command("/permission read-only")
  return { session, shown: results }
}

it("lets nothing change a file in a session that was switched to read-only", async () => {
  const { session, shown } = await readOnlySession()
  const { results } = await session.turn([
    replace("a.txt", "one", "1", { shown }),
    call("edit", { file_path: "a.txt", old_string: "one", new_string: "1" }),
    undo("a.txt"),
    write("a.txt", "gone"),
  ])
  for (const { text } of results) expect(text).toContain("[sandbox: file access denied under read-only mode]")
  expect(results[0].text).toMatch(/^\[E_DENIED\] [^]*sandbox_permissions/)
  expect(contentOf(session.workspace, "a.txt")).toBe("one\n2\n")
})

it("widens the policy for one call, and only when the user approves", async () => {
  const { session, shown } = await readOnlySession()
  const seen: Array<string> = []
  const look = (workspace: string) => seen.push(contentOf(workspace, "a.txt"))
  const { results } = await session.turn([
    as("noReason", replace("a.txt", "one", "1", { shown, sandbox_permissions: "workspace-write" })),
    as("sameMode", replace("a.txt", "one", "1", { shown, ...wider, sandbox_permissions: "read-only" })),
    meddle("answer", "rejected"),
    as("rejected", replace("a.txt", "one", "1", { shown, ...wider })),
    after(look, meddle("answer", "allowed-once")),
    replace("a.txt", "one", "1", { shown, ...wider }),
    after(look, as("nextCall", undo("a.txt"))),
    meddle("answer", "allowed-once"),
    write("a.txt", "written\n", wider),
    after(look, meddle("answer", "allowed-once")),
    undo("a.txt", wider),
    after(look, as("asked", meddle("asked"))),
  ])
  const said = byLabel(results)
  expect(said.noReason).toMatch(/^\[E_ESCALATION\] Give both/)
  expect(said.sameMode).toMatch(/^\[E_DENIED\]/)
  expect(said.rejected).toMatch(/^\[E_ESCALATION\] The user rejected/)
  expect(said.nextCall).toMatch(/^\[E_DENIED\]/)
  expect(seen).toEqual(["one\n2\n", "1\n2\n", "written\n", "1\n2\n"])
  const reason = "Escalate sandbox to workspace-write: to fix a typo"
  expect(said.asked.split("\n")).toEqual([
    `edit: Changes a.txt (+1 -1). ${reason}`,
    `edit: Changes a.txt (+1 -1). ${reason}`,
    `write: Changes a.txt (+1 -2). ${reason}`,
    `undo_last_edit: Changes a.txt (+2 -1). ${reason}`,
  ])
})

it("refuses an escalation when there is nobody to ask", async () => {
  const run = await host.run({
    env: { DSH_PERMISSION_MODE: "read-only" },
    files: { "a.txt": "one\n" },
    script: [read("a.txt"), replace("a.txt", "one", "1", wider)],
  })
  expect(run.results[1].text).toMatch(/^\[E_ESCALATION\] There is nobody/)
  expect(contentOf(run.workspace, "a.txt")).toBe("one\n")
})

// DSH lets a session write in /tmp, so "outside" has to be somewhere else.
it.runIf(existsSync("/var/tmp"))("touches no file of an edit when one lies outside the workspace", async () => {
  const outside = writeFiles(mkdtempSync("/var/tmp/belay-"), { "b.txt": "theirs\n" })
  onTestFinished(() => rmSync(outside, { recursive: true }))
  const session = await web.newSession(host.workspace({ "a.txt": "ours\n" }))
  symlinkSync(outside, join(session.workspace, "link"))
  const changedAt = () =>
    [join(session.workspace, "a.txt"), join(outside, "b.txt")].map((path) => statSync(path).ctimeMs)
  const before = changedAt()
  const editBoth = (results, more = {}) => {
    const [a, b] = ["ours", "theirs"].map((text) => anchorOf(results, text))
    return call("edit", {
      file_path: "a.txt",
      edits: [
        [a, a, "A"],
        ["file", "link/b.txt"],
        [b, b, "B"],
      ],
      ...more,
    })
  }
  const { results: shown } = await session.turn([read("a.txt"), read("link/b.txt"), ({ results }) => editBoth(results)])
  expect(shown[2].text).toContain("[sandbox: file access denied under workspace-write mode]")
  expect(changedAt()).toEqual(before)

  await session.turn([
    meddle("answer", "allowed-once"),
    editBoth(shown, { ...wider, sandbox_permissions: "danger-full-access" }),
  ])
  expect([contentOf(session.workspace, "a.txt"), contentOf(outside, "b.txt")]).toEqual(["A\n", "B\n"])
})

it("reads through ctx.fs when another plugin has fenced it, and works as well there", async () => {
  const run = await host.run({
    patch: withMeddler({ fenceReads: true }),
    files: { "fenced.txt": "secret\n", "src/a.ts": "\uFEFFexport const one = 1\r\n" },
    script: [
      read("fenced.txt"),
      read("nothing.txt"),
      call("reading_map", { path: "." }),
      read("src/a.ts"),
      replace("src/a.ts", "export const one = 1", "export const two = 2"),
    ],
  })
  expect(run.results[0].text).toMatch(/^\[E_IO\] [^]*fenced by policy/)
  expect(run.results[1].text).toMatch(/^\[E_NOT_FOUND\]/)
  expect(run.results[2].text).toContain("a.ts")
  expect(contentOf(run.workspace, "src/a.ts")).toBe("\uFEFFexport const two = 2\r\n")
})
