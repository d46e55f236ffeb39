/** Reads the entries of `edit`, in the forms that it advertises and those that models send instead. */
import * as Predicate from "effect/Predicate"
import { describeCause } from "../calls/Refusal.ts"
import { type Edit, pathsOf, type Side } from "../hashline/edits.ts"
import { argumentsIn } from "../calls/arguments.ts"
import { type Arguments, checkPath, respellingWithPath, UnknownForm } from "./fileArguments.ts"

const MAX_NESTING = 3

/** Words that start an entry of another length, or of another tool. None of them can be an anchor. */
const VERBS = new Set(["in", "delete", "remove", "insert", "replace"])

/** Models quote these as they do numbers. */
const BOOLEANS = new Map<unknown, boolean>([
  [true, true],
  ["true", true],
  [false, false],
  ["false", false],
])

const FORMS =
  '[from, to, text], where "" deletes; ["after", anchor, text]; ["in", anchor, old, new]; ["move", from, to, "after", anchor]'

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
  if (items.length === 3 && !VERBS.has(first)) {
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

const respell = respellingWithPath({
  edits: [],
  text: ["new_string", "newString", "new_str", "new_text", "newText", "replacement_text", "replacement", "content"],
  old_string: ["oldString", "old_str", "old_text", "oldText"],
  replace_all: ["replaceAll"],
  from: ["anchor", "start", "remove_from", "anchor_from"],
  to: ["end", "remove_to", "anchor_to"],
  after: [],
  before: [],
})

/** Each form takes only its own fields. One more, such as `after: true`, would change what the others mean. */
const fromFields = ({ replace_all = false, ...fields }: Arguments, path: string): Edit | undefined => {
  const given = Object.entries(fields).filter(([, value]) => value !== false)
  if (!given.every((field): field is [string, string] => typeof field[1] === "string")) return undefined
  const { text, old_string: find, from, to = from, after, before } = Object.fromEntries(given)
  const all = BOOLEANS.get(replace_all)
  if (text === undefined || all === undefined) return undefined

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
    const isEmptyList = Object.keys(fields).length === 0 && (depth === 0 || "edits" in object)
    return isEmptyList ? [] : requireForm(fromFields(fields, requirePath(path)), index)
  }
  const stray = Object.keys(fields).find((name) => Boolean(fields[name]))
  if (stray) throw new UnknownForm(`Send edits or ${stray}, but not both. An entry of edits can have its own ${stray}.`)
  return depth > MAX_NESTING ? requireForm(undefined, index) : editsOfList(entries, path, depth + 1)
}

const editsOfList = (entries: ReadonlyArray<unknown>, firstPath: unknown, depth: number): Array<Edit> => {
  let path = firstPath
  return entries.flatMap((entry, index) => {
    if (Predicate.isObject(entry)) return editsOfObject(entry, path, index, depth)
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
