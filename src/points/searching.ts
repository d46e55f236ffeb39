/** Finds text in Points: the index names the Points to look in, SQLite sifts their events, and the text decides. */
import { chunksOf } from "effect/Array"
import * as Effect from "effect/Effect"
import { escape as escapeRegExp } from "effect/RegExp"
import * as Schema from "effect/Schema"
import type { StoredEvent } from "./events.ts"
import { PointStore, type Sifted } from "./PointStore.ts"
import { findPoint, isSecondHalf, type Place } from "./reading.ts"
import { eventText, excerpt, headingOf, labelOf } from "./transcript.ts"

export interface Hit extends Place {
  readonly point: string
  readonly title: string
  readonly label: string
  readonly snippet: string
}

export interface Found {
  /** The newest first. */
  readonly hits: ReadonlyArray<Hit>
  readonly more: boolean
}

const POINTS_AT_ONCE = 200
const SNIPPET_CHARS = 240
const SNIPPET_LEAD = 80
/** A match this far into an event is read from a little before it, and not from the event's start. */
const FAR = 4000
const READING_LEAD = 1000

const hitIn = (event: StoredEvent, pattern: RegExp): Pick<Hit, "label" | "snippet" | "offset"> | undefined => {
  const text = eventText(event)
  const at = text.search(pattern)
  if (at < 0) return undefined
  const back = (chars: number): number => Math.max(0, at - chars - Number(isSecondHalf(text, at - chars)))
  return {
    label: labelOf(headingOf(event)),
    snippet: (at > SNIPPET_LEAD ? "…" : "") + excerpt(text.slice(back(SNIPPET_LEAD)), SNIPPET_CHARS),
    offset: at > FAR ? back(READING_LEAD) : 0,
  }
}

export const SearchText = Schema.String.check(
  Schema.isPattern(/\S/, { expected: "some text to find" }),
  Schema.isMaxLength(1000),
)

export interface SearchOptions {
  /** Looks only in this Point and its ancestors. */
  readonly within?: string | undefined
  readonly limit: number
  /** How many hits to pass over first. */
  readonly skip?: number | undefined
}

/** The newest `most` events that hold `query`, whatever its case. */
const find = Effect.fnUntraced(function* (
  root: string,
  query: string,
  { within, most, onePerPoint }: { within?: string | undefined; most: number; onePerPoint?: boolean },
) {
  const store = yield* PointStore
  const pattern = new RegExp(escapeRegExp(query), "iu")
  const hits: Array<Omit<Hit, "title">> = []
  const isDone = ({ id }: Sifted): boolean => onePerPoint === true && hits.at(-1)?.point === id
  for (const rows of chunksOf(yield* store.candidates(root, query, within), POINTS_AT_ONCE)) {
    let batch = yield* store.sift(root, rows, query)
    for (let last = batch.at(-1); last; last = batch.at(-1)) {
      for (const sifted of batch) {
        const hit = isDone(sifted) ? undefined : hitIn(sifted.event, pattern)
        if (hit) hits.push({ point: sifted.id, from: sifted.place + 1, ...hit })
        if (hits.length === most) return hits
      }
      batch = yield* store.sift(root, rows, query, isDone(last) ? { row: last.row, place: 0 } : last)
    }
  }
  return hits
})

export const searchPoints = Effect.fnUntraced(function* (root: string, query: string, options: SearchOptions) {
  const { within, limit, skip = 0 } = options
  const found = yield* find(root, query, { within, most: skip + limit + 1 })
  const hits = yield* Effect.forEach(found.slice(skip, skip + limit), (hit) =>
    Effect.map(findPoint(root, hit.point), ({ title }) => ({ ...hit, title })),
  )
  return { hits, more: found.length > skip + limit } as Found
})

/** The ids of all the Points of a workspace that hold `query`. */
export const pointsHolding = (root: string, query: string) =>
  Effect.map(find(root, query, { most: Infinity, onePerPoint: true }), (hits) => hits.map(({ point }) => point))
