import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Arguments, isEmpty } from "../text/callArguments.ts"
import { Files } from "../ports/Files.ts"
import { objectionToCreating, objectionToFolderPath } from "../hashline/read/nearMisses.ts"
import type { Committed, DeliverChange } from "../hashline/edit/commit.ts"
import { Editor } from "../hashline/edit/Editor.ts"
import { EDIT_SPELLINGS, EditInput } from "./arguments/editArguments.ts"
import { FilePath, switchIn, UnknownForm } from "./arguments/fileArguments.ts"
import { formOf, measureArguments, measureChangeRows } from "./measures.ts"
import { renderChange } from "./render/changeText.ts"
import { withFoldersSearched } from "./search/filesToReplaceIn.ts"
import { BadArguments, defineTool } from "./Tool.ts"

const render = (committed: Committed, _: unknown, maxBytes: number) => renderChange(committed, { maxBytes })

/** A preview delivers nothing, but goes by what the model has seen, as the call will. */
const FOR_MODEL = { deliver: () => {} }

/** A host that cannot remove files leaves this out of the description. */
export const REMOVING_FORMS = `\n["rename_file","b.ts"] or ["delete_file"]`

export const editTool = defineTool({
  name: "edit",
  description: `Replace old_string (exact, unique unless replace_all; needs no read) with new_string. Or, shorter, send edits by anchor, applied together to the lines as shown, or not at all. Text is literal, without anchors:
["ve7","3ab","text"] replace ve7 through 3ab (same anchor twice for one line; "" deletes)
["after","ve7","text"] insert (or "before")
["in","ve7","old","new"] replace within that line
["move","ve7","3ab","after","k42"] or "copy"; append the path if k42 is in another file
["move","ve7","3ab","new.ts"] to a new file
["indent","ve7","3ab"] or "dedent"; append e.g. "  " to set the step
["every","old","new"] rename whole words, needs no read; file_path may be a folder; append a glob or two anchors to narrow
["file","b.ts"] the edits that follow are in b.ts${REMOVING_FORMS}`,
  readOnly: false,
  input: EditInput,
  advertised: Schema.Struct({
    file_path: Schema.String,
    edits: Schema.optionalKey(Schema.Array(Schema.Array(Schema.String))),
    old_string: Schema.optionalKey(Schema.String),
    new_string: Schema.optionalKey(Schema.String),
    replace_all: Schema.optionalKey(Schema.Boolean),
  }),
  example: { file_path: "src/a.ts", edits: [["ve7", "3ab", "new lines"]] },
  ...EDIT_SPELLINGS,
  handle: Effect.fnUntraced(function* (given, deliver: DeliverChange) {
    const { edits, remarks } = yield* withFoldersSearched(given)
    return yield* (yield* Editor).edit(edits, { deliver, remarks })
  }),
  preview: Effect.fnUntraced(function* (given) {
    return yield* (yield* Editor).preview.edit((yield* withFoldersSearched(given)).edits, FOR_MODEL)
  }),
  render,
  measure: (committed, shown, edits) => ({ ...measureChangeRows(shown), ...measureArguments(edits, committed) }),
  form: formOf,
})

export const undoTool = defineTool({
  name: "undo_last_edit",
  description: "Undo your last edit or write of a file, in all files it changed. Repeatable.",
  readOnly: false,
  input: Schema.Struct({ file_path: FilePath }),
  advertised: Schema.Struct({ file_path: Schema.String }),
  example: { file_path: "src/a.ts" },
  handle: ({ file_path }, deliver: DeliverChange) => Editor.use(({ undo }) => undo(file_path, { deliver })),
  preview: ({ file_path }) => Editor.use(({ preview }) => preview.undo(file_path, FOR_MODEL)),
  render,
  measure: (_, shown) => measureChangeRows(shown),
})

const WRITE_EXAMPLE = { file_path: "src/a.ts", content: "all the lines\n" }

const repairWrite = (args: Arguments): Arguments => {
  if (switchIn(args, "overwrite") === false) {
    throw new UnknownForm("write always replaces a file that you have read. Send it without overwrite, or use edit.")
  }
  const objection = typeof args.file_path === "string" && objectionToFolderPath(args.file_path)
  if (objection) throw new UnknownForm(`file_path ${objection}`)
  return args
}

/** Refuses a new path that looks mistyped. */
const editorToWrite = Effect.fnUntraced(function* (path: string) {
  const files = yield* Files
  const problem = yield* objectionToCreating(files, yield* files.resolve(path))
  if (problem) return yield* new BadArguments({ tool: "write", problem, example: JSON.stringify(WRITE_EXAMPLE) })
  return yield* Editor
})

const defineWrite = (hostGuards: boolean) =>
  defineTool({
    name: "write",
    description:
      "Create a file, with its folders, or replace all of one that you have read. Use edit to change part of a file.",
    readOnly: false,
    input: Schema.Struct({ file_path: FilePath, content: Schema.String }),
    advertised: Schema.Struct({ file_path: Schema.String, content: Schema.String }),
    example: WRITE_EXAMPLE,
    otherNames: { overwrite: [] },
    isFiller: (value, name) =>
      name === "content" || (name === "overwrite" && value === false) ? false : isEmpty(value),
    repair: repairWrite,
    handle: ({ file_path, content }, deliver: DeliverChange) =>
      Effect.flatMap(editorToWrite(file_path), ({ write }) => write(file_path, content, { hostGuards, deliver })),
    preview: ({ file_path, content }) =>
      Effect.flatMap(editorToWrite(file_path), ({ preview }) =>
        preview.write(file_path, content, { hostGuards, ...FOR_MODEL }),
      ),
    render: (committed: Committed, _, maxBytes) => renderChange(committed, { rowsOnly: hostGuards, maxBytes }),
    measure: (_, shown) => measureChangeRows(shown),
  })

export const writeTool = defineWrite(false)

/** For a host with a `write` of its own, which `Files.write` performs. The report is only the anchored rows. */
export const hostWriteTool = defineWrite(true)
