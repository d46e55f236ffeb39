/** What makes a Point's id. Changing anything here would make every stored Point fail to verify. */
import * as Effect from "effect/Effect"
import { createHash, hash } from "node:crypto"
import type { EventLog, Point, VisibleEvent } from "../../ports/Point.ts"
import { jsonPieces, piecesAt } from "../../text/largeJson.ts"
import { makePace } from "../../walk/pace.ts"

export const ID_LENGTH = 16

export const shortHash = (data: string | Uint8Array): string => hash("sha256", data).slice(0, ID_LENGTH)

/** The hash of `pieces`, which are well-formed text, with rests for the event loop. */
const hashPaced = Effect.fnUntraced(function* (pieces: Iterable<string>) {
  const [sum, pace] = [createHash("sha256"), makePace()]
  for (const piece of pieces) {
    sum.update(piece)
    yield* pace
  }
  return sum.digest("hex")
})

function* linesOf(bodies: ReadonlyArray<string>): Generator<string> {
  for (const place of bodies.keys()) yield* [...piecesAt(bodies, place), "\n"]
}

/** `bodies` are the events as JSON. */
export const hashEvents = (bodies: ReadonlyArray<string>): string => {
  const sum = createHash("sha256")
  for (const piece of linesOf(bodies)) sum.update(piece)
  return sum.digest("hex")
}

export const hashEventsPaced = (bodies: ReadonlyArray<string>): Effect.Effect<string> => hashPaced(linesOf(bodies))

export const withSortedKeys = (_: string, value: unknown): unknown =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value

export const pointId = (fields: Omit<Point, "id">): string =>
  shortHash(JSON.stringify({ ...fields, id: undefined }, withSortedKeys))

const ID_MARK = "id:"

/** An event's mark identifies it in its log: the host's id if it has one, otherwise a hash, which may not be unique. */
export const markOf = ({ id, type, content }: VisibleEvent): string =>
  id ? ID_MARK + id : shortHash(JSON.stringify([type, content], withSortedKeys))

export const markPaced = (event: VisibleEvent): Effect.Effect<string> =>
  event.id
    ? Effect.succeed(markOf(event))
    : Effect.map(hashPaced(jsonPieces([event.type, event.content], withSortedKeys)), (sum) => sum.slice(0, ID_LENGTH))

export const isUniqueMark = (mark: string): boolean => mark.startsWith(ID_MARK)

/** Tells whether a log holds the event at a cursor. An event with an id is found even if the log has been renumbered. */
export const cursorsIn = (log: EventLog): ((cursor: Point["cursor"]) => boolean) => {
  const marks = log.slice(0).map((event) => ("content" in event ? markOf(event) : undefined))
  const known = new Set(marks)
  return ({ at, mark }) => (isUniqueMark(mark) ? known.has(mark) : marks[at] === mark)
}
