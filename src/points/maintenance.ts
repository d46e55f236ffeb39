/** Imports, verifies and prunes a workspace's Points. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { describeCause } from "../ports/Refusal.ts"
import type { Point, StoredEvent } from "../ports/Point.ts"
import { hashEvents, pointId } from "./log/hashes.ts"
import { maskPoint } from "./digest/masking.ts"
import { type NewPoint, PointStore, type StoredSession } from "../ports/stores/PointStore.ts"
import { problemWithEvent, problemWithPoint } from "./log/schemas.ts"
import { eventText, excerpt } from "./digest/transcript.ts"

export { type ExportOptions, toJsonLine, toMarkdown } from "./exporting.ts"

export class BadImport extends Schema.TaggedError<BadImport>()("BadImport", {
  line: Schema.Int,
  problem: Schema.String,
}) {
  readonly code = "E_BAD_IMPORT"
  override get message(): string {
    return `Line ${this.line} ${this.problem}. Nothing was imported; use a whole JSONL export, as it was written.`
  }
}

const mismatch = (point: Point, bodies: ReadonlyArray<string>, id = point.id): string | undefined => {
  if (pointId(point) !== id) return "its record does not match its id"
  if (bodies.length !== point.eventCount) return `it has ${bodies.length} of its ${point.eventCount} events`
  return hashEvents(bodies) === point.eventsHash ? undefined : "its events do not match their hash"
}

const parseLine = (text: string): NewPoint | string => {
  try {
    const { events, masked, ...point } = JSON.parse(text) as Point & { events: Array<StoredEvent>; masked?: string }
    const malformed =
      problemWithPoint(point) ??
      (Array.isArray(events) && events.length > 0 ? events.map(problemWithEvent).find(Boolean) : "it has no events")
    if (malformed) return `is not a Point: ${malformed}`
    const bodies = events.map((event) => JSON.stringify(event))
    const altered = mismatch(point, bodies, masked)
    return altered ? `was altered: ${altered}` : { point, events, bodies, texts: events.map(eventText) }
  } catch (cause) {
    return `is not a JSON object: ${excerpt(describeCause(cause), 120)}`
  }
}

/**
 * Whether an imported Point becomes its session's head. It does if the session has no head here, if the head is its
 * parent, or if the head is an earlier Point of that session in the same import, as after a rewind.
 */
const continuesSession = (points: ReadonlyArray<NewPoint>) => {
  const order = new Map(points.map(({ point }, index) => [`${point.session} ${point.id}`, index] as const).reverse())
  return ({ id, parents, session }: Point, head: string | undefined): boolean =>
    head === undefined ||
    head === parents[0] ||
    (order.get(`${session} ${head}`) ?? Infinity) < order.get(`${session} ${id}`)!
}

/**
 * Adds every Point of an export, or none. Masking changes what a Point holds, so a masked Point and its descendants get
 * new ids. If the workspace already has the original, that is used in its place.
 */
export const importPoints = Effect.fn("importPoints")(function* (root: string, lines: Iterable<string>) {
  const store = yield* PointStore
  const stored = new Set((yield* store.list(root)).map(({ id }) => id))
  /** For each id that a line may name as its parent, the id that the Point has here. */
  const known = new Map(Array.from(stored, (id) => [id, id]))
  let renamed = 0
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
    const moved = { ...made.point, parents: made.point.parents.map((parent) => known.get(parent)!) }
    const id = stored.has(moved.id) ? moved.id : pointId(moved)
    if (id !== moved.id && !stored.has(id)) renamed++
    known.set(moved.id, id)
    points.push({ ...made, point: { ...moved, id } })
  }
  const added = points.length > 0 ? yield* store.addAll(root, points, continuesSession(points)) : 0
  return { added, present: points.length - added, ...(renamed > 0 && { renamed }) }
})

/** Checks the database and every hash, and changes nothing. */
export const verifyPoints = Effect.fn("verifyPoints")(function* (root: string) {
  const store = yield* PointStore
  const problems = [...(yield* store.checkIntegrity(root))]
  const points = yield* store.list(root)
  for (const point of points) {
    const problem = problemWithPoint(point) ?? mismatch(point, yield* store.bodies(root, point.id))
    if (problem) problems.push(`Point ${point?.id} is damaged: ${problem}.`)
  }
  return { checked: points.length, problems }
})

export interface PruneOptions {
  /** Whether a session can still be opened. */
  readonly exists: (session: StoredSession) => boolean
  /** Which Points may go. All of them by default. */
  readonly only?: ((point: Point) => boolean) | undefined
  readonly dryRun?: boolean | undefined
}

/** Removes the Points that neither an existing session nor a Point that stays can reach, and gives them. */
export const prunePoints = Effect.fn("prunePoints")(function* (root: string, { exists, only, dryRun }: PruneOptions) {
  const store = yield* PointStore
  const unreached = (points: ReadonlyArray<Point>, sessions: ReadonlyArray<StoredSession>): Array<Point> => {
    const kept = new Set(sessions.filter(exists).map(({ head }) => head))
    for (const point of points.toReversed()) {
      if (only && !only(point)) kept.add(point.id)
      if (kept.has(point.id)) for (const parent of point.parents) kept.add(parent)
    }
    return points.filter(({ id }) => !kept.has(id))
  }
  const planned = unreached(yield* store.list(root), yield* store.sessions(root))
  if (dryRun || planned.length === 0) return planned.map(maskPoint)
  return (yield* store.remove(root, unreached)).map(maskPoint)
})
