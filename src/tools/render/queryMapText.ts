/** The text that answers a `reading_map`: with a query, the best definitions come before the list of files. */
import { numberedRow } from "../../hashline/anchors/rows.ts"
import type { HitRows } from "../../hashline/read/Reader.ts"
import type { MapFile } from "../../map/rank/details.ts"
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

/** Leaves the room to files, and to definitions that have no row above. */
const besides = (map: FolderMap, shown: ReadonlyArray<BestDefinition>, outlinedFiles: number): FolderMap => {
  const hasRow = ({ name, line }: MapFile["definitions"][number]): number =>
    Number(shown.some((best) => best.name === name && best.line === line))
  const files = map.files.map((file) => ({
    ...file,
    definitions: file.rank > outlinedFiles ? [] : file.definitions.toSorted((a, b) => hasRow(a) - hasRow(b)),
  }))
  return { ...map, folders: [], files }
}

export const renderQueryMap = (data: MapData, options: TextOptions, outlinedFiles = Infinity): Rendered<FolderMap> => {
  const { map, best, rows } = data
  const room = options.maxTokens * SHARE_OF_DEFINITIONS
  const count = greatest(best.length, (first) => tokenCost(definitionsText(data, first)) <= room)
  const head = definitionsText(data, count)
  const listed = map.matches === undefined ? map : besides(map, best.slice(0, count), outlinedFiles)
  const maxBytes = (options.maxBytes ?? Infinity) - Buffer.byteLength(head)
  const text = head + renderMap(listed, { ...options, maxTokens: options.maxTokens - tokenCost(head), maxBytes })
  return { value: map, text, shown: { rows: rows.slice(0, count).filter((row) => row !== undefined), notices: [] } }
}
