/** Cards of calls that today's Belay did not log, in Chromium on the real DSH. */
import { readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { as, line, numbered, read, withMeddler, write } from "../dsh/steps.ts"
import { lacksChromium } from "../points/browser.ts"
import { call } from "../support/dshHost.ts"
import { useChat, words } from "./chat.ts"

describe.skipIf(lacksChromium())("a card", () => {
  const chat = useChat({ patch: withMeddler({ without: "readBytes" }) })
  const replace = (old_string: string, new_string: string) =>
    call("edit", { file_path: "a.txt", old_string, new_string })

  it("shows the calls of an agent that kept DSH's tools, and counts only the lines that changed", async () => {
    const { results } = await chat.start("Stock", chat.host.workspace({ "a.txt": numbered(30) }), [
      as("read", read("a.txt", { offset: 10, limit: 12 })),
      as("edit", replace(line(15), "fifteen")),
      as("create", write("new.txt", "a\nb\n")),
      as("update", write("new.txt", "a\nB\n")),
      as("refused", replace("not there", "x")),
      "Done.",
    ])
    expect(results[0].text).not.toContain("│")
    expect(words(await (await chat.opened("read")).innerText())).toContain(`Lines 10–21 of 30 Copy 10 ${line(10)} 11`)
    expect(await chat.row("edit")).toBe("Edit a.txt +1 -1")
    expect(await chat.diffs("edit")).toEqual({ "a.txt": [`- ${line(15)}`, "+ fifteen"] })
    expect(await chat.row("create")).toBe("Write new.txt +2")
    expect(await chat.diffs("update")).toEqual({ "new.txt": ["- b", "+ B"] })
    expect(await chat.row("refused")).toMatch(/^Edit Failed a.txt Error: /)
    expect(await chat.changedFiles()).toEqual(["a.txt", "new.txt"])
  })

  /** A session whose history reaches the page with these calls in it: for each id, `{ name, args, text, meta }`. */
  const openWithLogged = async (title: string, calls) => {
    const carriers = Object.keys(calls).map((id) => as(id, write(`${id}.txt`, "")))
    const session = await chat.web.newSession(chat.host.workspace())
    await session.turn([...carriers, "Done."])
    await chat.web.rpc("session.rename", { sessionId: session.id, title })
    const rewrite = async (route) => {
      const reply = await (await route.fetch()).json()
      for (const entry of reply.result.value.events) {
        const { type, data } = entry.event
        const logged = calls[data.callId ?? data.message?.source.callId]
        if (!logged) continue
        delete entry.view
        if (type === "tool/call") Object.assign(data, { name: logged.name, arguments: JSON.stringify(logged.args) })
        if (type !== "tool/result") continue
        data.meta = logged.meta
        data.message.content[0].content = [{ type: "text", text: logged.text }]
      }
      await route.fulfill({ json: reply })
    }
    await chat.open(title, { prepare: (page) => page.route("**/api/session.history", rewrite) })
  }

  it("shows what Belay 0.1.0 logged, and gives no totals where that may be cut", async () => {
    await openWithLogged(
      "Released",
      JSON.parse(readFileSync(new URL("fixtures/changes-0.1.0.json", import.meta.url), "utf8")),
    )
    expect(await chat.row("small")).toBe("Edit a.txt +1 -1")
    expect(await chat.diffs("undo")).toEqual({ "a.txt": ["- 2", "+ two"] })
    expect(await chat.row("deletion")).toBe("Edit big.txt")
    expect(await (await chat.opened("deletion")).innerText()).toContain("may be cut")
    expect(await chat.row("twelve")).toBe("Edit 12 files f1.txt f2.txt f3.txt …")
    await chat.page.getByRole("button", { name: "2 more" }).press("Enter")
    expect(await chat.changedFiles()).toHaveLength(14)
  })

  // This DSH cannot delete a file, and later ones can.
  it("does not offer to open a file that was deleted", async () => {
    const changes = [{ path: "old.txt", status: "deleted", added: 0, removed: 1, patch: "@@ -1 +1\n-gone" }]
    await openWithLogged("Deleted", { deleted: { name: "edit", args: {}, text: "Deleted old.txt", meta: { changes } } })
    expect(await chat.diffs("deleted")).toEqual({ "old.txt": ["-1 gone"] })
    const links = await chat.page.getByRole("button", { name: "old.txt" }).all()
    expect(await Promise.all(links.map((link) => link.isDisabled()))).toEqual([true, true, true])
    expect(chat.errors).toEqual([])
  })
})
