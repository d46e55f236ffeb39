import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Reader, type Reading } from "../hashline/read/Reader.ts"
import { describeExtent, pathTag } from "../hashline/read/readNotices.ts"
import { describeUnseen, readCall } from "../hashline/edit/report.ts"
import { Count, FilePath } from "./arguments/fileArguments.ts"
import { READ_SPELLINGS, repairRead } from "./arguments/readArguments.ts"
import { defineTool } from "./Tool.ts"

export interface ReadValue {
  readonly path: string
  /** The first and last line of the window, counting from 1. */
  readonly offset: number
  readonly end: number
  readonly totalLines: number
  readonly rows: string
  /** The range, the next call, and anything else that the reader should know. */
  readonly note: string
}

const Input = Schema.Struct({
  file_path: FilePath,
  offset: Schema.optionalKey(Count),
  limit: Schema.optionalKey(Count),
  symbol: Schema.optionalKey(Schema.String),
  encoding: Schema.optionalKey(Schema.String),
  /** Not advertised: the footer of a page gives it in the next call. */
  skip_bytes: Schema.optionalKey(Count),
})

const Advertised = Schema.Struct({
  file_path: Schema.String,
  offset: Schema.optionalKey(Schema.Int.annotate({ description: "First line, from 1" })),
  limit: Schema.optionalKey(Schema.Int),
  symbol: Schema.optionalKey(Schema.String.annotate({ description: "Read one definition, e.g. Class.method" })),
  encoding: Schema.optionalKey(Schema.String.annotate({ description: "Only if not UTF-8" })),
})

const position = (reading: Reading, input: typeof Input.Type): string => {
  const { start, end, wantedEnd, totalLines, page, shortened } = reading
  if (totalLines === 0) return '(The file is empty: 0 lines. Fill it with edits=[["","","text"]].)'
  if (end === start) return ""
  const next = end < totalLines ? ` Next: offset=${end + 1}.` : ""
  const range = describeExtent(reading)
  if (shortened) return `(${range}${next} Repeat this read for the full text.)`
  if (page && page.end < page.lineBytes) return `(${range} Next: ${readCall(input.file_path, start, 1, page.end)})`
  if (end === totalLines) return `(${range} End of file.)`
  if (input.symbol && end === wantedEnd) return `(${range})`
  return `(${range} Next: ${readCall(input.file_path, end, input.symbol ? wantedEnd - end : input.limit)})`
}

const loneReturns = ({ totalLines, rows }: Reading): string =>
  totalLines === 1 && rows.includes("\r")
    ? "The file has CR without LF, which does not end a line. Change it with old_string."
    : ""

export const readTool = defineTool({
  name: "read",
  description:
    "Read a text file as rows like `ve7│text`. `ve7` is the line's anchor, not part of the file. It stays valid until that line changes.",
  readOnly: true,
  input: Input,
  advertised: Advertised,
  example: { file_path: "src/a.ts", offset: 1, limit: 200 },
  ...READ_SPELLINGS,
  repair: repairRead,
  handle: Effect.fnUntraced(function* (input) {
    const reading = yield* (yield* Reader).read({ ...input, path: input.file_path, skipBytes: input.skip_bytes })
    const { path, start, end, totalLines, rows, remark } = reading
    const note = [position(reading, input), describeUnseen(reading.unseen), loneReturns(reading), remark]
      .filter((line) => line !== "")
      .join("\n")
    return { path, offset: start + 1, end, totalLines, rows, note } satisfies ReadValue
  }),
  render: ({ path, rows, note }: ReadValue) =>
    `${pathTag(path)}\n<type>file</type>\n<content>\n${rows === "" ? "" : `${rows}\n\n`}${note}\n</content>`,
})
