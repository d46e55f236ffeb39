/**
 * Finds the Point that a stash follows. That is the session's latest, unless the host has rewound its conversation:
 * then it is the last one that the log still holds whole, and the new Point starts a branch from there.
 */
import * as Effect from "effect/Effect"
import type { EventLog, LogEvent, Point, StoredEvent, VisibleEvent } from "../../ports/Point.ts"
import { isUniqueMark, markOf, markPaced } from "./hashes.ts"
import { maskEvent } from "../digest/masking.ts"
import { PointStore, type SessionHead } from "../../ports/stores/PointStore.ts"
import { findPoint } from "../digest/reading.ts"
import { makePace } from "../../walk/pace.ts"
import { problemWithEvent } from "./schemas.ts"
import { blocksOf, isToolCall, plainText } from "../digest/transcript.ts"

export interface StashStart {
  readonly parent: string | undefined
  /** The parent, if this log has its events. The new Point then takes only what follows them. */
  readonly after: Point | undefined
  /** Set if the log turns out not to have the events of `after`, even if the one at its cursor looks the same. */
  readonly isLost?: boolean
  /** After a rewind: the child of `parent` that the conversation has left. */
  readonly abandoned?: Point
}

/** How far back from a cursor the log is compared with what is stored. One event is too few: many are just "Done." */
const COMPARED_EVENTS = 64

/** A visible, well-formed event of a log, with its place there and its mark. */
interface IndexedEvent {
  readonly event: VisibleEvent
  readonly place: number
  readonly mark: string
}

const indexEvents = Effect.fnUntraced(function* (events: ReadonlyArray<LogEvent>, start: number) {
  const [indexed, pace] = [[] as Array<IndexedEvent>, makePace()]
  for (const [index, given] of events.entries()) {
    if (given?.type === "other" || problemWithEvent(given)) continue
    // An event that is not JSON has no mark. The projection reports it.
    const mark = yield* Effect.catchDefect(markPaced(given as VisibleEvent), () => Effect.undefined)
    if (mark !== undefined) indexed.push({ event: given as VisibleEvent, place: start + index, mark })
    yield* pace
  }
  return indexed
})

/**
 * A hash of what the user or the model said in an event. Results, reasoning and context are left out, because hosts
 * shorten or replace those without rewinding the conversation.
 */
const spokenHash = ({ type, content }: VisibleEvent): Effect.Effect<string> => {
  if (type !== "user" && type !== "assistant") return Effect.succeed(type)
  const calls = blocksOf(content).flatMap((block) => (isToolCall(block) ? [block.name, block.arguments] : []))
  return markPaced({ type, content: [{ type: "gist", text: plainText(content), calls }] })
}

/** Whether the events `logged`, the last of which is the last of `point`, match those stored in it and its ancestors. */
const matchesStored = Effect.fnUntraced(function* (root: string, point: Point, logged: ReadonlyArray<IndexedEvent>) {
  const store = yield* PointStore
  const byId = isUniqueMark(point.cursor.mark)
  const keyOf = (event: VisibleEvent, place?: number) => (byId ? event.id : (event.seq ?? place))
  const storedHashes = new Map<unknown, Array<string>>()
  for (let [each, left] = [point, logged.length]; ;) {
    for (const event of yield* store.events(root, each.id, Math.max(0, each.eventCount - left), left, true))
      storedHashes.set(keyOf(event), [...(storedHashes.get(keyOf(event)) ?? []), yield* spokenHash(event)])
    left -= each.eventCount
    if (left <= 0 || !each.parents[0]) break
    const parent = yield* findPoint(root, each.parents[0])
    // Without ids, events are paired by place, which only works while the parent was made from this same log.
    if (!byId && (parent.cursor.at >= each.cursor.at || isUniqueMark(parent.cursor.mark))) break
    each = parent
  }
  storedHashes.delete(undefined)
  for (const { event, place } of logged) {
    const stored = storedHashes.get(keyOf(event, place))
    if (!stored || stored.includes(yield* spokenHash(event))) continue
    // A Point that came from a masked export has the masked words.
    if (!stored.includes(yield* spokenHash(maskEvent({ ...event, seq: place }, undefined)))) return false
  }
  return true
})

