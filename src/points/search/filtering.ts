/** Finds text for a person who looks through a workspace's Points. What the host adds to every conversation does not count. */
import * as Effect from "effect/Effect"
import type { Point, StoredEvent } from "../../ports/Point.ts"
import { type EventInPoint, PointStore } from "../../ports/stores/PointStore.ts"
import { eventText, requestIn } from "../digest/transcript.ts"
import { patternFor, toHit } from "./searching.ts"

export interface Holder {
  readonly id: string
  /** The Point's last event that holds the text, counted from 1. */
  readonly event: number
  /** Masked. Only the newest Points get one, since masking costs far more than finding. */
  readonly snippet?: string
}

const MAX_SNIPPETS = 200
const MAX_MATCHES = 1000
const EVENTS_AT_ONCE = 256

/** Of the host's own messages, only a goal and a subagent's report belong to the work. */
const ownText = (event: StoredEvent): string =>
  event.type !== "context" || String(Object(event.source).kind).startsWith("subagent")
    ? eventText(event)
    : requestIn(event)

/** All the Points of a workspace that hold `query`, newest first. */
export const pointsHolding = Effect.fnUntraced(function* (root: string, query: string) {
  const pattern = patternFor(query)
  const kept = new Map<string, EventInPoint>()
  const match = (found: EventInPoint): Holder | undefined => {
    if (!pattern.test(ownText(found.event))) return undefined
    if (kept.size < MAX_SNIPPETS) kept.set(found.id, found)
    return { id: found.id, event: found.place + 1 }
  }
  const holders = yield* (yield* PointStore).search(root, { text: query, match, limit: Infinity, onePerPoint: true })
  return yield* Effect.forEach(holders, (holder) => {
    const found = kept.get(holder.id)
    if (!found) return Effect.succeed(holder)
    return Effect.map(toHit(root, found, pattern), ({ snippet }): Holder => ({ ...holder, snippet }))
  })
})

/** The events of one Point that hold `query`, in order and counted from 1. Of very many, the last ones. */
export const eventsHolding = Effect.fnUntraced(function* (root: string, { id, eventCount }: Point, query: string) {
  const pattern = patternFor(query)
  const numbers: Array<number> = []
  for (let end = eventCount; end > 0 && numbers.length < MAX_MATCHES; end -= EVENTS_AT_ONCE) {
    const from = Math.max(0, end - EVENTS_AT_ONCE)
    const events = yield* (yield* PointStore).events(root, id, from, end - from)
    numbers.unshift(...events.flatMap((event, index) => (pattern.test(ownText(event)) ? from + index + 1 : [])))
  }
  return numbers
})
