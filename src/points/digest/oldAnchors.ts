/** Drops line anchors from what a Point shows. In another session they would name other lines, or none. */
import { stripAnchors } from "../../hashline/anchors/rows.ts"

const SHOWS_ROWS = new Set<unknown>(["read", "edit", "write", "undo_last_edit", "grep"])

/** `tool` is the one that gave the text, if any did. */
export const dropAnchors = (text: string, tool?: string): string => stripAnchors(text, SHOWS_ROWS.has(tool))

const DROPPED = "…"
const ANCHOR_FIELDS = /^(remove_|anchor_)?(from|to)$|^(anchor|start|end|before|after)$/

/** Which items of an edit are anchors, by its first word: item 1 of `["after", anchor, text]`. Otherwise 0 and 1. */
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
