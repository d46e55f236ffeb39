/**
 * The port to a file system. Services take it from the context of each call rather than from their layer, because a
 * host's working folder and sandbox policy can differ from one call to the next.
 */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type * as Stream from "effect/Stream"

const REASONS = {
  NotFound: ["E_NOT_FOUND", "does not exist. Check the path."],
  NotFile: ["E_NOT_FILE", "is not a regular file. Give the path of a file."],
  NotDirectory: ["E_NOT_DIRECTORY", "is not a folder. Give the path of a folder."],
  BadPath: ["E_BAD_PATH", "is not a usable path. Check its spelling."],
  TooLarge: ["E_TOO_LARGE", "is too large for this call. Use a shell command on it."],
  OutsideRoots: ["E_OUTSIDE_ROOTS", "is outside the folders that Belay was given. Use a path inside them."],
  ReadOnly: ["E_READ_ONLY", "may not be written. Ask the user before changing that."],
  Denied: ["E_DENIED", "was denied."],
  Changed: ["E_FILE_CHANGED", "changed while it was in use. Nothing was written; try again."],
  Busy: ["E_BUSY", "is being changed by another process. Nothing was written; try again."],
  Io: ["E_IO", "could not be read or written. Fix the cause and try again."],
} as const

export class FileError extends Schema.TaggedError<FileError>()("FileError", {
  reason: Schema.Literals(Object.keys(REASONS) as Array<keyof typeof REASONS>),
  path: Schema.String,
  detail: Schema.optional(Schema.String),
}) {
  get code(): `E_${string}` {
    return REASONS[this.reason][0]
  }
  override get message(): string {
    const path = /^\s|\s$|\p{Cc}/u.test(this.path) ? JSON.stringify(this.path) : this.path
    return `${path} ${REASONS[this.reason][1]}${this.detail ? `\n${this.detail}` : ""}`
  }
}

export interface FileRef {
  /** The same for every spelling of one file: its real path, where there is one. `resolve(key)` finds it again. */
  readonly key: string
  /** The path to show. */
  readonly path: string
}

export interface FileInfo {
  readonly type: "file" | "directory" | "other"
  readonly size: number
  /** Differs whenever the content does, up to the clock's granularity. Locally `dev:ino:size:mtimeNs:ctimeNs`. */
  readonly version: string
  /** The permission bits, where files have them. */
  readonly mode?: number
}

export interface FolderEntry {
  readonly name: string
  readonly type: "file" | "directory" | "link" | "other"
}

export interface FilesService {
  /** Whether keys are paths on this machine, which git, ripgrep and file locks can then use. */
  readonly local: boolean
  /** Whether `write` takes only valid UTF-8. */
  readonly utf8Only: boolean
  /** Relative paths start at the workspace. The file need not exist. */
  readonly resolve: (path: string) => Effect.Effect<FileRef, FileError>
  /** Follows links; `undefined` for a missing file. */
  readonly stat: (file: FileRef) => Effect.Effect<FileInfo | undefined, FileError>
  readonly read: (file: FileRef, maxBytes: number) => Effect.Effect<Uint8Array, FileError>
  readonly stream: (file: FileRef) => Stream.Stream<Uint8Array, FileError>
  readonly list: (folder: FileRef) => Effect.Effect<ReadonlyArray<FolderEntry>, FileError>
  /** Fails as `write` would for want of permission, without writing. */
  readonly checkWritable: (file: FileRef) => Effect.Effect<void, FileError>
  /**
   * Replaces the file whole if it is still at version `expected`, or creates it, with its folders, if `expected` is
   * `undefined` and it is still missing; otherwise fails with `Changed`. Gives the new version. A file that is created
   * gets `mode`, which is from another's `stat`.
   */
  readonly write: (
    file: FileRef,
    bytes: Uint8Array,
    expected: string | undefined,
    mode?: number,
  ) => Effect.Effect<string, FileError>
  /** Whether the file has an access list or extended attributes, which a copy made by `write` would lack. */
  readonly hasAttributes?: (file: FileRef) => Effect.Effect<boolean>
  /** Removes the file if it is still at version `expected`. Absent where the host cannot remove files. */
  readonly remove?: (file: FileRef, expected: string) => Effect.Effect<void, FileError>
}

export class Files extends Context.Service<Files, FilesService>()("dsh-belay/files/Files") {}
