/**
 * Turns the part of a log that follows a cursor into a Point's events. It fails on the first fault, unless told to
 * record faults as gaps. Providers reuse call ids, so a result is matched only against the latest assistant event, and
 * calls that share an id there are answered in order.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { describeCause } from "../../ports/Refusal.ts"
import type {
  AssistantEvent,
  Block,
  Ending,
  EventLog,
  Gap,
  LogEvent,
  Point,
  StoredEvent,
  VisibleEvent,
} from "../../ports/Point.ts"
import { jsonPieces, setFromPieces } from "../../text/largeJson.ts"
import { makePace } from "../../walk/pace.ts"
import {
  CursorLost,
  DanglingCall,
  DuplicateToolIdentity,
  EmptyPoint,
  IncompleteBlock,
  type LogFault,
  MalformedEvent,
  MissingToolIdentity,
  NonContiguousEvents,
  OpenTurn,
  toGap,
} from "./faults.ts"
import { isUniqueMark, markOf, markPaced } from "./hashes.ts"
import { problemWithEvent } from "./schemas.ts"
import { blocksOf, isToolCall } from "../digest/transcript.ts"

export interface ProjectOptions {
  /** The last Point that was made of this log. */
  readonly after?: Pick<Point, "id" | "cursor"> | undefined
  /** Set if the log is known not to have that Point's events, even if the one at its cursor looks the same. */
  readonly isLost?: boolean | undefined
  readonly skipFaults?: boolean | undefined
}

export interface Projected {
  readonly events: ReadonlyArray<StoredEvent>
  /** The same events as JSON. */
  readonly bodies: ReadonlyArray<string>
  readonly cursor: Point["cursor"]
  readonly gaps: ReadonlyArray<Gap>
}

type Call = NonNullable<StoredEvent["call"]>

const isComplete = (block: Block): boolean => {
  const { type, partial, text, name, arguments: args } = block as Record<string, unknown>
  if (type === "text" || type === "reasoning") return !partial && typeof text === "string"
  return !partial && (type !== "tool-call" || (typeof name === "string" && args !== undefined))
}

/** The calls of the latest assistant event that have no result yet, by id, the earliest last. */
class OpenCalls {
  readonly #byId = new Map<string, Array<Call>>()
  readonly #faults: Array<LogFault>

  constructor(faults: Array<LogFault>) {
    this.#faults = faults
  }

  open({ content, interrupted }: AssistantEvent, seq: number): void {
    this.close()
    blocksOf(content).forEach((block, index) => {
      if (!isComplete(block)) {
        if (!interrupted) this.#faults.push(new IncompleteBlock({ seq, block: index }))
      } else if (isToolCall(block)) this.#add(block.id, { seq, block: index, name: block.name })
    })
  }

  #add(callId: unknown, call: Call): void {
    if (typeof callId !== "string") this.#faults.push(new MissingToolIdentity({ seq: call.seq }))
    else if (this.#byId.has(callId)) this.#byId.get(callId)?.unshift(call)
    else this.#byId.set(callId, [call])
  }

  answer(callId: unknown, seq: number): Call | undefined {
    if (typeof callId !== "string") {
      this.#faults.push(new MissingToolIdentity({ seq }))
      return undefined
    }
    const waiting = this.#byId.get(callId)
    if (!waiting) this.#faults.push(new MissingToolIdentity({ seq, callId }))
    else if (waiting.length === 0) this.#faults.push(new DuplicateToolIdentity({ seq, callId }))
    return waiting?.pop()
  }

  close(): void {
    for (const [callId, waiting] of this.#byId) {
      for (const { seq, name } of waiting) this.#faults.push(new DanglingCall({ seq, callId, tool: name }))
    }
    this.#byId.clear()
  }
}

const hasMark = (event: LogEvent | undefined, mark: string): boolean =>
  problemWithEvent(event) === undefined && markOf(event as VisibleEvent) === mark

interface Tail {
  /** The index in the log of `events[0]`. */
  readonly start: number
  /** The `seq` that it should have, if that is known. */
  readonly expected: number | undefined
  readonly events: ReadonlyArray<LogEvent>
}

