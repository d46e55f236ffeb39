/** Chromium on the real DSH web page. */
import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core"

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"]

/** One on the PATH, or else the one that Playwright installed. */
export const chromiumPath = [
  ...(process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
  chromium.executablePath(),
].find((path) => existsSync(path))

export const launchChromium = () => chromium.launch({ executablePath: chromiumPath })

/** A new visitor, past the welcome notice. `errors` collects what the page throws. */
export const visit = async (browser: Browser, url: string, options: BrowserContextOptions = {}) => {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, locale: "en-US", ...options })
  page.setDefaultTimeout(60_000)
  const errors: Array<Error> = []
  page.on("pageerror", (error) => errors.push(error))
  const welcome = page.getByRole("dialog").getByRole("button", { name: /^(Continue|继续)$/ })
  await page.addLocatorHandler(welcome, () => welcome.click())
  await page.goto(url)
  return { page, errors }
}
