import { readdirSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { folderWith, textOf } from "../files/support.ts"
import { connect } from "../mcp/support.ts"
import { anchorOf } from "../support/belay.ts"
import { PROJECT } from "../support/dshProcess.ts"
import { packedTarball } from "../support/packedPlugin.ts"
import { GIT_INSTALL_MS, gitUrl, succeed } from "./support.ts"

const SOURCE = "export function first() {}\nexport function second() {}\nexport function third() {}\n"

/** Uses the dependencies that are not bundled as well: ripgrep, the grammars, and Python's parser. */
const USER_PROGRAM = `
import { createBelay } from "dsh-belay/promise"
const belay = await createBelay({ root: "work" })
const agent = belay.agent("main")
const found = await agent.grep({ pattern: "first" })
const anchor: string = found.isError ? found.value.code : found.value.hits[0]!.anchor!
await agent.edit({ file_path: "a.ts", edits: [[anchor, anchor, "// by the Promise API"]] })
console.log((await agent.read({ file_path: "a.ts", symbol: "third" })).text)
for (const file_path of ["b.py", "b.ts", "b.json", "b.json5", "b.yaml", "b.toml"]) {
  const { text } = await agent.call("write", { file_path, content: "{ ]" })
  if (!text.includes("added a syntax error")) throw new Error(text)
}
await agent.stash([{ type: "user", content: "Hello" }])
// @ts-expect-error The arguments are typed.
await agent.read({ file: "a.ts" })
await belay.close()
`

const TSC_OPTIONS = ["--noEmit", "--strict", "--module", "nodenext", "--target", "esnext", "--types", ""]

it.each([
  ["the tarball", packedTarball],
  ["a git URL", gitUrl],
])(
  "installed by npm from %s, edits through the Promise API, the CLI and MCP, and brings neither effect nor redis",
  async (_, source) => {
    const app = folderWith({ "package.json": '{"type":"module"}', "main.ts": USER_PROGRAM, "work/a.ts": SOURCE })
    const home = folderWith()
    const run = (command, ...args) => succeed(app, command, args, { BELAY_HOME: home })
    await run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", await source())
    expect(readdirSync(join(app, "node_modules")).filter((name) => name[0] !== ".")).toEqual([
      "@astral-sh",
      "@napi-rs",
      "@vscode",
      "dsh-belay",
    ])

    await run("tsc", ...TSC_OPTIONS, "main.ts")
    expect(await run("node", "main.ts")).toContain("│export function third() {}")

    const belay = join(app, "node_modules", ".bin", "belay")
    const second = anchorOf({ text: await run(belay, "read", "work/a.ts") }, "export function second() {}")
    await run(belay, "edit", "work/a.ts", second, second, "// by the CLI")
    expect(await run(belay, "map", "work")).toContain("third:3")

    await using server = await connect(["--root", "work"], { home, cwd: app, program: [belay, "mcp"] })
    const third = anchorOf(await server.call("read", { file_path: "a.ts" }), "export function third() {}")
    await server.call("edit", { file_path: "a.ts", edits: [[third, third, "// by MCP"]] })
    expect(textOf(app, "work/a.ts")).toBe("// by the Promise API\n// by the CLI\n// by MCP\n")

    const licences = textOf(app, "node_modules/dsh-belay/dist/THIRD_PARTY_LICENSES.txt")
    for (const bundled of ["effect", "@effect/sql-sqlite-node", "lru-cache", "yaml", "iconv-lite", "ajv", "fast-uri"]) {
      expect(licences).toMatch(new RegExp(`^== ${bundled} [\\d.]+ ==\\n\\n.+`, "m"))
    }
  },
  GIT_INSTALL_MS,
)

it("passes publint and attw", async () => {
  const tarball = await packedTarball()
  expect(await succeed(PROJECT, "publint", [tarball, "--strict"])).toContain("All good")
  // DSH loads the other entries, which nobody imports from TypeScript.
  await succeed(PROJECT, "attw", [
    tarball,
    "--profile",
    "esm-only",
    "--entrypoints",
    "./promise",
    "./effect",
    "./testing",
  ])
})
