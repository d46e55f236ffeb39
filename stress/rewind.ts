/** Promise 10: the model at length, then rewinds and turns that are killed, and rewinds on a disk that fills. */
import * as fc from "fast-check"
import assert from "node:assert/strict"
import * as fs from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { isDeepStrictEqual } from "node:util"
import { createBelay } from "../adapters/promise/index.ts"
import { play, scripts } from "../property-tests/rewind/turnModel.ts"
import { treeOf } from "../test/rewind/support.ts"
import { fill, onFullDisk } from "./disks.ts"
import {
  count,
  dice,
  finding,
  inScratch,
  type Options,
  type Part,
  type Place,
  putFiles,
  scaled,
  start,
  tell,
  times,
} from "./support.ts"
import { withAgent } from "./trial.ts"

const KIB = 1024
const FILES = Object.fromEntries(times(12, (n) => [`file${n}`, `${n}\n`.repeat(6 * KIB)]))

/** One turn with every kind of change. Gives the tree on each side of it. */
const oneTurn = async (agent, root: string) => {
  const [before, at] = [treeOf(root), (name: string) => join(root, name)]
  const { id } = await agent.beginTurn("work")
  for (const name of ["file0", "file1", "file2", "file3"]) fs.rmSync(at(name))
  fs.mkdirSync(at("file0"))
  fs.symlinkSync("file9", at("file1"))
  fs.chmodSync(at("file4"), 0o755)
  putFiles(root, { "file0/inner": "inner", file5: "short", file6: "short", file7: "short", added: "added" })
  await agent.endTurn()
  return { id, before, after: treeOf(root) }
}

/** Rewinds to and fro, and asks to be killed once the tree has changed so many times. It then writes no more. */
export const rewindForEver = async ({ place, id, changes }): Promise<void> => {
  const agent = (await createBelay(place)).agent("main")
  let [seen, left] = [treeOf(place.root), changes]
  setInterval(() => {
    const tree = treeOf(place.root)
    if (!isDeepStrictEqual(tree, seen) && --left === 0) {
      tell("now")
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)
    }
    seen = tree
  })
  for (let next = id; ;) next = (await agent.rewind(next)).id
}

const killedRewinds = (options: Options) =>
  inScratch(FILES, async (place) => {
    const [lives, roll] = [scaled(150, options, 3), dice(options.seed)]
    const agentIn = (use) => withAgent(place, use)
    const { id, before, after } = await agentIn((agent) => oneTurn(agent, place.root))
    const isWhole = () => [before, after].some((tree) => isDeepStrictEqual(treeOf(place.root), tree))
    let halfDone = 0
    for (let life = 0; life < lives; life++) {
      const last = (await agentIn((agent) => agent.turns())).at(-1).id
      const { messages, kill } = start(import.meta.url, "rewindForEver", {
        place,
        id: last,
        changes: life === 0 ? 1 : 1 + roll(12),
      })
      for await (const _ of messages) kill()
      if (!isWhole()) halfDone++
      // Any of these must find what the kill left.
      await agentIn((agent) => (life % 2 ? agent.turns() : agent.write({ file_path: "file11", content: FILES.file11 })))
      assert(isWhole(), "A killed rewind was left half done")
    }
    await agentIn((agent) => agent.rewind(id))
    assert.deepEqual(treeOf(place.root), before)
    return `${count(lives)} kills, ${count(halfDone)} of them in the middle of the writes`
  })

export const turnThatNeverEnds = async (place: Place): Promise<void> => {
  const agent = (await createBelay(place)).agent("main")
  const { id } = await agent.beginTurn("work")
  await agent.write({ file_path: "by-tool", content: "tool" })
  putFiles(place.root, { "by-shell": "shell" })
  tell(id)
  await sleep(60_000)
}

const killedTurn = () =>
  inScratch(FILES, async (place) => {
    const { messages, kill } = start(import.meta.url, "turnThatNeverEnds", place)
    let id
    for await (id of messages) kill()
    await sleep(1200)
    putFiles(place.root, { "by-user": "user" })
    assert.deepEqual((await withAgent(place, (agent) => agent.rewind(id))).restored, ["by-shell", "by-tool"])
    return "its changes are taken back, and the user's later one stays"
  })

/** Leaves ever more room, so that the disk fills at each step of the rewind in turn. */
const squeeze = async (place: Place, disk: string): Promise<string> => {
  putFiles(place.root, FILES)
  const { id, before, after } = await withAgent(place, (agent) => oneTurn(agent, place.root))
  const outcomes = new Set<string>()
  for (let free = 0; !outcomes.has("made"); free += 12 * KIB) {
    await withAgent(place, async (agent) => {
      await agent.turns()
      const empty = fill(disk, free)
      const outcome = await agent.rewind(id).then(
        () => "made",
        ({ code }) => code,
      )
      assert(["made", "E_IO", "E_STORE"].includes(outcome), outcome)
      empty()
      outcomes.add(outcome)
      await agent.turns()
      assert.deepEqual(treeOf(place.root), outcome === "made" ? before : after)
    })
  }
  assert(outcomes.size > 1, "The disk was never too full")
  return `${[...outcomes].join(", then ")} as room is freed`
}

const randomTurns = async (options: Options): Promise<string> => {
  const numRuns = scaled(500, options, 3)
  let restored = 0
  await fc.assert(
    fc.asyncProperty(scripts, async (script) => void (restored += await play(script))),
    { seed: options.seed, numRuns },
  )
  return `${count(numRuns)} scripts, ${count(restored)} files restored`
}

export const rewind: Part = async (options) => [
  await finding("Random turns by two agents, a shell and a user", () => randomTurns(options)),
  await finding("A rewind is killed", () => killedRewinds(options)),
  await finding("A turn is killed", killedTurn),
  await finding("A rewind fills the workspace's disk", () => onFullDisk("root", squeeze)),
  await finding("A rewind fills the home's disk", () => onFullDisk("home", squeeze)),
]
