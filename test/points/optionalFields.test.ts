import { copyFileSync, mkdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, it } from "vitest"
import { importPoints, toJsonLine, verifyPoints } from "../../src/points/maintenance.ts"
import { tempPoints } from "./support.ts"

const FIXTURE = join(import.meta.dirname, "fixtures", "points-1-optional-fields")
const LINES = readFileSync(`${FIXTURE}.jsonl`, "utf8").trim().split(/\r?\n/)

const OPENERS = {
  "a store": (points) => {
    mkdirSync(dirname(points.file), { recursive: true })
    copyFileSync(`${FIXTURE}.sqlite`, points.file)
  },
  "an export": (points) => points.run(importPoints(points.root, LINES)),
}

it.each(Object.keys(OPENERS))("%s of format 1 with the optional fields opens whole, and verifies", async (kind) => {
  await using points = tempPoints()
  await OPENERS[kind](points)
  expect(await points.run(verifyPoints(points.root))).toEqual({ checked: 2, problems: [] })
  const [first, second] = await points.list()
  expect(first.files).toMatchObject([
    // No call names this one: a snapshot found it.
    { path: "generated.txt", changed: true, unseen: false },
    { path: "notes.md", changed: false, unseen: true },
    { path: "cache.ts", changed: true, unseen: false },
  ])
  expect((await points.events(first.id)).at(-1).ending).toBe("cut")
  expect(second).toMatchObject({ parents: [first.id], subagents: 1, host: { folder: "/trees/side" } })
  expect((await points.events(second.id))[2]).toMatchObject({ changedPaths: ["retry.ts"], folder: "/trees/side" })
  expect(await Promise.all([first, second].map((point) => points.run(toJsonLine(points.root, point))))).toEqual(LINES)
})
