/** The few definitions that a map's query most likely means, with their first lines. It follows the map's own ranking. */
import * as Effect from "effect/Effect"
import type { SearchHit } from "../hashline/read/Reader.ts"
import type { MapFile } from "../map/rank/details.ts"
import { ownName, termsInName } from "../map/rank/mainDefinitions.ts"
import { namesIn, parseQuery } from "../map/rank/query.ts"
import type { FolderMap } from "../map/ReadingMap.ts"
import { Files } from "../ports/Files.ts"
import { splitLines } from "../text/Document.ts"
import { maskSecrets } from "../text/secrets/secrets.ts"
import { textOf } from "../text/utf8.ts"

const MAX_DEFINITIONS = 8
const BEST_FILES = 5
const PER_FILE = 2
const MAX_ROW_CHARS = 200

export interface BestDefinition extends SearchHit {
  readonly name: string
}

/** First those that the query names, then those of the best files whose names share a word with it. */
const choose = ({ files, matches = 0 }: FolderMap, text: string) => {
  const query = parseQuery(text)
  const names = namesIn(text)
  const matching = files.filter(({ rank, definitions }) => rank <= matches && definitions.length > 0)
  const named = matching.flatMap(({ definitions }) => definitions.filter((one) => names.has(ownName(one))))
  const ranked = matching
    .slice(0, BEST_FILES)
    .flatMap(({ definitions }) =>
      definitions.slice(0, PER_FILE).filter((one, index) => index === 0 || termsInName(one, query) > 0),
    )
  const fileOf = (definition: MapFile["definitions"][number]): MapFile =>
    matching.find(({ definitions }) => definitions.includes(definition))!
  return Map.groupBy([...new Set([...named, ...ranked])].slice(0, MAX_DEFINITIONS), fileOf)
}

/** A line that is long, or that a preview would mask, is left out. `folder` is the mapped one, as the caller named it. */
export const bestDefinitions = Effect.fnUntraced(function* (map: FolderMap, folder: string, query: string) {
  const files = yield* Files
  const inFile = Effect.fnUntraced(function* ({ path, size }: MapFile, definitions: MapFile["definitions"]) {
    const file = yield* files.resolve(`${folder || "."}/${path}`)
    const lines = splitLines(textOf(yield* files.read(file, size)))
    return definitions
      .map(({ name, line }): BestDefinition => ({ path: file.path, name, line, text: lines[line - 1] ?? "" }))
      .filter(({ text }) => text !== "" && text.length <= MAX_ROW_CHARS && maskSecrets(text, true) === text)
      .filter(({ line }, index, all) => all.findIndex((other) => other.line === line) === index)
      .sort((a, b) => a.line - b.line)
  })
  const found = yield* Effect.forEach(choose(map, query), ([file, definitions]) =>
    Effect.orElseSucceed(inFile(file, definitions), () => []),
  )
  return found.flat()
})
