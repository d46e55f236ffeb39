/**
 * A session's dealings with Points: stash, continue, and read its own ancestry. The session is `Caller.agent`, and the
 * workspace `Caller.root`.
 */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { resolve } from "node:path"
import { Caller } from "../ports/Caller.ts"
import { trackerIfAny } from "../ports/ChangeTracker.ts"
import { Files, type FilesService } from "../ports/Files.ts"
import { findStart, repeatsStartOf } from "./log/branching.ts"
import { makeDigest } from "./digest/digest.ts"
import { digestSource } from "./digest/digestSource.ts"
import { KEPT_REQUESTS } from "./digest/exchanges.ts"
import { Sights } from "../ports/Sights.ts"
import type { EventLog, Point, StashOptions, StoredEvent, SubagentLog } from "../ports/Point.ts"
import { EmptyPoint } from "./log/faults.ts"
import { Git } from "../ports/Git.ts"
import { cursorsIn, hashEventsPaced, pointId } from "./log/hashes.ts"
import { maskedExcerpt, maskPoint } from "./digest/masking.ts"
import { PointStore } from "../ports/stores/PointStore.ts"
import { Projection } from "./log/Projection.ts"
import { findPoint, MADE_TITLE_CHARS, outlineOf, type Page, type Place, readPage, UNTITLED } from "./digest/reading.ts"
import { type Found, type SearchOptions, searchPoints } from "./search/searching.ts"
import { recordFiles } from "./log/touchedFiles.ts"
import { eventText, plainText, requestIn } from "./digest/transcript.ts"

/** Says nothing of the id, so that a session cannot tell another's Point from one that does not exist. */
export class NotInAncestry extends Schema.TaggedError<NotInAncestry>()("NotInAncestry", {}) {
  readonly code = "E_NOT_IN_ANCESTRY"
  override get message(): string {
    return "This session's ancestry has no Point with that id. Use a whole id from the digest or from point_search."
  }
}

export class AlreadyStarted extends Schema.TaggedError<AlreadyStarted>()("AlreadyStarted", {
  session: Schema.String,
  point: Schema.String,
}) {
  readonly code = "E_ALREADY_STARTED"
  override get message(): string {
    return `Session ${this.session} already stands at Point ${this.point}. Continue in a new session.`
  }
}

export interface HostOptions {
  /** Where the host keeps the session. Once that is gone, the session no longer keeps its Points from a prune. */
  readonly logPath?: string | undefined
}

export interface HostStashOptions extends StashOptions, HostOptions {
  readonly host?: Point["host"] | undefined
  /** All of the session's subagents. The files that they touched since its last Point count as its own. */
  readonly subagents?: ReadonlyArray<SubagentLog> | undefined
  /** Where the session works, if not in the workspace's own folder. The Point's files to restore are those there. */
  readonly worktree?: { readonly folder: string; readonly files: FilesService } | undefined
}

const TITLE_CHARS = 120
const REQUEST_CHARS = 240
const ANSWER_CHARS = 600

/** The first request, and the latest ones. A long log's others are never looked at. */
const keptRequests = (events: ReadonlyArray<StoredEvent>): Array<string> => {
  const first = events.findIndex(requestIn)
  const latest: Array<string> = []
  for (let place = events.length - 1; first >= 0 && place > first && latest.length < KEPT_REQUESTS - 1; place--) {
    latest.unshift(...[requestIn(events[place]!)].filter(Boolean))
  }
  return first < 0 ? [] : [requestIn(events[first]!), ...latest]
}

const answerIn = ({ type, content }: StoredEvent): string => (type === "assistant" ? plainText(content).trim() : "")

const summarize = (events: ReadonlyArray<StoredEvent>, title = ""): Pick<Point, "title" | "requests" | "answer"> => {
  const [prompts, answered] = [keptRequests(events), events.findLast(answerIn)]
  return {
    title: maskedExcerpt(title, TITLE_CHARS) || maskedExcerpt(prompts[0] ?? "", MADE_TITLE_CHARS) || UNTITLED,
    requests: prompts.map((prompt) => maskedExcerpt(prompt, REQUEST_CHARS)),
    answer: maskedExcerpt(answered ? answerIn(answered) : "", ANSWER_CHARS),
  }
}

