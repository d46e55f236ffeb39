/** The text that answers a `grep`. */
import type { Found, Hit } from "../search/search.ts"
import type { Skipped, SkipReason } from "../search/Skips.ts"
import { anchorText } from "../../hashline/anchors/anchors.ts"
import { formatRow, numberedRow } from "../../hashline/anchors/rows.ts"
import type { HitRows } from "../../hashline/read/Reader.ts"
import { shortName } from "../../hashline/read/symbols.ts"
import { mostThatFit } from "./fitting.ts"
import { counted, type Rendered, shownPath } from "./rendered.ts"

export interface GrepValue extends Pick<Found, "total" | "skipped" | "noFiles"> {
  /** A hit has no anchor if its line was cut or has changed, or its file cannot be edited. */
  readonly hits: ReadonlyArray<Hit & { readonly anchor?: string }>
  /** With `files_only`, in place of hits: how many lines match in each file. */
  readonly files?: ReadonlyArray<{ readonly path: string; readonly count: number }>
  /** Whether there are further hits or files. */
  readonly more: boolean
}

/** The hits that fit in a result, and the row of each. */
export interface GrepData extends Omit<GrepValue, "hits"> {
  readonly hits: ReadonlyArray<Hit>
  readonly rows: HitRows
}

const NOTES: Record<SkipReason, (count: number, names: string) => string> = {
  secret: (count) => `Matches in ${counted(count, "secret file")} are left out, unless path names the file.`,
  binary: (count, names) => `Matches in ${counted(count, "binary file")}${names}.`,
  ignored: (_, names) => `Matches in ignored files${names}. Name a file or folder as path.`,
  ignoredUnsearched: () => "Ignored files were skipped.",
  hiddenUnsearched: () => "Hidden and ignored files were skipped. Name a file or folder as path.",
  encoding: (count, names) =>
    `${counted(count, "file")} not in UTF-8${names}. Search there with encoding, such as "gbk" or "utf-16le".`,
  link: (count, names) => `${counted(count, "link")} not followed${names}.`,
  unreadable: (count, names) => `${counted(count, "path")} could not be read${names}.`,
}

const note = ({ reason, count, paths }: Skipped): string => {
  const names =
    paths.length === 0 ? "" : `: ${paths.map(shownPath).join(", ")}${count > paths.length ? " and more" : ""}`
  return `(${NOTES[reason](count, names)})`
}

/**
 * The hits of one file. Above each run of lines stands the definition that its first match is in, unless that was just
 * said. Context that follows the row above needs no number.
 */
const fileLines = function* ({ hits, rows }: GrepData, indexes: ReadonlyArray<number>): Generator<string> {
  let heading = ""
  for (const [place, index] of indexes.entries()) {
    const { line, text, isContext } = hits[index]!
    const follows = place > 0 && hits[index - 1]!.line === line - 1
    const { within } =
      (!follows && hits.find((hit, at) => at >= index && at <= indexes.at(-1)! && !hit.isContext)) || {}
    const next = within && `[${shortName(within.name)} ${within.start}-${within.end}]`
    if (next && next !== heading) yield (heading = next)
    const anchor = rows[index]?.anchors[0]
    yield follows && isContext && anchor !== undefined ? formatRow(anchor, text) : numberedRow(line, anchor, text)
  }
}

const grepText = (data: GrepData): string => {
  const { hits, files, more, total, skipped, noFiles } = data
  const notes = skipped.map(note)
  if (files?.length) {
    const rest = `(The first ${files.length} of ${total.isPartial ? "over " : ""}${total.files} files. Narrow the search for the rest.)`
    return [...files.map(({ path, count }) => `${shownPath(path)}: ${count}`), ...(more ? [rest] : []), ...notes].join(
      "\n",
    )
  }
  if (hits.length === 0) {
    if (noFiles) return ["No file matches include, apart from any that are ignored.", ...notes].join("\n")
    if (skipped.length === 1 && skipped[0]!.reason === "ignoredUnsearched") return "No matches outside ignored files."
    return notes.length === 0 ? "No matches." : ["Nothing to show.", ...notes].join("\n")
  }
  const sections = Array.from(
    Map.groupBy(hits.keys(), (index) => hits[index]!.path),
    ([path, group]) => [shownPath(path), ...fileLines(data, group)].join("\n"),
  )
  if (more) {
    const shown = hits.filter(({ isContext }) => !isContext).length
    const all = `${total.isPartial ? "over " : ""}${Math.max(shown, total.matches)} in ${counted(total.files, "file")}`
    notes.unshift(`(The first ${shown} matches. There are ${all}. Narrow the pattern, path or include for the rest.)`)
  }
  return [...sections, ...(notes.length > 0 ? [notes.join("\n")] : [])].join("\n\n")
}

const renderAll = (data: GrepData): Rendered<GrepValue> => {
  const { rows, ...found } = data
  const hits = found.hits.map((hit, index) => ({
    ...hit,
    ...(rows[index] && { anchor: anchorText(rows[index].anchors[0]!) }),
  }))
  const shown = { rows: rows.filter((row) => row !== undefined), notices: [] }
  return { value: { ...found, hits }, text: grepText(data), shown }
}

export const renderGrep = (data: GrepData, maxBytes: number): Rendered<GrepValue> => {
  const { hits, rows, files } = data
  const all = (files ?? hits).length
  const first = (count: number): GrepData => ({
    ...data,
    ...(files ? { files: files.slice(0, count) } : { hits: hits.slice(0, count), rows: rows.slice(0, count) }),
    more: data.more || count < all,
  })
  return mostThatFit(all, (count) => renderAll(first(count)), maxBytes)
}
