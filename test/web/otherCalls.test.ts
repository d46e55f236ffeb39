/** Cards of the less usual calls, in Chromium on the real DSH. */
import { describe, expect, it } from "vitest"
import { anchorOf, as, line, numbered, program, read } from "../dsh/steps.ts"
import { handleIn } from "../fold/harness.ts"
import { lacksChromium } from "../points/browser.ts"
import { call } from "../support/dshHost.ts"
import { useChat, words } from "./chat.ts"

describe.skipIf(lacksChromium())("with Belay's tools, a card", () => {
  const chat = useChat()
  const body = async (id: string) => words(await (await chat.opened(id)).locator(".belay-panel").innerText())

  it("shows outlines, folders, empty files, replacements across a folder and lines that move to a new file", async () => {
    const files = { "lib/a.py": "def levy():\n    pass\nlevy()\n", "lib/b.py": "print(levy)\n", "empty.txt": "" }
    await chat.start("Forms", chat.host.workspace(files), [
      as("outline", read("lib/a.py", { outline: true })),
      as("folder", read("lib")),
      as("empty", read("empty.txt")),
      read("lib/a.py"),
      as("move", ({ results }) => {
        const anchor = anchorOf(results, "levy()")
        return call("edit", { file_path: "lib/a.py", edits: [["move", anchor, anchor, "main.py"]] })
      }),
      as("every", call("edit", { file_path: "lib", edits: [["every", "levy", "duty"]] })),
      "Done.",
    ])
    expect(await chat.row("outline")).toBe("Read lib/a.py Outline")
    expect(await body("outline")).toMatch(/^Outline of lib\/a.py [^│]*levy[^│]*$/)
    expect(await body("folder")).toMatch(/a\.py b\.py$/)
    expect(await body("empty")).toBe("The file is empty.")
    expect(await chat.diffs("move")).toEqual({ "lib/a.py": ["-3 levy()"], "main.py": ["+1 levy()"] })
    expect(await chat.card("move").innerText()).toContain("New file")
    expect(await chat.row("every")).toBe("Edit 2 files lib/a.py lib/b.py +2 -2")
    expect((await chat.changedFiles()).toSorted()).toEqual(["lib/a.py", "lib/b.py", "main.py"])
  })

  it("keeps a result that was folded for the model, and shows its recall as an earlier result", async () => {
    const session = await chat.web.newSession(chat.host.workspace({ "a.txt": numbered(400), "empty.txt": "" }))
    const idling = Array.from({ length: 45 }, (_, step) => read("empty.txt", { limit: step + 1 }))
    const { turns } = await session.turn([as("folded", read("a.txt")), ...idling])
    const stub = turns.at(-1).messages.find(({ tool_call_id }) => tool_call_id === "folded").content
    expect(stub).toMatch(/^\[Folded/)
    await session.turn([as("recall", read(handleIn(stub)))])
    await chat.web.rpc("session.rename", { sessionId: session.id, title: "Folding" })
    await chat.open("Folding")
    expect(await chat.row("recall")).toBe("Read An earlier result")
    expect(await body("recall")).toMatch(/^line 1 of [^│<]*line 400 of/)
    if ((await chat.card("folded").count()) === 0)
      await chat.page.getByRole("button", { name: /^Load (earlier|older)/ }).click()
    expect(await body("folded")).toContain(`400 ${line(400)}`)
  })

  it("shows the calls of a program, for which DSH logs only the text", async () => {
    const session = await chat.web.newSession(chat.host.workspace({ "a.txt": "one\n" }), "code")
    const code = `const { rows } = await tools.read({ file_path: "a.txt" })
      await tools.edit({ file_path: "a.txt", edits: [[rows.slice(0, 3), rows.slice(0, 3), "two"]] })`
    await session.turn([program(code)])
    await chat.web.rpc("session.rename", { sessionId: session.id, title: "Program" })
    await chat.open("Program")
    for (const title of await chat.page.locator(".belay-call-title").all()) await title.press("Enter")
    expect((await chat.page.locator(".belay-call").allInnerTexts()).map(words)).toEqual([
      expect.stringMatching(/^Read a.txt one [^│<]*$/),
      expect.stringMatching(/^Edit a.txt Edited a.txt[^│]*two/),
    ])
    expect(chat.errors).toEqual([])
  })
})
