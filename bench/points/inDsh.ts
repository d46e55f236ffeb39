/** The command, a continuation beside DSH's fork, and the tab, in the real DSH web. */
import { countTokens } from "gpt-tokenizer/encoding/o200k_base"
import { chromiumPath, launchChromium, visit } from "../../test/points/browser.ts"
import { continueFrom, stash } from "../../test/points/dshSupport.ts"
import { openPoints } from "../../test/points/support.ts"
import { call, createHost } from "../../test/support/dshHost.ts"
import { median, milliseconds, times, verdict } from "../support/report.ts"
import { codeAt, exchange, medianOf, type Row, timed, under } from "./support.ts"

const ROUNDS = 5
const READS_A_TURN = 10
const MIN_SAVING = 20

const historyTokens = ({ turns }) =>
  countTokens(JSON.stringify(turns[0].messages.filter(({ role }) => role !== "system")))

const conversing = async (host, web): Promise<Array<Row>> => {
  const files = Array.from({ length: 1000 }, (_, n) => [`file${n}.ts`, codeAt(n, 40).join("\n")])
  const session = await web.newSession(host.workspace(Object.fromEntries(files)))
  const [stashes, floors] = [[], []]
  let [read, point, stashedUpTo] = [0, "", 0]
  for (let round = 0; round < ROUNDS; round++) {
    for (let seq = 0; seq < stashedUpTo + 1000; seq = (await session.history(1)).at(-1).event.seq) {
      const reads = Array.from({ length: READS_A_TURN }, () => call("read", { file_path: `file${read++}.ts` }))
      await session.turn([...reads, codeAt(read, 5).join("\n")], { text: `Explain the files up to file${read}.ts` })
    }
    stashes.push(await timed(async () => (point = await stash(session))))
    floors.push(await timed(() => session.command("/permission")))
    stashedUpTo = (await session.history(1)).at(-1).event.seq
  }
  const continued = historyTokens(await (await continueFrom(web, session, point)).turn())
  const forked = historyTokens(await (await session.fork()).turn())
  return [
    under(
      "`/point-stash` of 1,000 log events in DSH",
      median(stashes),
      100,
      `${milliseconds(median(floors))} (a command that does nothing)`,
    ),
    [
      `History in the first request after ${read} reads`,
      `${continued.toLocaleString("en")} tokens, ${times(forked / continued)} less`,
      `${MIN_SAVING}x`,
      verdict(forked / continued >= MIN_SAVING),
      `${forked.toLocaleString("en")} tokens (DSH's fork)`,
    ],
  ]
}

/** A workspace with 100 branches of 10 Points. */
const crowdedWorkspace = async (host): Promise<string> => {
  const workspace = host.workspace()
  const points = openPoints(host.belayHome, workspace)
  const ids = []
  for (let branch = 0; branch < 100; branch++) {
    const session = points.session(`branch ${branch}`)
    if (branch > 0) await session.continueFrom(ids[(branch * 7919) % ids.length])
    for (const log = []; log.length < 40;) ids.push((await session.stash((log.push(...exchange(ids.length)), log))).id)
  }
  await points.close()
  return workspace
}

const browsing = async (web, workspace: string): Promise<Array<Row>> => {
  if (!chromiumPath) return [["The tab", "not measured: no Chromium", "", "", ""]]
  const session = await web.newSession(workspace)
  await session.turn()
  await web.rpc("session.rename", { sessionId: session.id, title: "Many Points" })

  const browser = await launchChromium()
  try {
    const { page } = await visit(browser, web.url)
    await page.getByText("Many Points").first().click()
    /** From an act in the page to the frame that shows its result. */
    const react = (act: string, shown: string): Promise<number> =>
      page.evaluate(`(async () => {
        const $ = (selector) => document.querySelector(selector)
        const tab = (name) => [...document.querySelectorAll("[role=tab]")].find((each) => each.textContent === name)
        const before = $(".belay h2")?.textContent
        const start = performance.now()
        ${act}
        do await new Promise(requestAnimationFrame); while (!(${shown}))
        return performance.now() - start
      })()`)
    await page.getByRole("tab", { name: "Points" }).click()
    const back = []
    const open = await medianOf(ROUNDS, async () => {
      back.push(await react('tab("Chat").click()', '!$(".belay-tab")'))
      return react('tab("Points").click()', '$("[role=option]") && $(".belay pre")')
    })
    const key = '$("[role=listbox]").dispatchEvent(new KeyboardEvent("keydown", { key: "PageUp", bubbles: true }))'
    const select = await medianOf(9, () => react(key, '$(".belay h2").textContent !== before && $(".belay pre")'))
    return [
      under("Open the tab on 1,000 Points", open, 500, `${milliseconds(median(back))} (open the Chat tab)`),
      under("Select another, until its digest shows", select, 100, "17 ms (one frame)"),
    ]
  } finally {
    await browser.close()
  }
}

export const inDsh = async (): Promise<Array<Row>> => {
  const host = createHost()
  try {
    const crowded = await crowdedWorkspace(host)
    const web = await host.startWeb()
    return [...(await conversing(host, web)), ...(await browsing(web, crowded))]
  } finally {
    await host.dispose()
  }
}
