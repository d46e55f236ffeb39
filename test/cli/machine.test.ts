import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { beforeAll, expect, it, onTestFinished, vi } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { folderWith, textOf } from "../files/support.ts"
import { anchorsOf, openBelay } from "../support/belay.ts"
import { packedTarball } from "../support/packedPlugin.ts"
import { BELAY, runProgram } from "./support.ts"

beforeAll(() => packedTarball())

const runAfter = (script, args, root, program = BELAY) =>
  runProgram(process.execPath, ["--import", `data:text/javascript,${script}`, program, ...args], {
    cwd: root,
    env: { BELAY_HOME: join(root, ".home"), DSH_HOME: join(root, ".dsh") },
  })

it.each([
  ["20.19.0", false],
  ["22.18.0", false],
  ["22.19.0", true],
  ["23.0.0", false],
  ["23.11.1", false],
  ["24.0.0", true],
  ["26.1.0", true],
])("has doctor say whether Node %s will do", async (version, ok) => {
  const script = `Object.defineProperty(process.versions,"node",{value:"${version}"})`
  const { code, stdout } = await runAfter(script, ["doctor", "--json"], folderWith())
  expect([code, JSON.parse(stdout).findings[0]]).toMatchObject([
    ok ? 0 : 1,
    { check: "node", status: ok ? "ok" : "problem" },
  ])
})

it("names Node 23 as the cause in the Promise API and in the services", async () => {
  await using belay = openBelay({ f: "a\n" })
  const versions = vi.spyOn(process, "versions", "get").mockReturnValue({ ...process.versions, node: "23.11.1" })
  onTestFinished(() => versions.mockRestore())
  await expect(createBelay({ root: belay.root, home: belay.home })).rejects.toMatchObject({ code: "E_NODE_VERSION" })
  expect((await belay.write("new", "a\n")).text).toContain("not Node 23")
})

// Only root can act as two users.
it.runIf(process.geteuid?.() === 0)(
  "edits although another user owns the shared folders, and doctor says so",
  async () => {
    const uid = 100_000 + process.pid
    const root = folderWith({ f: "a\n" })
    const [usual, next] = [`/tmp/belay-shared-${uid}`, `/var/tmp/belay-shared-${uid}`]
    const spare = folderWith()
    const program = join(folderWith(), "belay.mjs")
    fs.cpSync(dirname(BELAY), dirname(program), { recursive: true })
    for (const path of [root, join(root, "f"), spare, dirname(program)]) fs.chownSync(path, uid, uid)
    for (const folder of [usual, next]) {
      fs.mkdirSync(folder, 0o777)
      onTestFinished(() => fs.rmSync(folder, { recursive: true }))
    }
    const belay = (home, ...args) =>
      runAfter(`process.env.HOME="${home}";process.setgid(${uid});process.setuid(${uid})`, args, root, program)
    const locksIn = ({ stdout }) => JSON.parse(stdout).findings.find(({ check }) => check === "locks")

    expect(locksIn(await belay("/nowhere", "doctor", "--json"))).toMatchObject({ status: "problem" })
    expect(locksIn(await belay(spare, "doctor", "--json"))).toMatchObject({
      status: "note",
      message: expect.stringContaining(usual),
    })
    expect(fs.readdirSync(spare)).toEqual([])
    const [a] = anchorsOf({ text: (await belay(spare, "read", "f")).stdout })
    await belay(spare, "edit", "f", a, a, "b")
    expect([textOf(root, "f"), fs.readdirSync(usual), fs.readdirSync(next)]).toEqual(["b\n", [], []])
  },
)
