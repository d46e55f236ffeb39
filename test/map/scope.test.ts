import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { afterEach, describe, expect, it, vi } from "vitest"
import { readingMapTool } from "../../src/tools/readingMap.ts"
import { asRemote, fileOf, functions, git, openMap, pathsOf, withoutGit } from "./support.ts"

describe("large source", () => {
  const central = `${functions(3000)}${"// filler\n".repeat(50_000)}export function settleInvoice() {}\n`

  it("is ranked, searched to its end and outlined, with no preview", async () => {
    await using belay = openMap({ "central.ts": central, "small.ts": "a()", "rows.csv": "a,b\n".repeat(60_000) })
    const result = await belay.map({ query: "settleInvoice" })
    expect(pathsOf(result)).toEqual(["central.ts", "small.ts"])
    expect(result.value.matches).toBe(1)
    expect(result.text).toContain("│export function settleInvoice() {}")
    expect(result.value.files.map(({ preview }) => preview)).toEqual(["", "a()"])
    expect(pathsOf(await belay.map({ max_file_size: 204_800 }))).toEqual(["small.ts"])
    expect(fileOf(await belay.map({ max_file_size: 1e6 }), "central.ts").preview).toContain("work0")
  })

  it("is left out, and named, past 2 MiB", async () => {
    await using belay = openMap({ "vast.ts": "a()\n".repeat(2 ** 19 + 1) })
    expect((await belay.map()).text).toContain("Source too large (pass max_file_size: 2097156): vast.ts")
  })
})

describe("include and exclude", () => {
  const files = { "a.ts": "a()", "b.py": "b()", "src/c.ts": "c()", "src/c.test.ts": "c()", "src/旧/d.ts": "d()" }

  it.each([
    [{ include: "*.py" }, ["b.py"]],
    [{ include: "src", exclude: "*.test.ts, 旧" }, ["src/c.ts"]],
    [{ include: ["./*.{ts,py}", "src\\旧\\*"] }, ["a.ts", "b.py", "src/旧/d.ts"]],
    [{ exclude: ["src/", "!*.py"] }, ["a.ts"]],
    [{ path: "src", include: "src/*.ts" }, ["c.test.ts", "c.ts"]],
    [{ include: "*.go" }, []],
  ])("keep the right files for %j", async (args, expected) => {
    await using belay = openMap(files)
    expect(pathsOf(await belay.map(args)).sort()).toEqual(expected)
  })

  it("count the other files without reading them, and leave the index whole", async () => {
    const reads = []
    await using belay = openMap(files, asRemote(reads))
    const { text } = await belay.map({ include: "*.py" })
    expect(text).toContain("Coverage: 5 files: 1 kept, 0 ranked out, 4 excluded.")
    expect(new Set(reads)).toEqual(new Set(["b.py"]))
    const whole = await belay.map()
    await belay.map({ include: "*.py" })
    reads.length = 0
    expect(await belay.map()).toEqual(whole)
    expect(reads).toEqual([])
  })

  it("take an unclosed brace as itself, and refuse what is not text", async () => {
    await using belay = openMap(files)
    belay.put("odd{.ts", "e()")
    expect(pathsOf(await belay.map({ include: "*{.ts" }))).toEqual(["odd{.ts"])
    expect((await belay.map({ exclude: 7 })).text).toContain("[E_BAD_ARGUMENTS] exclude:")
  })
})

it("checks the bounds that it does not advertise", async () => {
  await using belay = openMap()
  expect(JSON.stringify(readingMapTool.inputSchema)).not.toContain("minimum")
  for (const name of ["max_files", "preview_lines", "max_file_size", "max_tokens"]) {
    expect((await belay.map({ [name]: -1 })).text).toContain(`[E_BAD_ARGUMENTS] ${name}:`)
  }
})

it("builds previews for a caller that takes only the text if the text shows them", async () => {
  await using belay = openMap({ "a.ts": "first()\n", "package.json": "{}" })
  const textOnly = (args) => belay.agent("host", { textOnly: true }).call("reading_map", { path: ".", ...args })
  const bare = await textOnly({})
  expect(bare.value.files.map(({ preview }) => preview)).toEqual(["", ""])
  expect(bare.text).toBe((await belay.map()).text)
  expect(await textOnly({ preview_lines: 1 })).toEqual(await belay.map({ preview_lines: 1 }))
})

describe("missing history", () => {
  afterEach(() => vi.unstubAllEnvs())

  it("is not mentioned outside a repository, before its first commit, or in a whole one", async () => {
    await using belay = openMap({ "a.ts": "a()" })
    for (const step of [() => {}, () => git(belay.root, "init", "-q"), belay.commit]) {
      step()
      expect((await belay.map()).value).not.toHaveProperty("missingHistory")
    }
  })

  it.each([
    ["--depth=1", "shallow", "Ranked with little history: a shallow clone."],
    ["--filter=tree:0", "unreadable", "Ranked without history: git could not read it."],
  ])("is reported in a clone with %s", async (flag, gap, note) => {
    await using belay = openMap({ "a.ts": "a()" })
    belay.commit()
    belay.put("b.ts", "b()")
    belay.commit()
    git(belay.root, "config", "uploadpack.allowFilter", "true")
    git(belay.root, "clone", "-q", flag, pathToFileURL(belay.root).href, join(belay.root, "clone"))
    const { value, text } = await belay.map({ path: "clone" })
    expect(value.missingHistory).toBe(gap)
    expect(text).toContain(note)
  })

  it("is reported with no git, and in a repository of another owner", async () => {
    await using belay = openMap({ "a.ts": "a()" })
    belay.commit()
    expect((await withoutGit(belay.map)).value.missingHistory).toBe("unreadable")
    vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1")
    vi.stubEnv("GIT_CONFIG_GLOBAL", join(belay.root, "absent"))
    expect((await belay.map()).value.missingHistory).toBe("unreadable")
  })
})
