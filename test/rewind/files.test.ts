import * as fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { LINES, openProject } from "./support.ts"
import { isWindows } from "../support/system.ts"

describe("a rewind, and taking it back, give the exact tree", () => {
  it.each([
    ["edits, new files and deletions", "echo x >> a.txt; mkdir -p new/deep; echo n > new/deep/n; rm dir/b.txt"],
    ["a renamed folder", "mv dir moved"],
    ["the executable bit", "chmod +x a.txt; chmod -x run.sh"],
    ["a deleted script and a private file", "rm run.sh private"],
    ["links, dangling or leading outside", "rm link; ln -s /nowhere link; ln -s .. up; ln -s dir alias"],
    ["a file that became a folder", "rm a.txt; mkdir a.txt; echo in > a.txt/inner"],
    ["a folder that became a file", "rm -r dir; echo flat > dir"],
    ["a folder that became a link", "mv dir real; ln -s real dir"],
    ["a file that became a link, and a link a file", "rm a.txt link; ln -s run.sh a.txt; echo plain > link"],
    ["empty folders and files", "rmdir empty; mkdir other; : > a.txt; : > none"],
    ["binary and CRLF content", "printf '\\0\\377\\1' > a.txt; printf 'a\\nb' > crlf; rm gbk"],
    ["odd names", "echo 1 > '中 文.txt'; echo 2 > '-rf'; echo 3 > __proto__"],
    ...(isWindows ? [] : [["names that Windows forbids", "echo 1 > 'a\nb'; echo 2 > 'a\\b'; echo 3 > nul"]]),
    ["a nested repository's files", "echo changed > nested/file; echo new > nested/new"],
  ])("after %s", async (_, command) => {
    await using project = await openProject({
      "a.txt": LINES,
      "dir/b.txt": "b\n",
      crlf: "\ufeffa\r\nb",
      gbk: Buffer.from("d6d0cec4", "hex"),
      "nested/file": "f\n",
      "nested/.git/HEAD": "ref\n",
    })
    project.shell("echo run > run.sh; chmod 755 run.sh; mkdir empty; echo p > private; chmod 600 private")
    if (!isWindows) project.shell("ln -s a.txt link")
    const before = project.tree()
    const id = await project.turn(() => project.shell(command))
    const after = project.tree()

    const preview = await project.agent.rewind(id, { dryRun: true })
    expect(project.tree()).toEqual(after)
    const done = await project.agent.rewind(id, { fingerprint: preview.fingerprint })
    expect(done).toEqual({ ...preview, id: done.id, conflicts: [] })
    expect(project.tree()).toEqual(before)
    await project.agent.rewind(done.id)
    expect(project.tree()).toEqual(after)
  })

  it.runIf(process.platform === "linux")("after changes to names that are not UTF-8", async () => {
    await using project = await openProject()
    project.shell(`n=$(printf 'a\\377'); mkdir $n; echo 1 > $n/$n; echo 2 > $n/plain; echo 3 > x$n`)
    const before = project.tree()
    const id = await project.turn(() => project.shell(`n=$(printf 'a\\377'); rm -r $n; echo 4 > x$n; echo 5 > y$n`))
    expect((await (await project.open()).agent("main").rewind(id)).conflicts).toEqual([])
    expect(project.tree()).toEqual(before)
  })

  it("after changes of equal size, made within a tick of each snapshot", async () => {
    await using project = await openProject({ a: "000" })
    const ids = []
    for (let step = 1; step <= 30; step++)
      ids.push(await project.turn(() => project.put("a", `${step}`.padStart(3, "0"))))
    for (let step = 29; step >= 0; step--) {
      await project.agent.rewind(ids[step])
      expect(project.text("a")).toBe(`${step}`.padStart(3, "0"))
    }
  })
})

