/** The text that answers a `read` of a file's outline, or of a folder. */
import { numberedRow } from "../../hashline/anchors/rows.ts"
import type { Listing } from "../../hashline/read/folder.ts"
import type { FileOutline, OutlineEntry } from "../../hashline/read/outline.ts"
import { shortName } from "../../hashline/read/symbols.ts"
import type { Reading } from "../../hashline/read/Reader.ts"
import { mostThatFit } from "./fitting.ts"
import type { ReadValue } from "./readText.ts"
import { describeUnseen, type Rendered, shownPath } from "./rendered.ts"

/** There is no window of lines, so all of it is the `note`. */
const withoutWindow = (path: string, totalLines: number, lines: ReadonlyArray<string>): Rendered<ReadValue> => {
  const text = lines.filter((line) => line !== "").join("\n")
  return { value: { path, offset: 1, end: 0, totalLines, rows: "", note: text }, text }
}

const entryLine = ({ name, start, line, end, depth, row }: OutlineEntry): string =>
  row
    ? numberedRow(line, row.anchors[0], row.text)
    : `${" ".repeat(depth)}${start === end ? start : `${start}-${end}`} ${shortName(name)}`

const wholeOutline = ({ path, totalLines, unseen }: Reading, { entries, more }: FileOutline): Rendered<ReadValue> => {
  const heading = `Outline of ${shownPath(path)} (${totalLines} lines)${entries.length > 0 ? ":" : ": no definitions."}`
  const rest = more > 0 ? `(${more} more. Outline a part with offset and limit.)` : ""
  const rendered = withoutWindow(path, totalLines, [heading, ...entries.map(entryLine), rest, describeUnseen(unseen)])
  return { ...rendered, shown: { rows: entries.flatMap(({ row }) => row ?? []), notices: [heading] } }
}

const wholeListing = ({ path, start, total, entries }: Listing): Rendered<ReadValue> => {
  const end = start + entries.length
  return withoutWindow(path, 0, [
    `Folder ${shownPath(path || ".")} (${total} ${total === 1 ? "entry" : "entries"})`,
    ...entries.map(({ name, type }) => shownPath(name) + (type === "directory" ? "/" : "")),
    end < total ? `(Next: offset=${end + 1})` : "",
  ])
}

export const renderOutline = (reading: Reading, outline: FileOutline, maxBytes: number): Rendered<ReadValue> => {
  const { entries, more } = outline
  const first = (count: number) => ({
    ...outline,
    entries: entries.slice(0, count),
    more: more + entries.length - count,
  })
  return mostThatFit(entries.length, (count) => wholeOutline(reading, first(count)), maxBytes)
}

export const renderListing = (listing: Listing, maxBytes: number): Rendered<ReadValue> =>
  mostThatFit(
    listing.entries.length,
    (count) => wholeListing({ ...listing, entries: listing.entries.slice(0, count) }),
    maxBytes,
  )
