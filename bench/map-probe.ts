/** One fresh process's maps through the built library, timed and printed as JSON. Run by map.ts. */
import { execFileSync } from "node:child_process"
import { monitorEventLoopDelay } from "node:perf_hooks"

const [root, home, ...queries] = process.argv.slice(2)
const { createBelay } = await import(new URL("../dist/promise.mjs", import.meta.url).href)
const belay = await createBelay({ root, home })

const delay = monitorEventLoopDelay({ resolution: 1 })
delay.enable()
const ms: Array<number> = []
for (const query of queries) {
  const started = performance.now()
  const { isError, text } = await belay.agent("bench").call("reading_map", { path: ".", query })
  ms.push(performance.now() - started)
  if (isError) throw new Error(text)
}
delay.disable()

const parserKb = execFileSync("ps", ["-A", "-o", "ppid=,rss=,command="], { encoding: "utf8" })
  .split("\n")
  .map((line) => line.trim().split(/\s+/))
  .find((words) => Number(words[0]) === process.pid && words.at(-1)!.endsWith("parser.mjs"))?.[1]
const megabytes = (process.resourceUsage().maxRSS + Number(parserKb ?? 0)) / 1024
await belay.close()
console.log(JSON.stringify({ ms, megabytes, stallMs: delay.max / 1e6 }))
