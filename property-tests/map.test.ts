import * as fc from "fast-check"
import { rmSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, it } from "vitest"
import * as MemoryFiles from "../src/platform/memory/MemoryFiles.ts"
import * as NodeFiles from "../src/platform/node/files/NodeFiles.ts"
import { git, mapOnce, openMap, pathsOf, withoutGit } from "../test/map/support.ts"
import { runs } from "./support.ts"

const pathOf = (folders, names) =>
  fc
    .tuple(fc.array(fc.constantFrom(...folders), { maxLength: 3 }), fc.constantFrom(...names))
    .map((parts) => parts.flat().join("/"))

const anyPath = pathOf(
  ["src", "test", "文档", "node_modules", "a b"],
  ["a.lua", "main.lua", "b.md", "package.json", "README.md", ".env", "c.png", "d.min.js", "yarn.lock"],
)
const anyContent = fc.oneof(
  fc.constantFrom("", "cache\n", "a\0", "x".repeat(1500), "retry()\n".repeat(400), '{"main":"a.lua"}'),
  fc.string(),
)
const anyTree = fc.dictionary(anyPath, anyContent, { maxKeys: 25, size: "max" })
const anyArguments = fc.record(
  {
    max_files: fc.integer({ min: 1, max: 12 }),
    max_file_size: fc.constantFrom(5, 2000),
    query: fc.constantFrom("cache", "retry 文档", "?"),
  },
  { requiredKeys: [] },
)

it("a map accounts for every file it met, and the same tree gives the same bytes", async () => {
  const property = fc.asyncProperty(anyTree, anyArguments, async (tree, args) => {
    const result = await mapOnce(MemoryFiles.make(tree), args)
    const { coverage, files } = result.value
    const met = Object.keys(tree).filter((path) => !path.includes("node_modules/"))
    const skipped = new Set(Object.keys(tree).flatMap((path) => /^.*?node_modules/.exec(path) ?? []))
    const dropped = Object.values(coverage.dropped).reduce((sum, count) => sum + count)
    expect(coverage).toMatchObject({ candidates: met.length, kept: files.length, foldersSkipped: skipped.size })
    expect(coverage.kept + coverage.rankedOut + dropped).toBe(met.length)
    expect(coverage.kept).toBe(Math.min(args.max_files ?? 60, met.length - dropped))
    expect(coverage.dropped.secret).toBe(met.filter((path) => path.endsWith(".env")).length)
    expect(files.map(({ rank }) => rank).sort((a, b) => a - b)).toEqual(files.map((_, index) => index + 1))
    const reversed = Object.fromEntries(Object.entries(tree).reverse())
    expect(JSON.stringify(await mapOnce(MemoryFiles.make(reversed), args))).toBe(JSON.stringify(result))
  })
  await fc.assert(property, runs(100))
})

it("a map from a kept index equals one made from nothing", async () => {
  const change = fc.tuple(fc.nat(), anyPath, fc.option(anyContent), fc.boolean(), anyArguments)
  const property = fc.asyncProperty(
    anyTree,
    fc.array(change, { minLength: 2, maxLength: 5 }),
    async (tree, changes) => {
      await using belay = openMap(tree)
      for (const [choice, fresh, content, settles, args] of changes) {
        const path = [...Object.keys(tree), fresh].at(choice % (Object.keys(tree).length + 1))
        if (content === null) rmSync(join(belay.root, path), { force: true })
        else belay.put(path, content)
        if (settles) await sleep(30)
        expect(await belay.map(args)).toEqual(await mapOnce(NodeFiles.make({ roots: [belay.root] }), args))
      }
    },
  )
  await fc.assert(property, runs(15))
})

const FOLDERS = ["a", "b", "c d", "[e]"]
const NAMES = ["x.txt", "y.log", "名.txt", "#z", "!w"]
const anyRule = fc
  .tuple(
    fc.constantFrom("", "", "!"),
    fc.constantFrom("", "", "/", "**/", "a/", "*/", "b/**/"),
    fc.constantFrom(
      "a",
      "b",
      "c d",
      "\\[e]",
      "x.txt",
      "*.log",
      "*",
      "**",
      "?.txt",
      "[xy].*",
      "\\#z",
      "\\!w",
      "名*",
      "X.TXT",
    ),
    fc.constantFrom("", "", "/", " ", "\r"),
  )
  .map((parts) => parts.join(""))
const anyRuleFiles = fc.dictionary(
  pathOf(FOLDERS.slice(0, 2), [".gitignore"]),
  fc.array(anyRule, { minLength: 1, maxLength: 4 }).map((rules) => `${rules.join("\n")}\n`),
  { minKeys: 1, maxKeys: 4 },
)

it("a map lists what git ls-files does, with git, without it, and in no repository", async () => {
  const anyFiles = fc.dictionary(pathOf(FOLDERS, NAMES), fc.constant("text"), { minKeys: 8, maxKeys: 30 })
  const property = fc.asyncProperty(
    anyFiles,
    anyRuleFiles,
    fc.constantFrom(".", "a"),
    async (files, ruleFiles, path) => {
      await using belay = openMap({ "a/kept": "text", ...files, ...ruleFiles })
      const listed = async () => pathsOf(await belay.map({ path, max_files: 99 })).sort()
      const inNoRepository = await listed()
      git(belay.root, "init", "-q")
      const expected = git(join(belay.root, path), "ls-files", "-zco", "--exclude-standard")
        .split("\0")
        .slice(0, -1)
        .sort()
      // A folder that is ignored whole is still mapped when it is asked for.
      fc.pre(expected.length > 0)
      expect([inNoRepository, await listed(), await withoutGit(listed)]).toEqual([expected, expected, expected])
    },
  )
  await fc.assert(property, runs(30))
})
