import { mkdirSync, readdirSync } from "node:fs"
import { dirname, join } from "node:path"
import { beforeAll, expect, test } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { BELAY, runProgram } from "../cli/support.ts"
import { connect } from "../mcp/support.ts"
import { numbered, openBelay } from "../support/belay.ts"
import { packedTarball } from "../support/packedPlugin.ts"

beforeAll(packedTarball)

const commandIn = ({ root, home }) => {
  const user = dirname(home)
  const env = { HOME: user, USERPROFILE: user, LOCALAPPDATA: user, XDG_DATA_HOME: user, DSH_HOME: join(user, "dsh") }
  return (args, input = "") => runProgram(process.execPath, [BELAY, ...args], { cwd: root, env, input })
}

test("belay stats says when nothing has been counted, and makes no file", async () => {
  await using place = openBelay()
  expect(await commandIn(place)(["stats"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Nothing has been/),
  })
  expect(readdirSync(dirname(place.home))).toEqual(["workspace"])
})

test("belay stats shows both homes, adds up processes, and calls a loss a loss", async () => {
  await using place = openBelay({ "a.txt": numbered(100) })
  const belay = commandIn(place)
  await Promise.all(["a", "b", "c"].map((agent) => belay(["read", "a.txt", "--agent", agent])))
  const library = await createBelay({
    root: place.root,
    home: join(dirname(place.home), "dsh", "plugins", "dsh-belay"),
  })
  const agent = library.agent("main", { model: "模型\u001b[31m" })
  await agent.fold([])
  await agent.call("read", { file_path: "none.txt" })
  await library.close()

  expect(JSON.parse((await belay(["stats", "--json"])).stdout).homes).toMatchObject([
    { models: [{ model: "模型 [31m", requests: 1, refusals: [{ code: "E_NOT_FOUND", count: 1 }] }] },
    { models: [{ model: "cli", requests: 0, net: { tokens: -300 } }] },
  ])
  const { stdout } = await belay(["stats"])
  expect(stdout).toMatch(/Net loss +-300 +-300/)
  expect(stdout).toMatch(/E_NOT_FOUND +1/)
  expect(stdout).toMatch(/Text in every request +-\d/)
})

test("belay stats names a store that it cannot read, and reading files goes on", async () => {
  await using place = openBelay({ "a.txt": numbered(3) })
  const belay = commandIn(place)
  const [, { home }] = JSON.parse((await belay(["stats", "--json"])).stdout).homes
  mkdirSync(join(home, "stats.sqlite"), { recursive: true })
  expect(await belay(["read", "a.txt"])).toMatchObject({ code: 0, stderr: "" })
  expect(await belay(["stats"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^\[E_STORE\].*stats\.sqlite/),
  })
})

test("over MCP, calls are counted under the client's name", async () => {
  await using place = openBelay({ "a.txt": numbered(10) })
  {
    await using server = await connect(["--root", place.root], { home: place.home })
    await server.call("read", { file_path: "a.txt" })
  }
  const { homes } = JSON.parse((await commandIn(place)(["stats", "--json", "--home", place.home])).stdout)
  expect(homes).toMatchObject([{ models: [{ model: "test", net: { tokens: -10 } }] }])
})
