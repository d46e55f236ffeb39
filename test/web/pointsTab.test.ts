/** Finding a place in a Point and continuing from it, in Chromium, on the real DSH web. */
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { lacksChromium, launchChromium, visit } from "../points/browser.ts"
import { chat, openPoints, toolUse } from "../points/support.ts"
import { createHost } from "../support/dshHost.ts"

describe.skipIf(lacksChromium())("in Chromium", () => {
  const host = createHost()
  const workspace = host.workspace({ "a.txt": "one\n" })
  const stored = openPoints(host.belayHome, workspace)
  const SECRET = "hunter2-of-the-zoo"
  const LONG_TITLE = "Zebra crossing, and a title that is far too long for the bar of a narrow phone"
  const filler = (count) => "a line of no interest\n".repeat(count)
  let web, browser, page, errors

  beforeAll(async () => {
    const boilerplate = { type: "context", content: "Sandbox policy: zebra", source: { kind: "plugin" } }
    const log = [...chat("Look", "Nothing here."), boilerplate]
    await stored.session("main").stash(log, { title: "Plain" })
    log.push(
      ...chat("Is there a <b>zebra</b>?", "I will look."),
      ...toolUse("bash", { command: "ls" }, filler(3000)),
      ...toolUse("bash", { command: "cat zoo" }, `${filler(3000)}the far ZEBRA stands here\n${filler(9)}`),
      ...toolUse("bash", { command: "cat .env" }, `KEEPER=${SECRET}\n`),
    )
    await stored.session("main").stash(log, { title: "Long" })
    const ended = (ending) => ({ type: "turn-end", ending })
    log.push(...toolUse("read", { file_path: "a.txt" }), ...chat("One", "Half"), ended("cut"))
    log.push({ type: "user", content: "Two" }, ended("failed"), { type: "user", content: "Three" })
    await stored.session("main").stash(log, { title: LONG_TITLE })
    ;[web, browser] = await Promise.all([host.startWeb(), launchChromium()])
    await web.rpc("workspace.create", { path: workspace })
    ;({ page, errors } = await visit(browser, web.url))
    // The welcome notice comes late, and only an action that it blocks dismisses it.
    await page.waitForFunction(() => document.querySelector("[role=dialog]"))
    await page.locator("textarea").click()
    page.setDefaultTimeout(30_000)
  })
  afterAll(async () => {
    await Promise.all([browser?.close(), stored.close()])
    await host.dispose()
  })

  const button = (name, on = page) => on.getByRole("button", { name, exact: true })
  const eventually = (probe) => expect.poll(probe, { timeout: 20_000 })
  const titles = () => page.locator("[role=option] [title]").allTextContents()
  const heading = () => page.locator(".belay-detail h2").textContent()
  const focused = () => page.evaluate(() => document.activeElement.textContent)
  const filter = (text) => page.getByRole("searchbox").fill(text)
  const send = async (text, on = page) => {
    await on.locator("textarea").fill(text)
    await on.locator("textarea").press("Enter")
  }
  /** The text round the current match, if nothing hides it. */
  const matchInView = () =>
    page.evaluate(() => {
      const mark = document.querySelector(".belay-event[aria-current=true] mark")
      const { x, y } = mark?.getBoundingClientRect() ?? { x: 0, y: 0 }
      const isShown = mark && document.elementFromPoint(x + 2, y + 4) === mark
      return isShown && `${mark.previousSibling.textContent.slice(-3)}[${mark.textContent}]`
    })

  it("opens the Points from a blank session by keyboard, with no call to the model", async () => {
    await button("Continue from a Point…").press("Enter")
    await eventually(titles).toEqual(["Plain", "Long", LONG_TITLE])
    await page.keyboard.press("Escape")
    await eventually(focused).toBe("Continue from a Point…")
    await page.keyboard.press("Enter")
    await page.getByRole("listbox").waitFor()
    expect(web.model.requests).toEqual([])
  })

  it("marks cut and failed turns in the transcript, and a request with no answer", async () => {
    await button("Transcript").click()
    await eventually(async () =>
      (await page.locator(".belay-event summary").allInnerTexts()).slice(-3).map((text) => text.replace(/\s/g, "")),
    ).toEqual(["AssistantCutattheoutputlimit", "YouFailedNoanswer", "YouNoanswer"])
  })

  it("keeps the focus on Show more, and a long result in one row", async () => {
    await page.getByRole("option", { name: /^Long/ }).click()
    await button("Show more").focus()
    const length = async () => (await page.locator(".belay-events").textContent()).length
    while ((await button("Show more").count()) > 0) {
      expect(await focused()).toBe("Show more")
      const before = await length()
      await page.keyboard.press("Enter")
      await eventually(length).toBeGreaterThan(before)
    }
    await eventually(focused).toMatch(/^Result bash/)
    const results = await page.locator("[data-type=tool-result] pre").allTextContents()
    expect(results).toEqual([filler(3000), expect.stringContaining("far ZEBRA"), expect.stringMatching(/^KEEPER=/)])
  })

  it("puts titles first, skips DSH's own messages, and steps through the marked matches by keyboard", async () => {
    await page.getByRole("option", { name: "Plain" }).click()
    await button("Digest").click()
    await filter("zebra")
    await eventually(titles).toEqual([LONG_TITLE, "Long"])
    expect(await page.getByRole("option").last().textContent()).toContain("the far ZEBRA stands here")
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key)
    await eventually(matchInView).toBe("ar [ZEBRA]")
    await page.getByText("Match 2 of 2").waitFor()
    await page.keyboard.press("Enter")
    await eventually(matchInView).toBe("<b>[zebra]")
    await button("Previous match").click()
    await eventually(matchInView).toBe("ar [ZEBRA]")
    expect(await page.locator(".belay b").count()).toBe(0)
  })

  it("masks a secret in a snippet, and keeps what was found selected when the filter is cleared", async () => {
    await page.getByRole("option", { name: "crossing" }).click()
    await filter("keeper")
    await eventually(titles).toEqual(["Long"])
    await page.getByRole("searchbox").press("Enter")
    await page.locator(".belay-event[aria-current=true] mark").waitFor()
    expect(await page.getByRole("option").textContent()).toContain("KEEPER=")
    expect(await page.content()).not.toContain(SECRET)
    await filter("")
    await eventually(titles).toHaveLength(3)
    expect(await heading()).toBe("Long")
  })

  it("keeps the selection while a refresh fails, and after it", async () => {
    await page.route("**/belay-points/graph", (route) => route.abort(), { times: 1 })
    await page.evaluate(() => dispatchEvent(new Event("focus")))
    await page.getByRole("alert").waitFor()
    expect(await heading()).toBe("Long")
    await button("Try again").click()
    await page.getByRole("alert").waitFor({ state: "detached" })
    expect(await heading()).toBe("Long")
  })

  /** Clicks a button, sends a prompt, and checks that the model gets the digest that the pane showed. */
  const continueAsPromised = async (name, answer) => {
    const promised = await page.locator(".belay-pane pre").textContent()
    await button(name).click()
    await page.getByRole("note").waitFor()
    web.model.play([answer], workspace)
    await send("Go on")
    await page.getByText(answer).waitFor()
    const { body } = web.model.requests.findLast(({ kind }) => kind === "turn")
    expect(body.messages.map(({ content }) => content)).toContain(promised)
    return promised
  }

  it("says whether Continue makes a session or reopens one, and tells the model what the pane promised", async () => {
    await page.getByRole("option", { name: "crossing" }).click()
    await button("Digest").click()
    await continueAsPromised("Continue from this Point", "First branch.")
    writeFileSync(join(workspace, "a.txt"), "two\n")
    await page.getByRole("tab", { name: "Points" }).click()
    await page.getByText("You are in the session continued from here.").waitFor()
    await page.getByText("What the model is told in another branch.").waitFor()
    expect(await continueAsPromised("Start another branch", "Second branch.")).toContain("a.txt (modified)")
    await page.getByRole("tab", { name: "Points" }).click()
    await button("Reopen the continued session").click()
    await page.getByText("You are in the session continued from here.").waitFor()
  })

  it("shows a stash's reply on the tab, with the user's title as text and no event number", async () => {
    const reply = () => page.locator(".belay-tab .belay-reply").textContent()
    await send("/point-stash {id} $& <i>x</i>")
    await eventually(reply).toMatch(/Stashed Point \w{16}: \{id\} \$& <i>x<\/i>$/)
    await send("/point-stash Again")
    await eventually(reply).toMatch(/Not stashedNothing to stash\D+$/)
    expect(errors).toEqual([])
  })

  it("fits 390 px in Chinese and the dark theme, replies included", async () => {
    const { page: phone, errors } = await visit(browser, web.url, {
      locale: "zh-CN",
      colorScheme: "dark",
      viewport: { width: 390, height: 800 },
    })
    const overflow = (selector) =>
      phone
        .locator(selector)
        .evaluate((box) => Math.max(box.scrollWidth - box.clientWidth, box.getBoundingClientRect().right - 390))
    await phone.getByRole("button", { name: "新建会话" }).first().click()
    await button("从存档点继续…", phone).click()
    await phone.getByRole("searchbox").fill("zebra")
    await phone.getByRole("option", { name: "far ZEBRA" }).click()
    await phone.locator(".belay-event[aria-current=true] mark").waitFor()
    expect(await overflow(".belay-detail")).toBeLessThanOrEqual(0)
    await phone.getByRole("option", { name: "crossing" }).click()
    await button("另开一个分支", phone).click()
    await phone.getByRole("note").waitFor()
    expect(await overflow(".belay-origin")).toBeLessThanOrEqual(0)
    await send("/point-stash 空的", phone)
    await phone.getByText("没有可保存的新消息。").waitFor()
    expect(errors).toEqual([])
  })
})
