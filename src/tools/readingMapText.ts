/** A map as the model reads it. What does not fit the budget is cut from the least useful end, and the text says so. */
import type { Coverage } from "../map/coverage.ts"
import type { MapFile } from "../map/details.ts"
import { type FolderMap, MAP_CEILINGS } from "../map/ReadingMap.ts"
import { tokenCost } from "../calls/tokenCost.ts"

export interface TextOptions {
  readonly maxTokens: number
  /** Previews are shown only when this is given. */
  readonly previewLines: number | undefined
}

/** DSH cuts the middle out of a result over 50,000 bytes, and later versions out of one over 12,500 tokens. */
const MAX_BYTES = 48_000
const MOST_DEFINITIONS = 8
const MOST_PREVIEWS = 100
const NAMED_IN_COVERAGE = 5

/** A file's name may hold a line break or a terminal's escape, and must not pass for anything but a name. */
const printable = (text: string): string =>
  text.replace(
    /[^\P{Cc}\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (char) => `\\u{${char.charCodeAt(0).toString(16)}}`,
  )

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

const coverageLines = (coverage: Coverage): Array<string> => {
  const { candidates, kept, rankedOut, dropped, foldersSkipped, skippedFolders, tooLargeSources, stoppedAt } = coverage
  const drops = Object.entries(dropped)
    .filter(([, count]) => count > 0)
    .map(([reason, count]) => `, ${count} ${reason === "tooLarge" ? "too large" : reason}`)
  const large = tooLargeSources.map(({ path }) => path)
  const needed = tooLargeSources.findLast(({ size }) => size <= MAP_CEILINGS.maxFileSize)?.size
  return [
    stoppedAt && `Incomplete: the scan stopped at its limit of ${stoppedAt}. Map a subfolder.`,
    `Coverage: ${candidates} files: ${kept} kept, ${rankedOut} ranked out${drops.join("")}.`,
    large.length > 0 &&
      `Source too large${needed ? ` (pass max_file_size: ${needed})` : ""}: ${some(large, large.length)}`,
    foldersSkipped > 0 && `Folders skipped (${foldersSkipped}): ${some(skippedFolders, foldersSkipped)}`,
    rankedOut > 0 && "For other files, pass a query, a subfolder as path, or a higher max_files.",
  ].filter((line) => typeof line === "string")
}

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
  // An entry point may rank low and still be how a reader gets in.
  const ways = matches === undefined ? files.filter(({ role }) => role === "entrypoint").slice(0, 3) : []
  const need = (file: MapFile): number => (ways.includes(file) ? Math.min(file.rank, 10) : file.rank)
  const places = new Map(files.toSorted((a, b) => need(a) - need(b)).map((file, place) => [file, place]))
  const made = files.map((): Array<string> => [])
  const headingOf = ({ role, rank }: MapFile): string =>
    matches === undefined ? HEADINGS[role] : rank <= matches ? "Best matches first" : "No match for the query"

  return (count: number, detail: number): Array<string> => {
    const lines = count > 0 ? ["Each file: relative path (lines) definition:line"] : []
    let heading = ""
    files.forEach((file, at) => {
      if (places.get(file)! >= count) return
      if (headingOf(file) !== heading) lines.push(`## ${(heading = headingOf(file))}`)
      const shown = Math.min(MOST_DEFINITIONS, file.definitions.length, Math.ceil(detail / (1 + file.rank / 20)))
      lines.push((made[at]![shown] ??= fileLine(file, shown)))
    })
    const left = files.length - count
    return left > 0 ? [...lines, `${left} more kept files did not fit: raise max_tokens or map a subfolder.`] : lines
  }
}

/** The greatest number up to `most` that passes, or 0, given that fewer pass when more do. */
const greatest = (most: number, passes: (count: number) => boolean): number => {
  let low = 0
  for (let high = most; low < high;) {
    const middle = Math.ceil((low + high) / 2)
    if (passes(middle)) low = middle
    else high = middle - 1
  }
  return low
}

/** The share of the budget that lines take, in tokens or in bytes; `Infinity` once it is more than `room`. */
type Weigh = (lines: ReadonlyArray<string>, room?: number) => number

/** Fitting tries the same lines many times, so each is weighed once. */
const scales = (maxTokens: number): Weigh => {
  const weights = new Map<string, number>()
  const weightOf = (line: string): number => {
    const shown = `${printable(line)}\n`
    const bytes = Buffer.byteLength(shown) / MAX_BYTES
    // No text has more tokens than bytes.
    const weight = maxTokens >= MAX_BYTES || bytes > 1 ? bytes : Math.max(bytes, tokenCost(shown) / maxTokens)
    weights.set(line, weight)
    return weight
  }
  return (lines, room = 1) => {
    let total = 0
    for (const line of lines) {
      total += line.length > room * MAX_BYTES ? Infinity : (weights.get(line) ?? weightOf(line))
      if (total > room) return Infinity
    }
    return total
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
const LEAST_DETAIL = 2

export const renderMap = (map: FolderMap, { maxTokens, previewLines = 0 }: TextOptions): string => {
  const weigh = scales(maxTokens)
  const fits = (lines: ReadonlyArray<string>, room = 1): boolean => weigh(lines, room) <= room
  const share = previewLines > 0 ? 1 - ROOM_FOR_PREVIEWS : 1
  const within = (lines: Array<string>, least: number): Array<string> =>
    lines.slice(
      0,
      Math.max(
        least,
        greatest(lines.length, (count) => fits(lines.slice(0, count), share / 3)),
      ),
    )
  const [head, foot] = [within(introduction(map), 0), within(coverageLines(map.coverage), 1)]
  const list = fileLister(map)
  const page = (count: number, detail: number): Array<string> => [...head, ...list(count, detail), ...foot]

  const count = greatest(map.files.length, (files) => fits(page(files, LEAST_DETAIL), share))
  const detail = LEAST_DETAIL + greatest(4 * MOST_DEFINITIONS, (more) => fits(page(count, LEAST_DETAIL + more), share))
  const lines = page(count, detail)
  if (!fits(lines)) return fits(["Raise max_tokens."]) ? "Raise max_tokens." : "…"
  const previews = previewLines > 0 ? previewSection(map.files, previewLines, weigh, 1 - weigh(lines)) : []
  return [...lines, ...previews].map(printable).join("\n")
}
