/** Runs the real linter, with the project's rules, on one small file for each import. */
import { spawnSync } from "node:child_process"
import { join } from "node:path"
import { expect, it } from "vitest"
import { folderWith, textOf } from "../files/support.ts"
import { PROJECT } from "../support/dshProcess.ts"

const CONFIGS = [".oxlintrc.json", "src/.oxlintrc.json", "adapters/.oxlintrc.json"]

const refusedAmong = (imports) => {
  const files = imports.map(([folder, source], at) => [`${folder}/${at}.ts`, `export * from "${source}"\n`])
  const cwd = folderWith(Object.fromEntries([...CONFIGS.map((path) => [path, textOf(PROJECT, path)]), ...files]))
  const linter = [join(PROJECT, "node_modules/oxlint/bin/oxlint"), "--format", "json"]
  const { diagnostics, number_of_files } = JSON.parse(spawnSync(process.execPath, linter, { cwd }).stdout)
  expect(number_of_files).toBe(imports.length)
  const refused = diagnostics.filter(({ code }) => code.includes("no-restricted-imports"))
  return imports.filter((_, at) => refused.some(({ filename }) => filename.replaceAll("\\", "/") === files[at][0]))
}

const LAYERS = [
  ["text", "settings", "ports", "walk"],
  ["cache", "syntax"],
  ["hashline", "map", "points", "rewind", "fold"],
  ["tools"],
  ["layers"],
]
const CORE = LAYERS.slice(0, -1).flat()
const levelOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder))

it("refuses every import from a higher layer, and no other", () => {
  const pairs = LAYERS.flat().flatMap((from) => LAYERS.flat().map((to) => [from, to]))
  const asImport = ([from, to]) => [`src/${from}/deep`, `../../${to}/module.ts`]
  expect(refusedAmong(pairs.map(asImport))).toEqual(
    pairs.filter(([from, to]) => levelOf(to) > levelOf(from)).map(asImport),
  )
})

it("lets only the assembling of layers and the adapters import the platform", () => {
  const wrong = [...CORE, "unheardOf"].map((folder) => [`src/${folder}`, "../platform/node/git.ts"])
  const right = [
    ["src/layers", "../platform/node/git.ts"],
    ["adapters/cli", "../../src/platform/node/git.ts"],
  ]
  expect(refusedAmong([...wrong, ...right])).toEqual(wrong)
})

it("lets only the platform and the adapters touch files, processes and SQL", () => {
  const modules = ["node:fs", "fs", "node:fs/promises", "node:child_process", "node:sqlite", "effect/sql/SqlClient"]
  const from = (folders) => folders.flatMap((folder) => modules.map((module) => [folder, module]))
  const wrong = from(LAYERS.flat().map((folder) => `src/${folder}`))
  expect(refusedAmong([...wrong, ...from(["src/platform/node", "adapters/cli"])])).toEqual(wrong)
})

it("keeps adapters, DSH and barrels out of all of src", () => {
  const wrong = [...LAYERS.flat(), "platform"].flatMap((folder) =>
    ["../../adapters/dsh/index.ts", "@deepseek-ai/dsh", "effect"].map((source) => [`src/${folder}`, source]),
  )
  expect(refusedAmong([...wrong, ["src/text", "effect/Effect"]])).toEqual(wrong)
})

it("keeps the features and the tools out of the platform", () => {
  const wrong = LAYERS.slice(2)
    .flat()
    .map((folder) => ["src/platform/node", `../../${folder}/module.ts`])
  expect(refusedAmong([...wrong, ["src/platform/node", "../../ports/Files.ts"]])).toEqual(wrong)
})
