import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { BELAY, runProgram } from "../cli/support.ts"
import { packedTarball } from "../support/packedPlugin.ts"
import { chat, openPoints, tempPoints } from "./support.ts"
import { isWine } from "../support/system.ts"

const temp = tempPoints()
const dsh = join(temp.folder, "dsh")
const points = openPoints(join(dsh, "plugins", "dsh-belay"), temp.root)
const sessionFolder = (name: string) => join(dsh, "sessions", "workspace", name)
let [first, second, branch, exported] = []

const belay = (args: Array<string>, options = {}) =>
  runProgram(process.execPath, [BELAY, "points", ...args], {
    cwd: temp.root,
    env: { DSH_HOME: dsh, HOME: temp.folder, XDG_DATA_HOME: temp.folder },
    ...options,
  })
const json = async (...args: Array<string>) => JSON.parse((await belay([...args, "--json"])).stdout)
const ids = async (...args: Array<string>) => (await json(...args)).map(({ id }) => id)

beforeAll(async () => {
  const stash = (name, log, title?) => {
    mkdirSync(sessionFolder(name), { recursive: true })
    return points.session(name).stash(log, { title, logPath: join(sessionFolder(name), "session.jsonl") })
  }
  const log = chat("修复缓存 \u2028 now", "Use ```js\ncode\n```")
  first = await stash("main", log, "# <b>One</b>")
  second = await stash("main", [...log, ...chat("Two")])
  await points.session("branch").continueFrom(first.id)
  branch = await stash("branch", chat("A branch"))
  await points.close()
  // `npm run test:windows` has built the command, and brings no bundler for Wine.
  if (!isWine) await packedTarball()
  exported = (await belay(["export"])).stdout
})
afterAll(() => temp[Symbol.asyncDispose]())

it("finds DSH's home by itself, and lists, shows and searches", async () => {
  expect(await json("list", "--root", temp.root)).toEqual([first, second, branch])
  expect((await belay(["list"])).stdout).toMatch(new RegExp(`^${second.id}  ${first.id}  \\S+  Two$`, "m"))
  expect((await json("show", second.id.slice(0, 8))).events).toMatchObject(chat("Two"))
  expect(await json("search", "缓存")).toMatchObject([{ point: first.id, from: 1 }])
  expect(await belay(["show", "nope"])).toMatchObject({ code: 1, stderr: expect.stringContaining("[E_UNKNOWN_POINT]") })
  for (const args of [
    [],
    ["frob"],
    ["show"],
    ["list", "x"],
    ["export", "--format", "pdf"],
    ["search", "a", "--limit", "x"],
    ["import", "-", "--dry-run"],
    ["prune", "--limit", "1"],
    ["export", "--older-than", "1"],
  ]) {
    expect((await belay(args)).code, args.join(" ")).toBe(2)
  }
})

it("creates nothing by looking where there are no Points", async () => {
  const home = join(temp.folder, "untouched")
  for (const action of ["list", "verify", "prune", "export"]) {
    const { code, stdout, stderr } = await belay([action, "--home", home])
    expect(code).toBe(action === "export" ? 1 : 0)
    expect(stdout + stderr).toContain(`${temp.root} has no Points in ${home}.`)
  }
  expect(existsSync(home)).toBe(false)
})

it("finds the workspace from a subfolder, but not from another repository inside it", async () => {
  const [deep, other] = [join(temp.root, "src", "deep"), join(temp.root, "other")]
  for (const folder of [deep, join(other, ".git")]) mkdirSync(folder, { recursive: true })
  expect(await belay(["export"], { cwd: deep })).toMatchObject({
    code: 0,
    stdout: exported,
    stderr: `Using the workspace ${temp.root}.\n`,
  })
  expect(await belay(["export"], { cwd: other })).toMatchObject({ code: 1, stdout: "" })
})

it("does not replace an export with an empty one", async () => {
  const backup = join(temp.folder, "backup.jsonl")
  writeFileSync(backup, exported)
  const refused = await belay(["export", "--out", backup, "--root", temp.folder])
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("has no Points") })
  expect(readFileSync(backup, "utf8")).toBe(exported)
})

it("exports masked unless --exact is given, from a workspace that is gone too", async () => {
  const [root, home] = [join(temp.folder, "moved"), join(temp.folder, "own-home")]
  mkdirSync(root)
  const own = openPoints(home, root)
  await own.session("main").stash(chat("Use DB_PASS=swordfish"))
  await own.close()
  rmSync(root, { recursive: true })
  const masked = await belay(["export", "--root", root, "--home", home])
  expect(masked).toMatchObject({ code: 0, stderr: expect.stringContaining("--exact") })
  expect(masked.stdout).not.toContain("swordfish")
  expect((await belay(["export", "--exact", "--root", root, "--home", home])).stdout).toContain("swordfish")
})

