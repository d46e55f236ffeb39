/**
 * The port to a workspace's history. It holds the latest snapshot whole, and a log of the changes that led there, each
 * with the turns that made it. An earlier snapshot is a place in that log. File contents are stored once, by hash.
 */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { StoreError } from "./StoreError.ts"

/** What is at a path. Only a `file` and a `link` have stored content. An `ignored` folder stands for all that is in it. */
export interface Entry {
  readonly kind: "file" | "link" | "folder" | "ignored" | "secret" | "large" | "unreadable"
  /** The hash of stored content. For a file that is not copied, something that differs when the file does. */
  readonly id: string
  /** A file's permission bits, where the file system has them. */
  readonly mode?: number | undefined
}

/** `null` is a path with nothing at it. */
export interface Step {
  readonly path: string
  readonly before: Entry | null
  readonly after: Entry | null
}

export interface Author {
  readonly agent: string
  /** Missing for a write by an agent that was in no turn. */
  readonly turn?: string | undefined
}

export interface Change extends Step {
  readonly time: number
  /** Empty for the user's change. With several, any one of them may have made it. */
  readonly by: ReadonlyArray<Author>
  /** Set if it is known only that these turns were open, or that their tools ran at the same time. */
  readonly unsure?: boolean | undefined
}

export interface LoggedChange extends Change {
  /** Its place in the log. No number is used twice. */
  readonly seq: number
}

/** A write by one of Belay's own tools, which the next snapshot turns into a change. */
export interface ToolWrite extends Step {
  readonly id: string
  readonly time: number
  readonly by: Author
  /** It is noted before it is made, so one that is not done may be under way, or its process dead. */
  readonly done: boolean
}

export interface KnownFile {
  readonly entry: Entry
  /** While a stat gives this, the file need not be read again. */
  readonly version?: string | number | undefined
}

export interface StoredTurn {
  readonly id: string
  readonly agent: string
  readonly label: string
  readonly startedAt: number
  /** The end of the log when it began. All its changes come later. */
  readonly since: number
  /** A turn is `starting` until its first snapshot is taken. Only a rewind is ever `applying`. */
  readonly state: "starting" | "open" | "applying" | "ended" | "interrupted"
  /** The process that runs it. `null` once that has let go of it, and missing for a turn that outlives processes. */
  readonly process?: string | null | undefined
  readonly reportsTools?: boolean | undefined
  /** How many of the host's tools that may write are running. Missing until one has run. */
  readonly runningTools?: number | undefined
  /** Why it has no snapshots. */
  readonly problem?: string | undefined
  /** For a rewind: the turns that it takes back, or the Point whose files it restores. */
  readonly rewinds?: { readonly turns: ReadonlyArray<string>; readonly point?: string | undefined } | undefined
  /** While a rewind is `applying`: all that it writes. */
  readonly steps?: ReadonlyArray<Step> | undefined
  /** What the model has yet to be told of a rewind. */
  readonly notice?: string | undefined
}

export interface LiveTurn extends StoredTurn {
  /** When it was last known to be running. */
  readonly aliveAt: number
}

export interface Head {
  /** Differs whenever the latest snapshot does. */
  readonly revision: string
  /** When the latest whole snapshot was begun. */
  readonly takenAt: number
}

/** Saved all or nothing. In each map, `null` removes. */
export interface Batch {
  readonly head?: Head | undefined
  /** The revision that `head` follows. With any other in its place, the store was lost meanwhile, and the save fails. */
  readonly follows?: string | undefined
  readonly contents?: ReadonlyMap<string, Uint8Array>
  readonly files?: ReadonlyMap<string, KnownFile | null>
  readonly newChanges?: ReadonlyArray<Change>
  readonly changes?: ReadonlyMap<number, Change | null>
  readonly writes?: ReadonlyMap<string, ToolWrite | null>
  readonly turns?: ReadonlyMap<string, StoredTurn | null>
  /** By turn. Kept apart from the turn's record, so that it can be saved without the workspace's lock. */
  readonly aliveAt?: ReadonlyMap<string, number>
  /** By Point: the end of the log at its stash. */
  readonly pins?: ReadonlyMap<string, number | null>
}

type Stored<A> = Effect.Effect<A, StoreError>

/** Reading a workspace that has no history creates nothing. Long lists come in pages, the last of them empty. */
export interface SnapshotStoreService {
  readonly save: (root: string, batch: Batch) => Stored<void>
  readonly head: (root: string) => Stored<Head | undefined>
  readonly files: (root: string, afterPath: string) => Stored<ReadonlyArray<readonly [string, KnownFile]>>
  readonly changes: (root: string, afterSeq: number) => Stored<ReadonlyArray<LoggedChange>>
  readonly lastSeq: (root: string) => Stored<number>
  /** Oldest first, as are the turns. */
  readonly writes: (root: string) => Stored<ReadonlyArray<ToolWrite>>
  readonly turns: (root: string, which: "all" | "unfinished" | "untold") => Stored<ReadonlyArray<LiveTurn>>
  readonly pins: (root: string) => Stored<ReadonlyMap<string, number>>
  /** `undefined` if it is gone or damaged. */
  readonly content: (root: string, hash: string) => Stored<Buffer | undefined>
  /** Each with the bytes that it takes up. */
  readonly contents: (root: string, afterHash: string) => Stored<ReadonlyArray<{ hash: string; size: number }>>
  /** Spares those that a tool's write has named meanwhile. */
  readonly removeContents: (root: string, hashes: ReadonlyArray<string>) => Stored<void>
  readonly bytes: (root: string) => Stored<number>
}

export class SnapshotStore extends Context.Service<SnapshotStore, SnapshotStoreService>()(
  "dsh-belay/ports/SnapshotStore",
) {}

export const isUnfinished = ({ state }: StoredTurn): boolean => state !== "ended" && state !== "interrupted"
