/** Reads the entries of `edit`, in the forms that it advertises and those that models send instead. */
import * as Predicate from "effect/Predicate"
import { describeCause } from "../../ports/Refusal.ts"
import { type Edit, pathsOf, type Side } from "../../hashline/edit/edits.ts"
import { type Arguments, argumentsIn, isEmpty, parseModelJson, PATH_FIELDS } from "../../text/callArguments.ts"
import { checkPath, respelling, type Spellings, switchIn, UnknownForm } from "./fileArguments.ts"

const MAX_NESTING = 3

/** Words that start an entry of another length, or of another tool. None of them can be an anchor. */
const VERBS = new Set(["in", "delete", "remove", "insert", "replace"])

const FORMS =
  '[from, to, text], where "" deletes; ["after", anchor, text]; ["in", anchor, old, new]; ["move", from, to, "after", anchor]'

const isSide = (value: unknown): value is Side => value === "before" || value === "after"

const parseJson = (text: string): unknown => {
  try {
    return parseModelJson(text)
  } catch (cause) {
    throw new UnknownForm(`edits is a string that is not valid JSON: ${describeCause(cause)}. Send an array.`)
  }
}

const fromStrings = (items: ReadonlyArray<string>, path: string): Edit | undefined => {
  const [first = "", second = "", third = "", fourth = "", fifth = "", sixth] = items
  if (items.length === 3 && !VERBS.has(first)) {
    return isSide(first)
      ? { kind: "insert", path, side: first, anchor: second, text: third }
      : { kind: "replace", path, from: first, to: second, text: third }
  }
  if (items.length === 4 && first === "in") return { kind: "words", path, anchor: second, find: third, text: fourth }
  if ((items.length === 5 || items.length === 6) && (first === "move" || first === "copy") && isSide(fourth)) {
    return { kind: first, path, from: second, to: third, side: fourth, anchor: fifth, into: sixth || path }
  }
  return undefined
}

const TEXT_NAMES = [
  "text",
  "new_string",
  "newString",
  "new_str",
  "new_text",
  "newText",
  "replacement_text",
  "replacement",
  "content",
]
const OLD_TEXT_NAMES = ["old_string", "oldString", "old_str", "old_text", "oldText"]

/** The fields that say where an edit goes. When all that are given are empty, it fills an empty file. */
const PLACES = ["old_string", "from", "to", "after", "before"]

/**
 * An empty text deletes. It is a filler only if another field has text, and it is not the field that belongs to the
 * edit's form: `new_string` beside `old_string`, `text` beside anchors.
 */
const isSpareText = (name: string, args: Arguments): boolean => {
  const own = OLD_TEXT_NAMES.find((old) => !isEmpty(args[old]))?.replace("old", "new") ?? "text"
  return name !== own && TEXT_NAMES.some((other) => !isEmpty(args[other]))
}

const OTHER_NAMES: Record<string, ReadonlyArray<string>> = {
  file_path: PATH_FIELDS,
  edits: [],
  text: TEXT_NAMES,
  old_string: OLD_TEXT_NAMES,
  replace_all: ["replaceAll"],
  from: ["anchor", "start", "remove_from", "anchor_from"],
  to: ["end", "remove_to", "anchor_to"],
  after: [],
  before: [],
}
const PLACE_NAMES = PLACES.flatMap((usual) => [usual, ...OTHER_NAMES[usual]!])

export const EDIT_SPELLINGS: Spellings = {
  otherNames: OTHER_NAMES,
  isFiller: (value, usual, { name, args }) => {
    if (value !== "") return isEmpty(value)
    if (usual === "text") return isSpareText(name, args)
    return !PLACES.includes(usual) || PLACE_NAMES.some((other) => !isEmpty(args[other]))
  },
}

const respell = respelling(EDIT_SPELLINGS)

/** Each form takes only its own fields. One more, such as `after: true`, would change what the others mean. */
const fromFields = (fields: Arguments, path: string): Edit | undefined => {
  const all = switchIn(fields, "replace_all") ?? false
  const given = Object.entries(fields).filter(([name]) => name !== "replace_all")
  if (!given.every((field): field is [string, string] => typeof field[1] === "string")) return undefined
  const { text, old_string: find, from, to = from, after, before } = Object.fromEntries(given)
  if (text === undefined) return undefined
  if (find === "") return { kind: "string", path, find, text, all }
  if ([from, after, before].includes("")) return { kind: "replace", path, from: "", to: "", text }

  const beside = after ?? before
  if (beside !== undefined) {
    const side = after === undefined ? "before" : "after"
    const isAlone = given.every(([name]) => name === side || name === "text")
    return isAlone && !all ? { kind: "insert", path, side, anchor: beside, text } : undefined
  }
  if (to === undefined) return find === undefined ? undefined : { kind: "string", path, find, text, all }
  if (from === undefined || all) return undefined
  if (find === undefined) return { kind: "replace", path, from, to, text }
  return from === to ? { kind: "words", path, anchor: from, find, text } : undefined
}

const asList = (given: unknown): ReadonlyArray<unknown> => {
  const value = typeof given === "string" ? parseJson(given) : given
  const isOneEntry = !Array.isArray(value) || (value.length > 1 && value.every((item) => typeof item === "string"))
  return isOneEntry ? [value] : value
}

const isStrings = (entry: unknown): entry is Array<string> =>
  Array.isArray(entry) && entry.every((item) => typeof item === "string")

const requirePath = (path: unknown): string => {
  if (typeof path !== "string" || path.trim() === "") throw new UnknownForm("file_path is missing.")
  return path
}

const requireForm = (edit: Edit | undefined, index: number): Array<Edit> => {
  if (!edit) throw new UnknownForm(`Edit ${index + 1} fits no form. Each is an array of strings: ${FORMS}.`)
  if ("into" in edit) checkPath(edit.into)
  return [edit]
}

/** An object is one edit, or has a list of them. The arguments of a call are such an object too. */
const editsOfObject = (object: Arguments, outerPath: unknown, index: number, depth: number): Array<Edit> => {
  const { file_path: path = outerPath, edits = [], ...fields } = respell(object)
  const entries = asList(edits)
  if (entries.length === 0) {
    const isEmptyList = Object.values(fields).every(isEmpty) && (depth === 0 || "edits" in object)
    return isEmptyList ? [] : requireForm(fromFields(fields, requirePath(path)), index)
  }
  const stray = Object.keys(fields).find((name) => (name === "replace_all" ? switchIn(fields, name) : fields[name]))
  if (stray) throw new UnknownForm(`Send edits or ${stray}, but not both. An entry of edits can have its own ${stray}.`)
  return depth > MAX_NESTING ? requireForm(undefined, index) : editsOfList(entries, path, depth + 1)
}

const editsOfList = (entries: ReadonlyArray<unknown>, firstPath: unknown, depth: number): Array<Edit> => {
  let path = firstPath
  return entries.flatMap((entry, index) => {
    if (Predicate.isObject(entry)) return editsOfObject(argumentsIn(entry, "edit")!, path, index, depth)
    if (!isStrings(entry)) return requireForm(undefined, index)
    if (entry.length !== 2 || entry[0] !== "file") return requireForm(fromStrings(entry, requirePath(path)), index)
    path = entry[1]
    checkPath(path)
    return []
  })
}

export const readEdits = (args: Arguments): [Edit, ...Array<Edit>] => {
  const [first, ...others] = editsOfObject(args, undefined, 0, 0)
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