it("treats DSH's home and the standalone one as one store", async () => {
  await using own = tempPoints()
  const env = {
    DSH_HOME: join(own.folder, "dsh"),
    HOME: own.folder,
    XDG_DATA_HOME: own.folder,
    LOCALAPPDATA: own.folder,
  }
  const run = (args, input?) => belay(args, { cwd: own.root, env, input })
  const parsed = async (...args) => JSON.parse((await run([...args, "--json"])).stdout)
  const [one, two, three] = exported.split("\n")
  // Until DSH's home exists, an import goes to the standalone one.
  await run(["import", "-"], `${one}\n${two}`)
  await run(["import", "-", "--home", join(env.DSH_HOME, "plugins", "dsh-belay")], `${one}\n${three}`)

  expect(await parsed("list")).toEqual([first, second, branch])
  expect((await run(["export"])).stdout).toBe(`${one}\n${three}\n${two}\n`)
  expect(await parsed("search", "缓存")).toMatchObject([{ point: first.id }])
  expect(await parsed("search", "o", "--limit", "4")).toMatchObject([
    { point: branch.id, from: 2 },
    { point: second.id, from: 2 },
    { point: second.id, from: 1 },
    { point: first.id, from: 2 },
  ])
  expect((await run(["search", "Done.", "--limit", "1"])).stderr).toContain("more matches")
  expect((await parsed("show", second.id.slice(0, 8))).title).toBe("Two")
  expect(await parsed("prune", "--ended", "main", "--ended", "branch")).toEqual([first, branch, second])
})

it("exports a chain as Markdown in which titles and transcripts stay text", async () => {
  const out = join(temp.folder, "points.md")
  await belay(["export", branch.id, "--format", "markdown", "--out", out])
  const markdown = readFileSync(out, "utf8")
  expect(markdown.match(/^# .*/gm)).toEqual(["# \\# \\<b\\>One\\</b\\>", "# A branch"])
  expect(markdown).toContain("````\nUse ```js\ncode\n```\n````")
})

it("imports an export however it was saved, and only once", async () => {
  const home = ["--home", join(temp.folder, "copy")]
  const file = join(temp.folder, "导出 1.jsonl")
  writeFileSync(file, `\ufeff${exported.trimEnd().replaceAll("\n", "\r\n\r\n")}`)
  expect(await json("import", file, ...home)).toEqual({ added: 3, present: 0 })
  expect((await belay(["import", "-", ...home], { input: exported })).stdout).toBe(
    "Imported 0 Points; 3 already there.\n",
  )
  expect((await belay(["export", ...home])).stdout).toBe(exported)
  expect(await json("verify", ...home)).toEqual({ checked: 3, problems: [] })
  expect(await ids("prune", ...home)).toEqual([])
  expect(await ids("prune", "--ended", "main", ...home)).toEqual([second.id])
})

it("names the line of an import that is wrong, and imports none of it", async () => {
  const home = join(temp.folder, "refusing")
  const [one, two] = exported.split("\n")
  const cases = [
    [`${one}\n${two.replace('"content":"Done."', '"content":"Gone."')}`, "Line 2 was altered: its events"],
    [`${one}\n${two.replace('"title":"Two"', '"title":"2"')}`, "Line 2 was altered: its record"],
    [`${one}\n${two.slice(0, 99)}`, "Line 2 is not a JSON object"],
    [two, `Line 1 needs Point ${first.id}`],
    ["null", "Line 1 is not a JSON object"],
    ['{"id":"a"}', "Line 1 is not a Point"],
    [one.replace(/"events":.*/s, '"events":[7]}'), "Line 1 is not a Point"],
    [
      one.replace(/"events":\[\{/, `"events":[{"meta":${"[".repeat(1e5)}${"]".repeat(1e5)},`),
      "Line 1 is not a JSON object",
    ],
  ]
  for (const [input, problem] of cases) {
    const refused = await belay(["import", "-", "--home", home], { input })
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(`[E_BAD_IMPORT] ${problem}`) })
  }
  expect(existsSync(home)).toBe(false)
})

it("prunes only what no descendant and no existing session reaches", async () => {
  expect(await ids("prune")).toEqual([])
  rmSync(sessionFolder("main"), { recursive: true })
  expect(await ids("prune", "--older-than", "1")).toEqual([])
  expect(await ids("prune", first.id, "--ended", "branch")).toEqual([])
  expect(await ids("prune", "--dry-run")).toEqual([second.id])
  expect(await ids("prune")).toEqual([second.id])
  expect(readFileSync(points.file, "latin1")).not.toContain('"content":"Two"')
  rmSync(join(dsh, "sessions"), { recursive: true })
  expect(await ids("prune")).toEqual([])
  expect(await ids("list")).toEqual([first.id, branch.id])
})

it("reports damage with exit code 1, and leaves the file", async () => {
  const spoilt = Buffer.from(
    readFileSync(points.file, "latin1").replaceAll('"content":"A branch"', '"content":"A brunch"'),
    "latin1",
  )
  writeFileSync(points.file, spoilt)
  expect(await belay(["verify"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`Point ${branch.id} is damaged`),
  })
  expect(readFileSync(points.file).equals(spoilt)).toBe(true)
})
