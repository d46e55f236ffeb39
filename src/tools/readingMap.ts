import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { Deliver } from "../hashline/ledger/Delivery.ts"
import { type HitRows, Reader } from "../hashline/read/Reader.ts"
import { MAP_DEFAULTS, ReadingMap } from "../map/ReadingMap.ts"
import { Caller } from "../ports/Caller.ts"
import { Files } from "../ports/Files.ts"
import { toPathFilter } from "../walk/pathFilter.ts"
import { withCounts } from "./arguments/fileArguments.ts"
import { bestDefinitions } from "./bestDefinitions.ts"
import { type MapData, renderQueryMap } from "./render/queryMapText.ts"
import { includeGlobs } from "./search/includeGlobs.ts"
import { defineTool } from "./Tool.ts"

const MAX_TOKENS = { usual: 3000, forQuery: 800 }
/** In the short answer to a query, files past this rank are only named. Parsing the others would be most of its time. */
const OUTLINED_IN_BRIEF = 10
const NUMBERS = ["max_files", "preview_lines", "max_file_size", "max_tokens"]

const count = (description: string) => Schema.optionalKey(Schema.Int.annotate({ description }))
const atLeast = (least: number) => Schema.optionalKey(Schema.Int.check(Schema.isGreaterThanOrEqualTo(least)))

/** It is sent with every request, so it leaves out the bounds. */
const Advertised = Schema.Struct({
  path: Schema.String.annotate({ description: 'A folder, or "."' }),
  query: Schema.optionalKey(Schema.String.annotate({ description: "The task or question" })),
  include: Schema.optionalKey(Schema.String.annotate({ description: "Globs" })),
  exclude: Schema.optionalKey(Schema.String),
  max_files: count(`Default ${MAP_DEFAULTS.maxFiles}`),
  preview_lines: count("Show each file's first lines"),
  max_file_size: count("Bytes"),
  max_tokens: count(`Default ${MAX_TOKENS.usual}; ${MAX_TOKENS.forQuery} with a query`),
})

const Globs = Schema.optionalKey(Schema.Union([Schema.String, Schema.Array(Schema.String)]))

const Input = Schema.Struct({
  ...Advertised.fields,
  include: Globs,
  exclude: Globs,
  max_files: atLeast(1),
  preview_lines: atLeast(0),
  max_file_size: atLeast(1),
  max_tokens: atLeast(1),
})

const filterOf = Effect.fnUntraced(function* ({ path, include = "", exclude = "" }: typeof Input.Type) {
  if (include === "" && exclude === "") return undefined
  const folder = yield* (yield* Files).resolve(path)
  return toPathFilter(includeGlobs([include].flat().join(), folder, [exclude].flat().join()))
})

const isBrief = ({ query, max_files, preview_lines }: typeof Input.Type): boolean =>
  Boolean(query?.trim()) && !max_files && !preview_lines

const outlinedFor = (input: typeof Input.Type): number =>
  isBrief(input) && input.max_tokens === undefined ? OUTLINED_IN_BRIEF : Infinity

export const readingMapTool = defineTool({
  name: "reading_map",
  description:
    "Call this first when you do not know which files a task needs: a query gives the best definitions, with anchors, and files. With no query: an overview of the repository and its commands.",
  readOnly: true,
  input: Input,
  advertised: Advertised,
  example: { path: ".", query: "where are retries handled" },
  repair: (args) => ({ path: ".", ...withCounts(args, NUMBERS) }),
  handle: Effect.fnUntraced(function* (input, deliver: Deliver<MapData>) {
    const { path, query, max_files: maxFiles, preview_lines: previewLines, max_file_size: maxFileSize } = input
    const filter = yield* filterOf(input)
    const { textOnly } = yield* Caller
    const wanted = {
      previews: Boolean(previewLines) || !textOnly,
      outlinedFiles: textOnly ? outlinedFor(input) : undefined,
    }
    const map = yield* (yield* ReadingMap).map({ path, query, maxFiles, previewLines, maxFileSize, filter, ...wanted })
    const best = query ? yield* bestDefinitions(map, path, query) : []
    const withRows = (rows: HitRows): MapData => ({ map, best, rows })
    // A program that only maps has no anchors.
    const reader = Option.getOrUndefined(yield* Effect.serviceOption(Reader))
    if (!reader || best.length === 0) return withRows([])
    return withRows(yield* reader.anchorHits(best, (rows, record) => deliver(withRows(rows), record)))
  }),
  render: (data: MapData, input, maxBytes) => {
    const maxTokens = input.max_tokens ?? (isBrief(input) ? MAX_TOKENS.forQuery : MAX_TOKENS.usual)
    return renderQueryMap(data, { maxTokens, maxBytes, previewLines: input.preview_lines }, outlinedFor(input))
  },
})
