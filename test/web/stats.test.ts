/** The counts for each model: in Settings, in Chromium, on the real DSH web. */
import * as Effect from "effect/Effect"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { layer } from "../../src/layers/index.ts"
import { Stats } from "../../src/stats/Stats.ts"
import { lacksChromium, launchChromium, visit } from "../points/browser.ts"
import { anchorsOf, numbered } from "../support/belay.ts"
import { call, createHost } from "../support/dshHost.ts"

describe.skipIf(lacksChromium())("Settings → Belay", () => {
  const host = createHost()
  const workspace = host.workspace({ "a.txt": numbered(80, "a line of the file, number") })
  const MARKUP = `<img src=x onerror="throw 1">{count}${"m".repeat(60)}`
  let web, browser

  beforeAll(async () => {
    // Another process has counted in this home before.
    const earlier = Stats.use((stats) =>
      stats.call({ root: "", agent: "", model: MARKUP }, { spared: { rereads: 1234567 } }),
    )
    await Effect.runPromise(Effect.provide(earlier, layer({ home: host.belayHome })))
    ;[web, browser] = await Promise.all([host.startWeb(), launchChromium()])
    await web.rpc("workspace.create", { path: workspace })
  })
  afterAll(async () => {
    await browser?.close()
    await host.dispose()
  })

  const openSettings = async (page, name) => {
    await page.getByRole("button", { name, exact: true }).click()
    await page.getByRole("button", { name: "Belay", exact: true }).click()
  }
  const rowsOf = (scope, name) =>
    scope
      .getByRole("table", { name })
      .locator("tbody tr")
      .evaluateAll((rows) => rows.map((row) => Array.from(row.cells, (cell) => cell.textContent)))

  it("shows a short session as the loss that it is, with its edits and refusals, and a model's name as text", async () => {
    const { page, errors } = await visit(browser, web.url)
    const replace = ({ results }) => {
      const anchors = anchorsOf(results[0])
      return call("edit", { file_path: "a.txt", edits: [[anchors[0], anchors[9], "short"]] })
    }
    const read = call("read", { file_path: "a.txt" })
    const miss = call("edit", { file_path: "a.txt", old_string: "absent", new_string: "x" })
    web.model.play([read, replace, miss, "All done."], workspace)
    await page.locator("textarea").fill("Change the file")
    await page.locator("textarea").press("Enter")
    await page.getByText("All done.").waitFor()
    await openSettings(page, "Settings")

    const requests = web.model.requests.filter(({ kind }) => kind === "turn")
    const model = page.getByRole("group", { name: requests[0].body.model })
    await model.getByText(`requests ${requests.length}`).waitFor()
    const [{ net, spared }] = (await web.rpc("models", {}, "/belay-settings")).value.models
    const loss = await model.getByRole("group", { name: "Net loss" }).locator("strong").textContent()
    expect(loss).toBe(`≈ ${(-net.billed).toLocaleString("en")}`)
    // The read's 80 anchors were in the three requests after it.
    expect(await rowsOf(model, "Spared")).toContainEqual(["Anchors on rows", "-240", "-83"])
    const standing = -spared.find(({ source }) => source === "standing").tokens / requests.length
    expect(standing).toBeGreaterThan(200)
    expect(standing).toBeLessThan(900)
    expect(await rowsOf(model, "Form of edit")).toEqual([
      ["replace", "1", "1"],
      ["string", "0", "1"],
    ])
    expect(await rowsOf(model, "Refusals")).toEqual([["E_NO_MATCH", "1"]])

    await page.getByText(MARKUP).click()
    await page.getByRole("group", { name: "Net saving" }).getByText("≈ 1,234,567").waitFor()
    expect(await page.locator(".belay img").count()).toBe(0)
    await page.getByText(/misses \d+, of which \d+ after the file changed/).waitFor()
    await page.getByText("Edit baselines are copies").waitFor()
    expect(errors).toEqual([])
  })

  it("fits 390 px, in Chinese and the dark theme", async () => {
    const { page, errors } = await visit(browser, web.url, { locale: "zh-CN", colorScheme: "dark" })
    await openSettings(page, "设置")
    await page.setViewportSize({ width: 390, height: 844 })
    await page.getByRole("group", { name: "净损失" }).waitFor()
    await page.getByText(MARKUP).click()
    const colour = await page
      .locator(".belay-model td")
      .first()
      .evaluate((cell) => getComputedStyle(cell).color)
    expect(Number(/\d+/.exec(colour)[0])).toBeGreaterThan(200)
    const overflowing = await page
      .locator(".belay-settings, .belay-settings *")
      .evaluateAll((all) =>
        all
          .filter((part) => part.getBoundingClientRect().right > innerWidth || part.scrollWidth > part.clientWidth + 1)
          .map((part) => part.outerHTML.slice(0, 80)),
      )
    expect(overflowing).toEqual([])
    expect(errors).toEqual([])
  })
})
