import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { FileError, Files } from "../files/Files.ts"
import { includeGlobs } from "../files/includeGlobs.ts"
import { type Hit, ripgrep, SearchFailed } from "../files/ripgrep.ts"
import { Reader } from "../hashline/Reader.ts"
import { BAR, cutLine } from "../hashline/rows.ts"
import { GREP_SPELLINGS, repairGrep } from "./grepArguments.ts"
import { defineTool } from "./Tool.ts"

const MAX_HITS = 200
const MAX_BYTES = 30_000

export interface GrepValue {
  /** A hit has no anchor if its line was cut or has changed, or its file cannot be edited. */
  readonly hits: ReadonlyArray<Hit & { readonly anchor?: string }>
  /** Whether there are further hits. */
  readonly more: boolean
  /** Whether `include` left no file to search. */
  readonly noFiles: boolean
}

const render = ({ hits, more, noFiles }: GrepValue): string => {
  if (noFiles) return "No file matches include, apart from any that are hidden or ignored."
  const row = ({ line, anchor, text }: GrepValue["hits"][number]): string =>
    `${line}: ${anchor ? anchor + BAR : ""}${text}`
  const sections = Array.from(
    Map.groupBy(hits, ({ path }) => path),
    ([path, group]) => [path, ...group.map(row)].join("\n"),
  )
  const matches = hits.filter(({ isContext }) => !isContext).length
  if (more) sections.push(`(The first ${matches} matches. Narrow the pattern, path or include for the rest.)`)
  return sections.join("\n\n") || "No matches."
}

/** The first hits, as many as one result holds. */
const thatFit = (found: ReadonlyArray<Hit>): Array<Hit> => {
  const fitting: Array<Hit> = []
  let bytes = 0
  for (const hit of found.slice(0, MAX_HITS)) {
    bytes += Buffer.byteLength(cutLine(hit.text))
    if (bytes > MAX_BYTES) break
    fitting.push(hit)
  }
  return fitting
}

export const grepTool = defineTool({
  name: "grep",
  description:
    "Search files with a ripgrep regular expression, skipping hidden and ignored ones. Hits carry anchors, so edit can follow with no read.",
  readOnly: true,
  input: Schema.Struct({
    pattern: Schema.NonEmptyString,
    path: Schema.optionalKey(Schema.String.annotate({ description: "File or folder; default: the workspace" })),
    include: Schema.optionalKey(Schema.String.annotate({ description: "Glob, e.g. *.ts" })),
    context: Schema.optionalKey(Schema.Natural.annotate({ description: "Lines to show around each hit" })),
  }),
  example: { pattern: "function \\w+", path: "src", include: "*.ts" },
  ...GREP_SPELLINGS,
  repair: repairGrep,
  handle: Effect.fnUntraced(function* ({ pattern, path, include = "", context = 0 }) {
    const files = yield* Files
    if (!files.local) {
      return yield* new SearchFailed({ detail: "grep searches only local files. Use reading_map with a query." })
    }
    const place = yield* files.resolve(path || ".")
    const { type } = (yield* files.stat(place)) ?? {}
    if (type !== "file" && type !== "directory") {
      return yield* new FileError({ reason: type ? "NotFile" : "NotFound", path: place.path })
    }
    const globs = includeGlobs(include, place)
    const found = yield* ripgrep({
      pattern,
      within: place.key,
      isFile: type === "file",
      globs,
      context,
      maxHits: MAX_HITS + 1,
    })

    const fitting = thatFit(found.hits)
    const anchors = yield* (yield* Reader).anchorHits(fitting)
    const shownPaths = new Map<string, string>()
    for (const hit of fitting) {
      if (!shownPaths.has(hit.path)) shownPaths.set(hit.path, (yield* files.resolve(hit.path)).path)
    }
    const hits = fitting.map((hit, index) => {
      const anchor = anchors[index]
      return { ...hit, path: shownPaths.get(hit.path)!, text: cutLine(hit.text), ...(anchor && { anchor }) }
    })
    return { hits, more: fitting.length < found.hits.length, noFiles: found.noFiles } satisfies GrepValue
  }),
  render,
})
