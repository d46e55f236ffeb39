/** A locked, truncated, damaged, deleted or newer database, and a bad `config.yaml`: a clear error and nothing lost. */
import assert from "node:assert/strict"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { runtimeStoreFile } from "../src/platform/sqlite/RuntimeStore.ts"
import { dice, finding, inChild, inScratch, type Options, type Part, type Place, putFiles, scaled } from "./support.ts"
import { attempt, expectHealthy, FILES, prepare, withAgent } from "./trial.ts"

const HEADER_BYTES = 100
const MADE_OR_REFUSED = ["made", "E_BATCH_ABORT"]

const storeOf = ({ home, root }: Place): string => runtimeStoreFile(home, "central", root)

const locked = (place: Place) =>
  withAgent(place, async (agent) => {
    const edit = await prepare(agent, place.root)
    const other = new DatabaseSync(storeOf(place))
    other.exec("pragma busy_timeout = 5000; begin immediate")
    const began = performance.now()
    await attempt(agent, place.root, edit, ["E_STORE"])
    const waited = (performance.now() - began) / 1000
    assert.match((await agent.call("read", { file_path: "a.txt" })).text, /two/)
    other.close()
    await attempt(agent, place.root, edit, ["made"])
    return `E_STORE after ${waited.toFixed(0)} s; the same edit is made once the lock is gone`
  })

const deleted = (place: Place) =>
  withAgent(place, async (agent) => {
    const edit = await prepare(agent, place.root)
    fs.rmSync(dirname(storeOf(place)), { recursive: true })
    const outcome = await attempt(agent, place.root, edit, MADE_OR_REFUSED)
    await expectHealthy(agent, place.root)
    return `old anchors: ${outcome}; rebuilt`
  })

const newer = async (place: Place) => {
  const edit = await withAgent(place, (agent) => prepare(agent, place.root))
  const database = new DatabaseSync(storeOf(place))
  database.exec("pragma user_version = 1000")
  database.close()
  const bytes = fs.readFileSync(storeOf(place))
  await withAgent(place, async (agent) => {
    await attempt(agent, place.root, edit, ["E_STORE"])
    assert.match((await agent.call("read", { file_path: "a.txt" })).text, /two[^]*newer Belay/)
  })
  assert(fs.readFileSync(storeOf(place)).equals(bytes), "The newer database was changed")
  return "reads go on with line numbers; edit gives E_STORE; the file is untouched"
}

/** Harms a stopped Belay's store again and again, then uses the anchors that it held. */
const harmed = (options: Options, harm: (bytes: Buffer, roll) => Buffer) => async (place: Place) => {
  const rounds = scaled(150, options, 5)
  let made = 0
  for (let round = 0; round < rounds; round++) {
    fs.rmSync(dirname(storeOf(place)), { recursive: true, force: true })
    putFiles(place.root, FILES)
    const edit = await withAgent(place, (agent) => prepare(agent, place.root))
    fs.writeFileSync(storeOf(place), harm(fs.readFileSync(storeOf(place)), dice(options.seed * 10_000 + round)))
    await withAgent(place, async (agent) => {
      made += Number((await attempt(agent, place.root, edit, MADE_OR_REFUSED)) === "made")
      await expectHealthy(agent, place.root)
    })
  }
  return `${rounds} times: the old anchors made the right edit ${made} times, and were otherwise refused`
}

const truncate = (bytes: Buffer, roll): Buffer => bytes.subarray(0, roll(bytes.length))

/** Most of a small database is empty, so the damage goes where there is something. The header holds the version. */
const garble = (bytes: Buffer, roll): Buffer => {
  const flip = 1 + roll(255)
  for (let hits = 1 + roll(4); hits > 0;) {
    const at = HEADER_BYTES + roll(bytes.length - HEADER_BYTES)
    if (bytes[at] === 0) continue
    bytes[at]! ^= flip
    hits--
  }
  return bytes
}

const BAD_CONFIGS = [
  ["undo_depth: many\n", /undo_depth/],
  ["cache_max_bytes: -1\ncache: maybe\n", /cache_max_bytes[^]*cache must/],
  ["undo_dept: 3\n", /undo_dept is not a setting/],
  ["a: [unclosed\n\t- : :", /config\.yaml/],
  ["- a list\n", /config\.yaml/],
  ["\0\u0001\u00ff", /config\.yaml/],
  ["store_dir: &self [*self]\n", /config\.yaml/],
] as const

const badConfig = async (place: Place) => {
  const file = join(place.home, "config.yaml")
  for (const [content, named] of BAD_CONFIGS) {
    fs.writeFileSync(file, content)
    await withAgent(place, async (agent, { problems }) => {
      assert.match(problems.join("\n"), named)
      await expectHealthy(agent, place.root)
    })
    assert.equal(fs.readFileSync(file, "utf8"), content)
  }
  return `${BAD_CONFIGS.length} kinds: each is named, and the defaults are used`
}

export const checkStores: Part = async (options) => {
  const check = (name: string, run) => finding(name, () => inScratch(FILES, run))
  return [
    await check("The database is locked", locked),
    await check("It is truncated", harmed(options, truncate)),
    await check("Some of its bytes are changed", harmed(options, garble)),
    await check("It is deleted while in use", deleted),
    await check("It is from a newer Belay", newer),
    await check("`config.yaml` is bad", badConfig),
  ]
}

/** In a process of its own, so that the warning about each damaged store stays out of the table. */
export const stores: Part = (options) => inChild(import.meta.url, "checkStores", options)
