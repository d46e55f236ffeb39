import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { MAP_DEFAULTS, ReadingMap } from "../map/ReadingMap.ts"
import { withCounts } from "./arguments/fileArguments.ts"
import { renderMap } from "./render/readingMapText.ts"
import { defineTool } from "./Tool.ts"

const DEFAULT_MAX_TOKENS = 3000
const NUMBERS = ["max_files", "preview_lines", "max_file_size", "max_tokens"]

const atLeast = (least: number, description: string) =>
  Schema.optionalKey(Schema.Int.annotate({ description }).check(Schema.isGreaterThanOrEqualTo(least)))

const Input = Schema.Struct({
  path: Schema.String.annotate({ description: 'A folder; "." is the workspace' }),
  query: Schema.optionalKey(Schema.String.annotate({ description: "The task or question, to rank files by" })),
  max_files: atLeast(1, `Default ${MAP_DEFAULTS.maxFiles}`),
  preview_lines: atLeast(0, "Also show each file's first lines"),
  max_file_size: atLeast(1, `Bytes; default ${MAP_DEFAULTS.maxFileSize}`),
  max_tokens: atLeast(1, `Default ${DEFAULT_MAX_TOKENS}`),
})

export const readingMapTool = defineTool({
  name: "reading_map",
  description:
    "Map a repository before reading or editing it: what it is, how it builds and tests, and the files most worth reading, with their definitions and line numbers. Give a query to find the files for a task.",
  readOnly: true,
  input: Input,
  example: { path: ".", query: "where are retries handled" },
  repair: (args) => ({ path: ".", ...withCounts(args, NUMBERS) }),
  handle: ({ path, query, max_files, preview_lines, max_file_size }) =>
    Effect.flatMap(ReadingMap, ({ map }) =>
      map({ path, query, maxFiles: max_files, previewLines: preview_lines, maxFileSize: max_file_size }),
    ),
  render: (map, { max_tokens = DEFAULT_MAX_TOKENS, preview_lines }) =>
    renderMap(map, { maxTokens: max_tokens, previewLines: preview_lines }),
})
