import * as Effect from "effect/Effect"
import * as fs from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { slotsOf } from "../../src/platform/node/locks/lockSlots.ts"
import { Files } from "../../src/ports/Files.ts"
import { chat, tempPoints, toolUse } from "../points/support.ts"
import { openProject, replace } from "../rewind/support.ts"
import { anchorsOf, openBelay } from "../support/belay.ts"
import { isWine, runShell } from "../support/system.ts"

const SPELLINGS = {
  backslashes: () => ".\\源码\\Main.ts",
  "other case": () => "源码/MAIN.TS",
  "a lower-case drive and folders": (root) => join(root, "源码", "Main.ts").toLowerCase(),
  "forward slashes after the drive": (root) => join(root, "源码", "Main.ts").replaceAll("\\", "/"),
  "the prefix of long paths": (root) => `\\\\?\\${join(root, "源码", "Main.ts")}`,
}

it.each(Object.keys(SPELLINGS))("a path with %s is the same file to anchors, locks, grep and undo", async (name) => {
  await using belay = openBelay({ "源码/Main.ts": "a\nb\n" })
  const [plain, other] = ["源码/Main.ts", SPELLINGS[name](belay.root)]
  const [a, b] = anchorsOf(await belay.read(plain))
  await Promise.all([belay.edit(other, [a, a, "x"]), belay.edit(plain, [b, b, "y"])])
  expect(belay.text(plain)).toBe("x\ny\n")
  const keys = await belay.run(Files.use(({ resolve }) => Effect.forEach([plain, other], resolve)))
  expect(slotsOf(keys[1].key)).toEqual(slotsOf(keys[0].key))
  expect((await belay.call("grep", { pattern: "x", path: other })).value.hits).toMatchObject([{ path: plain }])
  for (const path of [other, plain]) await belay.undo(path)
  expect([belay.text(plain), fs.readdirSync(join(belay.root, "源码"))]).toEqual(["a\nb\n", ["Main.ts"]])
})

it("a workspace is one under two spellings, with its anchors, turns and files", async () => {
  await using project = await openProject({ "a.txt": "one\n" })
  await using other = await createBelay({ root: project.root.toLowerCase(), home: project.home })
  const id = await project.turn(() => replace(other.agent("main"), "A.TXT", "one", "two"), other.agent("main"))
  expect((await project.agent.turns())[0].files).toEqual([{ path: "a.txt", status: "modified" }])
  await project.agent.rewind(id)
  expect(project.text("a.txt")).toBe("one\n")
})

it("a Point lists a file once, by its own name, however the calls spelled it", async () => {
  await using points = tempPoints()
  fs.mkdirSync(join(points.root, "src"))
  fs.writeFileSync(join(points.root, "src", "Main.ts"), "")
  const spellings = ["src\\Main.ts", "SRC/main.ts", join(points.root, "src", "Main.ts").toLowerCase()]
  const calls = spellings.flatMap((file_path) => toolUse("write", { file_path }))
  const { files } = await points.session("main").stash([...chat("Write it"), ...calls])
  expect(files).toMatchObject([{ path: "src/Main.ts", changed: true }])
})

it("results have / between folders, and ignore rules and globs apply across them", async () => {
  await using belay = openBelay({
    ".gitignore": "/src/gen/\r\nsrc/**/*.tmp\r\n",
    ...Object.fromEntries(
      ["src/深/a.ts", "src/深/b.tmp", "src/gen/c.ts", "lib/d.ts"].map((path) => [path, "needle\n"]),
    ),
  })
  for (const args of [{ path: "src\\" }, { include: "src\\**\\*.ts" }, { include: `${belay.root}\\src\\**` }]) {
    const { hits } = (await belay.call("grep", { pattern: "needle", ...args })).value
    expect(hits.map(({ path }) => path)).toEqual(["src/深/a.ts"])
  }
  const { files } = (await belay.call("reading_map", { path: "src\\" })).value
  expect(files.map(({ path }) => path)).toEqual(["深/a.ts"])
})

const usesEveryTool = async (project, agent, path) => {
  const id = await project.turn(async () => {
    expect((await agent.write({ file_path: path, content: "needle\n" })).isError).toBe(false)
    await replace(agent, path.toUpperCase(), "needle", "thread")
  }, agent)
  expect(project.text(path)).toBe("thread\n")
  expect((await agent.grep({ pattern: "thread" })).value.hits).toMatchObject([{ path }])
  expect((await agent.readingMap({ path: "." })).value.files).toMatchObject([{ path }])
  await agent.rewind(id)
  expect(fs.readdirSync(project.root)).toEqual([])
}

it("a path of over 260 characters works in every tool", async () => {
  await using project = await openProject()
  await usesEveryTool(project, project.agent, `${"long folder ".repeat(6)}中/`.repeat(4) + "a.txt")
})

it("a workspace given by a network path works in every tool", async ({ skip }) => {
  if (!isWine) skip("Sharing a folder takes an administrator")
  await using project = await openProject()
  // Wine looks for `\\server\share` in this folder of its own.
  runShell('unc="$WINEPREFIX/dosdevices/unc/belay"; mkdir -p "$unc"; ln -fns "$PWD" "$unc/share"', project.root)
  await using belay = await createBelay({ root: "\\\\belay\\share", home: project.home })
  await usesEveryTool(project, belay.agent("main"), "a.txt")
  await belay.agent("main").write({ file_path: "\\\\belay\\share\\b.txt", content: "b" })
  expect(project.text("b.txt")).toBe("b")
})