/** For a log that was rewound into the middle of its first Point: the Point that has the log's first message. */
const pointWithFirstMessage = Effect.fnUntraced(function* (
  root: string,
  points: ReadonlyArray<Point>,
  logged: ReadonlyArray<IndexedEvent>,
) {
  const store = yield* PointStore
  const at = logged.findIndex(({ event }) => event.type !== "context")
  const first = logged[at]
  if (!first) return undefined
  for (const [index, point] of [...points.entries()].reverse()) {
    const isFirstOfSession = points[index - 1]?.session !== point.session
    if (!isFirstOfSession && !isUniqueMark(first.mark)) continue
    const said = (yield* store.events(root, point.id, 0, point.eventCount)).filter(({ type }) => type !== "context")
    if (!(isUniqueMark(first.mark) ? said : said.slice(0, 1)).some((event) => markOf(event) === first.mark)) continue
    // A compaction keeps the first prompt and puts a summary after it. That is not a rewind.
    const isCompacted = logged[at + 1]?.event.type === "context" && logged[at + 2]?.event.type !== "assistant"
    return isCompacted && said[1] && !logged.some(({ mark }) => mark === markOf(said[1]!)) ? undefined : point
  }
  return undefined
})

/** Whether the last two events of `head` are now earlier in the log. The host then dropped old messages: no rewind. */
const wasShiftedEarlier = Effect.fnUntraced(function* (root: string, head: Point, logged: ReadonlyArray<IndexedEvent>) {
  if (head.eventCount < 2 || isUniqueMark(head.cursor.mark)) return false
  const [previous] = yield* (yield* PointStore).events(root, head.id, head.eventCount - 2, 1)
  const previousMark = previous && markOf(previous)
  return logged.some(
    ({ mark, place }, index) =>
      mark === head.cursor.mark && place < head.cursor.at && logged[index - 1]?.mark === previousMark,
  )
})

const findBranch = Effect.fnUntraced(function* (root: string, log: EventLog, { point: head, forked }: SessionHead) {
  const chain = yield* (yield* PointStore).chain(root, head.id)
  const points = forked ? chain : chain.slice(chain.findLastIndex(({ session }) => session !== head.session) + 1)
  const logged = yield* indexEvents(log.slice(0), 0)
  const keyOf = (mark: string, place: number): string => (isUniqueMark(mark) ? mark : `${place} ${mark}`)
  const indexes = new Map(logged.map(({ mark, place }, index) => [keyOf(mark, place), index]))
  const branchFrom = Effect.fnUntraced(function* (after: Point | undefined, abandoned: Point | undefined) {
    if (!abandoned) return { parent: head.id, after } as StashStart
    const rest = after ? logged.slice(indexes.get(keyOf(after.cursor.mark, after.cursor.at))! + 1) : logged
    return (yield* wasShiftedEarlier(root, head, rest)) ? undefined : { parent: abandoned.parents[0], after, abandoned }
  })
  for (const [index, point] of [...points.entries()].reverse()) {
    const end = indexes.get(keyOf(point.cursor.mark, point.cursor.at))
    if (end === undefined) continue
    const recent = logged.slice(Math.max(0, end + 1 - COMPARED_EVENTS), end + 1)
    if (yield* matchesStored(root, point, recent)) return yield* branchFrom(point, points[index + 1])
  }
  const opening = yield* pointWithFirstMessage(root, points, logged)
  return opening && (yield* branchFrom(undefined, opening))
})

export const findStart = Effect.fnUntraced(function* (root: string, session: string, log: EventLog, now?: SessionHead) {
  const head = now?.point
  // A continued session's log starts after its Point; any other log holds the Point's events.
  if (!now || !head || !(now.forked || head.session === session))
    return { parent: head?.id, after: undefined } as StashStart
  const usual: StashStart = { parent: head.id, after: head }
  if (typeof log?.slice !== "function" || typeof log === "string") return usual
  const start = Math.max(0, head.cursor.at + 1 - COMPARED_EVENTS)
  const recent = yield* indexEvents(log.slice(start).slice(0, head.cursor.at + 1 - start), start)
  const isInPlace = recent.at(-1)?.place === head.cursor.at && recent.at(-1)?.mark === head.cursor.mark
  if (isInPlace && (yield* matchesStored(root, head, recent))) return usual
  return ((yield* findBranch(root, log, now)) ?? { ...usual, isLost: true }) as StashStart
})

/** Whether `events` are just the first events of `point`. The log is then an out-of-date copy, and not a new branch. */
export const repeatsStartOf = Effect.fnUntraced(function* (
  root: string,
  point: Point,
  events: ReadonlyArray<StoredEvent>,
) {
  const stored = yield* (yield* PointStore).events(root, point.id, 0, events.length)
  for (const [index, event] of events.entries()) {
    const other = stored[index]
    if (!other || (yield* markPaced(other)) !== (yield* markPaced(event))) return false
    if ((yield* spokenHash(other)) !== (yield* spokenHash(event))) return false
  }
  return true
})
