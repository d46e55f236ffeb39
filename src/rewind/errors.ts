import * as Schema from "effect/Schema"
import { MAX_PATHS } from "./entries.ts"

const REASONS = {
  SwitchedOff: "Rewind is switched off. Set rewind: true.",
  HomeFolder: "Rewind takes no snapshots of a home folder. Work in a project's own folder.",
  TooManyFiles: `Rewind takes no snapshots of more than ${MAX_PATHS.toLocaleString("en")} files and folders. List generated ones in .gitignore.`,
  TooManyBytes:
    "The workspace's files are larger than rewind_max_bytes. List generated ones in .gitignore, or raise it.",
  Unreadable: "The workspace's folder cannot be listed. Check that it exists, and its permissions.",
  NoSnapshot: "That turn has no snapshot, so it cannot be taken back.",
  NoPointFiles: "That Point has no files to restore: no snapshot was taken at its stash. Continue without them.",
} as const

export class RewindUnavailable extends Schema.TaggedError<RewindUnavailable>()("RewindUnavailable", {
  reason: Schema.Literals(Object.keys(REASONS) as Array<keyof typeof REASONS>),
  detail: Schema.optional(Schema.String),
}) {
  get code(): `E_${string}` {
    return this.reason === "SwitchedOff" ? "E_SWITCHED_OFF" : "E_REWIND_UNAVAILABLE"
  }
  override get message(): string {
    return REASONS[this.reason] + (this.detail ? ` ${this.detail}` : "")
  }
}

export class UnknownTurn extends Schema.TaggedError<UnknownTurn>()("UnknownTurn", { id: Schema.String }) {
  readonly code = "E_UNKNOWN_TURN"
  override get message(): string {
    return `This session has no turn ${JSON.stringify(this.id)}. It may have expired. List the turns, and use an id from there.`
  }
}

export class StaleRewind extends Schema.TaggedError<StaleRewind>()("StaleRewind", {}) {
  readonly code = "E_PREVIEW_STALE"
  override get message(): string {
    return "The files have changed since this rewind was previewed. Nothing was written. Preview it again."
  }
}
