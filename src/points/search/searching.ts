/** Finds text in Points. The store narrows down the events, and the text of each decides whether it matches. */
import * as Effect from "effect/Effect"
import { escape as escapeRegExp } from "effect/RegExp"
import * as Schema from "effect/Schema"
import { MASK } from "../../text/secrets/secretShapes.ts"
import { type EventInPoint, PointStore } from "../../ports/stores/PointStore.ts"
import { findPoint, isSecondHalf, maskedText, type Place } from "../digest/reading.ts"
import { eventText, excerpt, headingOf, labelOf } from "../digest/transcript.ts"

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

const SNIPPET_CHARS = 240
const SNIPPET_LEAD = 80
/** A match this far into an event is read from a little before it, and not from the event's start. */
const FAR = 4000
const READING_LEAD = 1000

const backFrom = (text: string, at: number, chars: number): number =>
  Math.max(0, at - chars - Number(isSecondHalf(text, at - chars)))

/** Where the match at `at` in `text` is in `masked`, which has the same lines. It may itself be masked. */
const placeIn = (masked: string, text: string, at: number, pattern: RegExp): number => {
  if (masked === text) return at
  const number = text.slice(0, at).split("\n").length - 1
  const lines = masked.split("\n", number + 1)
  const line = lines.pop() ?? ""
  const start = lines.reduce((sum, { length }) => sum + length + 1, 0)
  const column = line.search(pattern)
  return start + (column >= 0 ? column : Math.max(0, line.indexOf(MASK)))
}

export const patternFor = (query: string): RegExp => new RegExp(escapeRegExp(query), "iu")

export const toHit = Effect.fnUntraced(function* (root: string, { id, place, event }: EventInPoint, pattern: RegExp) {
  const text = eventText(event)
  const at = text.search(pattern)
  const masked = yield* maskedText(root, id, place, event)
  const shownAt = placeIn(masked, text, at, pattern)
  return {
    point: id,
    from: place + 1,
    label: labelOf(headingOf(event)),
    snippet:
      (shownAt > SNIPPET_LEAD ? "…" : "") +
      excerpt(masked.slice(backFrom(masked, shownAt, SNIPPET_LEAD)), SNIPPET_CHARS),
    offset: at > FAR ? backFrom(text, at, READING_LEAD) : 0,
    title: (yield* findPoint(root, id)).title,
  } satisfies Hit
})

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

export const searchPoints = Effect.fnUntraced(function* (root: string, query: string, options: SearchOptions) {
  const { within, limit, skip = 0 } = options
  const pattern = patternFor(query)
  const match = (candidate: EventInPoint) => (pattern.test(eventText(candidate.event)) ? candidate : undefined)
  const found = yield* (yield* PointStore).search(root, { text: query, within, match, limit: skip + limit + 1 })
  const hits = yield* Effect.forEach(found.slice(skip, skip + limit), (each) => toHit(root, each, pattern))
  return { hits, more: found.length > skip + limit } as Found
})
