/** Stash, read and search on real SQLite, with no host. */
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { tempPoints } from "../../test/points/support.ts"
import { median, milliseconds, times, verdict } from "../support/report.ts"
import { codeAt, exchange, FILES, medianOf, type Row, timed, under } from "./support.ts"

const STASH_MS = 100
const LOOKUP_MS = 50
/** What "no slower" allows for noise. */
const MAX_SLOWDOWN = 1.25

const stashing = async (points): Promise<Array<Row>> => {
  for (let file = 0; file < FILES; file++)
    writeFileSync(join(points.root, `file${file}.ts`), codeAt(file, 300).join("\n"))
  const thousand = (round: number) => Array.from({ length: 250 }, (_, i) => exchange(round * 250 + i)).flat()
  const long = []
  const [late, early, floor] = [[], [], []]
  for (let round = 0; round < 100; round++) {
    const events = thousand(round)
    long.push(...events)
    const took = await timed(() => points.session("long").stash(long))
    if (round < 85) continue
    // The same events as the first Point of an empty store, measured in turn with the late ones.
    const fresh = tempPoints()
    for (let file = 0; file < FILES; file++)
      writeFileSync(join(fresh.root, `file${file}.ts`), codeAt(file, 300).join("\n"))
    await fresh.session("other").stash(exchange(0))
    early.push(await timed(() => fresh.session("new").stash(events)))
    await fresh[Symbol.asyncDispose]()
    late.push(took)
    floor.push(await timed(() => writeFileSync(join(points.folder, "floor"), JSON.stringify(events), { flush: true })))
  }
  const size = `${Math.round(Buffer.byteLength(JSON.stringify(thousand(99))) / 1024)} KiB`
  const ratio = median(late) / median(early)
  return [
    under(
      `Stash 1,000 messages (${size}, ${FILES} files)`,
      median(early),
      STASH_MS,
      `${milliseconds(median(floor))} (write and sync them)`,
    ),
    [
      "The same, late in 100,000 messages",
      `${milliseconds(median(late))}, ${times(ratio)}`,
      "no slower",
      verdict(ratio <= MAX_SLOWDOWN),
      "",
    ],
  ]
}

const SEARCHES = {
  "text in the oldest alone": "Task 0:",
  "a Chinese word in one": "死锁",
  "a word in most": "const",
  "a name in none": "reticulateSplines",
  "common words in none": "the function returns a string of the",
  "a phrase in none, of words in most": "const const",
  "two characters in none": "~q",
}

const lookingUp = async (points): Promise<Array<Row>> => {
  const session = points.session("chain")
  const log = []
  let oldest: string
  for (let n = 0; n < 10_000; n++) {
    log.push(...exchange(n), ...(n === 17 ? [{ type: "user", content: "这里有一个死锁问题" }] : []))
    const { id } = await session.stash(log)
    oldest ??= id
  }
  const time = (call) =>
    medianOf(9, () =>
      timed(async () => {
        const { isError, text } = await call()
        if (isError) throw new Error(text)
      }),
    )
  const texts = log.map(({ content }) => JSON.stringify(content))
  const rows = [
    under("Read the oldest of a chain of 10,000", await time(() => session.read({ point_id: oldest })), LOOKUP_MS, ""),
  ]
  for (const [what, query] of Object.entries(SEARCHES)) {
    const pattern = new RegExp(query, "i")
    const scan = await medianOf(3, () => timed(() => texts.filter((text) => pattern.test(text))))
    const took = await time(() => session.search({ query }))
    rows.push(under(`Search them: ${what}`, took, LOOKUP_MS, `${milliseconds(scan)} (scan them in memory)`))
  }
  const { point } = await session.head()
  return [
    ...rows,
    ["Their digest", milliseconds(await medianOf(5, () => timed(() => points.digest(point.id)))), "", "", ""],
  ]
}

export const inLibrary = async (): Promise<Array<Row>> => {
  const rows = []
  for (const measure of [stashing, lookingUp]) {
    const points = tempPoints()
    rows.push(...(await measure(points).finally(points[Symbol.asyncDispose])))
  }
  return rows
}
