/** Many agents in several processes change the same files. Each edit that was acknowledged is there, and no other. */
import { createBelay } from "../adapters/promise/index.ts"
import { anchorOf, rowsOf } from "../test/support/belay.ts"
import { contentsOf, count, dice, inChild, inScratch, type Part, scaled, sum, times } from "./support.ts"

const PROCESSES = 4
const AGENTS_EACH = 4
const NAMES = ["a.txt", "b.txt", "c.txt"]
const BLOCKS = 12
const KINDS = ["raise", "insert in two", "insert", "insert"]
const BODY = times(BLOCKS, (block) => `block ${block}\n}\n`).join("")
const MAX_TRIES = 200
const EXPECTED_REFUSAL = /^\[E_(RANGE_STALE|RANGE_UNSERVED|BATCH_ABORT|BUSY|FILE_CHANGED)\]/

/** Adds one to the number on a file's first line, which loses a count if two agents start from the same number. */
const raise = async (agent, file_path: string) => {
  const [{ anchor, text }] = rowsOf((await agent.call("read", { file_path, limit: 1 })).text)
  return agent.call("edit", { file_path, edits: [[anchor, anchor, String(Number(text) + 1)]] })
}

/** Puts `token` under the heading of `block` in each file, in one call. */
const insert = async (agent, names: Array<string>, block: number, token: string) => {
  const edits: Array<Array<string>> = []
  for (const file_path of names) {
    const read = await agent.call("read", { file_path })
    edits.push(["file", file_path], ["after", anchorOf(read, `block ${block}`), token])
  }
  return agent.call("edit", { file_path: names[0], edits })
}

export const contend = async ({ place, seed, edits }) => {
  const belay = await createBelay(place)
  const [acknowledged, breaches] = [[] as Array<object>, [] as Array<string>]
  let refusals = 0
  const work = async (index: number) => {
    const [agent, roll] = [belay.agent(`${seed}-${index}`), dice(seed * AGENTS_EACH + index)]
    for (let edit = 0; edit < edits; edit++) {
      const [first, kind, block] = [roll(NAMES.length), KINDS[roll(KINDS.length)], roll(BLOCKS)]
      const names = times(kind === "insert in two" ? 2 : 1, (step) => NAMES[(first + step) % NAMES.length]!)
      const token = kind === "raise" ? undefined : `token ${block} ${agent.id}-${edit}`
      for (let tries = 0; tries < MAX_TRIES; tries++, refusals++) {
        const { isError, text } = await (token ? insert(agent, names, block, token) : raise(agent, names[0]!))
        if (isError && EXPECTED_REFUSAL.test(text)) continue
        if (isError) breaches.push(text)
        else acknowledged.push(...names.map((name) => ({ name, token })))
        break
      }
    }
  }
  await Promise.all(times(AGENTS_EACH, work))
  await belay.close()
  return { acknowledged, refusals, breaches }
}

const faultsIn = (name: string, content: string, acknowledged: Array<{ token?: string }>): Array<string> => {
  const [counter, ...lines] = content.split("\n")
  const tokens = acknowledged.flatMap(({ token }) => token ?? [])
  const found = lines.filter((line) => line.startsWith("token"))
  const raised = acknowledged.length - tokens.length
  let block = ""
  const misplaced = lines.filter((line) => {
    if (line.startsWith("block")) block = line.split(" ")[1]!
    return line.startsWith("token") && line.split(" ")[1] !== block
  })
  return [
    ...(Number(counter) === raised ? [] : [`${name} counts ${counter}, but was raised ${raised} times`]),
    ...(found.sort().join() === tokens.sort().join() ? [] : [`${name} has ${found.length} of ${tokens.length} tokens`]),
    ...(lines.filter((line) => !line.startsWith("token")).join("\n") === BODY ? [] : [`${name} lost a line`]),
    ...misplaced.map((token) => `${name} has ${token} under another heading`),
  ]
}

export const contention: Part = (options) =>
  inScratch(Object.fromEntries(NAMES.map((name) => [name, `0\n${BODY}`])), async (place) => {
    // Every token stays within the 2,000 lines of one read.
    const edits = Math.min(scaled(100, options, 4), 200)
    const results = await Promise.all(
      times(PROCESSES, (index) =>
        inChild(import.meta.url, "contend", { place, edits, seed: options.seed * PROCESSES + index }),
      ),
    )
    const acknowledged = results.flatMap((result) => result.acknowledged)
    const faults = Object.entries(contentsOf(place.root)).flatMap(([name, content]) =>
      faultsIn(
        name,
        content,
        acknowledged.filter((edit) => edit.name === name),
      ),
    )
    const refusals = sum(results.map((result) => result.refusals))
    return [
      {
        check: `${PROCESSES * AGENTS_EACH} agents in ${PROCESSES} processes: every acknowledged edit is there`,
        measured: `${count(acknowledged.length)} changes to ${NAMES.length} files, after ${count(refusals)} refusals`,
        breaches: [...results.flatMap(({ breaches }) => breaches), ...faults],
      },
    ]
  })
