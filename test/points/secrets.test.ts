import { expect, it } from "vitest"
import { hashEvents, pointId } from "../../src/points/log/hashes.ts"
import { readPage } from "../../src/points/digest/reading.ts"
import { importPoints, prunePoints, toJsonLine, toMarkdown, verifyPoints } from "../../src/points/maintenance.ts"
import { chat, tempPoints, toolUse } from "./support.ts"

const KEY = ["sk", "9z8y7x6w".repeat(4)].join("-")
const LEAK = /9z8y|swordfish/

const LOG = [
  ...chat(`Try ${KEY} on staging`, "Set DB_PASS=swordfish and it works."),
  ...toolUse("read", { file_path: "app/.env" }, "a1b│MAIL=swordfish\nc2d│PORT=1"),
  ...toolUse("bash", { command: "cat .env" }, "MAIL=swordfish"),
  ...toolUse("login", JSON.stringify({ user: "bob", password: "swordfish" })),
  ...toolUse("write", { file_path: ".env", content: "MAIL=swordfish\n" }),
  ...toolUse("read", { file_path: "a.yml" }, "a1b│token: |\nc2d│  swordfish\ne3f│port: 1"),
  ...chat("数据库密码是 swordfish1", `The key was ${KEY}`),
]

const exported = async (points, options) =>
  Promise.all((await points.list()).map((point) => points.run(toJsonLine(points.root, point, options))))

/** A Point as Belay made them before it masked anything, its title cut in the middle of a key. */
const importUnmasked = async (points) => {
  const events = chat(`Try ${KEY}`, `Used ${KEY}`).map((event, seq) => ({ ...event, seq }))
  const fields = {
    title: `Try ${KEY.slice(0, 12)}…`,
    requests: [`Try ${KEY}`],
    answer: `Used ${KEY}`,
    parents: [],
    session: "old",
    createdAt: "2026-01-01T00:00:00.000Z",
    commit: null,
    host: {},
    eventCount: 2,
    eventsHash: hashEvents(events.map((event) => JSON.stringify(event))),
    cursor: { at: 1, mark: "id:a" },
    files: [],
    gaps: [],
  }
  const line = JSON.stringify({ id: pointId(fields), ...fields, events })
  await points.run(importPoints(points.root, [line]))
  return { line, id: pointId(fields) }
}

it("masks secrets in a title, a digest, an outline, snippets and the tab's transcript, and not in a page asked for", async () => {
  await using points = tempPoints()
  const main = points.session("main")
  const point = await main.stash([...LOG, ...chat("More", "filler ".repeat(9000))])
  expect(point.title).toBe("Try [masked] on staging")
  const { value } = await main.read({ point_id: point.id })
  const searches = await Promise.all(["staging", "MAIL", "9z8y", "fish", "port"].map((query) => main.search({ query })))
  expect(searches.map((search) => search.value.hits.length)).toEqual([1, 3, 2, 7, 2])
  expect(searches[0].value.hits[0].snippet).toBe("Try [masked] on staging")
  expect(value.outline).not.toEqual([])
  const tab = await points.run(readPage(points.root, point, { from: 1, offset: 0 }))
  expect(JSON.stringify([point, await points.digest(point.id), value.outline, searches, tab])).not.toMatch(LEAK)
  expect(value.entries[0].text).toContain(KEY)
})

it("masks a Point that was stored with its secrets, and leaves its id and bytes as they are", async () => {
  await using points = tempPoints()
  const { line, id } = await importUnmasked(points)
  const shown = [
    await points.list(),
    await points.digest(id),
    await points.session("next").continueFrom(id),
    await points.session("next").search({ query: "Try" }),
    await points.session("old").head(),
    await points.run(prunePoints(points.root, { exists: () => false, dryRun: true })),
    await exported(points),
  ]
  expect(JSON.stringify(shown)).not.toMatch(LEAK)
  expect(shown[0]).toMatchObject([{ id, title: "Try [masked]…" }])
  expect(await exported(points, { exact: true })).toEqual([line])
  expect((await points.run(verifyPoints(points.root))).problems).toEqual([])
})

it("masks both kinds of export unless the exact one is asked for, and that one imports as it was", async () => {
  await using points = tempPoints()
  await using other = tempPoints()
  const point = await points.session("main").stash(LOG)
  expect([...(await exported(points)), await points.run(toMarkdown(points.root, point))].join()).not.toMatch(LEAK)
  expect(await points.run(toMarkdown(points.root, point, { exact: true }))).toContain(KEY)
  await other.run(importPoints(other.root, await exported(points, { exact: true })))
  expect(await other.events(point.id)).toEqual(await points.events(point.id))
})

it("imports a masked export as Points of their own, once, and not beside their originals", async () => {
  await using points = tempPoints()
  await using other = tempPoints()
  const logs = [chat("Plain"), LOG, chat("Plain again")].map((_, index, all) => all.slice(0, index + 1).flat())
  for (const log of logs) await points.session("main").stash(log)
  const lines = await exported(points)
  expect(lines.map((line) => "masked" in JSON.parse(line))).toEqual([false, true, false])
  const importInto = (place, given = lines) => place.run(importPoints(place.root, given))

  const altered = lines.map((line) => line.replace("it works", "it fails"))
  await expect(importInto(other, altered)).rejects.toMatchObject({ code: "E_BAD_IMPORT", line: 2 })
  expect(await importInto(other)).toEqual({ added: 3, present: 0, renamed: 2 })
  for (const place of [other, points]) expect(await importInto(place)).toEqual({ added: 0, present: 3 })
  expect((await other.run(verifyPoints(other.root))).problems).toEqual([])
  const next = await other.session("main").stash([...logs[2], ...chat("On we go")])
  expect(next).toMatchObject({ eventCount: 2, parents: [(await other.list())[2].id] })
})
