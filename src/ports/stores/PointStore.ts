/**
 * Where each workspace's Points are kept. `root` names the workspace, and a `place` counts a Point's events from 0.
 * Points come back exactly as they were stored: whoever shows one masks its secrets. Each change is all or nothing.
 */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Point, StoredEvent } from "../Point.ts"
import type { StoreError } from "./StoreError.ts"

export interface SessionHead {
  /** The session's latest Point, or the one that it inherited until it has one of its own. */
  readonly point: Point
  /** The id of the Point that the session started from, if any. */
  readonly inherited: string | null
  /** Whether the session's own log has the events of that Point. A fork's does; a continuation's does not. */
  readonly forked: boolean
}

export interface StoredSession {
  readonly id: string
  /** The id of its head. */
  readonly head: string
  /** Where its host keeps it, if that is known. */
  readonly log: string | null
}

export interface NewPoint {
  readonly point: Point
  readonly events: ReadonlyArray<StoredEvent>
  /** Each event as the JSON that was hashed. */
  readonly bodies: ReadonlyArray<string>
  /** Each event as the text that a search looks in. They are made as they are asked for. */
  readonly texts: Iterable<string>
}

export interface EventInPoint {
  /** The id of the Point. */
  readonly id: string
  readonly place: number
  readonly event: StoredEvent
}

export interface EventSearch<A> {
  /** A store may skip the events that cannot hold this text, in any case. */
  readonly text: string
  /** Looks only in this Point and its ancestors. */
  readonly within?: string | undefined
  /** Decides whether an event matches: gives the result for it, or undefined. */
  readonly match: (candidate: EventInPoint) => A | undefined
  readonly limit: number
  readonly onePerPoint?: boolean
}

type Stored<A> = Effect.Effect<A, StoreError>

export interface PointStoreService {
  /** Oldest first, so a parent always comes before its children. */
  readonly list: (root: string) => Stored<Array<Point>>
  /** The Points whose ids start with `prefix`, which is not empty. Two at most: enough to tell that it is ambiguous. */
  readonly find: (root: string, prefix: string) => Stored<Array<Point>>
  /** A Point and its ancestors, oldest first. */
  readonly chain: (root: string, id: string) => Stored<Array<Point>>
  /** As `find`, but only in the chain of `id`, and giving ids. */
  readonly findInChain: (root: string, id: string, prefix: string) => Stored<Array<string>>
  /** The results for the matching events, newest first. */
  readonly search: <A>(root: string, search: EventSearch<A>) => Stored<Array<A>>

  /** Up to `count` events, starting at the place `from`. With `forWords`, long results and context may be left out. */
  readonly events: (
    root: string,
    id: string,
    from: number,
    count: number,
    forWords?: boolean,
  ) => Stored<Array<StoredEvent>>
  /** All of a Point's events as JSON, byte for byte as they were hashed. */
  readonly bodies: (root: string, id: string) => Stored<Array<string>>
  /** The last assistant event before `place`. It has the call that a tool result at `place` answers. */
  readonly assistantEventBefore: (root: string, id: string, place: number) => Stored<StoredEvent | undefined>
  /** The places of the user's own messages, and of those in which the host repeats the user's goal. */
  readonly promptPlaces: (root: string, id: string) => Stored<Array<number>>

  readonly head: (root: string, session: string) => Stored<SessionHead | undefined>
  /** Each session that has a head. An imported Point that did not become its session's head is listed as one more. */
  readonly sessions: (root: string) => Stored<ReadonlyArray<StoredSession>>

  /** Adds a Point as its session's head. False, and nothing is added, if the head is no longer `expectedHead`. */
  readonly append: (root: string, made: NewPoint, expectedHead: string | undefined, log?: string) => Stored<boolean>
  /** Makes the Point `id` the head of a session that has none yet. */
  readonly inherit: (
    root: string,
    session: string,
    id: string,
    how: { readonly forked: boolean; readonly log?: string | undefined },
  ) => Stored<void>
  /**
   * Adds the Points that are not there yet, and says how many that was. Parents must come first. `becomesHead` is
   * given each Point and the id of its session's head at that moment.
   */
  readonly addAll: (
    root: string,
    points: ReadonlyArray<NewPoint>,
    becomesHead: (point: Point, head: string | undefined) => boolean,
  ) => Stored<number>
  /** Removes the Points that `choose` picks from the list, and gives them. Nothing is added while it chooses. */
  readonly remove: (
    root: string,
    choose: (points: Array<Point>, sessions: ReadonlyArray<StoredSession>) => Array<Point>,
  ) => Stored<Array<Point>>
  /** A sentence for each fault in the store's own structure. Hashes are the caller's to check. */
  readonly checkIntegrity: (root: string) => Stored<Array<string>>
}

export class PointStore extends Context.Service<PointStore, PointStoreService>()("dsh-belay/points/PointStore") {}
