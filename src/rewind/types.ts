/** What rewind gives to a host. Plain data that needs no `effect`. */
import type { FileDiff } from "../hashline/edit/diffs.ts"

export interface TurnOptions {
  /**
   * The host's promise to announce each of its own tools that may write, such as a shell. What changes at any other
   * moment is then not taken for the turn's, and sessions that work at the same time are told apart.
   */
  readonly reportsTools?: boolean | undefined
  /** For a host whose every call is a new process: the turn does not end with the process that began it. */
  readonly detached?: boolean | undefined
}

export interface TurnFile {
  readonly path: string
  readonly status: "created" | "modified" | "deleted" | "renamed"
  /** The old path of a file that was renamed. */
  readonly from?: string
  /** Why there is no copy to restore. */
  readonly notRestorable?: "secret" | "large" | "ignored" | "unreadable"
}

export interface Turn {
  readonly id: string
  readonly agent: string
  /** What `beginTurn` was given, usually the prompt, with secrets masked. Empty for a rewind. */
  readonly label: string
  readonly startedAt: string
  /** `interrupted` if its process died first. */
  readonly state: "running" | "ended" | "interrupted"
  /** Set for a rewind, which is listed as a turn so that it can be taken back. */
  readonly rewinds?: { readonly turns: ReadonlyArray<string>; readonly point?: string | undefined } | undefined
  /** Whether a rewind that still stands has taken it back. */
  readonly takenBack: boolean
  /** Why it has no snapshot. */
  readonly problem?: string | undefined
  readonly files: ReadonlyArray<TurnFile>
}

export interface SnapshotDiff extends FileDiff {
  /** Set where the content is not text, or has no copy. There are no hunks then. */
  readonly binary?: true
  /** Set for a symbolic link, whose one line is where it points. */
  readonly link?: true
  /** The permission bits, where they differ. */
  readonly mode?: { readonly before: number; readonly after: number }
}

export const CONFLICT_REASONS = {
  changed: "changed since by somebody else, and the changes cannot be merged",
  blocked: "a file or folder of somebody else's is in the way",
  unsure: "somebody else may have made the change",
  secret: "a secret file, of which no copy is kept",
  large: "too large for a copy to be kept",
  ignored: "ignored, then or now",
  unreadable: "could not be read",
  lost: "its copy is gone from the store",
  denied: "may not be written",
  unsupported: "this file system cannot make the change",
} as const

export type ConflictReason = keyof typeof CONFLICT_REASONS

export interface RewindPreview {
  /** The files that are written, created or deleted. */
  readonly restored: ReadonlyArray<string>
  /** The files that are left alone. */
  readonly conflicts: ReadonlyArray<string>
  /** For each of `conflicts`. */
  readonly reasons: Readonly<Record<string, ConflictReason>>
  /** Those of `restored` that changed while another session's turn was open too, and no tool was announced. */
  readonly shared: ReadonlyArray<string>
  /** One for each of `restored`, from how it is now to how it will be. */
  readonly diffs: ReadonlyArray<SnapshotDiff>
  /** The turns that are taken back, oldest first. */
  readonly turns: ReadonlyArray<string>
  /** A rewind that is given this writes exactly these diffs, or nothing. */
  readonly fingerprint: string
}

export interface RewindResult extends RewindPreview {
  /** Rewind this to take the rewind back. */
  readonly id: string
}

/** A turn's id, for that turn and its session's later ones; or a Point, for its files. */
export type RewindTarget = string | { readonly point: string }
