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
      /** The file that `anchor` is in. With no anchor, it is created if it is missing. */
      readonly into: string
    }
  | {
      /** Replaces each whole-word match in the file, or in a range of it. The tool also takes a folder as `path`. */
      readonly kind: "every"
      readonly find: string
      readonly text: string
      readonly range?: readonly [from: string, to: string]
      /** Globs for the files of a folder. */
      readonly include?: string | undefined
      /** Whether a search of a folder chose this file. */
      readonly isFound?: boolean
    }
  | {
      readonly kind: "indent" | "dedent"
      readonly from: string
      readonly to: string
      readonly unit?: string | undefined
    }
  | { readonly kind: "rename"; readonly into: string }
  | { readonly kind: "delete" }
)

export const pathsOf = (edits: ReadonlyArray<Edit>): Array<string> => [
  ...new Set(edits.flatMap((edit) => ("into" in edit ? [edit.path, edit.into] : [edit.path]))),
]

export const MAX_EDITS = 20_000
export const MAX_FILES = 200
/** Of the changed lines of one file, with unchanged ones between them. Each takes some hundreds of bytes of memory. */
export const MAX_PLACES = 2_000_000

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
  "E_BAD_PATH",
  "E_EXISTS",
  "E_UNSUPPORTED",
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
