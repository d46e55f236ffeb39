import { existsSync, lstatSync, readdirSync, symlinkSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { parse } from "jsonc-parser"
import * as toml from "smol-toml"
import { beforeAll, expect, it } from "vitest"
import { folderWith, textOf } from "../files/support.ts"
import { packedTarball } from "../support/packedPlugin.ts"
import { BELAY, runProgram } from "./support.ts"

beforeAll(() => packedTarball())

const inHome = (files = {}) => {
  const home = folderWith({ ...files, "bin/belay": "" })
  const elsewhere = {
    CLAUDE_CONFIG_DIR: "",
    CODEX_HOME: "",
    GEMINI_CLI_HOME: "",
    XDG_CONFIG_HOME: "",
    DSH_HOME: "",
    PI_CODING_AGENT_DIR: "",
  }
  const env = { ...elsewhere, HOME: home, USERPROFILE: home, BELAY_HOME: folderWith(), PATH: join(home, "bin") }
  return { home, belay: (...args) => runProgram(process.execPath, [BELAY, ...args], { cwd: home, env }) }
}

const JSONC = '\ufeff{\r\n\t// Mine\r\n\t"mcpServers": {\r\n\t\t"other": 1 // Keep\r\n\t},\r\n\t"名": true\r\n}\r\n'
const TOML = '# Mine\nmodel = "m" # Keep\n\n[mcp_servers.other]\ncommand = "o"\n'

it.each([
  ["claude-code", ".claude/settings.json", JSONC],
  ["gemini", ".gemini/settings.json", JSONC],
  ["codex", ".codex/config.toml", TOML],
  ["opencode", ".config/opencode/opencode.jsonc", JSONC],
  ["pi", ".pi/agent/settings.json", '{\n  // Mine\n  "packages": [\n    "npm:other"\n  ] // Keep\n}\n'],
])("shows, makes once and takes back the set-up of %s, and keeps the rest", async (client, file, text) => {
  const { home, belay } = inHome({ [file]: text })
  expect(await belay("setup", client)).toMatchObject({ code: 1, stdout: expect.stringMatching(/\n {2}\+ \w/) })
  expect(textOf(home, file)).toBe(text)
  expect((await belay("setup", client, "--yes")).code).toBe(0)
  expect(textOf(home, file)).toMatch(/Mine.*Keep/s)
  expect((await belay("setup", client, "--yes")).stdout).toBe("Nothing to change.\n")
  // Codex has yet to be told to trust the hooks.
  expect((await belay("doctor")).stdout).toMatch(
    new RegExp(`^${client === "codex" ? "note" : "ok"} +client +${client}: `, "m"),
  )
  await belay("setup", client, "--remove", "--yes")
  expect(textOf(home, file)).toBe(text)
  expect(existsSync(join(home, ".gemini/policies/belay.toml"))).toBe(false)
})

it("completes a server that was added by hand, which doctor points out, through a link", async () => {
  const old = '[mcp_servers.belay]\n# Why\ncommand = "belay"\nargs = ["mcp", "--root", "/p"]\n[tui]\nx = 1\n'
  const { home, belay } = inHome({ "dotfiles/codex": old, ".codex/other": "" })
  symlinkSync(join(home, "dotfiles/codex"), join(home, ".codex/config.toml"))
  expect((await belay("doctor")).stdout).toMatch(/^problem +client +codex: .*belay setup codex/m)
  await belay("setup", "codex", "--yes")
  const text = textOf(home, "dotfiles/codex")
  const server = { args: ["mcp", "--root", "/p"], omit_tools_from: ["deferred", "code_mode"] }
  expect(toml.parse(text)).toMatchObject({ tui: { x: 1 }, mcp_servers: { belay: server } })
  expect([text.includes("# Why"), lstatSync(join(home, ".codex/config.toml")).isSymbolicLink()]).toEqual([true, true])
})

it("creates a missing file, keeps the choice of edits, and removes no comment that was added later", async () => {
  const [{ home, belay }, file] = [inHome(), ".claude/settings.json"]
  await belay("setup", "claude-code", "--edits", "--yes")
  await belay("setup", "claude-code", "--yes")
  expect(parse(textOf(home, file)).env).toEqual({ BELAY_CLAUDE_EDITS: "1" })
  writeFileSync(join(home, file), textOf(home, file).replace('"env"', '// Later\n  "env"'))
  await belay("setup", "claude-code", "--remove", "--yes")
  expect(textOf(home, file)).toMatch(/^\{\s*\/\/ Later\n\s*\}\n$/)
})

it("names a file that does not parse, and writes nothing", async () => {
  const { home, belay } = inHome({ ".gemini/settings.json": '{\n"a": }' })
  const { code, stderr } = await belay("setup", "gemini", "--yes")
  expect([code, readdirSync(join(home, ".gemini"))]).toEqual([1, ["settings.json"]])
  expect(stderr).toMatch(/settings\.json cannot be used.*line 2/)
})

it("replaces a copy of the package that has gone, and adds no second one", async () => {
  const listing = (...packages) => ({ ".pi/agent/settings.json": JSON.stringify({ packages }) })
  const { home, belay } = inHome(listing("../gone/dsh-belay", "npm:other"))
  expect((await belay("doctor")).stdout).toMatch(/^problem +client +pi: /m)
  await belay("setup", "pi", "--yes")
  expect(parse(textOf(home, ".pi/agent/settings.json")).packages).toEqual(["npm:other", dirname(dirname(BELAY))])
  expect((await inHome(listing("npm:dsh-belay@0.1.0")).belay("setup", "pi")).stdout).toBe("Nothing to change.\n")
})

it("keeps the options of opencode's plugin when the package moves", async () => {
  const [file, options] = [".config/opencode/opencode.json", { replaceEdits: true }]
  const { home, belay } = inHome({ [file]: JSON.stringify({ plugin: [["../gone/dsh-belay", options], "other"] }) })
  await belay("setup", "opencode", "--yes")
  expect(parse(textOf(home, file)).plugin).toEqual(["other", [dirname(dirname(BELAY)), options]])
  expect((await belay("setup", "opencode")).stdout).toBe("Nothing to change.\n")
  await belay("setup", "opencode", "--remove", "--yes")
  expect(parse(textOf(home, file)).plugin).toEqual(["other"])
})
