/** The longest hold on the event loop while 100 MB are stashed, through the built Promise API. */
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { monitorEventLoopDelay } from "node:perf_hooks"
import { setTimeout as sleep } from "node:timers/promises"
import { milliseconds } from "../support/report.ts"
import { exchange, type Row, timed, under } from "./support.ts"

const BYTES = 100e6
const HOLD_MS = 50

const exchanges = (bytes: number) => {
  const events = []
  for (let n = 0, size = 0; size < bytes; n++) {
    const json = JSON.stringify(exchange(n))
    size += Buffer.byteLength(json)
    events.push(...JSON.parse(json))
  }
  return events
}

/** Flat, as text is that came from a file or a socket. */
const longText = (bytes: number): string => Buffer.alloc(bytes, exchange(1)[2].content as string).toString()

const withContent = (place: number, count: number) =>
  Array.from({ length: count }, (_, n) =>
    exchange(n).map((event, at) => (at === place ? { ...event, content: longText(BYTES / count) } : event)),
  ).flat()

const LOGS = {
  "short messages": () => exchanges(BYTES),
  "100 results": () => withContent(2, 100),
  "four results": () => withContent(2, 4),
  "one answer": () => withContent(3, 1),
}

export const inBulk = async (): Promise<Array<Row>> => {
  const { createBelay } = await import(process.env.BELAY_BUILD ?? "../../dist/promise.mjs")
  const rows: Array<Row> = []
  for (const [shape, logOf] of Object.entries(LOGS)) {
    const root = mkdtempSync(join(tmpdir(), "belay-bulk-"))
    const belay = await createBelay({ root, home: join(root, ".home"), config: { rewind: false } })
    await belay.agent("first").stash(exchange(0))
    const log = logOf()
    const stashing = async (what: string) => {
      const delay = monitorEventLoopDelay({ resolution: 1 })
      await sleep(200)
      delay.enable()
      await sleep(5)
      const took = await timed(() => belay.agent("bench").stash(log))
      await sleep(5)
      delay.disable()
      rows.push(under(what, delay.max / 1e6, HOLD_MS, `${milliseconds(took)} (the whole stash)`))
    }
    await stashing(`Longest hold in a stash of 100 MB: ${shape}`)
    log.push(...exchange(0))
    await stashing("The same, in the small stash after it")
    await belay.close()
    rmSync(root, { recursive: true })
  }
  return rows
}
