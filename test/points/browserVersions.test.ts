/** The browser half where DSH differs from rc.8, or a part of Belay has stood down. */
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { read, replace, withMeddler } from "../dsh/steps.ts"
import { call, createHost } from "../support/dshHost.ts"
import { lacksChromium, launchChromium, visit } from "./browser.ts"
import { asNewerClient, refuseChannels } from "./newerClient.ts"

describe.skipIf(lacksChromium())("in Chromium", () => {
  const host = createHost()
  let browser
  beforeAll(async () => void (browser = await launchChromium()))
  afterAll(async () => {
    await browser?.close()
    await host.dispose()
  })

  const click = (page, name) => page.getByRole("button", { name, exact: true }).click()
  const openSettings = async (page, name = "Settings") => {
    await click(page, name)
    await click(page, "Belay")
  }

  describe("as the newer client", () => {
    const workspace = host.workspace({ "a.txt": "one\n", "文档/b.txt": "two\n" })
    let web, page, errors
    beforeAll(async () => {
      web = await host.startWeb()
      await web.rpc("workspace.create", { path: workspace })
      ;({ page, errors } = await visit(browser, web.url, { prepare: asNewerClient }))
    })
    afterAll(async () => {
      await page?.unrouteAll({ behavior: "ignoreErrors" })
      await page?.close()
      await web?.stop()
    })

    const send = async (text) => {
      await page.locator("textarea").fill(text)
      await page.locator("textarea").press("Enter")
    }

    it("lists under each turn the files that it changed, by anchors or not, and none that was refused", async () => {
      const rows = page.getByRole("group", { name: "Changed files" })
      const refused = call("edit", { file_path: "文档/b.txt", edits: [["zzz", "zzz", "2"]] })
      const write = call("write", { file_path: "new.txt", content: "new\n" })
      web.model.play([read("a.txt"), replace("a.txt", "one", "1"), refused, write, "First answer."], workspace)
      await send("First request")
      await rows.waitFor()
      const [{ sessionId }] = (await web.rpc("session.list")).items
      const session = web.session(sessionId, workspace)
      await session.turn([read("文档/b.txt"), replace("文档/b.txt", "two", "2"), "Second answer."])
      await session.turn([read("a.txt"), "Third answer."])
      await page.getByText("Third answer.").waitFor()
      const listed = await Promise.all((await rows.all()).map((row) => row.getByRole("button").allTextContents()))
      expect(listed).toEqual([["a.txt", "new.txt"], ["文档/b.txt"]])
    })

    it("redraws the Points tab after a stash, and continues into a session that says where it comes from", async () => {
      await page.getByRole("tab", { name: "Points" }).click()
      await page.getByText("No Points yet").waitFor()
      await send("/point-stash Three turns")
      await page.getByRole("option", { name: "Three turns" }).waitFor()
      await click(page, "Continue from this Point")
      await page.getByRole("note").getByText("Three turns").waitFor()
      web.model.play(["Carried on."], workspace)
      await send("Carry on")
      await page.getByText("Carried on.").waitFor()
      expect(await page.getByRole("note").count()).toBe(0)
    })

    it("shows the cache in Settings, and has thrown nothing", async () => {
      await openSettings(page)
      expect(Number(await page.getByRole("meter", { name: "Entries" }).getAttribute("aria-valuenow"))).toBeGreaterThan(
        0,
      )
      expect(await page.locator(".belay [role=alert]").count()).toBe(0)
      expect(errors).toEqual([])
    })
  })

  describe("Settings → Belay", () => {
    let web
    beforeAll(async () => {
      web = await host.startWeb({ patch: withMeddler({ without: "readBytes" }) })
      await web.newSession(host.workspace())
    })
    const alertIn = (page) => page.locator(".belay-settings").getByRole("alert")

    it.each([
      ["en-US", "Settings", /own read and edit stay in place/, /the map and Points are not affected/],
      ["zh-CN", "设置", /read 和 edit/, /存档点/],
    ])("says in %s which part stood down, why, and what still works", async (locale, settings, lost, kept) => {
      const { page } = await visit(browser, web.url, { locale })
      await openSettings(page, settings)
      await alertIn(page).waitFor()
      expect(await alertIn(page).locator("> *").allTextContents()).toEqual(
        [lost, /lacks fs\.readBytes/, kept].map((pattern) => expect.stringMatching(pattern)),
      )
      await page.close()
    })

    it("says where to look when no channel answers, and recovers once one does", async () => {
      const { page } = await visit(browser, web.url, { prepare: refuseChannels })
      await openSettings(page)
      expect(await alertIn(page).textContent()).toMatch(/cannot reach Belay.*may still work.*belay doctor/)
      await page.unrouteAll()
      await click(page, "Try again")
      await page.getByRole("meter", { name: "Entries" }).waitFor()
    })
  })
})
