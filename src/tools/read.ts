import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Deliver } from "../hashline/ledger/Delivery.ts"
import { listFolder, type Listing } from "../hashline/read/folder.ts"
import { type Reading, Reader, type ReadRequest } from "../hashline/read/Reader.ts"
import { Count, FilePath } from "./arguments/fileArguments.ts"
import { READ_SPELLINGS, repairRead } from "./arguments/readArguments.ts"
import { measureHits, measureRead } from "./measures.ts"
import { previewPath } from "./previewPath.ts"
import { renderListing } from "./render/overviewText.ts"
import { type ReadValue, renderRead } from "./render/readText.ts"
import { defineTool } from "./Tool.ts"

export type { ReadValue }

const Input = Schema.Struct({
  file_path: FilePath,
  offset: Schema.optionalKey(Count),
  limit: Schema.optionalKey(Count),
  symbol: Schema.optionalKey(Schema.String),
  outline: Schema.optionalKey(Schema.Boolean),
  encoding: Schema.optionalKey(Schema.String),
  /** Not advertised: the footer of a page gives it in the next call. */
  skip_bytes: Schema.optionalKey(Count),
})

const Advertised = Schema.Struct({
  file_path: Schema.String,
  offset: Schema.optionalKey(Schema.Int.annotate({ description: "First line, from 1" })),
  limit: Schema.optionalKey(Schema.Int),
  symbol: Schema.optionalKey(
    Schema.String.annotate({ description: "Read one definition (Class.method), test or heading" }),
  ),
  outline: Schema.optionalKey(Schema.Boolean.annotate({ description: "List those instead" })),
  encoding: Schema.optionalKey(Schema.String.annotate({ description: "Only if not UTF-8" })),
})

const requestOf = (input: typeof Input.Type): ReadRequest => ({
  ...input,
  path: input.file_path,
  skipBytes: input.skip_bytes,
})

export const readTool = defineTool({
  name: "read",
  description:
    "Read a text file as rows like `ve7│text`. `ve7` is the line's anchor, not part of the file. It stays valid until that line changes. Lists a folder.",
  readOnly: true,
  input: Input,
  advertised: Advertised,
  example: { file_path: "src/a.ts", offset: 1, limit: 200 },
  ...READ_SPELLINGS,
  repair: repairRead,
  handle: (input, deliver: Deliver<Reading | Listing>) =>
    Effect.flatMap(Reader, ({ read }) => read(requestOf(input), deliver)).pipe(
      Effect.catchTag("FileError", (error) =>
        error.reason === "NotFile" ? listFolder(requestOf(input)) : Effect.fail(error),
      ),
    ),
  preview: (input) => previewPath(input, true),
  render: (data: Reading | Listing, input, maxBytes) =>
    "entries" in data ? renderListing(data, maxBytes) : renderRead(data, requestOf(input), maxBytes),
  measure: (data, shown) => ("entries" in data || data.outline ? measureHits(shown) : measureRead(data)),
})
