/** What an agent can ask to change, and how a refusal of it looks. */
import * as Schema from "effect/Schema"
import type { Excerpt } from "./excerpts.ts"

export type Side = "before" | "after"

/** Anchors are as the agent wrote them: each may be followed by the start of its row, and `""` names an empty file. */
export type Edit = { readonly path: string } & (
  | { readonly kind: "replace"; readonly from: string; readonly to: string; readonly text: string }
  | { readonly kind: "insert"; readonly side: Side; readonly anchor: string; readonly text: string }
  | { readonly kind: "words"; readonly anchor: string; readonly find: string; readonly text: string }
  | { readonly kind: "string"; readonly find: string; readonly text: string; readonly all: boolean }
  | {
      readonly kind: "move" | "copy"
      readonly from: string
      readonly to: string
      readonly side: Side
      readonly anchor: string
      /** The file that `anchor` is in. */
      readonly into: string
    }
)

export const pathsOf = (edits: ReadonlyArray<Edit>): Array<string> => [
  ...new Set(edits.flatMap((edit) => ("into" in edit ? [edit.path, edit.into] : [edit.path]))),
]

export const MAX_EDITS = 20_000
export const MAX_FILES = 200

export const EDIT_CODES = [
  "E_BAD_ANCHOR",
  "E_ANCHOR_MISMATCH",
  "E_ANCHOR_IN_TEXT",
  "E_RESULT_IN_TEXT",
  "E_BAD_TEXT",
  "E_RANGE_UNSERVED",
  "E_RANGE_STALE",
  "E_OVERLAP",
  "E_NOT_READ",
  "E_NO_MATCH",
  "E_AMBIGUOUS_MATCH",
  "E_BATCH_ABORT",
  "E_NOOP_LOOP",
  "E_TOO_LARGE",
  "E_NOTHING_TO_UNDO",
  "E_UNDO_STALE",
  "E_PREVIEW_STALE",
] as const

export type EditCode = (typeof EDIT_CODES)[number]

export interface FileExcerpts {
  readonly path: string
  readonly excerpts: ReadonlyArray<Excerpt>
}

/** Nothing was written. */
export class EditRefused extends Schema.TaggedError<EditRefused>()("EditRefused", {
  code: Schema.Literals(EDIT_CODES),
  explanation: Schema.String,
  /** What to do next, where that is more than to try again with the rows. */
  advice: Schema.optional(Schema.String),
  /** The current rows, where they would let the agent try again. */
  files: Schema.optional(Schema.declare((files): files is ReadonlyArray<FileExcerpts> => Array.isArray(files))),
}) {
  override get message(): string {
    return this.explanation
  }
}

export const refuse = (code: EditCode, explanation: string): EditRefused => new EditRefused({ code, explanation })
