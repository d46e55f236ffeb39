/** A map as the model reads it. What does not fit the budget is cut from the least useful end, and the text says so. */
import type { Coverage } from "../map/coverage.ts"
import type { MapFile } from "../map/details.ts"
import { type FolderMap, MAP_CEILINGS } from "../map/ReadingMap.ts"
import { tokenCost } from "../map/tokenCost.ts"

export interface TextOptions {
  readonly maxTokens: number
  /** Previews are shown only when this is given. */
  readonly previewLines: number | undefined
}

/** DSH cuts the middle out of a result over 50,000 bytes, and later versions out of one over 12,500 tokens. */
const MAX_BYTES = 48_000
const MOST_DEFINITIONS = 8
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

/** The `count` best files, with up to `detail` definitions each: fewer further down the ranking. */
const fileLines = ({ files, matches }: FolderMap, count: number, detail: number): Array<string> => {
  const needed = (file: MapFile): number =>
    matches === undefined && file.role === "entrypoint" && files.indexOf(file) < 7 ? 0 : file.rank
  const shown = new Set(files.toSorted((a, b) => needed(a) - needed(b)).slice(0, count))
  const lines = count > 0 ? ["Each file: path (lines) definition:line"] : []
  let heading = ""
  for (const file of files.filter((one) => shown.has(one))) {
    const next =
      matches === undefined
        ? HEADINGS[file.role]
        : file.rank <= matches
          ? "Best matches first"
          : "No match for the query"
    if (next !== heading) lines.push(`## ${(heading = next)}`)
    lines.push(fileLine(file, Math.min(MOST_DEFINITIONS, Math.ceil(detail / (1 + file.rank / 20)))))
  }
  if (count < files.length)
    lines.push(`${files.length - count} more kept files did not fit: raise max_tokens or map a subfolder.`)
  return lines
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

/** Tells whether lines fit a share of the budget. Fitting tries the same lines many times, so their costs are kept. */
const budget = (maxTokens: number) => {
  const costs = new Map<string, readonly [number, number]>()
  return (lines: ReadonlyArray<string>, share = 1): boolean => {
    let [tokens, bytes] = [0, 0]
    for (const line of lines) {
      if (line.length > MAX_BYTES) return false
      const cost =
        costs.get(line) ?? ([tokenCost(printable(line)) + 1, Buffer.byteLength(printable(line)) + 1] as const)
      costs.set(line, cost)
      tokens += cost[0]
      bytes += cost[1]
      if (tokens > maxTokens * share || bytes > MAX_BYTES * share) return false
    }
    return true
  }
}

const previewLinesOf = (
  files: ReadonlyArray<MapFile>,
  previewLines: number,
  fits: (lines: Array<string>) => boolean,
) => {
  const previewed = files.filter(({ preview }) => preview !== "")
  const note = (left: number): Array<string> =>
    left > 0 ? [`${left} previews did not fit: raise max_tokens, lower preview_lines, or read the files.`] : []
  const blocks = previewed.map(({ path, preview, lines }) => {
    const rows = preview.replace(/\n$/, "").split("\n")
    const block = (count: number): Array<string> => [
      `## ${path}${count < lines ? `, first ${count} of ${lines} lines` : ""}`,
      ...rows.slice(0, count),
    ]
    return { short: block(Math.min(rows.length, previewLines)), whole: block(rows.length) }
  })
  const chosen: Array<Array<string>> = blocks.map(() => [])
  const all = (): Array<string> => [...chosen.flat(), ...note(chosen.filter((block) => block.length === 0).length)]
  // Every file gets its first lines before any config or entry point gets the rest.
  for (const length of ["short", "whole"] as const) {
    blocks.slice(0, 200).forEach((block, at) => {
      const before = chosen[at]!
      if (before.length === block[length].length) return
      chosen[at] = block[length]
      if (!fits(all())) chosen[at] = before
    })
  }
  return fits(all()) ? all() : []
}

const ROOM_FOR_PREVIEWS = 0.5
const LEAST_DETAIL = 2

export const renderMap = (map: FolderMap, { maxTokens, previewLines = 0 }: TextOptions): string => {
  const fits = budget(maxTokens)
  const closing = coverageLines(map.coverage)
  const opening = introduction(map)
  const share = previewLines > 0 ? 1 - ROOM_FOR_PREVIEWS : 1
  const foot = closing.slice(
    0,
    Math.max(
      1,
      greatest(closing.length, (count) => fits(closing.slice(0, count), share / 3)),
    ),
  )
  const head = opening.slice(
    0,
    greatest(opening.length, (count) => fits(opening.slice(0, count), share / 3)),
  )
  const page = (count: number, detail: number): Array<string> => [...head, ...fileLines(map, count, detail), ...foot]

  const count = greatest(map.files.length, (files) => fits(page(files, LEAST_DETAIL), share))
  const detail = LEAST_DETAIL + greatest(4 * MOST_DEFINITIONS, (more) => fits(page(count, LEAST_DETAIL + more), share))
  const lines = page(count, detail)
  if (!fits(lines)) return fits(["Raise max_tokens."]) ? "Raise max_tokens." : "…"
  const previews = previewLines > 0 ? previewLinesOf(map.files, previewLines, (more) => fits([...lines, ...more])) : []
  return [...lines, ...previews].map(printable).join("\n")
}
