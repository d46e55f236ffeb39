/** Keeping a workspace's Points: export, import, verify and prune. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { describeCause } from "../calls/Refusal.ts"
import type { Point, StoredEvent } from "./events.ts"
import { indexTerms } from "./grams.ts"
import { hashEvents, pointId } from "./hashes.ts"
import { type NewPoint, PointStore, type SessionRow } from "./PointStore.ts"
import { problemWithEvent, problemWithPoint } from "./schemas.ts"
import { eventText, excerpt, headingOf, labelOf } from "./transcript.ts"

export class BadImport extends Schema.TaggedError<BadImport>()("BadImport", {
  line: Schema.Int,
  problem: Schema.String,
}) {
  readonly code = "E_BAD_IMPORT"
  override get message(): string {
    return `Line ${this.line} ${this.problem}. Nothing was imported; use a whole JSONL export, as it was written.`
  }
}

/** A Point with its events, as one line of JSON. */
export const toJsonLine = Effect.fnUntraced(function* (root: string, point: Point) {
  const bodies = yield* (yield* PointStore).bodies(root, point.id)
  return `${JSON.stringify(point).slice(0, -1)},"events":[${bodies.join(",")}]}`
})

const fenced = (text: string): string => {
  const longest = Array.from(text.matchAll(/`+/g)).reduce((most, [run]) => Math.max(most, run.length), 2)
  return ["`".repeat(longest + 1), text, "`".repeat(longest + 1)].join("\n")
}

const escaped = (text: string): string => excerpt(text, 500).replace(/[\\`*_[\]<>&#|~]/g, "\\$&")

export const toMarkdown = Effect.fnUntraced(function* (root: string, point: Point) {
  const events = yield* (yield* PointStore).events(root, point.id, 0, point.eventCount)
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

const mismatch = (point: Point, bodies: ReadonlyArray<string>): string | undefined => {
  if (pointId(point) !== point.id) return "its record does not match its id"
  if (bodies.length !== point.eventCount) return `it has ${bodies.length} of its ${point.eventCount} events`
  return hashEvents(bodies) === point.eventsHash ? undefined : "its events do not match their hash"
}

const parseLine = (text: string): NewPoint | string => {
  try {
    const { events, ...point } = JSON.parse(text) as Point & { events: Array<StoredEvent> }
    const malformed =
      problemWithPoint(point) ??
      (Array.isArray(events) && events.length > 0 ? events.map(problemWithEvent).find(Boolean) : "it has no events")
    if (malformed) return `is not a Point: ${malformed}`
    const bodies = events.map((event) => JSON.stringify(event))
    const altered = mismatch(point, bodies)
    return altered ? `was altered: ${altered}` : { point, events, bodies, terms: indexTerms(events.map(eventText)) }
  } catch (cause) {
    return `is not a JSON object: ${excerpt(describeCause(cause), 120)}`
  }
}

/** Adds every Point of an export, or none. */
export const importPoints = Effect.fn("importPoints")(function* (root: string, lines: Iterable<string>) {
  const store = yield* PointStore
  const known = new Set((yield* store.list(root)).map(({ id }) => id))
  const points: Array<NewPoint> = []
  let line = 0
  for (const text of lines) {
    line++
    if (text.trim() === "") continue
    const made = parseLine(text)
    if (typeof made === "string") return yield* new BadImport({ line, problem: made })
    const missing = made.point.parents.find((parent) => !known.has(parent))
    if (missing !== undefined) {
      return yield* new BadImport({
        line,
        problem: `needs Point ${excerpt(missing, 80)}, which does not come before it`,
      })
    }
    known.add(made.point.id)
    points.push(made)
  }
  const added = points.length > 0 ? yield* store.addAll(root, points) : 0
  return { added, present: points.length - added }
})

/** Checks the database and every hash, and changes nothing. */
export const verifyPoints = Effect.fn("verifyPoints")(function* (root: string) {
  const store = yield* PointStore
  const problems = [...(yield* store.faults(root))]
  const points = yield* store.list(root)
  for (const point of points) {
    const problem = problemWithPoint(point) ?? mismatch(point, yield* store.bodies(root, point.id))
    if (problem) problems.push(`Point ${point?.id} is damaged: ${problem}.`)
  }
  return { checked: points.length, problems }
})

export interface PruneOptions {
  /** Whether a session can still be opened. */
  readonly exists: (session: SessionRow) => boolean
  /** Which Points may go. All of them by default. */
  readonly only?: ((point: Point) => boolean) | undefined
  readonly dryRun?: boolean | undefined
}

/** Removes the Points that neither an existing session nor a Point that stays can reach, and gives them. */
export const prunePoints = Effect.fn("prunePoints")(function* (root: string, { exists, only, dryRun }: PruneOptions) {
  const store = yield* PointStore
  const unreached = (points: ReadonlyArray<Point>, sessions: ReadonlyArray<SessionRow>): Array<Point> => {
    const kept = new Set(sessions.filter(exists).map(({ head }) => head))
    for (const point of points.toReversed()) {
      if (only && !only(point)) kept.add(point.id)
      if (kept.has(point.id)) for (const parent of point.parents) kept.add(parent)
    }
    return points.filter(({ id }) => !kept.has(id))
  }
  const planned = unreached(yield* store.list(root), yield* store.sessions(root))
  if (dryRun || planned.length === 0) return planned
  // Where the file cannot be shrunk now, later Points reuse its space.
  return yield* Effect.tap(store.remove(root, unreached), () => Effect.ignore(store.shrink(root)))
})
