/** Finds the edits in the arguments of `edit`, however they are nested or spelled. `editForms.ts` says what each means. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as SchemaGetter from "effect/SchemaGetter"
import * as SchemaIssue from "effect/SchemaIssue"
import { describeCause } from "../../ports/Refusal.ts"
import { type Edit, pathsOf } from "../../hashline/edit/edits.ts"
import { type Arguments, argumentsIn, isEmpty, parseModelJson, PATH_FIELDS } from "../../text/callArguments.ts"
import { editFrom } from "./editForms.ts"
import { checkPath, respelling, type Spellings, switchIn, UnknownForm } from "./fileArguments.ts"

const MAX_NESTING = 3

const FORMS =
  '[from, to, text], where "" deletes; ["after", anchor, text]; ["in", anchor, old, new]; ["move", from, to, "after", anchor]; ["indent", from, to]; ["every", old, new]'

const parseJson = (text: string): unknown => {
  try {
    return parseModelJson(text)
  } catch (cause) {
    throw new UnknownForm(`edits is a string that is not valid JSON: ${describeCause(cause)}. Send an array.`)
  }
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

const fromFields = (given: Arguments, path: string, index: number): Array<Edit> => {
  const { replace_all: _, ...fields } = given
  const edit = editFrom(switchIn(given, "replace_all") ? { ...fields, replace_all: true } : fields, path)
  const other = Object.keys(fields).find((name) => typeof fields[name] !== "string")
  return requireForm(edit, index, other && `: ${other === "text" ? "new_string or text" : other} is not a string`)
}

export const asList = (given: unknown): ReadonlyArray<unknown> => {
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

const requireForm = (edit: Edit | undefined, index: number, why = ""): Array<Edit> => {
  if (!edit) throw new UnknownForm(`Edit ${index + 1} fits no form${why}. Each is an array of strings: ${FORMS}.`)
  if ("into" in edit) checkPath(edit.into)
  return [edit]
}

/** An object is one edit, or has a list of them. The arguments of a call are such an object too. */
const editsOfObject = (object: Arguments, outerPath: unknown, index: number, depth: number): Array<Edit> => {
  const { file_path: path = outerPath, edits = [], ...fields } = respell(object)
  const entries = asList(edits)
  if (entries.length === 0) {
    const isEmptyList = Object.values(fields).every(isEmpty) && (depth === 0 || "edits" in object)
    return isEmptyList ? [] : fromFields(fields, requirePath(path), index)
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
    if (entry.length !== 2 || entry[0] !== "file") return requireForm(editFrom(entry, requirePath(path)), index)
    path = entry[1]
    checkPath(path)
    return []
  })
}

const readEdits = (args: Arguments): [Edit, ...Array<Edit>] => {
  const [first, ...others] = editsOfObject(args, undefined, 0, 0)
  if (!first) throw new UnknownForm("edits is missing or empty.")
  return [first, ...others]
}

export const EditInput = Schema.Record(Schema.String, Schema.Unknown).pipe(
  Schema.decodeTo(
    Schema.declare((edits): edits is ReturnType<typeof readEdits> => Array.isArray(edits)),
    {
      decode: SchemaGetter.transformEffect((args) =>
        Effect.try({
          try: () => readEdits(args),
          catch: (cause) => new SchemaIssue.InvalidValue({ message: describeCause(cause) }),
        }),
      ),
      encode: SchemaGetter.forbiddenEncoding,
    },
  ),
)

const editsOrNone = (args: unknown): Array<Edit> => {
  try {
    return readEdits(argumentsIn(args) ?? {})
  } catch {
    return []
  }
}

/** Every path that these arguments name, as written; none if they cannot be read. */
export const pathsNamedBy = (args: unknown): Array<string> => pathsOf(editsOrNone(args))

/** Whether the call may change files that it does not name. */
export const mayReplaceInFolder = (args: unknown): boolean =>
  editsOrNone(args).some((edit) => edit.kind === "every" && !edit.range)

export const deletesFile = (args: unknown): boolean => editsOrNone(args).some(({ kind }) => kind === "delete")