describe("later changes by others", () => {
  const rewound = async (start, ours, theirs) => {
    await using project = await openProject({ a: start })
    const id = await project.turn(() => project.put("a", ours))
    project.put("a", theirs)
    const { reasons } = await project.agent.rewind(id)
    return { text: project.text("a"), reasons }
  }

  it.each([
    ["stay in the same file", "1\n2\n3\n", "A\n2\n3\n", "A\n2\nU\n", "1\n2\nU\n"],
    [
      "stay in a CRLF file with a BOM",
      "\ufeff1\r\n2\r\n3",
      "\ufeffA\r\n2\r\n3",
      "\ufeffA\r\n2\r\nU",
      "\ufeff1\r\n2\r\nU",
    ],
    ["stay when they convert the line endings", "1\n2\n3\n", "A\n2\n3\n", "A\r\n2\r\n3\r\n", "1\r\n2\r\n3\r\n"],
  ])("%s", async (_, start, ours, theirs, text) => {
    expect(await rewound(start, ours, theirs)).toEqual({ text, reasons: {} })
  })

  it.each([
    ["the same line", "1\n2\n", "A\n2\n", "U\n2\n"],
    ["a binary file", "\u00001\n2\n3\n", "\0A\n2\n3\n", "\0A\n2\nU\n"],
  ])("to %s are a conflict, and the file is left alone", async (_, start, ours, text) => {
    expect(await rewound(start, ours, text)).toEqual({ text, reasons: { a: "changed" } })
  })

  it("keep a folder that the turn made, and block a file that it replaced", async () => {
    await using project = await openProject({ flat: "f", "dir/a": "a" })
    const id = await project.turn(() => project.shell("mkdir new; echo n > new/n; rm flat; mkdir flat; rm dir/a"))
    project.shell("echo u > new/user; echo u > flat/user; rmdir dir; mkdir ../outside; ln -s ../outside dir")
    expect(await project.agent.rewind(id)).toMatchObject({
      restored: ["new/n"],
      reasons: { flat: "blocked", "dir/a": "blocked" },
    })
    expect([project.has("new/user"), project.has("flat/user"), project.has("../outside/a")]).toEqual([
      true,
      true,
      false,
    ])
  })

  it("make a preview stale, and nothing is written", async () => {
    await using project = await openProject({ a: LINES, b: "b" })
    const id = await project.turn(() => project.shell("echo end >> a; rm b"))
    const { fingerprint } = await project.agent.rewind(id, { dryRun: true })
    project.put("a", `start\n${project.text("a")}`)
    await expect(project.agent.rewind(id, { fingerprint })).rejects.toMatchObject({ code: "E_PREVIEW_STALE" })
    expect(project.has("b")).toBe(false)
  })
})

describe("files with no copy", () => {
  it("are named and left alone, and no byte of a secret reaches the store", async () => {
    const key = `-----BEGIN PRIVATE KEY-----\n${"k".repeat(64)}\n`
    await using project = await openProject({ ".env": "A=hunter2", "notes.txt": key, big: Buffer.alloc(9 << 20) })
    const id = await project.turn(async () => {
      await project.agent.write({ file_path: ".env.local", content: "B=hunter3" })
      project.shell("echo more >> .env; echo more >> notes.txt; echo more >> big")
    })
    const after = project.tree()
    const { restored, reasons } = await project.agent.rewind(id)
    expect([restored, reasons]).toEqual([
      [],
      { ".env": "secret", ".env.local": "secret", "notes.txt": "secret", big: "large" },
    ])
    expect(project.tree()).toEqual(after)
    expect((await project.agent.turns())[0].files[0]).toEqual({
      path: ".env",
      status: "modified",
      notRestorable: "secret",
    })
    await project.belay.close()
    const { DatabaseSync } = await import("node:sqlite")
    const folder = join(project.home, "rewind")
    using database = new DatabaseSync(join(folder, fs.readdirSync(folder)[0]))
    expect(database.prepare("select * from contents").all()).toEqual([])
  })

  it("that were ignored when the turn began are never deleted", async () => {
    await using project = await openProject({ ".gitignore": "out/\n*.log\n", "out/deep/a": "a", "x.log": "x" })
    await new Promise((resolve) => setTimeout(resolve, 30))
    const id = await project.turn(() => project.shell(": > .gitignore; echo more >> x.log"))
    expect(await project.agent.rewind(id)).toMatchObject({ restored: [".gitignore"], reasons: { "x.log": "ignored" } })
    expect([project.text("out/deep/a"), project.text("x.log")]).toEqual(["a", "xmore\n"])
  })

  it("that are ignored now are never overwritten", async () => {
    await using project = await openProject({ "gen/a": "old", b: "old" })
    const id = await project.turn(() => project.shell("echo new > gen/a; rm b; echo c > c"))
    project.shell("printf 'gen\\nb\\nc\\n' > .gitignore; echo mine > b")
    const after = project.tree()
    expect((await project.agent.rewind(id)).reasons).toEqual({ "gen/a": "ignored", b: "ignored", c: "ignored" })
    expect(project.tree()).toEqual(after)
  })

  it("include all of .git, and what an ignore rule hides is not listed", async () => {
    await using project = await openProject({ ".git/HEAD": "a", ".gitignore": "dist\n" })
    const id = await project.turn(() => project.shell("echo b > .git/HEAD; mkdir dist; echo d > dist/d"))
    expect(await project.agent.rewind(id)).toMatchObject({ restored: [], conflicts: [] })
    expect([project.text(".git/HEAD"), (await project.agent.turns())[0].files]).toEqual(["b\n", []])
  })
})
