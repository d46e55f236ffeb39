/** Each test is a failure that users of another repository mapper have reported. */
import * as fs from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, it } from "vitest"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { asRemote, fileOf, functions, git, many, mapOnce, openMap, pathsOf, withoutGit } from "./support.ts"
import { symlink } from "../support/system.ts"

const RULES = {
  ".gitignore": "*.tmp\n/top.ts\npkg/gen/\nlogs/\n",
  "top.ts": "a",
  "pkg/.gitignore": "local.ts\n!keep.tmp\n!logs/\n",
  "pkg/top.ts": "a",
  "pkg/local.ts": "a",
  "pkg/keep.tmp": "a",
  "pkg/drop.tmp": "a",
  "pkg/gen/a.ts": "a",
  "pkg/logs/a.ts": "a",
  "pkg/logs/a.tmp": "a",
  "other/local.ts": "a",
}

it.each([
  ["honours nested and negated ignore files, as git does", "."],
  ["keeps the ignore rules of the parents when it maps a subfolder", "pkg"],
])("%s", async (_, path) => {
  await using belay = openMap(RULES)
  const inNoRepository = await belay.map({ path })
  git(belay.root, "init", "-q")
  const expected = git(join(belay.root, path), "ls-files", "-co", "--exclude-standard").trim().split("\n").sort()
  expect(expected.length).toBeGreaterThan(3)
  for (const result of [inNoRepository, await belay.map({ path }), await withoutGit(() => belay.map({ path }))]) {
    expect(pathsOf(result).sort()).toEqual(expected)
  }
})

it("answers a new query from its index, reading only what changed and what it shows", async () => {
  const reads = []
  await using belay = openMap(
    many(200, (index) => [`src/f${index}.ts`, functions(1, `topic${100 + index}x`)]),
    asRemote(reads),
  )
  await belay.map({ query: "topic107", max_files: 1 })
  belay.put("src/f3.ts", "changed()")
  reads.length = 0
  expect(pathsOf(await belay.map({ query: "topic150", max_files: 1 }))).toEqual(["src/f50.ts"])
  expect(new Set(reads)).toEqual(new Set(["src/f3.ts", "src/f50.ts"]))
})

it("gets past files that are made to stall a parser or a pattern", async () => {
  const rows = (row) => `${row}\n`.repeat(Math.floor(200_000 / (row.length + 1)))
  await using belay = openMap({
    "nested.ts": rows("((((((((([[[[[[[[[{{{{{{{{{"),
    "open.rs": rows("/* fn a() {"),
    "stairs.py": Array.from({ length: 500 }, (_, depth) => `${" ".repeat(depth)}def f():\n`).join(""),
    "README.md": "[".repeat(100_000) + 'password = "'.repeat(8000),
    "config.yaml": rows(`token${" ".repeat(900)}`),
    "setup.py": rows(`name = ${"a.".repeat(400)}`),
    "settings.ini": "eyJ-".repeat(50_000),
    "good.ts": functions(1),
  })
  const result = await belay.map({ query: "a ".repeat(100_000), preview_lines: 10_000 })
  expect(result.value.coverage.kept).toBe(8)
  expect(fileOf(result, "good.ts").definitions).toHaveLength(1)
})

it("gives the same bytes from a cold index, a warm one, a saved one and a damaged one", async () => {
  await using belay = openMap(many(80, (index) => [`d${index % 7}/f${index}.ts`, functions(1 + (index % 3))]))
  belay.commit()
  await sleep(50)
  const maps = async () => JSON.stringify([await belay.map(), await belay.map({ query: "work2" })])
  const cold = await maps()
  expect(await maps()).toBe(cold)
  await belay.restart()
  const saved = join(belay.home, "map", fs.readdirSync(join(belay.home, "map"))[0])
  expect(fs.statSync(saved).mode & 0o777).toBe(0o600)
  expect(await maps()).toBe(cold)
  await belay.restart(() =>
    fs.writeFileSync(saved, fs.readFileSync(saved, "latin1").replaceAll("work", "junk"), "latin1"),
  )
  expect(await maps()).toBe(cold)
})

