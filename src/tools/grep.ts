import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { readingOnlyPermitted } from "../guards/ReadPermission.ts"
import { FileError, Files } from "../ports/Files.ts"
import type { Search, SearchFailed } from "../ports/Search.ts"
import { withEnclosing } from "./search/enclosing.ts"
import { includeGlobs } from "./search/includeGlobs.ts"
import { type Found, type GrepRequest, type Hit, searchFiles } from "./search/search.ts"
import type { Deliver } from "../hashline/ledger/Delivery.ts"
import { type HitRows, Reader } from "../hashline/read/Reader.ts"
import { MAX_LINE_CHARS } from "../hashline/anchors/rows.ts"
import { GREP_SPELLINGS, repairGrep } from "./arguments/grepArguments.ts"
import { type GrepData, type GrepValue, renderGrep } from "./render/grepText.ts"
import { defineTool } from "./Tool.ts"

export type { GrepValue }

const MAX_PATTERN_CHARS = 10_000
const MAX_HITS = 200
const MAX_BYTES = 30_000

/** The first hits, as many as one result holds. */
const thatFit = (found: ReadonlyArray<Hit>): Array<Hit> => {
  const fitting: Array<Hit> = []
  let bytes = 0
  for (const hit of found.slice(0, MAX_HITS)) {
    bytes += Buffer.byteLength(hit.text)
    if (bytes > MAX_BYTES) break
    fitting.push(hit)
  }
  return fitting
}

const Advertised = Schema.Struct({
  pattern: Schema.String,
  path: Schema.optionalKey(Schema.String.annotate({ description: "File or folder" })),
  include: Schema.optionalKey(Schema.String.annotate({ description: "Glob, e.g. *.ts" })),
  context: Schema.optionalKey(Schema.Int.annotate({ description: "Lines to show around each hit" })),
  files_only: Schema.optionalKey(Schema.Boolean.annotate({ description: "Only file names and counts" })),
})

// Strict modes of providers refuse bounds in a schema. An answer names `encoding` when it is needed.
const Input = Schema.Struct({
  ...Advertised.fields,
  pattern: Schema.NonEmptyString.check(Schema.isMaxLength(MAX_PATTERN_CHARS)),
  context: Schema.optionalKey(Schema.Natural),
  encoding: Schema.optionalKey(Schema.String),
})

/** Finds the matches. One that hands the search to a host has use for the arguments as they were given. */
export type Finder = (
  request: GrepRequest,
  input: typeof Input.Type,
) => Effect.Effect<Found, SearchFailed | FileError, Files | Search>

const search = Effect.fnUntraced(function* (find: Finder, input: typeof Input.Type, deliver: Deliver<GrepData>) {
  const { pattern, path, include = "", context = 0, files_only: filesOnly = false, encoding } = input
  const files = yield* Files
  const place = yield* files.resolve(path || ".")
  const { type } = (yield* files.stat(place)) ?? {}
  if (type !== "file" && type !== "directory") {
    return yield* new FileError({ reason: type ? "NotFile" : "NotFound", path: place.path })
  }
  // Otherwise a refusal only where the pattern matches would spell out a withheld file.
  if (type === "file") yield* Stream.runHead(files.stream(place))
  const scope = { within: place.key, isFile: type === "file", globs: includeGlobs(include, place) }
  const limits = { maxHits: MAX_HITS + 1, maxLineChars: MAX_LINE_CHARS }
  const request = { pattern, encoding, context, filesOnly, ...scope, ...limits }
  const { hits: found, shownPaths, counts, ...rest } = yield* find(request, input)
  if (filesOnly) {
    const listed = Array.from(shownPaths, ([key, shown]) => ({ path: shown, count: counts.get(key)! }))
    return { hits: [], rows: [], files: listed.slice(0, MAX_HITS), more: listed.length > MAX_HITS, ...rest }
  }

  const fitting = yield* withEnclosing(thatFit(found))
  const hits = fitting.map((hit) => ({ ...hit, path: shownPaths.get(hit.path)! }))
  const withRows = (rows: HitRows): GrepData => ({ hits, rows, more: fitting.length < found.length, ...rest })
  return withRows(yield* (yield* Reader).anchorHits(fitting, (rows, record) => deliver(withRows(rows), record)))
})

export const grepToolWith = (find: Finder) =>
  defineTool({
    name: "grep",
    description:
      "Search files with a ripgrep regular expression, skipping ignored and secret ones. Hits and context carry anchors, so edit can follow with no read.",
    readOnly: true,
    input: Input,
    advertised: Advertised,
    example: { pattern: "function \\w+", path: "src", include: "*.ts" },
    ...GREP_SPELLINGS,
    repair: repairGrep,
    handle: (input, deliver: Deliver<GrepData>) => readingOnlyPermitted(search(find, input, deliver)),
    render: (data: GrepData, _, maxBytes) => renderGrep(data, maxBytes),
  })

export const grepTool = grepToolWith(searchFiles)