const tailAfter = Effect.fnUntraced(function* (log: EventLog, { at, mark }: Point["cursor"]) {
  const from = (place: number, [last, ...events]: ReadonlyArray<LogEvent>): Tail => ({
    start: place + 1,
    expected: (last?.seq ?? place) + 1,
    events,
  })
  const usual = log.slice(at)
  if (!problemWithEvent(usual[0]) && (yield* markPaced(usual[0] as VisibleEvent)) === mark) return from(at, usual)
  if (!isUniqueMark(mark)) return undefined
  const whole = log.slice(0)
  const moved = whole.findLastIndex((event) => event?.type !== "other" && hasMark(event, mark))
  return moved < 0 ? undefined : from(moved, whole.slice(moved))
})

const collectEvents = Effect.fnUntraced(function* ({ start, expected, events: tail }: Tail, faults: Array<LogFault>) {
  const pace = makePace()
  const events: Array<StoredEvent> = []
  const bodies: Array<string> = []
  const calls = new OpenCalls(faults)
  let openTurn: number | undefined
  let lastKept = start
  /** How many events were kept before the latest turn began. */
  let beforeTurn = 0

  /** Puts the event at `place`, or says why it has no JSON. */
  function* keepAt(place: number, event: StoredEvent) {
    const pieces: Array<string> = []
    try {
      for (const piece of jsonPieces(event)) {
        pieces.push(piece)
        yield* pace
      }
    } catch (cause) {
      return `it is not JSON (${describeCause(cause).split("\n")[0]})`
    }
    events[place] = event
    setFromPieces(bodies, place, pieces)
    return undefined
  }

  function* endTurn(ending: Ending) {
    const last = { ...events.at(-1)!, ending }
    if (events.length > beforeTurn && !problemWithEvent(last)) yield* keepAt(events.length - 1, last)
  }

  /** Keeps the event, or says what is wrong with it. */
  function* tryToKeep(event: VisibleEvent, seq: number) {
    const problem = problemWithEvent(event)
    if (problem) return problem
    if (event.type === "assistant") calls.open(event, seq)
    const call = event.type === "tool-result" ? calls.answer(event.callId, seq) : undefined
    return yield* keepAt(events.length, { ...event, seq, call })
  }

  for (const [index, event] of tail.entries()) {
    const seq = Number.isSafeInteger(event?.seq) ? (event.seq as number) : (expected ?? start + index)
    if (expected !== undefined && seq !== expected) faults.push(new NonContiguousEvents({ seq, expected }))
    expected = seq + 1
    if (event?.type === "turn-start" || event?.type === "turn-end") {
      if (event.type === "turn-start" && openTurn !== undefined) faults.push(new OpenTurn({ seq: openTurn }))
      if (event.type === "turn-end" && event.ending) yield* endTurn(event.ending)
      beforeTurn = events.length
      openTurn = event.type === "turn-start" ? seq : undefined
      calls.close()
    } else if (event?.type !== "other") {
      const detail = yield* tryToKeep(event as VisibleEvent, seq)
      if (detail) faults.push(new MalformedEvent({ seq, detail }))
      else lastKept = start + index
    }
  }
  if (openTurn !== undefined) faults.push(new OpenTurn({ seq: openTurn }))
  calls.close()
  return { events, bodies, lastKept }
})

const project = Effect.fn("Projection.project")(function* (log: EventLog, options: ProjectOptions = {}) {
  const { after, isLost, skipFaults } = options
  if (typeof log?.slice !== "function" || typeof log === "string") {
    return yield* new MalformedEvent({ seq: 0, detail: "the log is not an array of events" })
  }
  const faults: Array<LogFault> = []
  const found = after && !isLost ? yield* tailAfter(log, after.cursor) : undefined
  if (after && !found) faults.push(new CursorLost({ seq: after.cursor.at, point: after.id }))
  const tail = found ?? { start: 0, expected: undefined, events: log.slice(0) }
  const { events, bodies, lastKept } = yield* collectEvents(tail, faults)
  if (faults[0] && !skipFaults) return yield* faults[0]
  const last = events.at(-1)
  if (!last) return yield* new EmptyPoint({ seq: tail.expected ?? 0 })
  return { events, bodies, cursor: { at: lastKept, mark: yield* markPaced(last) }, gaps: faults.map(toGap) }
})

export class Projection extends Context.Service<
  Projection,
  { readonly project: (log: EventLog, options?: ProjectOptions) => Effect.Effect<Projected, LogFault | EmptyPoint> }
>()("dsh-belay/points/Projection") {
  static readonly layer: Layer.Layer<Projection> = Layer.succeed(Projection, { project })
}
