/** Taking turns back, with the real shell, in Chromium on the real DSH web. Set SHOTS to a folder for pictures. */
import { existsSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { contentOf, program, read, replace, write } from "../dsh/steps.ts"
import { lacksChromium, launchChromium, visit } from "../points/browser.ts"
import { stash } from "../points/dshSupport.ts"
import { chat, openPoints } from "../points/support.ts"
import { call, createHost } from "../support/dshHost.ts"
import { until } from "../support/dshWeb.ts"

const PARSER = `import { lex } from "./lex"

export const parse = (text) => {
  const tokens = lex(text)
  return tokens.map(toNode)
}
`
const MARKUP = '<img src=x onerror="throw 1"> {count}'
const bash = (command) => call("bash", { command, description: "Change files" })

describe.skipIf(lacksChromium() || process.platform === "win32")("in Chromium", () => {
  const host = createHost()
  const workspace = host.workspace({ "parser.ts": PARSER, "lex.ts": "export const lex = 1\n", "notes.md": "Old\n" })
  const file = (name) => (existsSync(join(workspace, name)) ? contentOf(workspace, name) : null)
  const put = (name, text) => writeFileSync(join(workspace, name), text)
  let web, browser, session, page, errors

  const button = (name, on = page) => on.getByRole("button", { name, exact: true })
  const card = (name, on = page) => on.getByRole("listitem", { name, exact: true })
  const dialog = (on = page) => on.locator(".belay-preview")
  const shot = (name, on = page) => process.env.SHOTS && on.screenshot({ path: `${process.env.SHOTS}/${name}.png` })
  const openTab = async (on, name) => {
    await on.getByText("Parser work", { exact: true }).first().click()
    await on.getByRole("tab", { name }).click()
  }

  beforeAll(async () => {
    const stored = openPoints(host.belayHome, workspace)
    await stored.session("old").stash(chat("Hello", "Hi."), { title: "No files" })
    await stored.close()
    ;[web, browser] = await Promise.all([host.startWeb(), launchChromium()])
    session = await web.newSession(workspace)
    await session.turn([write("plan.md", "Rename the lexer\n")], { text: MARKUP })
    await stash(session, "Planned")
    const script = [
      read("parser.ts"),
      replace("parser.ts", 'import { lex } from "./lex"', 'import { lex } from "./lexer"'),
      bash("mv lex.ts lexer.ts && echo New > notes.md && echo TOKEN=1 > .env"),
    ]
    await session.turn(script, { text: "Rename lex.ts to lexer.ts" })
    await web.rpc("session.rename", { sessionId: session.id, title: "Parser work" })
    ;({ page, errors } = await visit(browser, web.url))
    await openTab(page, "Turns")
    page.setDefaultTimeout(30_000)
  })
  afterAll(async () => {
    await browser?.close()
    await host.dispose()
  })

  it("lists each turn with its prompt as text, the shell's files and their diffs", async () => {
    const turn = card("Rename lex.ts to lexer.ts")
    await button("Show diffs", turn).click()
    await turn.getByRole("region", { name: "parser.ts" }).getByText('"./lexer"').waitFor()
    expect(await turn.locator(".belay-turn-files li").allTextContents()).toEqual([
      "New.envNot restorable: a secret file, of which no copy is kept",
      "Renamedlex.ts → lexer.ts",
      "Changednotes.md",
      "Changedparser.ts",
    ])
    expect(await page.locator(".belay-turn h3").last().textContent()).toBe(MARKUP)
    expect(await turn.textContent()).not.toContain("TOKEN")
    await shot("list")
    await button("Hide diffs", turn).click()
  })

  it("previews by keyboard, names conflicts, refuses a stale preview, and takes the rewind back", async () => {
    put("notes.md", "The user's\n")
    const takeBack = button("Take back", card("Rename lex.ts to lexer.ts"))
    await takeBack.press("Enter")
    await dialog().getByRole("region", { name: "Left alone" }).getByText("notes.md changed since").waitFor()
    await shot("preview")
    await page.keyboard.press("Escape")
    await dialog().waitFor({ state: "detached" })
    expect(file("lex.ts")).toBe(null)

    await page.keyboard.press("Enter")
    await dialog().getByRole("region", { name: "lex.ts" }).waitFor()
    put("parser.ts", `${file("parser.ts")}// the user's\n`)
    await button("Take back", dialog()).press("Enter")
    await dialog().getByText("This is the new preview").waitFor()
    expect(file("lex.ts")).toBe(null)
    await button("Take back", dialog()).click()
    await page.getByText("Files restored: 3.").waitFor()
    expect(["parser.ts", "lexer.ts", "notes.md"].map(file)).toEqual([`${PARSER}// the user's\n`, null, "The user's\n"])
    await card("Rename lex.ts to lexer.ts").getByText("Taken back").waitFor()
    await shot("taken")

    await button("Take back", card("Took back: Rename lex.ts to lexer.ts")).click()
    await button("Take back", dialog()).click()
    await card("Took back an earlier entry").waitFor()
    expect([file("lex.ts"), file("lexer.ts")]).toEqual([null, "export const lex = 1\n"])
    expect(errors).toEqual([])
  })

  it("fits 390 px in Chinese and the dark theme, and refuses while the agent is at work", async () => {
    const { page: phone, errors: thrown } = await visit(browser, web.url, { locale: "zh-CN", colorScheme: "dark" })
    await openTab(phone, "轮次")
    await phone.setViewportSize({ width: 390, height: 844 })
    const overflowing = (selector) =>
      phone
        .locator(`${selector}, ${selector} *`)
        .evaluateAll((all) => all.filter((part) => part.getBoundingClientRect().right > innerWidth).length)
    const turn = card("Rename lex.ts to lexer.ts", phone)
    await button("显示差异", turn).click()
    await turn.getByRole("region", { name: "parser.ts" }).waitFor()
    await expect.poll(() => overflowing(".belay-turns")).toBe(0)
    await shot("phone-list", phone)

    const gate = Promise.withResolvers<string>()
    const running = await session.start([() => gate.promise], { text: "Think" })
    await card("Think", phone).getByText("运行中").waitFor()
    await button("撤回", turn).click()
    await dialog(phone).getByText("仍在工作").waitFor()
    expect(await button("撤回", dialog(phone)).isDisabled()).toBe(true)
    gate.resolve("Done.")
    await running.ended()
    await button("重试", dialog(phone)).click()
    await dialog(phone).getByRole("region", { name: "保持不动" }).waitFor()
    expect(await overflowing(".belay-preview")).toBe(0)
    const colour = await dialog(phone).evaluate((part) => getComputedStyle(part).color)
    expect(Number(/\d+/.exec(colour)[0])).toBeGreaterThan(200)
    await shot("phone-preview", phone)
    expect(thrown).toEqual([])
    await phone.close()
  })

  it("continues a Point with its files after a preview, and does not offer that for a Point with none", async () => {
    await page.getByRole("tab", { name: "Points" }).click()
    const answered = page.waitForResponse(/restorable/)
    await page.getByRole("option", { name: "No files" }).click()
    await answered
    await page.getByRole("heading", { name: "No files" }).waitFor()
    expect(await button("Continue with its files").count()).toBe(0)
    await page.getByRole("option", { name: "Planned" }).click()
    await button("Continue with its files").click()
    await dialog().getByRole("region", { name: "lexer.ts" }).waitFor()
    await shot("point")
    expect(file("lex.ts")).toBe(null)
    await button("Restore and continue").click()
    await page.getByRole("note").getByText("Planned").waitFor()
    expect(["lex.ts", "lexer.ts", "plan.md"].map(file)).toEqual(["export const lex = 1\n", null, "Rename the lexer\n"])
    expect(errors).toEqual([])
  })

  it("leaves out what the user changes while asked for approval, and shows the preview of /rewind in the chat", async () => {
    await openTab(page, "Chat")
    const escalation = { sandbox_permissions: "danger-full-access", justification: "A test" }
    const asking = call("bash", { ...bash("echo Shell > plan.md").args, ...escalation })
    const running = await session.start([asking], { text: "Ask first" })
    const allow = page.getByRole("button", { name: /^Allow/ })
    await allow.waitFor()
    await web.rpc("turns", { sessionId: session.id }, "/belay-turns")
    put("mine.txt", "The user's\n")
    await allow.click()
    await running.ended()
    await session.command("/rewind")
    await page.getByText("To make these changes, send /rewind apply").last().click()
    await page.getByText("+Rename the lexer").last().waitFor()
    await shot("command")
    await session.command("/rewind apply")
    expect(["plan.md", "mine.txt"].map(file)).toEqual(["Rename the lexer\n", "The user's\n"])
  })

  it.each(["minimal", "code"])("takes back a shell's work under the %s preset", async (preset) => {
    const other = await web.newSession(host.workspace({ "a.txt": "one\n" }), preset)
    const shell = bash("echo two > a.txt")
    await other.turn([preset === "code" ? program(`await tools.bash(${JSON.stringify(shell.args)})`) : shell])
    expect(contentOf(other.workspace, "a.txt")).toBe("two\n")
    await other.command("/rewind")
    await other.command("/rewind apply")
    expect(contentOf(other.workspace, "a.txt")).toBe("one\n")
    expect(web.output.stderr).not.toContain("belay:")
  })

  it("takes back a background subagent's shell with /rewind, and tells the model once after a restart", async () => {
    const main = await web.newSession(host.workspace({ "a.txt": "one\n" }))
    const [started, gate] = [Promise.withResolvers(), Promise.withResolvers()]
    const child = [() => (started.resolve(0), gate.promise.then(() => bash("echo two > a.txt")))]
    const delegate = call("subagent", { description: "help", prompt: "help", run_in_background: true })
    await main.turn([delegate, () => started.promise.then(() => "It is at work.")], { subagents: [child] })
    gate.resolve(0)
    const run = async (line) => (await main.command(line)).result.text
    await until(async () => (await run("/rewind")).includes("Would restore a.txt"), "the subagent to stop")
    await until(async () => (await run("/rewind apply")).includes("Restored a.txt"), "the parent to hear of it")
    expect(contentOf(main.workspace, "a.txt")).toBe("one\n")

    await web.stop()
    web = await host.startWeb()
    const resumed = web.session(main.id, main.workspace)
    await resumed.turn()
    const { messages } = (await resumed.turn()).turns[0]
    expect(
      JSON.stringify(messages).match(/The user took back the file changes of your last[^:]*: a\.txt/g),
    ).toHaveLength(1)
  })
})
