/** A Point as a line of JSON or as Markdown. Secrets are masked unless the exact Point is asked for. */
import * as Effect from "effect/Effect"
import type { Point } from "../ports/Point.ts"
import { hashEvents, pointId } from "./log/hashes.ts"
import { maskEvents, maskPoint } from "./digest/masking.ts"
import { PointStore } from "../ports/stores/PointStore.ts"
import { eventText, excerpt, headingOf, labelOf } from "./digest/transcript.ts"

export interface ExportOptions {
  /** The Point as it is stored, with any secrets in it. */
  readonly exact?: boolean | undefined
}

/** The record as it is stored: the one given may be masked, as those in a list are. */
const storedRecord = (root: string, point: Point) =>
  PointStore.use((store) => Effect.map(store.find(root, point.id), ([stored]) => stored ?? point))

/**
 * A Point with its events. One in which something was masked no longer matches its id, so it also has `masked`: the
 * hash that takes the id's place in the check that an import makes.
 */
export const toJsonLine = Effect.fnUntraced(function* (root: string, given: Point, { exact }: ExportOptions = {}) {
  const store = yield* PointStore
  const lineOf = (record: object, bodies: ReadonlyArray<string>): string =>
    `${JSON.stringify(record).slice(0, -1)},"events":[${bodies.join(",")}]}`
  const point = yield* storedRecord(root, given)
  if (exact) return lineOf(point, yield* store.bodies(root, point.id))
  const bodies = maskEvents(yield* store.events(root, point.id, 0, point.eventCount)).map((event) =>
    JSON.stringify(event),
  )
  const record = { ...maskPoint(point), eventsHash: hashEvents(bodies) }
  // Masking must not give damaged events a hash that fits.
  const stored = yield* store.bodies(root, point.id)
  if (hashEvents(stored) !== point.eventsHash || pointId(point) !== point.id)
    return lineOf({ ...record, masked: "" }, bodies)
  return lineOf(pointId(record) === point.id ? record : { ...record, masked: pointId(record) }, bodies)
})

const fenced = (text: string): string => {
  const longest = Array.from(text.matchAll(/`+/g)).reduce((most, [run]) => Math.max(most, run.length), 2)
  return ["`".repeat(longest + 1), text, "`".repeat(longest + 1)].join("\n")
}

const escaped = (text: string): string => excerpt(text, 500).replace(/[\\`*_[\]<>&#|~]/g, "\\$&")

export const toMarkdown = Effect.fnUntraced(function* (root: string, given: Point, { exact }: ExportOptions = {}) {
  const point = exact ? yield* storedRecord(root, given) : maskPoint(given)
  const stored = yield* (yield* PointStore).events(root, point.id, 0, point.eventCount)
  const events = exact ? stored : maskEvents(stored)
  const facts = [
    `Point: ${point.id}`,
    ...point.parents.map((parent) => `Parent: ${parent}`),
    `Stashed: ${point.createdAt}`,
    ...(point.commit ? [`Commit: ${point.commit}`] : []),
    ...point.files.map(({ path, changed }) => `${changed ? "Changed" : "Read"}: ${path}`),
    ...point.gaps.map(({ problem }) => `Gap: ${problem}`),
  ]
  return [
    `# ${escaped(point.title)}`,
    facts.map((fact) => `- ${escaped(fact)}`).join("\n"),
    ...events.map(
      (event, place) => `## ${place + 1}. ${escaped(labelOf(headingOf(event)))}\n\n${fenced(eventText(event))}`,
    ),
  ]
    .join("\n\n")
    .concat("\n")
})
