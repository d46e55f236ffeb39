import { type Bill, cost, KINDS, PRICES, sum } from "./Meter.ts"

export const count = (value: number): string => Math.round(value).toLocaleString("en")

export const share = (part: number, whole: number): string => (whole > 0 ? `${((100 * part) / whole).toFixed(1)}%` : "")

export const listed = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .toSorted(([, a], [, b]) => b - a)
    .map(([name, times]) => `${name} ${times}`)
    .join(", ") || "none"

/** Two bills side by side, as rows under a heading. */
export const comparison = (stock: Bill, belay: Bill): Array<Array<string>> => {
  const row = (name: string, of: (bill: Bill) => number) => [
    name,
    count(of(stock)),
    count(of(belay)),
    share(of(belay), of(stock)),
  ]
  return [
    ["", "Stock", "Belay", "Belay's share"],
    row("Requests", (bill) => bill.requests),
    row("Tokens in the first request", (bill) => bill.firstRequest),
    ...KINDS.map((kind) => row(`Added: ${kind}`, (bill) => bill.added[kind])),
    row("**All added context**", (bill) => sum(bill.added)),
    row("Results replaced after they were sent", (bill) => bill.replaced),
    ...(["cached", "fresh", "typed"] as const).map((part) => row(`Billed as ${part}`, (bill) => bill[part])),
    ...Object.entries(PRICES).map(([name, price]) => row(`**Bill at ${name}**`, (bill) => cost(bill, price))),
    ["Calls", listed(stock.calls), listed(belay.calls), ""],
    ["Refusals", listed(stock.refusals), listed(belay.refusals), ""],
  ]
}
