/** The port to what `Files` does not tell about this machine's disk: how far to trust it, and a faster way to scan it. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { FileError, FileRef, Files, FolderEntry } from "./Files.ts"

/** How long after a change another may get the same time: a kernel tick, or two seconds where times are whole. */
export const clockTickMs = (wholeSeconds: boolean): number => (wholeSeconds ? 2000 : 20)

export type Version = string | number

export interface EntryInfo {
  readonly isFile: boolean
  readonly size: number
  /** `undefined` while a further change might leave it the same. */
  readonly version: Version | undefined
}

/** A folder and all below it, by relative paths. What cannot be read is `undefined`: one bad file never fails a scan. */
export interface Tree {
  /** The folder's path on this machine, where git can see it, if all that is in it may be seen. */
  readonly localPath: string | undefined
  /** How many requests are worth having in flight. */
  readonly concurrency: number
  /** Where some entries may not be seen: whether this one may. It is asked before the entry is listed or given to `stat`. */
  readonly isVisible?: (path: string, entry: FolderEntry) => Effect.Effect<boolean>
  readonly list: (folder: string) => Effect.Effect<ReadonlyArray<FolderEntry> | undefined>
  readonly stat: (path: string) => Effect.Effect<EntryInfo | undefined>
  /** The same, where it needs no waiting. An effect for each of thousands of files costs as much as their stats do. */
  readonly statNow?: (path: string) => EntryInfo | undefined
  /** The bytes are only lent to `use`: reading every file into one buffer spares the garbage collector. */
  readonly read: <A>(path: string, maxBytes: number, use: (bytes: Buffer) => A) => Effect.Effect<A | undefined>
}

/** The most files and folders that a scan meets. A listing may stop just past it. */
export const MAX_ENTRIES = 150_000

export class LocalDisk extends Context.Service<
  LocalDisk,
  {
    /** Whether a stat of this local path may be out of date, as on a network mount. */
    readonly mayBeStale: (path: string) => boolean
    /**
     * Reads the folder straight from the disk, or gives `undefined` if that could show something that `Files` hides.
     * `pace` is run between the pieces of a long listing.
     */
    readonly openTree: (root: FileRef, pace: Effect.Effect<void>) => Effect.Effect<Tree | undefined, FileError, Files>
  }
>()("dsh-belay/ports/LocalDisk") {}
