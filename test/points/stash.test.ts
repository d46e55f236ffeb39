import { existsSync, statSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "vitest"
import { gitCommit } from "../../src/platform/node/git/gitFiles.ts"
import { importPoints, prunePoints, toJsonLine, verifyPoints } from "../../src/points/maintenance.ts"
import { chat, tempPoints, toolUse } from "./support.ts"
import { git as runGit } from "../support/system.ts"

it("saves what is new since the last Point, verbatim, with each result paired to its call", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  const odd = "a\u0000b\ud800 \u2028 中文 \r\n"
  const log = [{ type: "user", content: odd, source: { kind: "user" } }, ...toolUse("bash", { command: "ls" })]
  const first = await main.stash(log, { title: "  One\n{{x}} " })
  const second = await main.stash([...log, { type: "other" }, ...chat("Make the retry limit five")])

  expect(first).toMatchObject({ title: "One {{x}}", parents: [], eventCount: 3, commit: null })
  expect(second).toMatchObject({ title: "Make the retry limit five", parents: [first.id], eventCount: 2 })
  expect(await points.events(first.id)).toEqual([
    { ...log[0], seq: 0 },
    { ...log[1], seq: 1 },
    { ...log[2], seq: 2, call: { seq: 1, block: 0, name: "bash" } },
  ])
  expect(await points.list()).toEqual([first, second])
  if (process.platform !== "win32") expect(statSync(points.file).mode & 0o777).toBe(0o600)
})

it("says so when nothing is new, and gives the events to one of several simultaneous stashes", async () => {
  await using points = tempPoints()
  const outcomes = await Promise.allSettled([1, 2, 3, 4].map(() => points.session("main").stash(chat("Hi"))))
  expect(outcomes.map((outcome) => String(outcome.reason?.code ?? "ok")).sort()).toEqual([
    ...Array(3).fill("E_EMPTY_POINT"),
    "ok",
  ])
  expect(await points.list()).toHaveLength(1)
})

it("leaves the cursor where it was after a refusal, and passes the fault only when told to", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  const log = [...chat("Go"), toolUse("bash", {})[0], ...chat("Again")]
  await expect(main.stash(log)).rejects.toMatchObject({ _tag: "DanglingCall", seq: 2 })
  expect(await main.head()).toBeUndefined()
  const point = await main.stash(log, { skipFaults: true })
  expect(point).toMatchObject({ eventCount: 5, gaps: [{ seq: 2, code: "E_DANGLING_CALL" }] })
  expect((await main.read({ point_id: point.id })).text).toContain('Gap: The call "call" to bash in event 2')
  expect((await points.digest(point.id)).text).toContain("(has gaps)")
  expect(await main.stash([...log, ...chat("Later")])).toMatchObject({ eventCount: 2, gaps: [] })
})

it("refuses a log that is only the new part, rather than skip the start of it", async () => {
  await using points = tempPoints()
  await points.session("main").stash(chat("One", "First."))
  const rest = [...chat("Two", "Second."), ...chat("Three")]
  await expect(points.session("main").stash(rest)).rejects.toMatchObject({ code: "E_CURSOR_LOST" })
})

it("finds its place by message id in a log that was renumbered", async () => {
  await using points = tempPoints()
  const [a, b, c, d] = [...chat("One"), ...chat("Two")].map((event, i) => ({ ...event, id: `m${i}` }))
  await points.session("main").stash([a, { type: "other" }, { type: "other" }, b])
  const point = await points.session("main").stash([a, b, c, d])
  expect((await points.events(point.id)).map(({ id }) => id)).toEqual(["m2", "m3"])
})

it("names the event that is malformed, whatever is wrong with it", async () => {
  await using points = tempPoints()
  const cyclic = { type: "user", content: "x", meta: {} }
  cyclic.meta = cyclic
  const deep = Array.from({ length: 100_000 }).reduce((inner) => [inner], [])
  const bad = [null, 7, "text", {}, { type: "nope" }, { type: "user" }, { type: "user", content: [null] }, cyclic]
  for (const event of [...bad, { type: "user", content: "x", meta: 1n }, { type: "user", content: "x", meta: deep }]) {
    await expect(points.session("main").stash([...chat("Hi"), event])).rejects.toMatchObject({
      code: "E_MALFORMED_EVENT",
      message: expect.stringMatching(/^Event 2 is malformed: /),
    })
  }
  for (const log of [undefined, null, "text", {}]) {
    await expect(points.session("main").stash(log)).rejects.toMatchObject({ code: "E_MALFORMED_EVENT" })
  }
  expect(existsSync(points.file)).toBe(false)
})

it("continues only in a session that has no ancestry, and as often as it is asked", async () => {
  await using points = tempPoints()
  const [one, two] = [await points.session("a").stash(chat("One")), await points.session("b").stash(chat("Two"))]
  const next = points.session("next")
  await expect(next.continueFrom("nope")).rejects.toMatchObject({ code: "E_UNKNOWN_POINT" })
  await next.continueFrom(one.id)
  expect((await next.stash(chat("Three"))).parents).toEqual([one.id])
  expect(await next.continueFrom(one.id)).toEqual(one)
  await expect(next.continueFrom(two.id)).rejects.toMatchObject({ code: "E_ALREADY_STARTED" })
  await expect(points.session("b").continueFrom(one.id)).rejects.toMatchObject({ code: "E_ALREADY_STARTED" })
})

it("does not let a stored Point be changed", async () => {
  await using points = tempPoints()
  await points.session("main").stash(chat("Hi"))
  using database = new DatabaseSync(points.file)
  expect(() => database.exec("update events set body = '{}'")).toThrow("never changes")
  expect(() => database.exec("update records set body = '{}'")).toThrow("never changes")
})

it("records the commit on a branch, after packing, in a subfolder, in a worktree and when detached", async () => {
  await using points = tempPoints()
  const git = (...args) => runGit(points.root, ...args).trim()
  git("init")
  expect(gitCommit(points.root)).toBeNull()
  git("commit", "--allow-empty", "--no-gpg-sign", "-m", "One")
  const commit = git("rev-parse", "HEAD")
  expect((await points.session("main").stash(chat("Hi"))).commit).toBe(commit)
  git("worktree", "add", "-b", "分支", join(points.folder, "tree"))
  git("pack-refs", "--all")
  expect([points.root, join(points.root, "sub"), join(points.folder, "tree")].map(gitCommit)).toEqual(
    Array(3).fill(commit),
  )
  git("checkout", "--detach")
  expect(gitCommit(points.root)).toBe(commit)
})

it("lets an import restore a session's place, and never move a session that stands elsewhere", async () => {
  await using there = tempPoints()
  await using here = tempPoints()
  const theirs = await there.session("main").stash(chat("Theirs"))
  const lost = await there.session("lost").stash(chat("Lost"))
  const own = await here.session("main").stash(chat("Mine"))
  const lines = await Promise.all([theirs, lost].map((point) => there.run(toJsonLine(there.root, point))))
  await here.run(importPoints(here.root, lines))

  expect((await here.session("main").read({ point_id: theirs.id })).isError).toBe(true)
  expect((await here.session("main").stash([...chat("Mine"), ...chat("More")])).parents).toEqual([own.id])
  expect((await here.session("lost").stash([...chat("Lost"), ...chat("More")])).parents).toEqual([lost.id])
  expect(await here.run(prunePoints(here.root, { exists: () => true }))).toEqual([])
  expect((await here.run(verifyPoints(here.root))).problems).toEqual([])
})
