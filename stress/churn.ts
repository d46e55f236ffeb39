/** Agents come and go, half of them without notice. Memory and the store level off. */
import assert from "node:assert/strict"
import { readdirSync, statSync } from "node:fs"
import { dirname, join } from "node:path"
import { Session } from "../property-tests/model/Session.ts"
import { anchorsOf } from "../test/support/belay.ts"
import { count, dice, inChild, type Part, scaled, sum, times } from "./support.ts"

const FULL_CALLS = 100_000
const CALLS_EACH = 10
const FILES = 40
const SAMPLES = 10
const MIB = 1024 * 1024
/** The sample at seven tenths of the run, by when growth should have ended. */
const SETTLED = 6
/** How far the last sample may be above that one. */
const SLACK = { share: 1.1, bytes: MIB }

const sample = async (session: Session) => {
  // Baselines wait a few seconds to be saved, so how many are waiting says nothing of growth.
  await session.flush()
  globalThis.gc!()
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage()
  const folder = dirname(session.store)
  const store = sum(readdirSync(folder).map((name) => statSync(join(folder, name)).size))
  return { memory: heapUsed + arrayBuffers, rss, store }
}

const visit = async (session: Session, id: number, file_path: string): Promise<void> => {
  const results: Array<string> = []
  const caller = { agent: `agent ${id}`, ...(id % 3 === 0 && { transcript: () => results, context: () => results }) }
  const call = async (tool, args = {}) => {
    const result = await session.call(caller, tool, { file_path, ...args })
    assert(!result.isError, result.text)
    results.push(result.text)
    return result
  }
  const anchors = anchorsOf(await call("read"))
  await call("read")
  for (let edit = 0; edit < 6; edit++) {
    const anchor = anchors[(id + edit * 7) % anchors.length]
    await call("edit", { edits: [[anchor, anchor, `agent ${id}, edit ${edit}`]] })
  }
  await call("undo")
  await call("read", { offset: 10, limit: 30 })
  if (id % 2 === 0) await session.release(caller)
}

export const comeAndGo = async ({ agents, seed }) => {
  const [session, roll] = [new Session(), dice(seed)]
  const samples: Array<object> = []
  try {
    times(FILES, (file) => session.put(`${file}.txt`, times(100, (line) => `line ${line % 30}\n`).join("")))
    for (let id = 1; id <= agents; id++) {
      await visit(session, id, `${roll(FILES)}.txt`)
      if (id % (agents / SAMPLES) === 0) samples.push(await sample(session))
    }
    return samples
  } finally {
    await session.close()
  }
}

export const churn: Part = async (options) => {
  const agents = scaled(FULL_CALLS / CALLS_EACH / SAMPLES, options, 30) * SAMPLES
  const samples = await inChild(import.meta.url, "comeAndGo", { agents, seed: options.seed })
  const course = (name: string): string =>
    `${[0, 3, SETTLED, SAMPLES - 1].map((at) => (samples[at][name] / MIB).toFixed(1)).join(", ")} MiB`
  const grew = (name: string): Array<string> =>
    samples.at(-1)[name] > samples[SETTLED][name] * SLACK.share + SLACK.bytes
      ? [`${name} still grows: ${course(name)}`]
      : []
  const full = options.scale >= 1
  return [
    {
      check: `${count(agents * CALLS_EACH)} calls from ${count(agents)} agents: memory levels off`,
      measured: `at 10, 40, 70 and 100%: ${course("memory")} live; ${course("rss")} resident`,
      breaches: grew("memory"),
    },
    {
      check: "The store stays bounded",
      measured: course("store") + (full ? "" : "; its bounds are reached only at full scale"),
      breaches: full ? grew("store") : [],
      skipped: !full,
    },
  ]
}
