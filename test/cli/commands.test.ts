import { spawnSync } from "node:child_process"
import { globSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { beforeAll, expect, it } from "vitest"
import manifest from "../../package.json" with { type: "json" }
import { folderWith, textOf } from "../files/support.ts"
import { anchorOf } from "../support/belay.ts"
import { packedTarball } from "../support/packedPlugin.ts"
import { BELAY, runProgram } from "./support.ts"

beforeAll(() => packedTarball())

const inWorkspace = (files = {}, { homeFiles = {}, dshFiles = {} } = {}) => {
  const [root, home, dsh] = [folderWith(files), folderWith(homeFiles), folderWith(dshFiles)]
  const options = { cwd: root, env: { BELAY_HOME: home, DSH_HOME: dsh } }
  const piping = (input, ...args) => runProgram(process.execPath, [BELAY, ...args], { ...options, input })
  return { root, home, dsh, options, piping, belay: (...args) => piping("", ...args) }
}

const anchorIn = ({ stdout }, text) => anchorOf({ text: stdout }, text)

it("reads, edits in each form, writes and undoes, one process a call, with nothing on stderr", async () => {
  const { root, belay, piping } = inWorkspace({ "a.txt": "one\ntwo\nthree\nfour\n" })
  const read = await belay("read", "a.txt")
  const [one, two, three] = ["one", "two", "three"].map((text) => anchorIn(read, text))
  const results = [
    read,
    await belay("edit", "a.txt", "--", one, one, "- 一"),
    await belay("edit", "a.txt", "--edits", JSON.stringify([[two, two, "2"]])),
    await piping(`\ufeff${JSON.stringify([["after", three, "3"]])}\r\n`, "edit", "a.txt"),
    await belay("edit", "a.txt", "--old", "four", "--new", ""),
    await belay("undo", "a.txt"),
    await piping("made\r\n", "write", "new/b.txt"),
  ]
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(results.map(() => [0, ""]))
  expect([textOf(root, "a.txt"), textOf(root, "new/b.txt")]).toEqual(["- 一\n2\nthree\n3\nfour\n", "made\r\n"])
  expect(anchorIn(await belay("grep", "thr", "--include", "*.txt"), "three")).toBe(three)
  expect((await belay("edit", "a.txt", three, three, "", "--agent", "other")).code).toBe(1)
})

it("prints a value or a refusal as JSON, and maps a folder outside the current one", async () => {
  const { belay } = inWorkspace({ "a.txt": "one\ntwo\n" })
  const json = async (...args) => JSON.parse((await belay(...args, "--json")).stdout)
  expect(await json("read", "a.txt", "--offset", "2")).toMatchObject({ path: "a.txt", offset: 2, totalLines: 2 })
  expect(await json("read", "gone")).toEqual({ code: "E_NOT_FOUND", message: "gone does not exist. Check the path." })
  const other = folderWith({ "cat.py": "def purr(): pass\n", "dog.py": "def bark(): pass\n" })
  const map = await json("map", other, "--query", "bark", "--max-files", "1")
  expect(map).toMatchObject({ coverage: { kept: 1 }, files: [{ path: "dog.py" }] })
  const narrowed = await json("map", other, "--include", "*.py", "--include", "*.go", "--exclude", "cat.*")
  expect(narrowed.files).toMatchObject([{ path: "dog.py", preview: "def bark(): pass\n" }])
  expect(await json("points", "list")).toEqual([])
})

it("exits with 1 on a refusal and 2 on a bad command line, saying why", async () => {
  const { belay, piping } = inWorkspace({ "a.txt": "" })
  for (const { args, code, why } of [
    { args: ["read", "../elsewhere"], code: 1, why: "[E_OUTSIDE_ROOTS]" },
    { args: ["constructor"], code: 2, why: "is not a command" },
    { args: ["read"], code: 2, why: "FILE is missing.\nSee belay read --help" },
    { args: ["read", "a.txt", "b.txt"], code: 2, why: 'Unexpected argument "b.txt"' },
    { args: ["read", "a.txt", "--limit", "ten"], code: 2, why: "--limit takes a whole number" },
    { args: ["edit", "a.txt", "abc", "abc"], code: 2, why: "three arguments" },
    { args: ["edit", "a.txt"], code: 2, why: "The edits are missing" },
    { args: ["edit", "a.txt", "--old=a", "--new=b", "--old=c", "--new=d"], code: 2, why: "--old is given twice" },
    { args: ["edit", "a.txt", "--", "zz9", "zz9", "--json"], code: 1, why: "[E_RANGE_UNSERVED]" },
    { args: ["map", "a.txt/below"], code: 2, why: "is not a folder" },
    { args: ["mcp", "--port", "1"], code: 2, why: "Unknown option '--port'" },
  ]) {
    expect(await belay(...args)).toEqual({ code, stdout: "", stderr: expect.stringContaining(why) })
  }
  expect((await piping(Buffer.from([0xd6, 0xd0]), "write", "b.txt")).stderr).toContain("not UTF-8")
})

it("does not empty a file when the input was forgotten, but does for an empty pipe", async () => {
  const { root, options, belay } = inWorkspace({ "a.txt": "one\n" })
  await belay("read", "a.txt")
  const forgotten = spawnSync(process.execPath, [BELAY, "write", "a.txt"], { ...options, stdio: ["ignore"] })
  expect([forgotten.status, textOf(root, "a.txt")]).toEqual([2, "one\n"])
  expect([(await belay("write", "a.txt")).code, textOf(root, "a.txt")]).toEqual([0, ""])
})

it("says where a command was switched off", async () => {
  const { home, belay } = inWorkspace({}, { homeFiles: { "config.yaml": "\ufeffmap: false\r\n" } })
  expect((await belay("map")).stderr).toBe(
    `[E_SWITCHED_OFF] This command is switched off. Switch it on in config.yaml, in ${home}.\n`,
  )
})

it("has a version, help for each command, and a clear message for an old Node", async () => {
  const { belay } = inWorkspace()
  expect((await belay("--version")).stdout).toBe(`${manifest.version}\n`)
  const commands = (await belay("--help")).stdout.match(/(?<=^ {2})[a-z]+/gm)
  expect(commands).toEqual(expect.arrayContaining(["map", "read", "edit", "undo", "points", "mcp", "doctor"]))
  for (const command of commands) expect((await belay(command, "-h")).stdout).toContain(`belay ${command}`)
  const oldNode = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"22.9.0"})'
  const { code, stderr } = await runProgram(process.execPath, ["--import", oldNode, BELAY, "read", "a.txt"])
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^Belay needs Node 22\.19 or newer/)])
})

