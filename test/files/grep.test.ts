import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { anchorOf, numbered, openBelay } from "../support/belay.ts"

const NAMES = [".env", ".git/config", ".github/ci.yml", ".lintrc.json", "app/[id]/page.tsx", "dist/out.ts", "key.json"]
const SOURCES = ["src/a.ts", "src/deep/b.js", "src/node_modules/c.js", "top.ts", "文档/说 明.md"]

const project = () =>
  openBelay({
    ".gitignore": ".env\nkey.json\ndist/\nnode_modules/\n",
    ...Object.fromEntries([...NAMES, ...SOURCES].map((name) => [name, "needle\n"])),
  })

const pathsFound = async (belay, args) => {
  const { value, text } = await belay.call("grep", { pattern: "needle", ...args })
  return value.hits?.map(({ path }) => path) ?? text
}

it("lets include narrow a search, but never bring in an ignored file or .git", async () => {
  await using belay = project()
  const visible = [
    ".github/ci.yml",
    ".lintrc.json",
    "app/[id]/page.tsx",
    "src/a.ts",
    "src/deep/b.js",
    "top.ts",
    "文档/说 明.md",
  ]
  for (const include of ["", "*", "**/*", "*.*", "./**"]) expect(await pathsFound(belay, { include })).toEqual(visible)
  expect(await pathsFound(belay, { include: "*.json" })).toEqual([".lintrc.json"])
  expect(await pathsFound(belay, { include: "src/**" })).toEqual(["src/a.ts", "src/deep/b.js"])
  expect(await pathsFound(belay, { include: ".*" })).toEqual([".lintrc.json"])
  expect(await pathsFound(belay, { include: ".git/**" })).toEqual([])
  expect(await pathsFound(belay, { include: ".github/**/*.yml" })).toEqual([".github/ci.yml"])
  expect(await pathsFound(belay, { path: "dist", include: "*.ts" })).toEqual(["dist/out.ts"])
  expect(await pathsFound(belay, { path: "key.json" })).toEqual(["key.json"])
})

it("reads include as people write it", async () => {
  await using belay = project()
  const [a, b] = SOURCES
  for (const [args, paths] of [
    [{ include: "./src/*.ts" }, [a]],
    [{ include: "./*.ts" }, ["top.ts"]],
    [{ include: "src\\deep\\*.js" }, [b]],
    [{ include: "app/\\[id\\]/*" }, ["app/[id]/page.tsx"]],
    [{ include: join(belay.root, "src", "*.ts") }, [a]],
    [{ include: "src/**/*.js", path: "src" }, [b]],
    [{ include: "deep/*.js", path: "src" }, [b]],
    [{ include: "src" }, [a, b]],
    [{ include: "文档/" }, ["文档/说 明.md"]],
    [{ include: "*.js, *.ts" }, [a, b, "top.ts"]],
    [{ include: "!top.ts,*.{js,ts}" }, [a, b]],
    [{ glob: "*.js" }, [b]],
    [{ pattern: "NEEDLE", "-i": true, file_path: a }, [a]],
  ]) {
    expect([args, await pathsFound(belay, args)]).toEqual([args, paths])
  }
  expect(await pathsFound(belay, { include: "*.[" })).toMatch(/^\[E_SEARCH\].*unclosed/)
})

it("keeps the path and anchor of a hit that follows a file with a late NUL, and searches a named one whole", async () => {
  await using belay = openBelay({ "a.log": `needle\n${numbered(20_000)}\0\nneedle again\n`, "b.txt": "needle two\n" })
  const found = await belay.call("grep", { pattern: "needle" })
  expect(found.value.hits.at(-1)).toEqual({
    path: "b.txt",
    line: 1,
    text: "needle two",
    anchor: anchorOf(await belay.read("b.txt"), "needle two"),
  })
  const named = await belay.call("grep", { pattern: "again", path: "a.log" })
  expect(named.value.hits).toMatchObject([{ line: 20_003, text: "needle again" }])
})

it("names what a pattern cannot do, and suggests no flag that the caller cannot pass", async () => {
  await using belay = openBelay({ "a.txt": "foo\nbar\n" })
  for (const [pattern, cause] of [
    ["foo\\nbar", "is not allowed"],
    ["foo(?!bar)", "look-around"],
  ]) {
    const { text } = await belay.call("grep", { pattern })
    expect(text).toMatch(new RegExp(`^\\[E_SEARCH\\][^]*${cause}`))
    expect(text).not.toContain("--")
  }
})

it("tells a glob that leaves no file from a pattern that is in none", async () => {
  await using belay = project()
  const answer = async (include) => (await belay.call("grep", { pattern: "absent", include })).text
  expect(await answer("*.ts")).toBe("No matches.")
  for (const include of ["*.py", "key.json"]) expect(await answer(include)).toMatch(/^No file matches include/)
})

it("refuses an option that would change which lines match, and passes over one about layout", async () => {
  await using belay = project()
  expect(await pathsFound(belay, { "-v": true })).toMatch(/^\[E_BAD_ARGUMENTS\] There is no argument "-v"/)
  expect(await pathsFound(belay, { path: "src/deep", "-n": true, multiline: false })).toEqual(["src/deep/b.js"])
})

it("shows the lines around a match, with anchors that an edit can use", async () => {
  await using belay = openBelay({ "a.txt": "one\r\n2-b\r\nneedle\r\nfour\r\nfive\r\nsix\r\nneedle" })
  const found = await belay.call("grep", { pattern: "needle", context: 1 })
  expect(found.text.replace(/\w{3}│/g, "")).toBe("a.txt\n2: 2-b\n3: needle\nfour\n6: six\n7: needle")
  const { hits } = found.value
  expect(hits.filter(({ isContext }) => !isContext).map(({ line }) => line)).toEqual([3, 7])
  await belay.call("edit", { file_path: "a.txt", edits: [[hits[0].anchor, hits[2].anchor, "x"]] })
  expect(readFileSync(join(belay.root, "a.txt"), "utf8")).toBe("one\r\nx\r\nfive\r\nsix\r\nneedle")
  expect((await belay.call("grep", { pattern: "six", "-B": "1" })).value.hits).toHaveLength(3)
  for (const context of ["many", 1.5]) expect((await belay.call("grep", { pattern: "x", context })).isError).toBe(true)
})