it("a saved walk gives way to files, folders and ignore rules that changed between two processes", async () => {
  await using belay = openMap({
    ...many(80, (index) => [`d${index % 7}/f${index}.ts`, functions(1)]),
    ".gitignore": "#",
  })
  belay.commit()
  const paths = async () => (await belay.map({ max_files: 200 })).value.files.map(({ path }) => path)
  const afterRestart = async (change) => {
    await belay.restart(change)
    await sleep(50)
    return paths()
  }
  await sleep(50)
  await paths()
  expect(await afterRestart(() => fs.writeFileSync(join(belay.root, "d1/new.ts"), "x()"))).toContain("d1/new.ts")
  expect(await afterRestart(() => fs.writeFileSync(join(belay.root, ".gitignore"), "new.ts"))).not.toContain(
    "d1/new.ts",
  )
  expect(await afterRestart(() => fs.rmSync(join(belay.root, "d2"), { recursive: true }))).not.toContain("d2/f2.ts")
})

it("answers a query in the same words whether or not the caller takes only the text", async () => {
  const sources = many(30, (index) => [
    `f${index}.ts`,
    `// retry ${"queue ".repeat(index)}\nexport function step${index}() {}\n`,
  ])
  await using belay = openMap({ ...sources, "z.ts": `export function drainOnce() {}\n${functions(200)}` })
  const args = { path: ".", query: "retry queue drainOnce" }
  const texts = []
  for (const textOnly of [true, false])
    texts.push((await belay.agent(`${textOnly}`, { textOnly }).call("reading_map", args)).text)
  const [brief, whole] = texts.map((text) => text.replace(/ \w+│/g, " "))
  expect(brief).toBe(whole)
  expect(brief).toContain("export function drainOnce")
})

it("never follows a link, even one that replaced a tracked folder", async () => {
  await using belay = openMap({ "a/b.ts": "b()", "was/c.ts": "c()" })
  belay.commit()
  fs.renameSync(join(belay.root, "was"), join(belay.root, "../outside"))
  symlink("../outside", join(belay.root, "was"))
  symlink("..", join(belay.root, "a/loop"))
  symlink("../outside/c.ts", join(belay.root, "c.ts"))
  for (const result of [await belay.map(), await withoutGit(belay.map)]) {
    expect(pathsOf(result)).toEqual(["a/b.ts"])
    expect(result.value.coverage.dropped.unreadable).toBe(3)
  }
})

it("lists a folder of thousands of entries whole and in order", async () => {
  await using belay = openMap(many(4500, (index) => [`f${10_000 + ((index * 7) % 4500)}.txt`, ""]))
  const result = await belay.map({ max_files: 3 })
  expect(result.value.coverage.candidates).toBe(4500)
  expect(pathsOf(result)).toEqual(["f10000.txt", "f10001.txt", "f10002.txt"])
})

it("stops at its limits in a huge folder and says so, and stops when it is cancelled", async () => {
  const reads = []
  await using belay = openMap(
    many(600, (index) => [`d${index % 20}/f${index}.txt`, "some text\n"]),
    asRemote(reads),
  )
  const files = NodeFiles.make({ roots: [belay.root] })
  const capped = await mapOnce(files, {}, { entries: 120 })
  expect(capped.value.coverage).toMatchObject({ candidates: 100, stoppedAt: "120 files and folders" })
  expect(capped.text).toContain("Incomplete: the scan stopped at its limit of 120 files and folders. Map a subfolder.")
  expect((await mapOnce(files, {}, { bytes: 2000 })).value.coverage.stoppedAt).toMatch(/MiB of files/)
  expect((await mapOnce(files, {}, { milliseconds: 0 })).value.coverage.stoppedAt).toBe("0 seconds")

  const stop = new AbortController()
  const impatient = belay.agent("impatient", { progress: () => stop.abort() })
  await expect(impatient.call("reading_map", { path: "." }, { signal: stop.signal })).rejects.toThrow()
  await sleep(100)
  expect(reads.length).toBeLessThan(300)
  expect((await belay.map()).value.coverage).toMatchObject({ candidates: 600, stoppedAt: null })
})
