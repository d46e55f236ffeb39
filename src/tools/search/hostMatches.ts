/** Takes the matches that a host's own search found, and adds what it cannot give: context and counts. */
import * as Effect from "effect/Effect"
import { Files } from "../../ports/Files.ts"
import { splitLines } from "../../text/Document.ts"
import { textOf } from "../../text/utf8.ts"
import { excerptOf } from "./excerpt.ts"
import type { Found, GrepRequest, Hit } from "./search.ts"
import { inPathOrder } from "./Skips.ts"

const MAX_FILE_BYTES = 16 * 1024 * 1024

/** A file that cannot be read gives its matches alone. */
const withContext = Effect.fnUntraced(function* (matches: ReadonlyArray<Hit>, context: number) {
  const { path } = matches[0]!
  const files = yield* Files
  const read = Effect.flatMap(files.resolve(path), (file) => files.read(file, MAX_FILE_BYTES))
  const lines = splitLines(textOf(yield* Effect.orElseSucceed(read, () => Buffer.of())))
  const byLine = new Map<number, Hit>()
  for (const match of matches) {
    const last = Math.min(lines.length, match.line + context)
    for (let line = Math.max(1, match.line - context); line <= last; line++) {
      byLine.set(line, { path, line, text: lines[line - 1]!, isContext: true })
    }
  }
  for (const match of matches) byLine.set(match.line, match)
  return [...byLine.values()].sort((a, b) => a.line - b.line)
})

/** For a search that skips hidden and ignored files without saying so. */
export const fromHostMatches = Effect.fnUntraced(function* (matches: ReadonlyArray<Hit>, request: GrepRequest) {
  const { context, filesOnly, isFile, maxHits, maxLineChars } = request
  const byPath = Map.groupBy(matches, ({ path }) => path)
  const paths = inPathOrder(byPath.keys()).slice(0, maxHits)
  const hits: Array<Hit> = []
  for (const path of filesOnly ? [] : paths) {
    if (hits.length >= maxHits) break
    const first = byPath.get(path)!.slice(0, maxHits)
    hits.push(...(context > 0 ? yield* withContext(first, context) : first))
  }
  return {
    hits: hits.slice(0, maxHits).map((hit) => ({ ...hit, text: excerptOf(Buffer.from(hit.text), 0, maxLineChars) })),
    shownPaths: new Map(paths.map((path) => [path, path])),
    counts: new Map(paths.map((path) => [path, byPath.get(path)!.length])),
    total: { matches: matches.length, files: byPath.size, isPartial: false },
    skipped: matches.length > 0 || isFile ? [] : [{ reason: "hiddenUnsearched", count: 1, paths: [] }],
    noFiles: false,
  } satisfies Found as Found
})
