/** SIGKILL at random moments. Every file is then old or new, a call is all or nothing, and every Point verifies. */
import * as Effect from "effect/Effect"
import assert from "node:assert/strict"
import { linkSync } from "node:fs"
import { join } from "node:path"
import { isDeepStrictEqual } from "node:util"
import { createBelay } from "../adapters/promise/index.ts"
import { verifyPoints } from "../src/points/maintenance.ts"
import { layer } from "../src/layers/index.ts"
import { anchorOf } from "../test/support/belay.ts"
import {
  contentsOf,
  count,
  dice,
  inScratch,
  type Part,
  type Place,
  putFiles,
  scaled,
  start,
  sum,
  times,
  UNSHOWN_ANCHOR,
} from "./support.ts"
import { agentOf, BLOCKS, FRESH, KINDS, NAMES } from "./victim.ts"

const LANES = 2
const LONGEST_WAIT_MS = 40
const VICTIM = new URL("victim.ts", import.meta.url).href

const liveAndDie = async (place: Place, life: number, seed: number) => {
  const { messages, kill } = start(VICTIM, "work", { place, life, seed })
  const end = { before: contentsOf(place.root), pending: undefined, points: [], transcript: [] }
  for await (const message of messages) {
    if (message.warm) setTimeout(kill, dice(seed + 1)(LONGEST_WAIT_MS))
    if (message.read) end.transcript.push(message.read)
    if (message.kind) end.pending = message
    if (message.point) end.points.push(message.point)
    if (message.done) [end.before, end.pending] = [end.pending.files, undefined]
  }
  return end
}

/** The killed agent carries on: an anchor of one twin among many edits that twin or nothing, and is undone exactly. */
const carryOn = async (agent, root: string, firstRead: string, block: number) => {
  const anchor = anchorOf({ text: firstRead }, "}", block)
  const before = contentsOf(root)
  const result = await agent.call("edit", { file_path: NAMES[0], edits: [[anchor, anchor, "} changed"]] })
  const changed = before[NAMES[0]!]!.replace(`block ${block}\r\n}`, "$& changed")
  assert.deepEqual(contentsOf(root), result.isError ? before : { ...before, [NAMES[0]!]: changed })
  if (result.isError) return assert.match(result.text, /^\[E_RANGE_/)
  await agent.call("undo_last_edit", { file_path: NAMES[0] })
  assert.deepEqual(contentsOf(root), before)
}

const lane = (lives: Array<number>, seed: number) =>
  inScratch(FRESH, async (place) => {
    // A file with two names is written in place, not replaced.
    linkSync(join(place.root, NAMES[2]!), join(place.home, "link"))
    const belay = await createBelay(place)
    const [struck, points, breaches] = [[] as Array<string>, [] as Array<string>, [] as Array<string>]
    let halfDone = 0
    for (const life of lives) {
      const { before, pending, transcript, ...end } = await liveAndDie(place, life, seed * 10_000 + life)
      const after = pending?.files ?? before
      const isWhole = () => [before, after].some((files) => isDeepStrictEqual(contentsOf(place.root), files))
      struck.push(pending?.kind ?? "between calls")
      points.push(...end.points)
      try {
        const left = contentsOf(place.root)
        for (const name of NAMES) assert([before[name], after[name]].includes(left[name]), `${name} is torn`)
        halfDone += Number(!isWhole())
        // Any call that changes a file takes back what a dead process left half done.
        await belay.agent("next").call("edit", { file_path: NAMES[0], edits: [[UNSHOWN_ANCHOR, UNSHOWN_ANCHOR, ""]] })
        assert(isWhole(), `part of the call stands: ${Object.keys(contentsOf(place.root)).join(", ")}`)
        await carryOn(agentOf(belay, life, transcript), place.root, transcript[0]!, life % BLOCKS)
      } catch (cause) {
        breaches.push(`kill ${life}, during ${struck.at(-1)}: ${(cause as Error).message}`)
        putFiles(place.root, FRESH)
      }
    }
    const stored = new Set((await belay.points()).map(({ id }) => id))
    await belay.close()
    const { problems } = await Effect.runPromise(Effect.provide(verifyPoints(place.root), layer({ home: place.home })))
    breaches.push(...problems, ...points.filter((id) => !stored.has(id)).map((id) => `Point ${id} is lost`))
    return { struck, halfDone, points: points.length, breaches }
  })

export const kills: Part = async (options) => {
  const each = scaled(500 / LANES, options, 2)
  const lanes = await Promise.all(
    times(LANES, (index) =>
      lane(
        times(each, (life) => index * each + life),
        options.seed,
      ),
    ),
  )
  const struck = lanes.flatMap((result) => result.struck)
  const killsDuring = (kind: string): number => struck.filter((moment) => moment === kind).length
  const total = (name: "halfDone" | "points") => count(sum(lanes.map((result) => result[name])))
  const moments = [...KINDS, "between calls"].map((kind) => `${kind} ${killsDuring(kind)}`).join(", ")
  return [
    {
      check: `${each * LANES} SIGKILLs: every file is old or new, every acknowledged Point verifies`,
      measured: `${moments}; ${total("halfDone")} half-done calls taken back; ${total("points")} Points`,
      breaches: lanes.flatMap(({ breaches }) => breaches),
    },
  ]
}
