/** Drops line anchors from what a Point shows. In another session they would name other lines, or none. */
import { USUAL_ANCHOR_CHARS } from "../../hashline/anchors/anchors.ts"
import { BAR, withoutAnchors } from "../../hashline/anchors/rows.ts"

/** A row inside a JSON string, as a program prints one. */
const QUOTED_ROW = new RegExp(String.raw`((?:\\n|")[+\- ]{0,2})([A-Za-z0-9]{3,5})${BAR}`, "g")
const SHORT_REREAD = /(\[lines \d+-\d+ unchanged), \w+ to \w+ still valid\]/g

const SHOWS_ROWS = new Set<unknown>(["read", "edit", "write", "undo_last_edit", "grep"])

/** An agent's first 41,480 anchors all look like this, and the first cell of a table, `name│count`, does not. */
const isUsualAnchor = (word: string): boolean =>
  word.length === USUAL_ANCHOR_CHARS && /\d/.test(word) && /\D/.test(word)

/** `tool` is the one that gave the text, if any did. */
export const dropAnchors = (text: string, tool?: string): string => {
  const plain = text.replace(SHORT_REREAD, "$1]")
  if (!plain.includes(BAR)) return plain
  const unquote = (whole: string, lead: string, word: string): string => (isUsualAnchor(word) ? lead : whole)
  return withoutAnchors(plain, SHOWS_ROWS.has(tool) ? undefined : isUsualAnchor).replace(QUOTED_ROW, unquote)
}

const DROPPED = "…"
const ANCHOR_FIELDS = /^(remove_|anchor_)?(from|to)$|^(anchor|start|end|before|after)$/

/** The places of the anchors in each form of edit, by its first word. A replacement starts with its two anchors. */
const PLACES = new Map<unknown, ReadonlyArray<number>>([
  ["before", [1]],
  ["after", [1]],
  ["in", [1]],
  ["move", [1, 2, 4]],
  ["copy", [1, 2, 4]],
  ["file", []],
])

const MAX_NESTING = 8

/** The arguments of an `edit` call, with each anchor blanked. */
export const dropEditAnchors = (value: unknown, depth = 0): unknown => {
  if (typeof value !== "object" || value === null || depth > MAX_NESTING) return value
  if (!Array.isArray(value)) {
    const fields = Object.entries(value)
    return Object.fromEntries(
      fields.map(([key, field]) => [key, ANCHOR_FIELDS.test(key) ? DROPPED : dropEditAnchors(field, depth + 1)]),
    )
  }
  if (typeof value[0] !== "string") return value.map((entry) => dropEditAnchors(entry, depth + 1))
  const places = PLACES.get(value[0]) ?? [0, 1]
  return value.map((item, place) => (places.includes(place) ? DROPPED : item))
}
