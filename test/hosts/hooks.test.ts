import { describe, expect, test } from "vitest"
import { boot, HOSTS } from "./support/mixedHost.ts"
import { blocks, plainText } from "./support/packages.ts"
import { CHANGED, editOf, FILES, succeeds, TEXT } from "./support/steps.ts"

const PATHS = Object.keys(FILES)
const isEditOf = (exec, path) => exec.name === "edit" && exec.arguments.file_path === path

describe.each(HOSTS.flatMap((host) => ["the model", "a program"].map((caller) => [host, caller])))(
  "on DSH %s, when %s edits three files",
  (host, caller) => {
    /** `meddle` adds its listeners to the host, or to the agent alone. */
    const editAll = async (meddle) => {
      await using dsh = await boot(host)
      const agent = await dsh.newAgent(FILES)
      const edit = await editOf(agent, ...PATHS)
      agent.isInCodeMode = caller === "a program"
      await meddle(dsh, agent)
      const result = await (agent.isInCodeMode ? agent.useFromProgram : agent.use)("edit", edit)
      const told = agent.session.deriveMessages().map(({ content }) => plainText(content))
      return { ...result, told, files: PATHS.map(agent.file) }
    }

    test.each(PATHS)("a hook that denies %s stops all of it", async (path) => {
      const { text, files } = await editAll((_, agent) =>
        agent.ctx.on("tools/pre-execute", async (exec, next) =>
          isEditOf(exec, path) ? { kind: "deny", reason: "It is generated." } : next(),
        ),
      )
      expect(text).toContain("It is generated.")
      expect(files).toEqual([TEXT, TEXT, TEXT])
    })

    test("a guard against the last file stops all of it", async () => {
      const { text, files } = await editAll((_, agent) =>
        agent.ctx.tools.guard((exec) => (isEditOf(exec, "c.txt") ? "It is locked." : undefined)),
      )
      expect(text).toContain("c.txt: It is locked.")
      expect(files).toEqual([TEXT, TEXT, TEXT])
    })

    test.each([
      ["allowed-once", CHANGED],
      ["rejected", TEXT],
    ])("a hook's question about one file is put to the user (%s)", async (answer, expected) => {
      const { files } = await editAll((dsh) => {
        dsh.answerApproval = async () => answer
        dsh.ctx.on("tools/pre-execute", async (exec, next) => (isEditOf(exec, "b.txt") ? { kind: "ask" } : next()))
      })
      expect(files).toEqual([expected, expected, expected])
    })

    test("the user is asked once for each file", async () => {
      const reasons = []
      await editAll((dsh) => {
        dsh.answerApproval = async ({ reason }) => (reasons.push(reason), "allowed-once")
        dsh.ctx.on("tools/pre-execute", async (exec) => ({ kind: "ask", reason: exec.arguments.file_path }))
      })
      const files = "Changes 3 files: a.txt (+1 -1), b.txt (+1 -1), c.txt (+1 -1)."
      expect(reasons).toEqual(PATHS.map((path) => `${files} ${path}`))
    })

    test("a listener that fails on a result does not fail the edit", async () => {
      const fail = () => {
        throw new Error("It is broken.")
      }
      await succeeds(editAll(({ ctx }) => ctx.on("tools/result", fail)))
    })

    test("another agent's hook has no say", async () => {
      const result = await editAll(async (dsh) =>
        (await dsh.newAgent()).ctx.on("tools/pre-execute", async () => ({ kind: "deny", reason: "No." })),
      )
      expect((await succeeds(result)).files).toEqual([CHANGED, CHANGED, CHANGED])
    })

    test("a hook follows up each file once, after it has changed, and the model is told", async () => {
      const { told } = await editAll((dsh, agent) =>
        dsh.ctx.on("tools/post-execute", async ({ arguments: { file_path } }) => {
          const content = blocks(`Checked ${file_path}: ${agent.file(file_path).split("\n")[0]}`)
          const note = dsh.llm.createUserMessage({ content, source: { kind: "user" } })
          return { kind: "accept", additionalContexts: [note] }
        }),
      )
      expect(told.filter((text) => text.startsWith("Checked")).sort()).toEqual(
        PATHS.map((path) => `Checked ${path}: changed`),
      )
    })

    test("a hook's objection to one changed file is reported with its name", async () => {
      const { isError, text, files } = await editAll((dsh) =>
        dsh.ctx.on("tools/post-execute", async (exec, _, next) =>
          isEditOf(exec, "b.txt") ? { kind: "block", feedback: blocks("It fails the linter.") } : next(),
        ),
      )
      expect(isError).toBe(true)
      expect(text).toContain("b.txt: It fails the linter.\nThe edit itself was done.")
      expect(files).toEqual([CHANGED, CHANGED, CHANGED])
    })

    test("the anchored tools stay in place when the host's tools change", async () => {
      const { files } = await editAll(({ ctx }) => ctx.tools.register({ ...ctx.tools.get("grep"), name: "search" }))
      expect(files).toEqual([CHANGED, CHANGED, CHANGED])
    })
  },
)
