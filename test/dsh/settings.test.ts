import { setTimeout as sleep } from "node:timers/promises"
import { afterAll, expect, it } from "vitest"
import { call, createHost } from "../support/dshHost.ts"
import {
  after,
  as,
  byLabel,
  changeOutside,
  contentOf,
  delegate,
  hasAnchoredEdit,
  read,
  toolNames,
  write,
} from "./steps.ts"

const host = createHost()
afterAll(host.dispose)

const configured = (yaml: string) => ({ BELAY_HOME: host.workspace({ "config.yaml": yaml }) })
const stats = call("readcache", { action: "stats" })

it("caches DSH's own read when hashline is off", async () => {
  const run = await host.run({
    env: configured("hashline: false\n"),
    files: { "a.txt": "one\ntwo\n" },
    script: [
      as("miss", read("a.txt")),
      as("hit", read("a.txt")),
      as("window", read("a.txt", { offset: 2 })),
      as("missing", read("nothing.txt")),
      as("badOffset", read("a.txt", { offset: 9 })),
      delegate(),
      as("stats", stats),
      after(changeOutside("a.txt", "uno\ntwo\n"), as("changed", read("a.txt"))),
      after(() => sleep(50), read("a.txt")),
      read("a.txt"),
      as("write", write("a.txt", "written\n")),
      as("later", stats),
    ],
    subagents: [[read("a.txt")]],
  })
  const said = byLabel(run.results)
  expect(hasAnchoredEdit(run.turns[0])).toBe(false)
  expect(said.miss).toContain("1: one\n2: two")
  expect(said.hit).toBe(said.miss)
  expect(said.window).not.toContain("one")
  expect(said.missing).toMatch(/^Error: .*not found/)
  expect(said.badOffset).toMatch(/^Error: .*out of range/)
  expect(JSON.parse(said.stats)).toMatchObject({ hits: 1, stores: 3 })
  expect(said.changed).toContain("1: uno")
  expect(said.write).toMatch(/Updated file\n<\/content>$/)
  expect(JSON.parse(said.later).hits).toBeGreaterThan(1)
  expect(contentOf(run.workspace, "a.txt")).toBe("written\n")
})

it("adds no tool for a part that is switched off, and names a bad setting without stopping", async () => {
  const run = await host.run({ env: configured("map: false\ncache: false\nundo_depth: many\n") })
  expect(run.code).toBe(0)
  expect(run.stderr).toMatch(/belay: .*undo_depth must be a whole number/)
  expect(hasAnchoredEdit(run.turns[0])).toBe(true)
  expect(toolNames(run.turns[0]).filter((name) => /reading_map|readcache/.test(name))).toEqual([])
})
