/** What makes a Point's id. Changing anything here would make every stored Point fail to verify. */
import { createHash, hash } from "node:crypto"
import type { EventLog, Point, VisibleEvent } from "../../ports/Point.ts"

export const ID_LENGTH = 16

export const shortHash = (data: string | Uint8Array): string => hash("sha256", data).slice(0, ID_LENGTH)

/** `bodies` are the events as JSON. */
export const hashEvents = (bodies: ReadonlyArray<string>): string =>
  bodies.reduce((sum, body) => sum.update(body).update("\n"), createHash("sha256")).digest("hex")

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

export const isUniqueMark = (mark: string): boolean => mark.startsWith(ID_MARK)

/** Tells whether a log holds the event at a cursor. An event with an id is found even if the log has been renumbered. */
export const cursorsIn = (log: EventLog): ((cursor: Point["cursor"]) => boolean) => {
  const marks = log.slice(0).map((event) => ("content" in event ? markOf(event) : undefined))
  const known = new Set(marks)
  return ({ at, mark }) => (isUniqueMark(mark) ? known.has(mark) : marks[at] === mark)
}
