import { describe, expect, it } from "vitest"
import { asRemote, functions, git, openMap, pathsOf, withoutGit } from "./support.ts"

const sorted = (result) => pathsOf(result).sort()

describe("skipping", () => {
  it("counts each dropped file under its reason, and names source that is too large", async () => {
    await using belay = openMap({
      "README.md": `${"A long paragraph. ".repeat(200)}\n`,
      "chinese.py": `${"x = 1\n".repeat(9)}# ${"长".repeat(900)}\n`,
      "late-nul.txt": `${"a\n".repeat(4096)}\0`,
      "logo.PNG": "x",
      "blob.dat": "a\0b",
      "lib.min.js": "x",
      "wide.js": `${"a()\n".repeat(9)}${"b();".repeat(251)}\n`,
      "packed.css": `${"a{b:c}".repeat(100)}\n`,
      "app.js.map": "{}",
      "Cargo.lock": "",
      "package-lock.json": "{}",
      ".env": "A=1",
      "huge.ts": functions(6000),
      "huge.csv": "a,b\n".repeat(60_000),
      "node_modules/a/index.js": "a()",
      "env/pyvenv.cfg": "",
    })
    const result = await belay.map({ max_file_size: 204_800 })
    expect(sorted(result)).toEqual(["README.md", "chinese.py", "late-nul.txt"])
    const size = functions(6000).length
    expect(result.value.coverage).toEqual({
      candidates: 14,
      kept: 3,
      rankedOut: 0,
      dropped: { tooLarge: 2, binary: 2, minified: 3, ignored: 3, secret: 1, unreadable: 0, excluded: 0 },
      foldersSkipped: 2,
      skippedFolders: ["node_modules", "env"],
      tooLargeSources: [{ path: "huge.ts", size }],
      stoppedAt: null,
    })
    expect(result.text).toContain(`Source too large (pass max_file_size: ${size}): huge.ts`)
    expect(pathsOf(await belay.map({ max_file_size: size }))).toContain("huge.ts")
  })

  it("skips build output, but not source that lives in a folder called build", async () => {
    await using belay = openMap({ "build/make.ts": "a()", "src/build/plan.ts": "a()", "dist/a.js": "a()" })
    expect(sorted(await belay.map())).toEqual(["src/build/plan.ts"])
    belay.commit()
    belay.put("out/a.js", "a()")
    expect(sorted(await belay.map())).toEqual(["build/make.ts", "src/build/plan.ts"])
    expect(sorted(await withoutGit(belay.map))).toContain("build/make.ts")
  })

  it("skips a nested vendor, dist or build folder once git is known not to track it", async () => {
    await using belay = openMap({ "src/a.ts": "a()", "src/build/plan.ts": "a()", "src/vendor/own.ts": "a()" })
    const own = ["src/a.ts", "src/build/plan.ts", "src/vendor/own.ts"]
    git(belay.root, "init", "-q")
    expect(sorted(await belay.map())).toEqual(own)
    belay.commit()
    for (const folder of ["build", "dist", "vendor", "fresh"]) belay.put(`web/${folder}/a.js`, "a()")
    const result = await belay.map()
    expect(sorted(result)).toEqual([...own, "web/fresh/a.js"])
    expect(result.text).toContain("Folders skipped (3): web/build, web/dist, web/vendor")
    git(belay.root, "add", "web/build")
    expect(sorted(await belay.map())).toContain("web/build/a.js")
  })

  it("keeps a tracked file that a rule would ignore, and enters a nested repository by its own rules", async () => {
    await using belay = openMap({ "kept.gen": "a", "inner/.gitignore": "b.ts", "inner/a.gen": "a", "inner/b.ts": "b" })
    git(belay.root, "init", "-q")
    git(belay.root, "add", "kept.gen")
    git(`${belay.root}/inner`, "init", "-q")
    belay.put(".gitignore", "*.gen\n")
    belay.put("new.gen", "a")
    expect(sorted(await belay.map())).toEqual([".gitignore", "inner/.gitignore", "inner/a.gen", "kept.gen"])
  })

  it("maps a folder that is itself ignored, when it is asked for", async () => {
    await using belay = openMap({ ".gitignore": "scratch/\n", "scratch/a.ts": "a()" })
    belay.commit()
    expect(pathsOf(await belay.map({ path: "scratch" }))).toEqual(["a.ts"])
  })

  it("reads rule files through Files on a remote file system, and never opens a secret", async () => {
    const reads = []
    await using belay = openMap(
      { ".gitignore": "*.log\n", "a/b.log": "x", "a/c.ts": "c()", "a/.env": "A=1" },
      asRemote(reads),
    )
    expect(pathsOf(await belay.map({ path: "a" }))).toEqual(["c.ts"])
    expect(new Set(reads)).toEqual(new Set([".gitignore", "a/c.ts"]))
  })
})
