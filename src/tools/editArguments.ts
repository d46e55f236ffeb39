/** Reads the entries of `edit`, in the forms that it advertises and those that models send instead. */
import * as Predicate from "effect/Predicate"
import { describeCause } from "../calls/Refusal.ts"
import { type Edit, pathsOf, type Side } from "../hashline/edits.ts"
import { argumentsIn, PATH_FIELDS, pathIn } from "../calls/arguments.ts"

const MAX_NESTING = 3

/** An entry that fits no form. */
class UnknownForm extends Error {}

const isSide = (value: unknown): value is Side => value === "before" || value === "after"

/** Raw line breaks and tabs inside the strings are all that is mended: any other repair could change the text. */
const parseJson = (text: string): unknown => {
  const escaped = text.replace(/"[^"\\]*(?:\\[^][^"\\]*)*"/g, (quoted) =>
    quoted.replace(/[\n\r\t]/g, (control) => JSON.stringify(control).slice(1, -1)),
  )
  try {
    return JSON.parse(escaped)
  } catch (cause) {
    throw new UnknownForm(`edits is a string that is not valid JSON: ${describeCause(cause)}. Send an array.`)
  }
}

const fromStrings = (items: ReadonlyArray<string>, path: string): Edit | undefined => {
  const [first = "", second = "", third = "", fourth = "", fifth = "", into = path] = items
  if (items.length === 3) {
    return isSide(first)
      ? { kind: "insert", path, side: first, anchor: second, text: third }
      : { kind: "replace", path, from: first, to: second, text: third }
  }
  if (items.length === 4 && first === "in") return { kind: "words", path, anchor: second, find: third, text: fourth }
  if ((items.length === 5 || items.length === 6) && (first === "move" || first === "copy") && isSide(fourth)) {
    return { kind: first, path, from: second, to: third, side: fourth, anchor: fifth, into }
  }
  return undefined
}

const FIELDS = {
  text: ["text", "new_string", "new_text", "newText", "replacement_text", "replacement", "content"],
  find: ["old_string", "old_text", "oldText"],
  from: ["from", "anchor", "start", "remove_from", "anchor_from"],
  to: ["to", "end", "remove_to", "anchor_to"],
  after: ["after"],
  before: ["before"],
}

const KNOWN_FIELDS = new Set([...Object.values(FIELDS).flat(), ...PATH_FIELDS, "sandbox_permissions", "justification"])

const fromFields = (fields: Record<string, unknown>, path: string): Edit | undefined => {
  const field = (role: keyof typeof FIELDS): string | undefined =>
    FIELDS[role].map((name) => fields[name]).find((value) => typeof value === "string")
  const [text, find, from] = [field("text"), field("find"), field("from")]
  const to = field("to") ?? from
  if (text === undefined) return undefined
  if (find !== undefined && from === undefined) {
    return { kind: "string", path, find, text, all: fields.replace_all === true || fields.replace_all === "true" }
  }
  // A field such as `op: "insert"` or `after: true` changes what the others mean: passing it over would lose a line.
  const isUnderstood = ([name, value]: [string, unknown]): boolean =>
    value === null || value === undefined || value === false || (KNOWN_FIELDS.has(name) && typeof value === "string")
  if (!Object.entries(fields).every(isUnderstood)) return undefined
  const side = (["after", "before"] as const).find((name) => field(name) !== undefined)
  if (side) return from === undefined ? { kind: "insert", path, side, anchor: field(side)!, text } : undefined
  if (from === undefined || to === undefined) return undefined
  if (find === undefined) return { kind: "replace", path, from, to, text }
  return from === to ? { kind: "words", path, anchor: from, find, text } : undefined
}

const asList = (given: unknown): ReadonlyArray<unknown> => {
  const value = typeof given === "string" ? parseJson(given) : given
  const isOneEntry = !Array.isArray(value) || (value.length > 1 && value.every((item) => typeof item === "string"))
  return isOneEntry ? [value] : value
}

const entriesOf = (given: unknown, firstPath: unknown, depth: number): Array<Edit> => {
  let path = firstPath
  return asList(given).flatMap((entry, index): Array<Edit> => {
    const strings = Array.isArray(entry) && entry.every((item) => typeof item === "string") ? entry : undefined
    if (strings?.length === 2 && strings[0] === "file") {
      path = strings[1]
      return []
    }
    const own = (Predicate.isObject(entry) ? pathIn(entry) : undefined) ?? path
    if (Predicate.isObject(entry) && entry.edits !== undefined && depth < MAX_NESTING)
      return entriesOf(entry.edits, own, depth + 1)
    if (typeof own !== "string" || own.trim() === "") throw new UnknownForm("file_path is missing.")
    const edit = strings ? fromStrings(strings, own) : Predicate.isObject(entry) ? fromFields(entry, own) : undefined
    if (edit) return [edit]
    throw new UnknownForm(`Edit ${index + 1} fits no form. Each is an array of strings, most often [from, to, text].`)
  })
}

export const readEdits = (args: Readonly<Record<string, unknown>>): [Edit, ...Array<Edit>] => {
  const hasEntries = args.edits !== undefined && !(Array.isArray(args.edits) && args.edits.length === 0)
  if (hasEntries && args.old_string) throw new UnknownForm("Send edits, or old_string and new_string, but not both.")
  const isOneEdit = !hasEntries && ("old_string" in args || "from" in args)
  const { edits = [], ...fields } = args
  const [first, ...others] = entriesOf(isOneEdit ? [fields] : edits, pathIn(args), 0)
  if (!first) throw new UnknownForm("edits is missing or empty.")
  return [first, ...others]
}

/** Every path that these arguments name, as written; none if they cannot be read. */
export const pathsNamedBy = (args: unknown): Array<string> => {
  try {
    return pathsOf(readEdits(argumentsIn(args) ?? {}))
  } catch {
    return []
  }
}
