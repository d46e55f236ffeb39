/** What the user sees, in Chromium on the real DSH, before they allow a change. */
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { beforeAll, describe, expect, it, onTestFinished } from "vitest"
import { as, contentOf, line, numbered, read, undo, write } from "../dsh/steps.ts"
import { lacksChromium } from "../points/browser.ts"
import { asNewerClient } from "../points/newerClient.ts"
import { call } from "../support/dshHost.ts"
import { edit, useChat } from "./chat.ts"

describe.skipIf(lacksChromium())("an approval", () => {
  const chat = useChat({ patch: [{ insert: [{ id: "asker", name: import.meta.resolve("./askingHook.ts") }] }] })
  const TAX = "export const rate = 0.2\n"
  const workspace = chat.host.workspace({
    "tax.ts": TAX,
    "big.txt": numbered(200),
    "guarded.txt": "safe\n",
    "lib/a.py": "levy = 1\n",
    "lib/b.py": "print(levy)\n",
    "unread.txt": "theirs\n",
    "crlf.txt": "a\r\nb\r\n",
  })
  const wider = { sandbox_permissions: "workspace-write", justification: "to change the rate" }
  const contents = () => ["tax.ts", "big.txt"].map((name) => contentOf(workspace, name))
  let session, shown

  beforeAll(async () => {
    const reads = ["tax.ts", "big.txt", "crlf.txt"].map((path) => read(path))
    ;({ session, results: shown } = await chat.start("Approvals", workspace, reads))
    await session.command("/permission read-only")
  })

  /** Sends the call, and waits until the page has both the prompt and the change. */
  const propose = async (id: string, step, mark = "Not written yet") => {
    const turn = await session.start([as(id, step)])
    const prompt = await chat.page.locator("[data-approval-scroll]").innerText()
    await chat.card(id).getByText(mark, { exact: true }).waitFor()
    const answer = async (name: string) => {
      await chat.page.getByRole("button", { name, exact: true }).click()
      return (await turn.ended()).results[0].text
    }
    return { prompt, answer }
  }
  const timesAsked = async () => (await session.history()).filter(({ event }) => event.type === "approval/asked").length
  const gutting = (more = {}) =>
    edit(
      "tax.ts",
      [
        [TAX.trim(), TAX.trim(), "export const rate = 0.3"],
        ["file", "big.txt"],
        [line(2), line(199), ""],
      ],
      { shown, ...wider, ...more },
    )
  const gone = Array.from({ length: 198 }, (_, index) => `${index + 2} ${line(index + 2)}`)

  it("names both files of an edit and shows all of both diffs, unasked, and writes nothing if it is rejected", async () => {
    const { prompt, answer } = await propose("rejected", gutting())
    expect(prompt).toBe(
      "Changes 2 files: tax.ts (+1 -1), big.txt (-198). Escalate sandbox to workspace-write: to change the rate",
    )
    expect(await chat.card("rejected").locator("[aria-expanded=true]").count()).toBe(1)
    expect(await chat.diffs("rejected")).toEqual({
      "tax.ts": ["-1 export const rate = 0.2", "+1 export const rate = 0.3"],
      "big.txt": gone.map((row) => `-${row}`),
    })
    expect(await answer("Reject")).toMatch(/^\[E_ESCALATION\] The user rejected/)
    expect(contents()).toEqual([TAX, numbered(200)])
    await expect
      .poll(() => chat.row("rejected"), { timeout: 60_000 })
      .toMatch(/^Edit Failed 2 files tax.ts big.txt .*The user rejected/)
  })

  it("writes what was shown when it is allowed", async () => {
    const { answer } = await propose("allowed", gutting())
    const proposed = await chat.diffs("allowed")
    await answer("Allow once")
    expect(contents()).toEqual(["export const rate = 0.3\n", `${line(1)}\n${line(200)}\n`])
    await expect.poll(() => chat.row("allowed"), { timeout: 60_000 }).toBe("Edit 2 files tax.ts big.txt +1 -199")
    expect(await chat.diffs("allowed")).toEqual(proposed)
  })

  it("shows every file of an undo, also to a page that opens while the user is being asked", async () => {
    const { prompt, answer } = await propose("undo", undo("tax.ts", wider))
    expect(prompt).toMatch(/^Changes 2 files: tax.ts \(\+1 -1\), big.txt \(\+198\)\. /)
    await chat.open("Approvals", { prepare: asNewerClient })
    await chat.card("undo").getByText("Not written yet").waitFor()
    expect((await chat.diffs("undo"))["big.txt"]).toEqual(gone.map((row) => `+${row}`))
    await answer("Allow once")
    expect(contents()).toEqual([TAX, numbered(200)])
  })

  it("shows each place that old_string changes, and writes nothing if the file has changed by the time it is allowed", async () => {
    const everywhere = { file_path: "big.txt", old_string: "99 of", new_string: "99 in", replace_all: true, ...wider }
    const { prompt, answer } = await propose("stale", call("edit", everywhere))
    expect(prompt).toMatch(/^Changes big.txt \(\+2 -2\)\. /)
    expect((await chat.diffs("stale"))["big.txt"].map((row) => row.split(" ")[0])).toEqual([
      "-99",
      "+99",
      "-199",
      "+199",
    ])
    writeFileSync(join(workspace, "big.txt"), numbered(201))
    expect(await answer("Allow once")).toMatch(/^\[E_PREVIEW_STALE\] .*big.txt.*Nothing was written/)
    expect(contentOf(workspace, "big.txt")).toBe(numbered(201))
  })

  it("names each file that a replacement across a folder finds", async () => {
    const everywhere = { file_path: "lib", edits: [["every", "levy", "duty"]], ...wider }
    const { prompt, answer } = await propose("every", call("edit", everywhere))
    expect(prompt).toMatch(/^Changes 2 files: lib\/a.py \(\+1 -1\), lib\/b.py \(\+1 -1\)\. /)
    expect((await chat.diffs("every"))["lib/b.py"]).toEqual(["-1 print(levy)", "+1 print(duty)"])
    writeFileSync(join(workspace, "lib/c.py"), "levy\n")
    expect(await answer("Allow once")).toMatch(/^\[E_PREVIEW_STALE\]/)
    expect(["a", "c"].map((name) => contentOf(workspace, `lib/${name}.py`))).toEqual(["levy = 1\n", "levy\n"])
  })

  it("shows a write as its difference from the file, whose line endings stay", async () => {
    const { prompt, answer } = await propose("write", write("crlf.txt", "a\nB\n", wider))
    expect(prompt).toMatch(/^Changes crlf.txt \(\+1 -1\)\. /)
    expect(await chat.diffs("write")).toEqual({ "crlf.txt": ["-2 b", "+2 B"] })
    const before = await timesAsked()
    expect(await answer("Allow once")).toMatch(/Updated file[^]*\w{3}│B/)
    expect([contentOf(workspace, "crlf.txt"), await timesAsked()]).toEqual(["a\r\nB\r\n", before])
  })

  it("holds no lock while the user thinks: another session edits the file, and the write is then refused", async () => {
    const { answer } = await propose("waiting", write("crlf.txt", "a\nC\n", wider))
    const other = await chat.web.newSession(workspace)
    await other.turn([read("crlf.txt"), edit("crlf.txt", [["a", "a", "theirs"]])])
    expect(contentOf(workspace, "crlf.txt")).toBe("theirs\r\nB\r\n")
    expect(await answer("Allow once")).toMatch(/^\[E_RANGE_STALE\]/)
    expect(contentOf(workspace, "crlf.txt")).toBe("theirs\r\nB\r\n")
  })

  it("is not asked for about a change that cannot be made, or that changes nothing", async () => {
    const before = await timesAsked()
    const { results } = await session.turn([
      call("edit", { file_path: "tax.ts", edits: [["zz9", "zz9", "x"]], ...wider }),
      call("edit", { file_path: "tax.ts", old_string: "not there", new_string: "x", ...wider }),
      call("edit", { file_path: "nowhere.ts", old_string: "a", new_string: "b", ...wider }),
      undo("unread.txt", wider),
      write("unread.txt", "never read\n", wider),
      write("tax.ts", TAX, wider),
      call("edit", { file_path: "tax.ts", edits: 3, ...wider }),
    ])
    expect(await timesAsked()).toBe(before)
    expect(results.map(({ text }) => /\[E_\w+\]|No change/.exec(text)?.[0])).toEqual([
      "[E_RANGE_UNSERVED]",
      "[E_NO_MATCH]",
      "[E_NOT_FOUND]",
      "[E_NOTHING_TO_UNDO]",
      "[E_NOT_READ]",
      "No change",
      "[E_BAD_ARGUMENTS]",
    ])
  })

  // DSH lets a session write in /tmp, so "outside" has to be somewhere else.
  it.runIf(existsSync("/var/tmp"))("is not asked for if the mode that the call wants would not be enough", async () => {
    const outside = mkdtempSync("/var/tmp/belay-")
    onTestFinished(() => rmSync(outside, { recursive: true }))
    const before = await timesAsked()
    const { results } = await session.turn([write(join(outside, "new.txt"), "x\n", wider)])
    expect(results[0].text).toContain("denied under workspace-write mode")
    expect(await timesAsked()).toBe(before)
  })

  it("shows the whole change when it is a hook that asks, even about the call's second file", async () => {
    await session.command("/permission workspace-write")
    const { results } = await session.turn([read("guarded.txt"), read("tax.ts")])
    const both = edit(
      "tax.ts",
      [
        [TAX.trim(), TAX.trim(), "// gone"],
        ["file", "guarded.txt"],
        ["safe", "safe", "changed"],
      ],
      { shown: [...shown, ...results] },
    )
    const { prompt, answer } = await propose("hooked", both)
    expect(prompt).toBe("Changes 2 files: tax.ts (+1 -1), guarded.txt (+1 -1). This file is guarded.")
    expect((await chat.diffs("hooked"))["guarded.txt"]).toEqual(["-1 safe", "+1 changed"])
    writeFileSync(join(workspace, "guarded.txt"), "safe\nand more\n")
    expect(await answer("Allow once")).toMatch(/^\[E_PREVIEW_STALE\]/)
    expect(contentOf(workspace, "tax.ts")).toBe(TAX)
  })

  it("speaks Chinese in the dark theme, fits 390 px, and keeps a file's name and lines as text", async () => {
    await session.command("/permission read-only")
    await chat.open("Approvals", { locale: "zh-CN", colorScheme: "dark" })
    await chat.page.setViewportSize({ width: 390, height: 800 })
    const [name, markup] = [
      "文档/{count} $& 一个很长很长很长很长很长很长很长很长的名字.html",
      '<img src=x onerror="throw 1">',
    ]
    const { prompt, answer } = await propose("narrow", write(name, `${markup.repeat(9)}\n`, wider), "尚未写入")
    expect(prompt).toContain(`${name} (created, +1)`)
    expect(await chat.diffs("narrow")).toEqual({ [name]: [`+1 ${markup.repeat(9)}`] })
    const card = chat.card("narrow")
    expect(await card.locator("header").innerText()).toContain("新文件")
    const overflows = await card
      .locator(".belay-call-row, header, .belay-scroll")
      .evaluateAll((parts) =>
        parts.map((part) => part.scrollWidth > part.clientWidth || part.getBoundingClientRect().right > 390),
      )
    expect(overflows).toEqual([false, false, false])
    const background = await card.locator("section").evaluate((panel) => getComputedStyle(panel).backgroundColor)
    expect(Number(/\d+/.exec(background)![0])).toBeLessThan(80)
    await answer("允许一次")
    expect(contentOf(workspace, name)).toBe(`${markup.repeat(9)}\n`)
    expect(chat.errors).toEqual([])
  })
})
