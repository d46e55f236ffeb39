/** Chromium on the real DSH web page. */
import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core"

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"]

/** One on the PATH, or else the one that Playwright installed. */
export const chromiumPath = [
  ...(process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
  chromium.executablePath(),
].find((path) => existsSync(path))

export const lacksChromium = () => {
  if (!chromiumPath && process.env.CI) throw new Error("The browser tests need Chromium on the PATH.")
  if (!chromiumPath) process.stderr.write("Skipped the browser tests: there is no Chromium on the PATH.\n")
  return !chromiumPath
}

export const launchChromium = () => chromium.launch({ executablePath: chromiumPath })

interface VisitOptions extends BrowserContextOptions {
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>
}

/** A new visitor, past the welcome notice. `errors` collects what the page throws. */
export const visit = async (browser: Browser, url: string, { prepare, ...options }: VisitOptions = {}) => {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, locale: "en-US", ...options })
  page.setDefaultTimeout(60_000)
  const errors: Array<Error> = []
  page.on("pageerror", (error) => errors.push(error))
  const welcome = page.getByRole("dialog").getByRole("button", { name: /^(Continue|继续)$/ })
  await page.addLocatorHandler(welcome, () => welcome.click())
  await prepare?.(page)
  await page.goto(url)
  return { page, errors }
}
