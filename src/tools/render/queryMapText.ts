/** The text that answers a `reading_map`: with a query, the best definitions come before the list of files. */
import { numberedRow } from "../../hashline/anchors/rows.ts"
import type { HitRows } from "../../hashline/read/Reader.ts"
import type { FolderMap } from "../../map/ReadingMap.ts"
import { tokenCost } from "../../text/tokenCost.ts"
import type { BestDefinition } from "../bestDefinitions.ts"
import { greatest, printable } from "./readingMapBudget.ts"
import { renderMap, type TextOptions } from "./readingMapText.ts"
import type { Rendered } from "./rendered.ts"

export interface MapData {
  readonly map: FolderMap
  readonly best: ReadonlyArray<BestDefinition>
  readonly rows: HitRows
}

const SHARE_OF_DEFINITIONS = 0.5

const definitionsText = ({ best, rows }: MapData, count: number): string => {
  const lines = best
    .slice(0, count)
    .flatMap(({ path, line, text }, index) => [
      ...(path === best[index - 1]?.path ? [] : [printable(path)]),
      numberedRow(line, rows[index]?.anchors[0], text),
    ])
  return count === 0 ? "" : `Best definitions (read one with symbol):\n${lines.join("\n")}\n\n`
}

export const renderQueryMap = (data: MapData, options: TextOptions): Rendered<FolderMap> => {
  const { map, best, rows } = data
  const room = options.maxTokens * SHARE_OF_DEFINITIONS
  const count = greatest(best.length, (first) => tokenCost(definitionsText(data, first)) <= room)
  const head = definitionsText(data, count)
  // Whoever asks a question has more use for another file than for the list of folders.
  const listed = map.matches === undefined ? map : { ...map, folders: [] }
  const text = head + renderMap(listed, { ...options, maxTokens: options.maxTokens - tokenCost(head) })
  return { value: map, text, shown: { rows: rows.slice(0, count).filter((row) => row !== undefined), notices: [] } }
}
