import { createRequire } from "node:module"
import { join } from "node:path"
import { beforeAll, expect, it, onTestFinished, vi } from "vitest"
import { folderWith, textOf } from "../files/support.ts"
import { succeed } from "../package/support.ts"
import { anchorOf } from "../support/belay.ts"
import { PROJECT } from "../support/dshProcess.ts"
import { packedTarball } from "../support/packedPlugin.ts"
import { call, startModel } from "../support/scriptedModel.ts"

const EXAMPLES = join(PROJECT, "examples")

beforeAll(() => packedTarball())

/** A model that reads a.txt and changes its second line, and the folder that holds the file. */
const scriptedEdit = async () => {
  const root = folderWith({ "a.txt": "one\ntwo\n" })
  const model = await startModel()
  onTestFinished(model.close)
  const edit = ({ last }) => {
    const anchor = anchorOf({ text: last }, "two")
    return call("edit", { file_path: "a.txt", edits: [[anchor, anchor, "2"]] })
  }
  model.play([call("read", { file_path: "missing" }), call("read", { file_path: "a.txt" }), edit, "Changed it."], root)
  const expectEdit = () => {
    model.check()
    expect(textOf(root, "a.txt")).toBe("one\n2\n")
    const { messages, tools } = model.requests.at(-1).body
    expect(tools.map((tool) => tool.function.name)).toEqual(expect.arrayContaining(["reading_map", "undo_last_edit"]))
    expect(JSON.stringify(messages)).toMatch(/anchors of unchanged lines stay valid.*\[E_NOT_FOUND\]/)
  }
  return { root, url: model.url, expectEdit }
}

it("the examples type-check against the built package", () => succeed(EXAMPLES, "tsc", []))

it("the AI SDK agent edits a file", async () => {
  const { root, url, expectEdit } = await scriptedEdit()
  vi.stubEnv("BELAY_HOME", folderWith())
  onTestFinished(() => void vi.unstubAllEnvs())
  const { createOpenAICompatible } = createRequire(join(EXAMPLES, "package.json"))("@ai-sdk/openai-compatible")
  const { runAgent } = await import("../../examples/ai-sdk-agent.ts")
  const model = createOpenAICompatible({ name: "scripted", baseURL: url })("scripted")
  expect(await runAgent(model, root, "Change two to 2.")).toBe("Changed it.")
  expectEdit()
})

it("the Effect program edits and restores a file in memory", async () => {
  const output = await succeed(EXAMPLES, "node", ["effect-program.ts"], { BELAY_HOME: folderWith() })
  expect(output).toBe("export const retries = 5\nexport const retries = 3\n")
})

it("the laws pass a sound Files, and name what a broken one gets wrong", async () => {
  const output = await succeed(EXAMPLES, "node", ["files-laws.ts"], { BELAY_HOME: folderWith() })
  expect(output).toMatch(/^8 laws hold.\n3 laws hold.\nThis law is broken: write fails with Changed/)
  expect(output).toContain("Smallest case found (seed 1): [ '1', '2' ]")
  expect(output).toContain("This law is broken: a change that somebody makes during an edit is not overwritten")
})
