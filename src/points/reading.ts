/** Pages through a Point. Whoever calls has already decided that it may be seen. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Point } from "./events.ts"
import { PointStore } from "./PointStore.ts"
import { eventText, excerpt, type Heading, headingOf, plainText } from "./transcript.ts"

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
  const [point, other] = yield* (yield* PointStore).find(root, prefix)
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

/** Whether a cut at `at` would split a character in two. */
export const isSecondHalf = (text: string, at: number): boolean => (text.codePointAt(at - 1) ?? 0) > 0xffff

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

/** Where the user's requests are, an even spread of them where there are many, and the answers between them. */
export const outlineOf = Effect.fnUntraced(function* (root: string, { id, eventCount }: Point) {
  const store = yield* PointStore
  const prompts = yield* store.promptPlaces(root, id)
  const stride = Math.ceil(prompts.length / OUTLINE_ROWS)
  const listed = prompts.filter((_, index) => index % stride === 0)
  const places = new Set([...listed.flatMap((place) => [place - 1, place]), eventCount - 1])
  const rows = yield* Effect.forEach(
    [...places].filter((place) => place >= 0),
    (place) =>
      Effect.map(store.events(root, id, place, 1), ([stored]) => {
        const answer = stored?.type === "assistant" ? plainText(stored.content) : ""
        const text = stored && listed.includes(place) ? eventText(stored) : answer && `Answer: ${answer}`
        return text ? [{ event: place + 1, text: excerpt(text, 80) }] : []
      }),
  )
  return rows.flat() as Outline
})
