/** The Points tab and the Settings page, in Chromium, on the real DSH web. */
import { rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Browser, Page } from "playwright-core"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { call, createHost } from "../support/dshHost.ts"
import type { Web } from "../support/dshWeb.ts"
import { lacksChromium, launchChromium, visit } from "./browser.ts"
import { chat, openPoints } from "./support.ts"

describe.skipIf(lacksChromium())("in Chromium", () => {
  const host = createHost()
  const lines = Array.from({ length: 80 }, (_, i) => `line number ${i} of the file\n`).join("")
  const workspace = host.workspace({ "a.txt": lines })
  const stored = openPoints(host.belayHome, workspace)
  const HOSTILE = '<img src=x onerror="throw 1"> {{name}} **缓存**'
  let web: Web
  let browser: Browser
  let page: Page
  let errors: Array<Error>

  beforeAll(async () => {
    ;[web, browser] = await Promise.all([host.startWeb(), launchChromium()])
    await web.rpc("workspace.create", { path: workspace })
    ;({ page, errors } = await visit(browser, web.url))
  })
  afterAll(async () => {
    await Promise.all([browser?.close(), stored.close()])
    await host.dispose()
  })

  const button = (name: string, on = page) => on.getByRole("button", { name, exact: true })
  const option = (name: string) => page.getByRole("option", { name })
  const showTab = (name: string, on = page) => on.getByRole("tab", { name }).click()
  const eventually = (probe) => expect.poll(probe, { timeout: 60_000 })
  const titles = () => page.locator("[role=option] [title]").allTextContents()
  const send = async (text: string) => {
    await page.locator("textarea").fill(text)
    await page.locator("textarea").press("Enter")
    await eventually(() => page.locator("textarea").inputValue()).toBe("")
  }
  const say = async (text: string, script, sessionId?: string) => {
    const results = web.model.play(script, workspace, sessionId)
    await send(text)
    await page.getByText(script.at(-1)).waitFor()
    return results
  }

  it("chats, stashes twice, and draws the graph as it grows", async () => {
    const read = call("read", { file_path: "a.txt" })
    await say("Look at the file", [read, read, read, `It has a zebra. <script>throw 2</script>`])
    await showTab("Points")
    await page.getByText("No Points yet").waitFor()
    await send(`/point-stash ${HOSTILE}`)
    await eventually(titles).toEqual([HOSTILE])

    await showTab("Chat")
    await say("Second request", ["Second answer."], (await stored.list())[0].session)
    await showTab("Points")
    await send("/point-stash Second")
    await eventually(titles).toEqual([HOSTILE, "Second"])
    expect(await option("Second").textContent()).toContain("This session")
    expect(await page.locator("[role=listbox] path").count()).toBe(1)
  })

  it("selects by keyboard, shows digest, files and transcript as text, and changes nothing by it", async () => {
    const before = await web.rpc("session.list")
    writeFileSync(join(workspace, "a.txt"), "changed\n")
    await page.getByRole("listbox").press("ArrowUp")
    const detail = page.getByRole("region", { name: HOSTILE })
    await detail.getByText("a.txt (modified)").waitFor()
    await button("Files").press("Enter")
    await detail.getByText("Modified since").waitFor()
    rmSync(join(workspace, "a.txt"))
    await page.evaluate(() => dispatchEvent(new Event("focus")))
    await detail.getByText("Deleted since").waitFor()
    await button("Transcript").press("Enter")
    await detail.getByText("<script>throw 2</script>").waitFor()
    expect(await page.locator(".belay :is(img, script)").count()).toBe(0)
    expect((await web.rpc("session.list")).items.length).toBe(before.items.length)

    for (const [text, shown] of [
      ["ZEBRA", [HOSTILE]],
      ["缓存", [HOSTILE]],
      ["nowhere", []],
      ["", [HOSTILE, "Second"]],
    ]) {
      await page.getByRole("searchbox").fill(text)
      await eventually(titles).toEqual(shown)
      if (shown.length === 0) await page.getByText("No Point matches.").waitFor()
    }
  })

  it("continues from a Point, where the model reads an ancestor and is refused a sibling", async () => {
    const [first, second] = await stored.list()
    await option("onerror").click()
    await button("Continue from this Point").click()
    await page.getByRole("note").getByText(HOSTILE).waitFor()
    const script = [first, second].map(({ id }) => call("point_read", { point_id: id }))
    const [ancestor, sibling] = await say("Carry on", [...script, "Carried on."])
    expect(ancestor.text).toContain("It has a zebra.")
    expect(sibling.text).toMatch(/^\[E_NOT_IN_ANCESTRY\]/)
    expect(await page.getByRole("note").count()).toBe(0)

    await showTab("Points")
    await page.locator("textarea").pressSequentially("/point-stash")
    await page.getByRole("option", { name: "point-stash" }).waitFor()
    await page.locator("textarea").press("Enter")
    await eventually(() => page.locator("textarea").inputValue()).toBe("/point-stash ")
    await page.locator("textarea").press("Enter")
    await eventually(titles).toEqual([HOSTILE, "Carry on", "Second"])
    expect((await stored.list())[2].parents).toEqual([first.id])
    await option("onerror").click()
    await button("Start another branch").click()
    await page.getByRole("note").waitFor()
    await page.getByText(`${HOSTILE} (2)`).first().waitFor()
  })

  it("does not hand an unused continuation to New Session", async () => {
    await page.getByRole("button", { name: "New Session" }).last().click()
    await page.getByRole("note").waitFor({ state: "detached" })
    await say("Unrelated work", ["Unrelated answer."])
    expect(JSON.stringify(web.model.requests.findLast(({ kind }) => kind === "turn").body)).not.toContain("point_read")
  })

  it("shows a wait and a failure, tries again, and draws only the rows in view of a large graph", async () => {
    const log = []
    for (let i = 0; i < 300; i++) await stored.session("long").stash((log.push(...chat(`Step ${i}`)), log))
    const asked = Promise.withResolvers()
    await page.route("**/belay-points/graph", asked.resolve, { times: 1 })
    await showTab("Points")
    await page.getByRole("status").getByText("Loading…").waitFor()
    await (await asked.promise).abort()
    await button("Try again").click()
    await option("Step 299").waitFor()
    expect((await titles()).length).toBeLessThan(40)
    await page.getByRole("listbox").press("Home")
    await page.getByRole("heading", { name: HOSTILE }).waitFor()
    expect((await titles())[0]).toBe(HOSTILE)
  })

  it("shows the cache in Settings, with short re-reads apart from hits, and clears it", async () => {
    const { value: stats } = await web.rpc("stats", {}, "/belay-settings")
    expect(Math.min(stats.rereadSavedChars, stats.entries)).toBeGreaterThan(0)
    await button("Settings").click()
    await button("Belay").click()
    const figure = (name) => page.getByRole("group", { name }).locator("strong").textContent()
    expect(await figure("Hit ratio")).toBe(`${Math.round((100 * stats.hits) / (stats.hits + stats.misses))}%`)
    expect(await figure("Served from the cache")).toBe(stats.savedChars.toLocaleString("en"))
    expect(await figure("Saved by short re-reads")).toBe(stats.rereadSavedChars.toLocaleString("en"))
    expect(await page.getByRole("meter").count()).toBe(3)
    await button("Clear").click()
    await eventually(() => page.getByRole("meter", { name: "Entries" }).getAttribute("aria-valuenow")).toBe("0")
    expect(errors).toEqual([])
  })

  it("speaks Chinese in the dark theme, and keeps the Settings page when Points are switched off", async () => {
    const openChat = async () => {
      const visitor = await visit(browser, web.url, { locale: "zh-CN", colorScheme: "dark" })
      await visitor.page.getByText("onerror").first().click()
      await visitor.page.getByRole("tab", { name: "轨迹" }).waitFor()
      return visitor.page
    }
    const on = await openChat()
    await showTab("存档点", on)
    await button("另开一个分支", on).waitFor()
    const colour = await on.locator(".belay h2").evaluate((heading) => getComputedStyle(heading).color)
    expect(Number(/\d+/.exec(colour)[0])).toBeGreaterThan(200)

    await web.stop()
    writeFileSync(join(host.belayHome, "config.yaml"), "points: false\n")
    web = await host.startWeb()
    const off = await openChat()
    await button("设置", off).click()
    await button("Belay", off).click()
    await off.getByText("还没有读取过文件。").waitFor()
    expect(await off.getByText("存档点", { exact: true }).count()).toBe(0)
  })
})
