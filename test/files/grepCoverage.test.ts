import * as Effect from "effect/Effect"
import iconv from "iconv-lite"
import { chmodSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { FileError } from "../../src/ports/Files.ts"
import { numbered, openBelay } from "../support/belay.ts"
import { git, isWindows, symlink } from "../support/system.ts"

const N = "needle\n"

const grep = (belay, args = {}) => belay.call("grep", { pattern: "needle", ...args })
const paths = async (belay, args = {}) => (await grep(belay, args)).value.hits.map(({ path }) => path)

it.each([
  ["no repository", () => {}],
  ["a repository", ({ root }) => git(root, "init")],
  ["an ignored folder of a repository", ({ root }) => git(join(root, ".."), "init")],
])("takes no ignore rule from above a workspace that is %s, and all of its own", async (_, setUp) => {
  await using belay = openBelay({
    "../.gitignore": "*\n",
    "../.ignore": "*\n",
    ".gitignore": "*.log\n",
    "src/a.py": N,
    "src/a.log": N,
  })
  setUp(belay)
  for (const path of [".", "src"]) expect(await paths(belay, { path })).toEqual(["src/a.py"])
})

it("searches a worktree that lies in an ignored folder of its repository", async () => {
  await using belay = openBelay({ ".gitignore": "/trees/*\n*.log\n", "src/a.py": N })
  for (const args of [["init"], ["add", "."], ["commit", "-m", "a"], ["worktree", "add", "trees/one"]])
    git(belay.root, ...args)
  belay.put("trees/one/src/a.log", N)
  for (const path of ["trees/one", "trees/one/src"])
    expect(await paths(belay, { path })).toEqual(["trees/one/src/a.py"])
})

it.each(["gen/*", "gen/**", "/gen/*\n!gen/.keep", "**/gen/**/*", "gen/"])(
  "searches a named folder under %j",
  async (rule) => {
    await using belay = openBelay({
      ".gitignore": `${rule}\n`,
      "gen/a.ts": N,
      "gen/sub/b.ts": N,
      ".venv/.gitignore": "*\n",
      ".venv/c.py": N,
    })
    for (const isRepository of [false, true]) {
      if (isRepository) git(belay.root, "init")
      expect(await paths(belay, { path: "gen" })).toEqual(["gen/a.ts", "gen/sub/b.ts"])
      expect(await paths(belay, { path: "gen/sub", include: "*.ts" })).toEqual(["gen/sub/b.ts"])
      expect(await paths(belay, { path: ".venv" })).toEqual([".venv/c.py"])
    }
  },
)

it("searches a tracked file that a rule ignores, and says when only ignored files match", async () => {
  await using belay = openBelay({
    ".gitignore": "lib/\n",
    "lib/kept.js": N,
    "lib/built.js": "needle, built\n",
    "a.ts": N,
  })
  git(belay.root, "init")
  git(belay.root, "add", "-f", "lib/kept.js")
  expect(await paths(belay)).toEqual(["a.ts", "lib/kept.js"])
  for (const include of ["*.ts", "!lib"]) expect(await paths(belay, { include })).toEqual(["a.ts"])
  expect((await grep(belay, { pattern: "built" })).text).toMatch(
    /Matches in ignored files: lib\/built.js|No matches outside ignored files/,
  )
})

it("searches hidden files, but only counts secret ones unless path names one", async () => {
  const key = "-----BEGIN RSA PRIVATE KEY-----\nneedle\n"
  await using belay = openBelay({
    ".config/a.yml": N,
    ".git/config": N,
    ".env.local": N,
    "ops/secrets.yaml": N,
    "ops/deploy": key,
  })
  const { text } = await grep(belay)
  expect(text.replace(/\w{3}│/, "")).toBe(
    ".config/a.yml\n1: needle\n\n(Matches in 3 secret files are left out, unless path names the file.)",
  )
  expect(await paths(belay, { include: ".env*" })).toEqual([])
  expect(await paths(belay, { path: ".env.local" })).toEqual([".env.local"])
})

it("neither shows nor counts a file that Files denies", async () => {
  const denying = (files) => ({
    ...files,
    read: (file, max) =>
      file.path.startsWith("hr")
        ? Effect.fail(new FileError({ reason: "Denied", path: file.path }))
        : files.read(file, max),
  })
  await using belay = openBelay({ "hr.txt": N, "hr/.env": N }, { wrap: denying })
  expect((await grep(belay)).text).toBe("No matches.")
  expect((await grep(belay, { path: "hr.txt" })).value.code).toBe("E_DENIED")
  belay.put("a.txt", numbered(300, "needle"))
  expect((await grep(belay)).text).toMatch(/There are 300 in 1 file. .*\)$/)
})