function* textsOf(events: ReadonlyArray<StoredEvent>): Generator<string> {
  for (const event of events) yield eventText(event)
}

const make = Effect.gen(function* () {
  const store = yield* PointStore
  const git = yield* Git
  const projection = yield* Projection
  const sights = yield* Sights
  const tracker = yield* trackerIfAny
  const withStore = Effect.provideService(PointStore, store)

  const head = Effect.gen(function* () {
    const { root, agent } = yield* Caller
    const found = yield* store.head(root, agent)
    return found && { ...found, point: maskPoint(found.point) }
  })

  /** What each subagent did after the Point `after`. One may still be running, so faults in its log are passed. */
  const workSince = (subagents: ReadonlyArray<SubagentLog>, after: Point | undefined) => {
    const since = after ? Date.parse(after.createdAt) : 0
    const each = ({ agent, events: log }: SubagentLog) =>
      projection.project(log, { skipFaults: true }).pipe(
        Effect.map(({ events }) => events.filter(({ call, time = since }) => !call || time >= since)),
        Effect.orElseSucceed(() => []),
        Effect.map((events) => ({ agent, events })),
      )
    return Effect.map(Effect.forEach(subagents, each), (all) =>
      all.filter(({ events }) => events.some(({ call }) => call)),
    )
  }

  /** A session in a worktree may have worked in the workspace before it moved, so the changes in both are listed. */
  const checkpointSince = Effect.fnUntraced(function* (after: Point | undefined, { worktree }: HostStashOptions) {
    const checkpoint = tracker.checkpoint(after ? Date.parse(after.createdAt) : 0)
    const inWorkspace = yield* checkpoint
    if (!worktree) return inWorkspace
    const inWorktree = yield* checkpoint.pipe(
      Effect.provideService(Caller, { ...(yield* Caller), root: worktree.folder }),
      Effect.provideService(Files, worktree.files),
    )
    const there = inWorktree?.changedPaths.map((path) => resolve(worktree.folder, path)) ?? []
    return { changedPaths: [...(inWorkspace?.changedPaths ?? []), ...there], keepFor: inWorktree?.keepFor }
  })

  const stash = Effect.fn("Points.stash")(function* (log: EventLog, options: HostStashOptions = {}) {
    const { root, agent } = yield* Caller
    // Another stash may land first. This one then starts again from where that one ended.
    while (true) {
      const before = yield* head
      const { parent, abandoned, ...start } = yield* findStart(root, agent, log, before)
      const { events, bodies, cursor, gaps } = yield* projection.project(log, {
        ...start,
        skipFaults: options.skipFaults,
      })
      if (abandoned && (yield* repeatsStartOf(root, abandoned, events)))
        return yield* new EmptyPoint({ seq: cursor.at + 1 })
      const delegated = yield* workSince(options.subagents ?? [], start.after)
      const checkpoint = yield* checkpointSince(start.after, options)
      const files = recordFiles(root, [{ agent, events }, ...delegated], checkpoint?.changedPaths)
      const fields = {
        ...summarize(events, options.title ?? undefined),
        parents: parent === undefined ? [] : [parent],
        session: agent,
        createdAt: new Date(yield* Clock.currentTimeMillis).toISOString(),
        commit: (yield* Files).local ? yield* git.head(options.host?.folder ?? root) : null,
        host: options.host ?? {},
        eventCount: events.length,
        eventsHash: yield* hashEventsPaced(bodies),
        cursor,
        files: yield* Effect.provideService(files, Sights, sights),
        gaps,
        ...(options.subagents && { subagents: delegated.length }),
      }
      const point: Point = { id: pointId(fields), ...fields }
      const made = { point, events, bodies, texts: { [Symbol.iterator]: () => textsOf(events) } }
      if (!(yield* store.append(root, made, before?.point.id, options.logPath))) continue
      if (checkpoint?.keepFor) yield* checkpoint.keepFor(point.id, root)
      return point
    }
  }, withStore)

  const digest = Effect.fn("Points.digest")(function* (id: string) {
    const { root } = yield* Caller
    return yield* makeDigest(yield* digestSource(root, (yield* findPoint(root, id)).id))
  }, withStore)

  const continueFrom = Effect.fn("Points.continueFrom")(function* (id: string, { logPath }: HostOptions = {}) {
    const { root, agent } = yield* Caller
    const point = yield* findPoint(root, id)
    yield* store.inherit(root, agent, point.id, { forked: false, log: logPath })
    const now = yield* head
    // The Point was pruned a moment ago. Looking it up again fails with the right error.
    if (!now) return yield* findPoint(root, point.id)
    return now.inherited === point.id ? point : yield* new AlreadyStarted({ session: agent, point: now.point.id })
  }, withStore)

  const fork = Effect.fn("Points.fork")(function* (parent: string, inherited: EventLog, { logPath }: HostOptions = {}) {
    const { root, agent } = yield* Caller
    const source = yield* store.head(root, parent)
    if (!source || (yield* head)) return
    const holds = cursorsIn(inherited)
    let owner = parent
    // Whether the parent's log holds the events of `owner`'s Points.
    let copied = true
    for (const point of (yield* store.chain(root, source.point.id)).reverse()) {
      // Above a session's own Points are those of the session that it was forked from, or that it continues.
      if (point.session !== owner) {
        copied = (yield* store.head(root, owner))?.forked ?? false
        owner = point.session
      }
      if (!copied || holds(point.cursor)) {
        return yield* store.inherit(root, agent, point.id, { forked: copied, log: logPath })
      }
    }
  })

  const read = Effect.fn("Points.read")(function* (id: string, start?: Place | "outline") {
    const { root } = yield* Caller
    const headId = (yield* head)?.point.id
    const [found, other] = headId ? yield* store.findInChain(root, headId, id) : []
    if (!found || other) return yield* new NotInAncestry()
    const point = yield* findPoint(root, found)
    if (start === "outline") {
      return {
        point,
        outline: yield* outlineOf(root, point),
        ...({ entries: [], next: { from: 1, offset: 0 } } as Page),
      }
    }
    const page = yield* readPage(root, point, start ?? { from: 1, offset: 0 }, { exact: true })
    return { point, outline: !start && page.next ? yield* outlineOf(root, point) : [], ...page }
  }, withStore)

  const search = Effect.fn("Points.search")(function* (query: string, options: Omit<SearchOptions, "within">) {
    const within = (yield* head)?.point.id
    if (!within) return { hits: [], more: false } as Found
    return yield* searchPoints((yield* Caller).root, query, { ...options, within })
  }, withStore)

  return {
    /** The session's latest Point, or the one that it inherited; undefined where it has no ancestry. */
    head,
    /** Saves what the log holds beyond the session's last Point. The log is always the whole one; a rewound one starts a branch. */
    stash,
    /** Makes a Point of the workspace the ancestry of a session that has none. Asking again changes nothing. */
    continueFrom,
    /** For a session whose log starts as a copy of `parent`'s: inherits the Points that lie wholly in the copied events. */
    fork,
    /** What a session that continues from a Point is told, with the files as they are now. */
    digest,
    /** A page of an ancestor. Without `start`, the first page, with an outline if more follow; or only that. */
    read,
    search,
  }
})

export class Points extends Context.Service<Points, Effect.Success<typeof make>>()("dsh-belay/points/Points") {
  /** Over a `PointStore` and a `Projection` of the caller's choice. */
  static readonly layerWithoutDependencies: Layer.Layer<Points, never, PointStore | Projection | Git> = Layer.effect(
    Points,
    make,
  )
}
