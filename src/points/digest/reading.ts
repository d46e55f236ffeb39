/** Pages through a Point. Whoever calls has already decided that it may be seen. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Point, StoredEvent } from "../../ports/Point.ts"
import { maskedExcerpt, maskEvent, maskPoint } from "./masking.ts"
import { PointStore } from "../../ports/stores/PointStore.ts"
import { firstExchange, NO_TEXT } from "./exchanges.ts"
import { endingOf, eventText, excerpt, type Heading, headingOf, plainText, requestIn } from "./transcript.ts"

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

export const UNTITLED = "Untitled"
export const MADE_TITLE_CHARS = 60

/** An earlier Belay found no title for work that began with a goal. */
export const withTitle = Effect.fnUntraced(function* (root: string, point: Point) {
  const first = point.title === UNTITLED && point.requests.length === 0 ? yield* firstExchange(root, point) : undefined
  return first && first.request !== NO_TEXT
    ? { ...point, title: maskedExcerpt(first.request, MADE_TITLE_CHARS) }
    : point
})

/** A workspace's Points, oldest first, with their secrets masked. */
export const listPoints = (root: string) =>
  PointStore.use((store) =>
    Effect.flatMap(store.list(root), (points) => Effect.forEach(points, (point) => withTitle(root, maskPoint(point)))),
  )

/** The one Point of a workspace whose id starts with `prefix`, with its secrets masked. */
export const findPoint = Effect.fnUntraced(function* (root: string, prefix: string) {
  const [point, other] = yield* (yield* PointStore).find(root, prefix)
  return point && !other
    ? yield* withTitle(root, maskPoint(point))
    : yield* new UnknownPoint({ id: prefix, ambiguous: other !== undefined })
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
/** What an entry costs besides its text. */
const ENTRY_BYTES = 128
const EVENTS_AT_ONCE = 32

const sizeOf = (text: string): number => Buffer.byteLength(JSON.stringify(text))

/** Whether a cut at `at` would split a character in two. */
export const isSecondHalf = (text: string, at: number): boolean => (text.codePointAt(at - 1) ?? 0) > 0xffff

const startThatFits = (text: string, bytes: number): string => {
  let length = Math.min(text.length, bytes)
  while (sizeOf(text.slice(0, length)) > bytes) length = Math.floor(length * 0.9)
  return text.slice(0, isSecondHalf(text, length) ? length - 1 : length)
}

/** The text of the event at `place`, which counts from 0, with its secrets masked. */
export const maskedText = Effect.fnUntraced(function* (root: string, id: string, place: number, event: StoredEvent) {
  const caller = event.call && (yield* (yield* PointStore).assistantEventBefore(root, id, place))
  return eventText(maskEvent(event, caller))
})

/** Secrets are masked unless the page is `exact`. Offsets count in the text as it is given. */
export const readPage = Effect.fnUntraced(function* (root: string, point: Point, start: Place, { exact = false } = {}) {
  if (start.from > point.eventCount) return yield* new PastTheEnd({ id: point.id, last: point.eventCount })
  const store = yield* PointStore
  const entries: Array<Entry> = []
  let room = PAGE_BYTES
  for (let first = start.from; first <= point.eventCount; first += EVENTS_AT_ONCE) {
    for (const [index, stored] of (yield* store.events(root, point.id, first - 1, EVENTS_AT_ONCE)).entries()) {
      const event = first + index
      const offset = event === start.from ? start.offset : 0
      const heading = headingOf(stored)
      const whole = (exact ? eventText(stored) : yield* maskedText(root, point.id, event - 1, stored)).slice(offset)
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
const OUTLINE_ROW_CHARS = 80

export type Outline = ReadonlyArray<Pick<Entry, "event" | "text">>

const answerIn = (event: StoredEvent): string => {
  const text = event.type === "assistant" ? plainText(event.content) : ""
  const mark = endingOf(event) ? ` (${endingOf(event)})` : ""
  return text ? `Answer${mark}: ${text}` : mark && `No answer${mark}.`
}

/** A table of contents: the user's requests and the answers before them. Of a long Point, every nth request. */
export const outlineOf = Effect.fnUntraced(function* (root: string, { id, eventCount }: Point) {
  const store = yield* PointStore
  const prompts = yield* store.promptPlaces(root, id)
  const stride = Math.ceil(prompts.length / OUTLINE_ROWS)
  const listed = prompts.filter((_, index) => index % stride === 0)
  // An answer is the event before the next request, or the last of all.
  const places = new Set([...listed.flatMap((place) => [place - 1, place]), eventCount - 1])
  places.delete(-1)
  const rows: Array<Outline[number]> = []
  for (const place of places) {
    const [stored] = yield* store.events(root, id, place, 1)
    const text = stored && (listed.includes(place) ? requestIn(stored) || eventText(stored) : answerIn(stored))
    if (text) rows.push({ event: place + 1, text: maskedExcerpt(text, OUTLINE_ROW_CHARS) })
  }
  return rows as Outline
})
