/** What recordings cost in DSH with Belay, as a share of what they cost without it. */
import { createHash } from "node:crypto"
import { existsSync, globSync, readFileSync } from "node:fs"
import { basename, join } from "node:path"
import { writeFiles } from "../../test/support/dshHost.ts"
import { dshBin, PROJECT } from "../../test/support/dshProcess.ts"
import type { Config } from "../bill/host.ts"
import { cost, PRICES } from "../bill/Meter.ts"
import { comparison, count, share } from "../bill/tables.ts"
import { verdict } from "../support/report.ts"
import { printTable } from "./counting.ts"
import { replay, type Replayed, SHORT_SESSION } from "./replay.ts"
import { type Entry, readTranscript } from "./transcript.ts"

const TARGETS = { whole: { "1:10": 60, "1:50": 70 }, short: { "1:10": 100, "1:50": 100 } }
const CACHE = join(PROJECT, "node_modules", ".cache", "stock-bills")

/** Stock's bill changes only with the recording, DSH or the way it is measured, so it is kept between runs. */
const stockBill = async (entries: ReadonlyArray<Entry>): Promise<Replayed> => {
  const hash = createHash("sha256").update(JSON.stringify(entries)).update(dshBin())
  for (const source of globSync("bench/{bill,tokens}/*.ts", { cwd: PROJECT }).toSorted())
    hash.update(readFileSync(join(PROJECT, source)))
  const name = `${hash.digest("hex")}.json`
  if (!existsSync(join(CACHE, name))) writeFiles(CACHE, { [name]: JSON.stringify(await replay(entries, "stock", {})) })
  return JSON.parse(readFileSync(join(CACHE, name), "utf8"))
}

const opening = (entries: Array<Entry>): Array<Entry> => {
  let replies = 0
  return entries.filter(({ kind }) => (kind === "reply" ? replies++ : replies) < SHORT_SESSION)
}

export const benchWholeBills = async (
  transcripts: Array<string>,
  config: Config,
  onlyShort: boolean,
): Promise<void> => {
  const summary = [["Recording", "Requests, stock / Belay", "Prices", "Belay's share", "Target", ""]]
  for (const transcript of transcripts) {
    const { entries, skipped } = readTranscript(transcript)
    const played = onlyShort ? opening(entries) : entries
    const [stock, belay] = await Promise.all([stockBill(played), replay(played, "belay", config)])
    const name = basename(transcript, ".jsonl")
    printTable(onlyShort ? `${name}: the first ${SHORT_SESSION} requests` : `${name}: ${skipped} calls left out`, [
      ...comparison(stock.whole, belay.whole),
      ...Object.keys(stock.counts).map((key) => [
        key[0]!.toUpperCase() + key.slice(1),
        count(stock.counts[key]!),
        count(belay.counts[key]!),
        "",
      ]),
    ])
    for (const length of onlyShort ? (["short"] as const) : (["whole", "short"] as const)) {
      for (const [prices, price] of Object.entries(PRICES)) {
        const [ours, theirs, target] = [cost(belay[length], price), cost(stock[length], price), TARGETS[length][prices]]
        summary.push([
          length === "whole" ? name : `${name}, first ${SHORT_SESSION}`,
          `${stock[length].requests} / ${belay[length].requests}`,
          prices,
          share(ours, theirs),
          `${target}%`,
          verdict(100 * ours <= target * theirs),
        ])
      }
    }
  }
  printTable(`The whole bill${Object.keys(config).length > 0 ? `, with ${JSON.stringify(config)}` : ""}`, summary)
}
