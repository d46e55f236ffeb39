/** A map as the model reads it. What does not fit the budget is cut from the least useful end, and the text says so. */
import type { MapFile } from "../../map/rank/details.ts"
import { type FolderMap, MAP_CEILINGS } from "../../map/ReadingMap.ts"
import { SURE_SLOTS } from "../../map/rank/selection.ts"
import { greatest, MAX_BYTES, printable, scales, type Weigh } from "./readingMapBudget.ts"
import { counted } from "./rendered.ts"

export interface TextOptions {
  readonly maxTokens: number
  readonly maxBytes?: number | undefined
  /** Previews are shown only when this is given. */
  readonly previewLines: number | undefined
}

const MOST_DEFINITIONS = 8
/** A file of this rank shows half as many definitions as one at the very top. */
const HALF_DETAIL_RANK = 20
/** An entry point may rank low and still be how a reader gets in, so the first few fit as if they ranked this high. */
const ENTRY_POINT_RANK = 10
const MOST_PREVIEWS = 100
const NAMED_IN_COVERAGE = 5

const some = (items: ReadonlyArray<string>, total: number): string =>
  items.slice(0, NAMED_IN_COVERAGE).join(", ") + (total > NAMED_IN_COVERAGE ? ", …" : "")

const introduction = ({ root, project, folders }: FolderMap): Array<string> => {
  const title = [project.name, project.languages.length > 0 && `(${project.languages.join(", ")})`].filter(Boolean)
  return [
    `Map of ${root}`,
    [title.join(" "), project.description].filter(Boolean).join(": "),
    project.commands.length > 0 ? `Commands: ${project.commands.join("; ")}` : "",
    project.malformed.length > 0
      ? `Could not be parsed, so commands and entry points may be missing: ${project.malformed.join(", ")}`
      : "",
    folders.length > 0 ? `Folders (files): ${folders.map(({ path, files }) => `${path}/ ${files}`).join(", ")}` : "",
  ].filter(Boolean)
}

const HISTORY_NOTES = {
  shallow: "Ranked with little history: a shallow clone.",
  unreadable: "Ranked without history: git could not read it.",
}

const coverageLines = ({ coverage, missingHistory }: FolderMap): Array<string> => {
  const { candidates, kept, rankedOut, dropped, foldersSkipped, skippedFolders, tooLargeSources, stoppedAt } = coverage
  const drops = Object.entries(dropped)
    .filter(([, count]) => count > 0)
    .map(([reason, count]) => `, ${count} ${reason === "tooLarge" ? "too large" : reason}`)
  const large = tooLargeSources.map(({ path }) => path)
  const needed = tooLargeSources.findLast(({ size }) => size <= MAP_CEILINGS.maxFileSize)?.size
  return [
    stoppedAt && `Incomplete: the scan stopped at its limit of ${stoppedAt}. Map a subfolder.`,
    `Coverage: ${counted(candidates, "file")}: ${kept} kept, ${rankedOut} ranked out${drops.join("")}.`,
    missingHistory && HISTORY_NOTES[missingHistory],
    large.length > 0 &&
      `Source too large${needed ? ` (pass max_file_size: ${needed})` : ""}: ${some(large, large.length)}`,
    foldersSkipped > 0 && `Folders skipped (${foldersSkipped}): ${some(skippedFolders, foldersSkipped)}`,
    rankedOut > 0 && "For other files, pass a query, a subfolder as path, or a higher max_files.",
  ].filter((line) => typeof line === "string")
}

/** Members of one owner are written `Owner.first:1 .second:2`. */
const fileLine = ({ path, lines, definitions }: MapFile, count: number): string => {
  const shown = definitions.slice(0, count).sort((a, b) => a.line - b.line)
  let owner = ""
  const names = shown.map(({ name, line }) => {
    const short = owner !== "" && name.startsWith(`${owner}.`) ? name.slice(owner.length) : name
    if (short === name) owner = name.includes(".") ? name.slice(0, name.lastIndexOf(".")) : name
    return ` ${short}:${line}`
  })
  return `${path} (${lines})${names.join("")}`
}

const HEADINGS = { config: "Config", entrypoint: "Entry points", code: "Code", other: "Other" }