it("shows the lines of a source file with a NUL, and only names a binary one", async () => {
  await using belay = openBelay({
    "a.js": "s = '\0' // needle\nneedle()\n",
    "b.png": Buffer.from("\x89PNG\r\n\0needle", "latin1"),
  })
  expect((await grep(belay)).text).toBe("a.js\n1: s = '␀' // needle\n2: needle()\n\n(Matches in 1 binary file: b.png.)")
})

it("gives the total when it is capped", async () => {
  await using belay = openBelay({ "a.txt": numbered(300, "needle"), "b.txt": numbered(45, "needle") })
  expect((await grep(belay)).text).toMatch("(The first 200 matches. There are 345 in 2 files.")
})

it.each(["x", "汉", "😀"])("shows the part of a long line of %s that matched", async (filler) => {
  await using belay = openBelay({ "a.js": `${filler.repeat(300_000)}(needle)${filler.repeat(5000)}\r\n` })
  const [hit] = (await grep(belay)).value.hits
  expect(hit).toEqual({ path: "a.js", line: 1, text: expect.stringContaining(`${filler}(needle)${filler}`) })
  expect(hit.text.length).toBeLessThan(600)
})

it.each([
  ["gbk", "费率"],
  ["utf-16le", "费率"],
  ["utf-16be", "rate"],
])("names a file in %s that it cannot search for %s, and searches it given the encoding", async (encoding, pattern) => {
  await using belay = openBelay({ "a.txt": iconv.encode("rate 费率\nend\n", encoding), "b.txt": "其他\n" })
  expect((await grep(belay, { pattern })).text).toMatch("(1 file not in UTF-8: a.txt. Search there with encoding")
  expect((await grep(belay, { pattern, encoding })).value.hits).toMatchObject([{ line: 1, text: "rate 费率" }])
})

it("finds text in UTF-16 with a byte order mark", async () => {
  await using belay = openBelay({ "a.txt": Buffer.from("\ufeffone\r\n费率\r\n", "utf16le") })
  expect((await grep(belay, { pattern: "费率" })).text).toBe("a.txt\n2: 费率")
})

it("names a link that it did not follow, unless its target was searched", async () => {
  await using belay = openBelay({ "shared/a.txt": N, "app/b.txt": "" })
  symlink("../shared", join(belay.root, "app/shared"))
  expect((await grep(belay, { path: "app" })).text).toBe("Nothing to show.\n(1 link not followed: app/shared.)")
  expect((await grep(belay, { pattern: "absent" })).text).toBe("No matches.")
})

it.skipIf(isWindows || process.getuid?.() === 0)("names a file that it could not read", async () => {
  await using belay = openBelay({ "a.txt": N, "b.txt": N })
  chmodSync(join(belay.root, "a.txt"), 0)
  expect((await grep(belay)).text).toMatch(/^b.txt\n[^]*\(1 path could not be read: a.txt.\)$/)
})

it.runIf(process.platform === "linux")(
  "keeps a name with a line break, and reports one that is not UTF-8",
  async () => {
    await using belay = openBelay({ "a\nb": N })
    writeFileSync(Buffer.concat([Buffer.from(`${belay.root}/`), Buffer.of(0xb7, 0xd1, 0x2e)]), N)
    expect((await grep(belay)).text).toMatch(/^"a\\nb"\n1: [^]*1 path could not be read/)
  },
)
