/** The tables for a round. Totals cover the tasks that both sides finished. */
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { type Side, SIDES } from "../bill/host.ts"
import { type Bill, cost, emptyBill, KINDS, PRICES, sum } from "../bill/Meter.ts"
import { comparison, count, listed, share } from "../bill/tables.ts"
import { markdownTable, verdict } from "../support/report.ts"
import type { Outcome } from "./play.ts"
import { readRound } from "./round.ts"

const ADDED_CONTEXT_TARGET = 70

const addUp = <A extends object>(total: A, more: A): A => {
  for (const [key, value] of Object.entries(more))
    total[key] = typeof value === "number" ? (total[key] ?? 0) + value : addUp(total[key], value)
  return total
}

/** Each added and removed line of a diff, with its file. */
const changesIn = (diff: string): Array<{ file: string; line: string }> =>
  diff.split(/^diff --git /m).flatMap((section) => {
    const file = section.slice(0, section.indexOf("\n"))
    const hunks = /^@@[^]*/m.exec(section)?.[0] ?? ""
    return hunks.split("\n").flatMap((line) => (/^[+-]/.test(line) ? [{ file, line }] : []))
  })

const size = (changes: ReturnType<typeof changesIn>): string => {
  const signed = (sign: string): string => sign + changes.filter(({ line }) => line.startsWith(sign)).length
  return `${new Set(changes.map(({ file }) => file)).size} files, ${signed("+")} ${signed("-")}`
}

/** The share of the real commit's changed lines that `changes` also has. It is no verdict: other code can be right. */
const overlap = (changes: ReturnType<typeof changesIn>, real: ReturnType<typeof changesIn>): string => {
  const left = Map.groupBy(changes, ({ file, line }) => file + line)
  return share(real.filter(({ file, line }) => left.get(file + line)?.pop()).length, real.length)
}

export const report = (results: string): string => {
  const { runs, config } = readRound(results)
  const read = (title: string, file: string): string | undefined =>
    existsSync(join(results, title, file)) ? readFileSync(join(results, title, file), "utf8") : undefined
  const totals: Record<Side, Bill> = { stock: emptyBill(), belay: emptyBill() }
  const [bills, work, shares, unfinished]: Array<Array<Array<string>>> = [[], [], [], []]

  for (const title of new Set(runs.flatMap(({ parts }) => parts.map((part) => part.title)))) {
    const real = changesIn(read(title, "real.diff")!)
    const done = SIDES.flatMap((side) => {
      const { bill, failure }: Partial<Outcome> = JSON.parse(read(title, `${side}.json`) ?? "{}")
      if (!bill || failure) unfinished.push([title, side, failure?.split("\n")[0] ?? "not played to the end"])
      if (!bill || failure) return []
      const prices = Object.values(PRICES).map((price) => cost(bill, price))
      const added = KINDS.map((kind) => bill.added[kind])
      bills.push([title, side, ...[bill.requests, ...added, sum(bill.added), ...prices].map(count)])
      const changes = changesIn(read(title, `${side}.diff`)!)
      work.push([
        title,
        side,
        listed(bill.calls),
        listed(bill.refusals),
        size(changes),
        size(real),
        overlap(changes, real),
      ])
      return [bill]
    })
    const [stock, belay] = done
    if (!belay) continue
    addUp(totals.stock, stock)
    addUp(totals.belay, belay)
    shares.push([
      title,
      `${stock.requests} / ${belay.requests}`,
      share(sum(belay.added), sum(stock.added)),
      ...Object.values(PRICES).map((price) => share(cost(belay, price), cost(stock, price))),
    ])
  }

  const { stock, belay } = totals
  const prices = Object.keys(PRICES).map((name) => `Bill at ${name}`)
  const [head, ...rows] = comparison(stock, belay)
  const isSmaller = 100 * sum(belay.added) <= ADDED_CONTEXT_TARGET * sum(stock.added)
  const targets = [
    ["Added context", share(sum(belay.added), sum(stock.added)), `${ADDED_CONTEXT_TARGET}%`, verdict(isSmaller)],
    ["Requests", count(belay.requests), count(stock.requests), verdict(belay.requests <= stock.requests)],
  ]
  const section = (title: string, heads: Array<string>, body: Array<Array<string>>): Array<string> =>
    body.length > 0 ? [`### ${title}\n\n${markdownTable(heads, body)}`] : []
  return [
    ...section("Tokens of each run", ["Task", "Side", "Requests", ...KINDS, "All added", ...prices], bills),
    ...section(
      "Calls and diffs",
      ["Task", "Side", "Calls", "Refusals", "Diff", "Real diff", "Real lines matched"],
      work,
    ),
    ...section("Belay's share", ["Task", "Requests, stock / Belay", "Added context", ...prices], shares),
    ...section(`In total, for ${shares.length} tasks`, head, shares.length > 0 ? rows : []),
    ...section("Targets", ["", "Belay", "At most", ""], shares.length > 0 ? targets : []),
    ...section("Unfinished", ["Task", "Side", "Why"], unfinished),
    ...(Object.keys(config).length > 0 ? [`Belay ran with ${JSON.stringify(config)}.`] : []),
    `Each task's folder in ${results} has task.txt, real.diff, and each side's diff and conversation.`,
  ].join("\n\n")
}
