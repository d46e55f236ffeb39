/** One DSH and one Chromium for a file of tests, and ways to look at the cards in the chat. */
import type { Browser, Locator, Page } from "playwright-core"
import { afterAll, beforeAll } from "vitest"
import { anchorOf } from "../dsh/steps.ts"
import { launchChromium, visit } from "../points/browser.ts"
import { call, createHost } from "../support/dshHost.ts"
import type { Web } from "../support/dshWeb.ts"

export const useChat = (options = {}) => {
  const host = createHost()
  let browser: Browser
  const chat = {
    host,
    web: undefined as unknown as Web,
    page: undefined as unknown as Page,
    errors: [] as Array<Error>,

    /** Opens a new page on the session called `title`. */
    async open(title: string, visitor = {}) {
      await chat.page?.unrouteAll({ behavior: "ignoreErrors" })
      await chat.page?.close()
      const { page, errors } = await visit(browser, chat.web.url, visitor)
      Object.assign(chat, { page, errors })
      await page.getByText(title, { exact: true }).first().click()
      await page.locator(".belay-call").first().waitFor()
    },

    /** A session that has played `script`, open in the page. */
    async start(title: string, workspace: string, script) {
      const session = await chat.web.newSession(workspace)
      const { results } = await session.turn(script)
      await chat.web.rpc("session.rename", { sessionId: session.id, title })
      await chat.open(title)
      return { session, results }
    },

    async restart() {
      await chat.web.stop()
      chat.web = await host.startWeb(options)
    },

    card: (callId: string) => chat.page.locator(`[data-chat-call-id="${callId}"] .belay-call`).first(),
    row: async (callId: string) => words(await chat.card(callId).locator(".belay-call-row").innerText()),

    async opened(callId: string) {
      const title = chat.card(callId).locator(".belay-call-title")
      if ((await title.getAttribute("aria-expanded")) === "false") await title.press("Enter")
      return chat.card(callId)
    },

    /** In a session with one turn that changed any. */
    async changedFiles() {
      const row = chat.page.getByRole("group", { name: "Changed files" })
      await row.waitFor()
      return row.getByRole("button").allTextContents()
    },

    /** For each file in an opened card, its changed lines, such as `-90 old text`. */
    diffs: async (callId: string) => diffsIn(await chat.opened(callId)),
  }

  beforeAll(async () => void ([chat.web, browser] = await Promise.all([host.startWeb(options), launchChromium()])))
  afterAll(async () => {
    await chat.page?.unrouteAll({ behavior: "ignoreErrors" })
    await browser?.close()
    await host.dispose()
  })
  return chat
}

export const words = (text: string) => text.replace(/\s+/g, " ").trim()

const diffsIn = (card: Locator): Promise<Record<string, Array<string>>> =>
  card
    .locator("section")
    .evaluateAll((files) =>
      Object.fromEntries(
        files.map((file) => [
          file.ariaLabel,
          Array.from(
            file.querySelectorAll<HTMLElement>('[data-sign="+"], [data-sign="-"]'),
            ({ dataset, textContent }) => `${dataset.sign}${dataset.line ?? ""} ${textContent}`,
          ),
        ]),
      ),
    )

/** An edit whose entries name lines by their text: `[from, to, text]`, or `["file", path]`. */
export const edit =
  (file_path: string, entries: Array<Array<string>>, { shown = [], ...more } = {}) =>
  ({ results }) => {
    const anchor = (text: string) => anchorOf([...shown, ...results], text)
    const edits = entries.map((entry) => (entry[0] === "file" ? entry : [anchor(entry[0]), anchor(entry[1]), entry[2]]))
    return call("edit", { file_path, edits, ...more })
  }