/** Gives the lines of the `count` best files, with up to `detail` definitions each: fewer further down the ranking. */
const fileLister = ({ files, matches }: FolderMap) => {
  const entryPoints = matches === undefined ? files.filter(({ role }) => role === "entrypoint") : []
  const favoured = entryPoints.slice(0, SURE_SLOTS.entryPoints.most)
  const need = (file: MapFile): number => (favoured.includes(file) ? Math.min(file.rank, ENTRY_POINT_RANK) : file.rank)
  const places = new Map(files.toSorted((a, b) => need(a) - need(b)).map((file, place) => [file, place]))
  /** For each file, its line by how many definitions that shows. */
  const made = files.map((): Array<string> => [])
  const headingOf = ({ role, rank }: MapFile): string =>
    matches === undefined ? HEADINGS[role] : rank <= matches ? "Best matches first" : "No match for the query"

  return (count: number, detail: number): Array<string> => {
    const lines = count > 0 ? ["Each file: relative path (lines) definition:line"] : []
    let heading = ""
    files.forEach((file, at) => {
      if (places.get(file)! >= count) return
      if (headingOf(file) !== heading) lines.push(`## ${headingOf(file)}`)
      heading = headingOf(file)
      const shown = Math.min(
        MOST_DEFINITIONS,
        file.definitions.length,
        Math.ceil(detail / (1 + file.rank / HALF_DETAIL_RANK)),
      )
      lines.push((made[at]![shown] ??= fileLine(file, shown)))
    })
    const left = files.length - count
    return left > 0 ? [...lines, `${left} more kept files did not fit: raise max_tokens or map a subfolder.`] : lines
  }
}

const previewSection = (
  files: ReadonlyArray<MapFile>,
  previewLines: number,
  weigh: Weigh,
  space: number,
): Array<string> => {
  const previewed = files.filter(({ preview }) => preview !== "")
  const note = (left: number): Array<string> =>
    left > 0 ? [`${left} previews did not fit: raise max_tokens, lower preview_lines, or read the files.`] : []
  let room = space - weigh(note(previewed.length))
  if (room < 0) return []
  const blocks: Array<Array<string>> = []
  // Every file gets its first lines before any config or entry point gets the rest.
  for (const most of [Math.min(previewLines, MAX_BYTES), MAX_BYTES]) {
    previewed.slice(0, MOST_PREVIEWS).forEach(({ path, preview, lines }, at) => {
      const rows = preview.replace(/\n$/, "").split("\n", most)
      const block = [`## ${path}${rows.length < lines ? `, first ${rows.length} of ${lines} lines` : ""}`, ...rows]
      const available = room + weigh(blocks[at] ?? [])
      const weight = weigh(block, available)
      if (weight > available) return
      blocks[at] = block
      room = available - weight
    })
  }
  return [...blocks.flat(), ...note(previewed.length - blocks.filter(Boolean).length)]
}

const ROOM_FOR_PREVIEWS = 0.5
/** Of the room for the list, the most that the introduction may take, and the coverage too. */
const ROOM_FOR_EACH_END = 1 / 3
const LEAST_DETAIL = 2
/** Enough for the last of the usual 60 files to show all its definitions. */
const MOST_EXTRA_DETAIL = 4 * MOST_DEFINITIONS

export const renderMap = (
  map: FolderMap,
  { maxTokens, maxBytes = Infinity, previewLines = 0 }: TextOptions,
): string => {
  const weigh = scales(maxTokens, Math.min(maxBytes, MAX_BYTES))
  const fits = (lines: ReadonlyArray<string>, room = 1): boolean => weigh(lines, room) <= room
  const share = previewLines > 0 ? 1 - ROOM_FOR_PREVIEWS : 1
  const within = (lines: Array<string>, least: number): Array<string> => {
    const fitting = greatest(lines.length, (count) => fits(lines.slice(0, count), share * ROOM_FOR_EACH_END))
    return lines.slice(0, Math.max(least, fitting))
  }
  const [head, foot] = [within(introduction(map), 0), within(coverageLines(map), 1)]
  const list = fileLister(map)
  const page = (count: number, detail: number): Array<string> => [...head, ...list(count, detail), ...foot]

  const count = greatest(map.files.length, (files) => fits(page(files, LEAST_DETAIL), share))
  const detail = LEAST_DETAIL + greatest(MOST_EXTRA_DETAIL, (more) => fits(page(count, LEAST_DETAIL + more), share))
  const lines = page(count, detail)
  if (!fits(lines)) return fits(["Raise max_tokens."]) ? "Raise max_tokens." : "…"
  const previews = previewLines > 0 ? previewSection(map.files, previewLines, weigh, 1 - weigh(lines)) : []
  return [...lines, ...previews].map(printable).join("\n")
}
