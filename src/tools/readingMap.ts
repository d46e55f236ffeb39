import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { Deliver } from "../hashline/ledger/Delivery.ts"
import { type HitRows, Reader } from "../hashline/read/Reader.ts"
import { MAP_DEFAULTS, ReadingMap } from "../map/ReadingMap.ts"
import { withCounts } from "./arguments/fileArguments.ts"
import { bestDefinitions } from "./bestDefinitions.ts"
import { type MapData, renderQueryMap } from "./render/queryMapText.ts"
import { defineTool } from "./Tool.ts"

const MAX_TOKENS = { usual: 3000, forQuery: 800 }
const NUMBERS = ["max_files", "preview_lines", "max_file_size", "max_tokens"]

const atLeast = (least: number, description: string) =>
  Schema.optionalKey(Schema.Int.annotate({ description }).check(Schema.isGreaterThanOrEqualTo(least)))

const Input = Schema.Struct({
  path: Schema.String.annotate({ description: 'A folder; "." is the workspace' }),
  query: Schema.optionalKey(Schema.String.annotate({ description: "The task or question" })),
  max_files: atLeast(1, `Default ${MAP_DEFAULTS.maxFiles}`),
  preview_lines: atLeast(0, "Also show each file's first lines"),
  max_file_size: atLeast(1, `Bytes; default ${MAP_DEFAULTS.maxFileSize}`),
  max_tokens: atLeast(1, `Default ${MAX_TOKENS.usual}; ${MAX_TOKENS.forQuery} with a query`),
})

export const readingMapTool = defineTool({
  name: "reading_map",
  description:
    "Call this first when you do not know which files a task needs: a query gives the best definitions, with anchors, and files. With no query: an overview of the repository and its commands.",
  readOnly: true,
  input: Input,
  example: { path: ".", query: "where are retries handled" },
  repair: (args) => ({ path: ".", ...withCounts(args, NUMBERS) }),
  handle: Effect.fnUntraced(function* ({ path, query, ...limits }, deliver: Deliver<MapData>) {
    const { max_files: maxFiles, preview_lines: previewLines, max_file_size: maxFileSize } = limits
    const map = yield* (yield* ReadingMap).map({ path, query, maxFiles, previewLines, maxFileSize })
    const best = query ? yield* bestDefinitions(map, path, query) : []
    const withRows = (rows: HitRows): MapData => ({ map, best, rows })
    // A program that only maps has no anchors.
    const reader = Option.getOrUndefined(yield* Effect.serviceOption(Reader))
    if (!reader || best.length === 0) return withRows([])
    return withRows(yield* reader.anchorHits(best, (rows, record) => deliver(withRows(rows), record)))
  }),
  render: (data: MapData, { max_tokens, max_files, preview_lines }, maxBytes) => {
    const isBrief = data.map.matches !== undefined && !max_files && !preview_lines
    const maxTokens = max_tokens ?? (isBrief ? MAX_TOKENS.forQuery : MAX_TOKENS.usual)
    return renderQueryMap(data, { maxTokens, maxBytes, previewLines: preview_lines })
  },
})
