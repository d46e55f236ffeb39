/** The port to what snapshots need and `Files` lacks: links, permission bits, folders, and names that are not UTF-8. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { FileError, FileRef, Files, FolderEntry } from "./Files.ts"

export interface PathInfo {
  readonly type: FolderEntry["type"]
  readonly size: number
  readonly mode?: number | undefined
  readonly version: string | number
  /** False while a further change might leave the version as it is. */
  readonly settled: boolean
  readonly changedAt?: number | undefined
}

/**
 * A workspace by relative paths, with `/`. It follows no link. What cannot be read is `undefined`. In a name, a byte
 * that is not UTF-8 is the lone surrogate U+DC00 + byte.
 */
export interface WorkspaceTree {
  readonly list: (folder: string) => Effect.Effect<ReadonlyArray<FolderEntry> | undefined>
  readonly stat: (paths: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<PathInfo | undefined>>
  /** For a link, where it points. */
  readonly read: (path: string, info: PathInfo) => Effect.Effect<Buffer | undefined>
  /** Only on this machine's disk. These ask no policy: the caller asks `Files` first. */
  readonly direct?: DirectWrites | undefined
}

export interface DirectWrites {
  /** False where the disk folds case, and finds the path only under another spelling. */
  readonly isSpelledSo: (path: string) => boolean
  readonly write: (path: string, bytes: Buffer) => Effect.Effect<void, FileError>
  readonly link: (path: string, target: Buffer) => Effect.Effect<void, FileError>
  readonly makeFolder: (path: string) => Effect.Effect<void, FileError>
  readonly setMode: (path: string, mode: number) => Effect.Effect<void, FileError>
  /** A file, a link, or a folder that is empty. */
  readonly remove: (path: string) => Effect.Effect<void, FileError>
}

export class WorkspaceDisk extends Context.Service<
  WorkspaceDisk,
  {
    /** `undefined` where going straight to the disk could show something that `Files` hides. */
    readonly open: (
      root: FileRef,
      pace: Effect.Effect<void>,
    ) => Effect.Effect<WorkspaceTree | undefined, FileError, Files>
    /** Whether this local folder is the user's home, or holds it. */
    readonly holdsHome: (folder: string) => boolean
    readonly realPath: (path: string) => string
    /** Names this process to others that share a store. */
    readonly process: string
    readonly isRunning: (process: string, lastSeenAt: number) => boolean
  }
>()("dsh-belay/ports/WorkspaceDisk") {}
