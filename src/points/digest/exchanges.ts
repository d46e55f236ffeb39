/** The user's requests in a chain of Points, each with how it ended. They are read from the events, so old Points have them too. */
import * as Effect from "effect/Effect"
import type { Ending, Point, StoredEvent } from "../../ports/Point.ts"
import { PointStore } from "../../ports/stores/PointStore.ts"
import { blocksOf, endingOf, isToolCall, plainText, requestIn } from "./transcript.ts"

interface Outcome {
  /** What the model said last, unless it went on to call a tool. Empty if it gave no answer. */
  readonly answer: string
  readonly ending?: Ending | undefined
}

/** The texts are whole, and not masked. */
export interface Exchange extends Outcome {
  readonly request: string
}

export interface History {
  /** The first exchange and then the newest, in order of time. */
  readonly exchanges: ReadonlyArray<Exchange>
  /** How many more there were. */
  readonly unlisted: number
}

/** A Point's record lists at most this many requests, and a digest as many exchanges. */
export const KEPT_REQUESTS = 24
/** A host may put several messages of its own between an answer and the next request. */
const LOOK_BACK = 8

/** How the events from the place `start` up to `end` ended. Undefined if they are only the host's own messages. */
const outcomeOf = Effect.fnUntraced(function* (root: string, id: string, start: number, end: number) {
  const from = Math.max(start, end - LOOK_BACK)
  const events = yield* (yield* PointStore).events(root, id, from, end - from)
  const last = events.findLast((event) => event.type !== "context" || event.ending || requestIn(event))
  if (!last) return undefined
  const isAnswer = last.type === "assistant" && !blocksOf(last.content).some(isToolCall)
  return { answer: isAnswer ? plainText(last.content).trim() : "", ending: endingOf(last) } as Outcome
})

const promptAt = (root: string, id: string, place: number) =>
  PointStore.use((store) => Effect.map(store.events(root, id, place, 1), ([event]) => event as StoredEvent))

/** Stands for a request that has only an image, say. */
export const NO_TEXT = "(no text)"

const textOf = (prompt: StoredEvent): string => requestIn(prompt) || NO_TEXT

/** The first request of a Point, if it has one. */
export const firstExchange = Effect.fnUntraced(function* (root: string, { id, eventCount }: Point) {
  const [place, next = eventCount] = yield* (yield* PointStore).promptPlaces(root, id)
  if (place === undefined) return undefined
  const outcome = yield* outcomeOf(root, id, place, next)
  return { request: textOf(yield* promptAt(root, id, place)), answer: "", ...outcome } as Exchange
})

const countRequests = (root: string, { id, requests }: Point) =>
  requests.length > 0 && requests.length < KEPT_REQUESTS
    ? Effect.succeed(requests.length)
    : PointStore.use((store) => Effect.map(store.promptPlaces(root, id), ({ length }) => length))

/** `chain` runs from the first Point to the newest. */
export const historyOf = Effect.fnUntraced(function* (root: string, chain: ReadonlyArray<Point>) {
  const store = yield* PointStore
  const newestFirst: Array<Exchange> = []
  let unlisted = 0
  let oldest: Point | undefined
  // A Point may begin in the middle of the work on a request. What it says there is that request's outcome.
  let later: Outcome | undefined
  let isAfterGoalRound = false
  for (const point of chain.toReversed()) {
    const isFull = (): boolean => newestFirst.length === KEPT_REQUESTS - 1
    const places = isFull() ? [] : yield* store.promptPlaces(root, point.id)
    let left = isFull() ? yield* countRequests(root, point) : places.length
    let end = point.eventCount
    for (; left > 0 && !isFull(); end = places[--left]!) {
      const prompt = yield* promptAt(root, point.id, places[left - 1]!)
      const request = textOf(prompt)
      // The rounds of one goal are one request.
      const isRepeat = isAfterGoalRound && newestFirst.at(-1)?.request === request
      isAfterGoalRound = prompt.type === "context"
      if (!isRepeat) {
        const outcome = later ?? (yield* outcomeOf(root, point.id, places[left - 1]!, end))
        newestFirst.push({ request, answer: "", ...outcome })
      }
      later = undefined
    }
    if (!isFull()) later ??= yield* outcomeOf(root, point.id, 0, end)
    if (left > 0) oldest = point
    unlisted += left
  }
  const first = oldest ? yield* firstExchange(root, oldest) : later && { request: "(no request)", ...later }
  const exchanges = [...(first ? [first] : []), ...newestFirst.reverse()]
  return { exchanges, unlisted: Math.max(0, unlisted - 1) } as History
})
