/**
 * Replacing all the matches in a 47 MB CSV through the built Promise API, and in a tenth of it. Each call has a process
 * of its own, so that the peak of memory is that call's. Name words of a row to run only that.
 */
import { execFileSync } from "node:child_process"
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { toFileChanges } from "../adapters/dsh/fileChanges.ts"
import { markdownTable, milliseconds, times, verdict } from "./support/report.ts"
import { ordersCsv } from "./support/ordersCsv.ts"

const BYTES = 47e6
const TARGET = { ms: 3000, bytes: 500e6, growth: 12 }
const CARD_CHARS = 200_000

const file_path = "orders.csv"
const replacing = (old_string: string, new_string: string) => ({ file_path, old_string, new_string, replace_all: true })
const SOME = replacing("pending", "waiting for stock")

/** Each step but the last is set-up, made by an earlier process. */
const CASES = [
  { name: "`replace_all`, every second line", steps: [["edit", SOME]] },
  { name: "the same, with CRLF", ending: "\r\n", steps: [["edit", SOME]] },
  { name: "the same, all on one line", ending: " ", steps: [["edit", SOME]] },
  { name: "the same, with the card that DSH logs", steps: [["card", SOME]] },
  { name: "its preview", steps: [["preview", SOME]] },
  {
    name: "its undo",
    steps: [
      ["edit", SOME],
      ["undo_last_edit", { file_path }],
    ],
  },
  { name: "`every`", steps: [["edit", { file_path, edits: [["every", "pending", "waiting"]] }]] },
  { name: "every comma, with the card", steps: [["card", replacing(",", ";")]] },
  { name: "every comma, all on one line, with the card", ending: " ", steps: [["card", replacing(",", ";")]] },
  { name: "a new line at every second line", steps: [["edit", replacing("pending", "pending\nlate")]] },
]

const runStep = async (folder: string, [action, args]) => {
  const { createBelay } = await import(process.env.BELAY_BUILD ?? "../dist/promise.mjs")
  const belay = await createBelay({ root: join(folder, "work"), home: join(folder, "home") })
  const agent = belay.agent("bench")
  await agent.call("read", { file_path, limit: 20 })
  const started = performance.now()
  const result = await (action === "preview"
    ? agent.preview("edit", args)
    : agent.call(action === "card" ? "edit" : action, args))
  if (result.isError || result.refusal) throw new Error(result.text ?? result.refusal.message)
  if (action === "card" || action === "preview") toFileChanges((result.value ?? result).diffs, CARD_CHARS)
  const ms = performance.now() - started
  await belay.close()
  console.log(JSON.stringify({ ms, bytes: process.resourceUsage().maxRSS * 1024 }))
}

const measure = ({ steps, ending = "\n" }: (typeof CASES)[number], bytes: number) => {
  const folder = mkdtempSync(join(tmpdir(), "belay-replace-"))
  try {
    mkdirSync(join(folder, "work"))
    writeFileSync(join(folder, "work", file_path), ordersCsv(bytes, ending))
    const inChild = (step: unknown) =>
      execFileSync(process.execPath, [
        ...process.execArgv,
        import.meta.filename,
        "--step",
        folder,
        JSON.stringify(step),
      ])
    return JSON.parse(String(steps.map(inChild).at(-1))) as { ms: number; bytes: number }
  } finally {
    rmSync(folder, { recursive: true })
  }
}

const asked = process.argv.slice(2)
if (asked[0] === "--step") await runStep(asked[1], JSON.parse(asked[2]))
else {
  const rows = CASES.filter(({ name }) => name.includes(asked.join(" "))).map((row) => {
    const [tenth, full] = [measure(row, BYTES / 10), measure(row, BYTES)]
    const growth = full.ms / tenth.ms
    const isMet = full.ms < TARGET.ms && full.bytes < TARGET.bytes && growth <= TARGET.growth
    return [row.name, milliseconds(full.ms), `${Math.round(full.bytes / 1e6)} MB`, times(growth), verdict(isMet)]
  })
  const target = `Target ${TARGET.ms / 1000} s, ${TARGET.bytes / 1e6} MB, ${TARGET.growth}x`
  console.log(markdownTable(["Call", "Time", "Peak memory", "Against a tenth", target], rows))
}
