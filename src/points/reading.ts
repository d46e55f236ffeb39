/** Pages through a Point and searches Points. Whoever calls has already decided which Points may be seen. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Point, StoredEvent } from "./events.ts"
import { PointStore } from "./PointStore.ts"
import { eventText, excerpt, type Heading, headingOf, labelOf } from "./transcript.ts"

export class UnknownPoint extends Schema.TaggedError<UnknownPoint>()("UnknownPoint", {
  id: Schema.String,
  ambiguous: Schema.Boolean,
}) {
  readonly code = "E_UNKNOWN_POINT"
  override get message(): string {
    const id = JSON.stringify(excerpt(this.id, 80))
    return this.ambiguous
      ? `Several Points start with ${id}. Give the whole id.`
      : `This workspace has no Point ${id}. Check the id against the list of Points.`
  }
}

export class PastTheEnd extends Schema.TaggedError<PastTheEnd>()("PastTheEnd", {
  id: Schema.String,
  last: Schema.Int,
}) {
  readonly code = "E_PAST_THE_END"
  override get message(): string {
    return `Point ${this.id} ends at event ${this.last}. Start from that event or an earlier one.`
  }
}

/** The one Point of a workspace whose id starts with `prefix`. */
export const findPoint = Effect.fnUntraced(function* (root: string, prefix: string) {
  const [point, other] = prefix === "" ? [] : yield* (yield* PointStore).find(root, prefix)
  return point && !other ? point : yield* new UnknownPoint({ id: prefix, ambiguous: other !== undefined })
})

/** An event, counted from 1, and a place in its text. */
export interface Place {
  readonly from: number
  readonly offset: number
}

export interface Entry extends Heading {
  readonly event: number
  readonly text: string
}

export interface Page {
  readonly entries: ReadonlyArray<Entry>
  readonly next: Place | null
}

/** With an outline, or escaped as JSON in code mode, a page still stays under DSH's cap of 50,000 bytes. */
const PAGE_BYTES = 32_000
const ENTRY_BYTES = 128
const BATCH = 32

const sizeOf = (text: string): number => Buffer.byteLength(JSON.stringify(text))

const isSecondHalf = (text: string, at: number): boolean => (text.codePointAt(at - 1) ?? 0) > 0xffff

const startThatFits = (text: string, bytes: number): string => {
  let length = Math.min(text.length, bytes)
  while (sizeOf(text.slice(0, length)) > bytes) length = Math.floor(length * 0.9)
  return text.slice(0, isSecondHalf(text, length) ? length - 1 : length)
}

export const readPage = Effect.fnUntraced(function* (root: string, point: Point, start: Place) {
  if (start.from > point.eventCount) return yield* new PastTheEnd({ id: point.id, last: point.eventCount })
  const store = yield* PointStore
  const entries: Array<Entry> = []
  let room = PAGE_BYTES
  for (let first = start.from; first <= point.eventCount; first += BATCH) {
    for (const [index, stored] of (yield* store.events(root, point.id, first - 1, BATCH)).entries()) {
      const event = first + index
      const offset = event === start.from ? start.offset : 0
      const heading = headingOf(stored)
      const whole = eventText(stored).slice(offset)
      room -= ENTRY_BYTES + sizeOf(heading.tool ?? "")
      if (entries.length > 0 && (whole.length > room || sizeOf(whole) > room)) {
        return { entries, next: { from: event, offset: 0 } } as Page
      }
      const text = startThatFits(whole, room)
      entries.push({ event, ...heading, text })
      if (text.length < whole.length) return { entries, next: { from: event, offset: offset + text.length } } as Page
      room -= sizeOf(text)
    }
  }
  return { entries, next: null } as Page
})

const OUTLINE_ROWS = 30

export type Outline = ReadonlyArray<Pick<Entry, "event" | "text">>

/** Where the user's requests are; an even spread of them where there are many. */
export const outlineOf = Effect.fnUntraced(function* (root: string, { id }: Point) {
  const store = yield* PointStore
  const places = yield* store.promptPlaces(root, id)
  const stride = Math.ceil(places.length / OUTLINE_ROWS)
  return (yield* Effect.forEach(
    places.filter((_, index) => index % stride === 0),
    (place) =>
      Effect.map(store.events(root, id, place, 1), ([prompt]) => ({
        event: place + 1,
        text: prompt ? excerpt(eventText(prompt), 80) : "",
      })),
  )) as Outline
})

export interface Hit extends Place {
  readonly point: string
  readonly title: string
  readonly label: string
  readonly snippet: string
}

export interface Found {
  /** The newest Point first. */
  readonly hits: ReadonlyArray<Hit>
  readonly more: boolean
}

const SEARCH_BATCH = 256
const AROUND = 80
/** A match this far into an event is read from near it, and not from the event's start. */
const FAR = 4000

const hitIn = (event: StoredEvent, pattern: RegExp): Pick<Hit, "label" | "snippet" | "offset"> | undefined => {
  const text = eventText(event)
  const at = text.search(pattern)
  if (at < 0) return undefined
  const back = (chars: number): number => Math.max(0, at - chars - Number(isSecondHalf(text, at - chars)))
  return {
    label: labelOf(headingOf(event)),
    snippet: (at > AROUND ? "…" : "") + excerpt(text.slice(back(AROUND)), 3 * AROUND),
    offset: at > FAR ? back(FAR / 4) : 0,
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

const patternFor = (query: string): RegExp => new RegExp(query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "iu")

/** The first `most` events of one Point that match. */
const hitsIn = Effect.fnUntraced(function* (root: string, id: string, pattern: RegExp, most: number) {
  const store = yield* PointStore
  const hits: Array<Omit<Hit, "title">> = []
  for (let first = 0; ; first += SEARCH_BATCH) {
    const events = yield* store.events(root, id, first, SEARCH_BATCH)
    for (const [index, event] of events.entries()) {
      const hit = hitIn(event, pattern)
      if (hit && hits.push({ point: id, from: first + index + 1, ...hit }) === most) return hits
    }
    if (events.length < SEARCH_BATCH) return hits
  }
})

/** Finds the events that hold `query`, whatever its case. */
export const searchPoints = Effect.fnUntraced(function* (root: string, query: string, options: SearchOptions) {
  const { within, limit, skip = 0 } = options
  const pattern = patternFor(query)
  const wanted = skip + limit + 1
  const hits: Array<Hit> = []
  for (const id of yield* (yield* PointStore).candidates(root, query, within)) {
    const found = yield* hitsIn(root, id, pattern, wanted - hits.length)
    if (found.length === 0) continue
    const { title } = yield* findPoint(root, id)
    for (const hit of found) hits.push({ ...hit, title })
    if (hits.length === wanted) break
  }
  return { hits: hits.slice(skip, skip + limit), more: hits.length === wanted } as Found
})

/** The ids of all the Points of a workspace that hold `query`. */
export const pointsHolding = Effect.fnUntraced(function* (root: string, query: string) {
  const pattern = patternFor(query)
  const ids = yield* (yield* PointStore).candidates(root, query)
  return yield* Effect.filter(ids, (id) => Effect.map(hitsIn(root, id, pattern, 1), (hits) => hits.length > 0))
})
