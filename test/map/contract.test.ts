import { describe, expect, it } from "vitest"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import { fileOf, functions, many, mapOnce, openMap, pathsOf } from "./support.ts"

const PROJECT = {
  "package.json": JSON.stringify(
    { name: "shop", bin: { shop: "dist/run.js" }, scripts: { build: "tsc", test: "vitest" } },
    null,
    2,
  ),
  "pnpm-lock.yaml": "lockfileVersion: 9\n",
  "README.md": "# Shop\n\n[![ci](a.svg)](b)\n\nSells [things](docs/a.md) online.\n",
  "src/run.ts": functions(15, "step"),
  "src/cart.ts": `export class Cart {\n  add() {\n    return 1\n  }\n}\n${functions(20)}`,
  "src/tax.ts": functions(1, "tax"),
  "src/Rates.kt": "fun rate() = 1",
  "test/cart.test.ts": functions(90),
}

describe("a map", () => {
  it("describes the project, then lists configs, entry points, code and the rest", async () => {
    await using belay = openMap(PROJECT)
    const result = await belay.map()
    expect(result.value.files.map(({ role, path }) => `${role} ${path}`)).toEqual([
      "config package.json",
      "config README.md",
      "entrypoint src/run.ts",
      "code src/cart.ts",
      "code src/tax.ts",
      "code src/Rates.kt",
      "other test/cart.test.ts",
    ])
    expect(result.value.files.map(({ rank }) => rank)).toEqual([1, 2, 4, 3, 5, 6, 7])
    expect(result.value.root).toBe(belay.root)
    expect(JSON.parse(JSON.stringify(result.value))).toStrictEqual(result.value)
    const cart = fileOf(result, "src/cart.ts")
    expect(cart).toMatchObject({ language: "typescript", lines: 65, size: PROJECT["src/cart.ts"].length })
    expect(cart.definitions).toContainEqual({ name: "Cart.add", kind: "method", line: 2 })
    expect(result.text).toContain("shop (typescript): Sells things online.\nCommands: pnpm run build; pnpm run test\n")
    expect(result.text).toContain("Folders (files): src/ 4, test/ 1\n")
    expect(result.text).toContain("\nsrc/cart.ts (65) Cart:1 .add:2 work0:6")
    expect(result.text).toContain("\nsrc/Rates.kt (1) rate:1\n")
    expect(result.text).toContain("Coverage: 8 files: 7 kept, 0 ranked out, 1 ignored.")
  })

  it("previews configs and entry points whole, and shows previews only when asked", async () => {
    await using belay = openMap(PROJECT)
    const plain = await belay.map()
    expect(fileOf(plain, "src/run.ts").preview).toBe(PROJECT["src/run.ts"])
    expect(fileOf(plain, "src/cart.ts").preview.split("\n")).toHaveLength(30)
    expect(plain.text).not.toContain("export class Cart")
    const previewed = await belay.map({ preview_lines: "2" })
    expect(fileOf(previewed, "src/cart.ts").preview).toBe("export class Cart {\n  add() {")
    expect(previewed.text).toContain("## src/cart.ts, first 2 of 65 lines\nexport class Cart {\n  add() {\n")
    expect(previewed.text).toContain(PROJECT["package.json"])
  })

  it("is the same through any Files, and for files saved with a BOM and CRLF", async () => {
    await using belay = openMap(PROJECT)
    const body = ({ text }) => text.slice(text.indexOf("\n"))
    const expected = body(await belay.map({ preview_lines: 3 }))
    const windows = Object.entries(PROJECT).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`])
    for (const files of [PROJECT, Object.fromEntries(windows)]) {
      expect(body(await mapOnce(MemoryFiles.make(files), { preview_lines: 3 }))).toBe(expected)
    }
  })

  it("gives a monorepo's slots to its source rather than its manifests", async () => {
    await using belay = openMap({
      "package.json": "{}",
      ...many(100, (index) => [`packages/p${index}/package.json`, '{"main": "index.js"}']),
      ...many(100, (index) => [`packages/p${index}/index.js`, "export {}\n"]),
      ...many(100, (index) => [`packages/p${index}/logic.js`, functions(5)]),
    })
    const { value } = await belay.map()
    const count = (role) => value.files.filter((file) => file.role === role).length
    expect([count("config"), count("entrypoint"), count("code")]).toEqual([1, 3, 56])
    expect(pathsOf(await belay.map({ max_files: 1 }))).toEqual(["package.json"])
  })

  it.each([
    [
      "an npm script",
      { "package.json": '{"scripts": {"start": "node --watch web/boot.mjs"}}' },
      "web/boot.mjs",
      "run()",
    ],
    ["a built main", { "package.json": '{"main": "./lib/core.js"}' }, "src/core.ts", "run()"],
    ["a bin with no extension", { "package.json": '{"bin": "bin/go"}' }, "bin/go", "#!/usr/bin/env node\nrun()"],
    ["a Cargo target", { "Cargo.toml": '[[bin]]\nname = "x"\npath = "tool/x.rs"\n' }, "tool/x.rs", "mod a;"],
    ["a Python script", { "pyproject.toml": '[project.scripts]\nx = "pkg.tool:run"\n' }, "src/pkg/tool.py", "x = 1"],
    ["package main", { "go.mod": "module x\n" }, "cmd/x/x.go", "package main\n\nfunc main() {}\n"],
    ["its name, beside a broken manifest", { "package.json": "{oops" }, "src/index.ts", "run()"],
  ])("finds an entry point from %s", async (_, manifest, path, text) => {
    const { value } = await mapOnce(MemoryFiles.make({ ...manifest, [path]: text, "src/deep/index.ts": "run()" }))
    expect(value.files.filter(({ role }) => role === "entrypoint").map((file) => file.path)).toEqual([path])
  })

  it("names a manifest that it could not parse", async () => {
    const { text } = await mapOnce(MemoryFiles.make({ "package.json": '{"name": "shop",}' }))
    expect(text).toContain("Could not be parsed, so commands and entry points may be missing: package.json")
  })

  it("follows every change, within one process and in the next", async () => {
    await using belay = openMap({ "src/a.ts": functions(1, "old"), "src/b.ts": "b()", ".gitignore": "" })
    belay.commit()
    const settled = async (args) => {
      await new Promise((resolve) => setTimeout(resolve, 50))
      return belay.map(args)
    }
    await settled({ query: "old" })
    belay.put("src/a.ts", functions(1, "new"))
    expect((await settled({ query: "new" })).text).toContain("src/a.ts (3) new0:1")
    belay.put("src/c.ts", "c()")
    expect(pathsOf(await settled({}))).toContain("src/c.ts")
    belay.put(".git/info/exclude", "c.ts\n")
    expect(pathsOf(await settled({}))).not.toContain("src/c.ts")
    await belay.restart(() => belay.put("src/a.ts", functions(1, "end")))
    expect((await belay.map()).text).toContain("src/a.ts (3) end0:1")
  })

  it("refuses a missing path, a file, a path outside the roots and a bad number, and maps an empty folder", async () => {
    await using belay = openMap({ "a.ts": "" })
    const refusal = async (args) => (await belay.map(args)).text
    expect(await refusal({ path: "nowhere" })).toBe("[E_NOT_FOUND] nowhere does not exist. Check the path.")
    expect(await refusal({ path: "a.ts" })).toBe("[E_NOT_DIRECTORY] a.ts is not a folder. Give the path of a folder.")
    expect(await refusal({ path: ".." })).toMatch(/^\[E_OUTSIDE_ROOTS\]/)
    expect(await refusal({ max_files: 0 })).toMatch(/^\[E_BAD_ARGUMENTS\][^]*max_files/)
    expect((await mapOnce(MemoryFiles.make(), { query: "a" })).text).toBe(
      "Map of .\nCoverage: 0 files: 0 kept, 0 ranked out.",
    )
  })
})
