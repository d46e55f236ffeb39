/** The providers' rules for strict tools, as their documents and error messages give them. No provider is called. */
import { describe, expect, it } from "vitest"
import { strictSchema } from "../../adapters/promise/index.ts"
import { DEFAULTS } from "../../src/settings/settingValues.ts"
import { fileTools } from "../../src/tools/index.ts"
import { anchorsOf, openBelay } from "../support/belay.ts"

const KEYWORDS = ["type", "description", "enum", "items", "anyOf", "properties", "required", "additionalProperties"]
const schemasFor = (provider) =>
  Object.fromEntries(fileTools(DEFAULTS).map(({ name, inputSchema }) => [name, strictSchema(inputSchema, provider)]))
const nodesOf = (node) => [
  node,
  ...[node.items ?? [], node.anyOf ?? [], Object.values(node.properties ?? {})].flat().flatMap(nodesOf),
]
const allNodes = (provider) => Object.values(schemasFor(provider)).flatMap(nodesOf)
const optionalIn = ({ properties = {}, required = [] }) =>
  Object.keys(properties).filter((name) => !(required as Array<string>).includes(name))

describe.each(["anthropic", "deepseek", "openai"])("a strict schema for %s", (provider) => {
  it("has closed objects, one type in each place, and only keywords that are supported", () => {
    for (const schema of Object.values(schemasFor(provider))) expect(schema.type).toBe("object")
    for (const node of allNodes(provider)) {
      expect(KEYWORDS).toEqual(expect.arrayContaining(Object.keys(node)))
      for (const { type } of node.anyOf ?? [node]) expect(type).toBeTypeOf("string")
      if (node.type === "array") expect(node.items).toBeDefined()
      if (node.type !== "object") continue
      expect(node.additionalProperties).toBe(false)
      expect(Object.keys(node.properties)).not.toEqual([])
    }
  })
})

it.each(["deepseek", "openai"])("requires every argument for %s", (provider) => {
  expect(allNodes(provider).flatMap(optionalIn)).toEqual([])
})

it("keeps all the tools together within Anthropic's 24 optional arguments and 16 unions", () => {
  expect(allNodes("anthropic").flatMap(optionalIn).length).toBeLessThanOrEqual(24)
  expect(allNodes("anthropic").filter(({ anyOf }) => anyOf).length).toBeLessThanOrEqual(16)
})

it("takes a strict call to each tool, with null for every argument that is not meant", async () => {
  await using belay = openBelay({ "a.txt": "one\ntwo\n" })
  const schemas = schemasFor("openai")
  const call = async (name, args = {}) => {
    const nulls = Object.fromEntries(Object.keys(schemas[name].properties).map((argument) => [argument, null]))
    const result = await belay.call(name, { ...nulls, ...args })
    expect(result.isError, result.text).toBe(false)
    return result
  }
  const file_path = "a.txt"
  const [one] = anchorsOf(await call("read", { file_path }))
  await call("edit", { file_path, edits: [[one, one, "1"]] })
  await call("edit", { file_path, old_string: "two\n", new_string: "" })
  await call("write", { file_path, content: "" })
  await call("undo_last_edit", { file_path })
  expect(belay.text(file_path)).toBe("1\n")
  expect((await call("grep", { pattern: "1" })).text).toContain("│1")
  expect((await call("reading_map")).text).toContain("Coverage: 1 file:")
  await call("readcache", { action: "stats" })
})
