import { spawn } from "node:child_process"
import { once } from "node:events"
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, it } from "vitest"
import { verifyPoints } from "../../src/points/maintenance.ts"
import { chat, openPoints, tempPoints } from "./support.ts"
import { isWine } from "../support/system.ts"

const sql = (file: string, statements: string) => {
  using database = new DatabaseSync(file)
  database.exec(statements)
}

it("neither loses nor repeats an event when two stashing processes are killed again and again", async () => {
  await using points = tempPoints()
  const acknowledged: Array<string> = []
  const killOne = async (delay: number) => {
    const script = join(import.meta.dirname, "stasher.ts")
    const child = spawn(process.execPath, ["--no-warnings", script, points.home, points.root], {
      stdio: ["ignore", "pipe", "inherit"],
    })
    const closed = once(child, "close")
    child.stdout.setEncoding("utf8").on("data", (ids: string) => acknowledged.push(...ids.trim().split("\n")))
    await Promise.race([once(child.stdout, "data"), closed])
    await sleep(delay)
    child.kill("SIGKILL")
    expect((await closed)[1]).toBe("SIGKILL")
  }
  // Under Wine, each process takes seconds to start.
  for (let round = 0; round < (isWine ? 3 : 8); round++)
    await Promise.all([killOne(round * 3), killOne(40 + round * 7)])

  const all = await points.list()
  expect(all.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged))
  expect(all.slice(1).map(({ parents }) => parents[0])).toEqual(all.slice(0, -1).map(({ id }) => id))
  const events = (await Promise.all(all.map(({ id }) => points.events(id)))).flat()
  expect(events.map(({ content }) => parseInt(content))).toEqual(events.map((_, seq) => seq))
  expect(await points.run(verifyPoints(points.root))).toEqual({ checked: all.length, problems: [] })
})

it.each([
  [
    "garbage",
    "Damaged",
    (file) => writeFileSync(file, "not a database, though long enough to have a header".repeat(9)),
  ],
  ["cut short", "Damaged", (file) => writeFileSync(file, readFileSync(file).subarray(0, 6000))],
  ["emptied", "Damaged", (file) => writeFileSync(file, "")],
  ["from a newer Belay", "Newer", (file) => sql(file, "pragma user_version = 99")],
])(
  "reports a database that is %s, leaves it as it is, and works again once it is restored",
  async (_, reason, spoil) => {
    await using first = tempPoints()
    const point = await first.session("main").stash(chat("One"))
    await first.close()
    const good = readFileSync(first.file)
    spoil(first.file)
    const spoilt = readFileSync(first.file)

    const points = openPoints(first.home, first.root)
    const log = [...chat("One"), ...chat("Two")]
    await expect(points.session("main").stash(log)).rejects.toMatchObject({ code: "E_STORE", reason })
    expect((await points.session("main").read({ point_id: point.id })).text).toContain(
      `[E_STORE] The store ${first.file}`,
    )
    expect(readFileSync(first.file).equals(spoilt)).toBe(true)
    writeFileSync(first.file, good)
    expect((await points.session("main").stash(log)).parents).toEqual([point.id])
    await points.close()
  },
)

it.skipIf(process.platform === "win32")(
  "stashes the whole log into a new database if the open one is deleted",
  async () => {
    await using points = tempPoints()
    await points.session("main").stash(chat("One"))
    rmSync(points.file)
    const point = await points.session("main").stash([...chat("One"), ...chat("Two")])
    await points.close()
    const reopened = openPoints(points.home, points.root)
    expect(await reopened.list()).toEqual([{ ...point, parents: [], eventCount: 4 }])
    await reopened.close()
  },
)

it("names each Point that was altered behind its back", async () => {
  await using points = tempPoints()
  const ids = []
  for (const name of ["a", "b", "c", "d"]) ids.push((await points.session(name).stash(chat(name))).id)
  sql(
    points.file,
    `drop trigger events_stay; drop trigger records_stay;
     update events set body = replace(body, 'Done', 'Gone') where point = 1;
     update records set body = json_set(body, '$.title', 'Other') where point = 2;
     delete from events where point = 3 and place = 1;
     update points set parent = 1 where n = 4`,
  )
  expect((await points.run(verifyPoints(points.root))).problems).toEqual([
    `Point ${ids[3]} does not match its record.`,
    `Point ${ids[0]} is damaged: its events do not match their hash.`,
    `Point ${ids[1]} is damaged: its record does not match its id.`,
    `Point ${ids[2]} is damaged: it has 1 of its 2 events.`,
  ])
})

it("opens a database of format 1, and verifies, searches and extends it", async () => {
  await using points = tempPoints()
  mkdirSync(dirname(points.file), { recursive: true })
  copyFileSync(join(import.meta.dirname, "fixtures", "points-1.sqlite"), points.file)
  const [first, second, branch] = await points.list()
  expect([first.title, second.parents, branch.parents]).toEqual(["修复缓存", [first.id], [first.id]])
  expect(await points.run(verifyPoints(points.root))).toEqual({ checked: 3, problems: [] })
  for (const query of ["缓存", "retry limit"])
    expect((await points.session("branch").search({ query })).value.hits).toHaveLength(1)
  const next = await points.session("branch").stash([...chat("Raise the retry limit"), ...chat("More")])
  expect(next).toMatchObject({ parents: [branch.id], eventCount: 2 })
})