// util-linux's `script` gives the command a real terminal.
it.runIf(process.platform === "linux")("colours only a terminal, and lets no file's escapes reach it", async () => {
  const content = "\u001b]0;title\u0007 \u009b2J"
  const { belay, options } = inWorkspace({ "a.txt": content, "b.txt": "one\nkept\n" })
  const onTerminal = async (args, env = []) => {
    const command = ["env -i TERM=xterm-256color BELAY_HOME=$BELAY_HOME", ...env, '"$NODE" "$BELAY"', args].join(" ")
    const withPaths = { ...options, env: { ...options.env, NODE: process.execPath, BELAY } }
    return (await runProgram("script", ["-qec", command, "/dev/null"], withPaths)).stdout
  }
  expect(await onTerminal("read a.txt")).toContain("│\u001b[22m\\u001b]0;title\\u0007 \\u009b2J")
  await belay("read", "b.txt")
  const edited = (await onTerminal("edit b.txt --old one --new two")).replaceAll("\u001b", "")
  expect(edited).toMatch(/\[32m\+\w+│two\[39m/)
  const deleted = (await onTerminal("edit b.txt --old 'two\nkept' --new kept")).replaceAll("\u001b", "")
  expect(deleted).toMatch(/ \[2m\w+│\[22mkept/)
  const json = await onTerminal("read a.txt --json")
  expect(JSON.parse(json).rows).toContain(content)
  for (const plain of [json, await onTerminal("read a.txt", ["NO_COLOR=1"])]) {
    expect(plain).not.toMatch(/[^\P{Cc}\r\n]/u)
  }
  expect((await belay("read", "a.txt")).stdout).toContain(`│${content}\n`)
})

const snapshot = (...folders) =>
  folders.flatMap((cwd) =>
    globSync("**", { cwd }).map((path) => {
      const stats = statSync(join(cwd, path))
      return [path, stats.mtimeMs, stats.isFile() && readFileSync(join(cwd, path), "latin1")]
    }),
  )

it("doctor passes a new and a used installation, and changes nothing", async () => {
  const { root, home, dsh, belay } = inWorkspace({ "a.txt": "one\n" })
  expect(await belay("doctor")).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(/^ok +node +v/) })
  expect([readdirSync(home), readdirSync(dsh)]).toEqual([[], []])
  await belay("read", "a.txt")
  const before = snapshot(root, home, dsh)
  const { ok, findings } = JSON.parse((await belay("doctor", "--json")).stdout)
  expect([ok, findings.map(({ check }) => check)]).toEqual([true, ["node", "home", "settings", "store", "dsh"]])
  expect(snapshot(root, home, dsh)).toEqual(before)
})

it("doctor names a bad setting, a newer or damaged store, a rival plugin and a broken profile", async () => {
  const profile = (...bundles) => JSON.stringify({ dsh: { profile: { bundles } } })
  const { home, belay } = inWorkspace(
    { "a.txt": "one\n" },
    {
      homeFiles: { "config.yaml": "undo_depth: lots\n" },
      dshFiles: {
        "profiles/web/package.json": profile("dsh-better-edit", "dsh-belay"),
        "profiles/web/node_modules/dsh-belay/package.json": '{"version":"9.9.9"}',
        "profiles/web/node_modules/dsh-belay/dist/dsh.mjs": "",
        "profiles/unbuilt/package.json": profile("dsh-belay"),
        "profiles/broken/package.json": "{",
      },
    },
  )
  await belay("read", "a.txt")
  const store = join(home, globSync("runtime/*/hash-store.sqlite", { cwd: home })[0])
  const database = new DatabaseSync(store)
  database.exec("pragma user_version = 999")
  database.close()
  const { code, stdout } = await belay("doctor")
  expect(code).toBe(1)
  expect(stdout).toMatch(/^problem +settings +.*undo_depth must be a whole number/m)
  expect(stdout).toMatch(/^problem +store +.*written by a newer Belay/m)
  expect(stdout).toMatch(/^ok +dsh +web: dsh-belay 9\.9\.9/m)
  expect(stdout).toMatch(/^problem +dsh +web: .*dsh plugin --profile web remove dsh-better-edit/m)
  expect(stdout).toMatch(/^problem +dsh +unbuilt: .*files are missing/m)
  expect(stdout).toMatch(/^problem +dsh +broken: /m)
  writeFileSync(store, "not a database, though long enough to have a header")
  expect((await belay("doctor")).stdout).toMatch(/^problem +store +.*is damaged/m)
  writeFileSync(join(home, "config.yaml"), "hashline: false\n")
  expect((await belay("doctor")).stdout).not.toContain("dsh-better-edit")
})
