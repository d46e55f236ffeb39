/** The forms that one edit can take. To add one, add a member to a union here and a kind to `Edit`. */
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { Literal, Literals, optionalKey as optional, String as Text, Struct, Tuple } from "effect/Schema"
import * as SchemaGetter from "effect/SchemaGetter"
import type { Edit } from "../../hashline/edit/edits.ts"

/** An entry does not say which file it is in; the list around it does. */
type EditIn = (path: string) => Edit

const Decoded = Schema.declare((value): value is EditIn => Predicate.isFunction(value))

const form = <Given>(shape: Schema.Codec<Given>, toEdit: (given: Given, path: string) => Edit) =>
  shape.pipe(
    Schema.decodeTo(Decoded, {
      decode: SchemaGetter.transform((given) => (path) => toEdit(given, path)),
      encode: SchemaGetter.forbiddenEncoding,
    }),
  )

const Side = Literals(["before", "after"])
const Sought = Schema.NonEmptyString
const Unit = Text.check(Schema.isPattern(/^(\t*| *)$/))
/** A move that lacks its side or its anchor must not create a file called `after` or `k42`. */
const NewPath = Text.check(Schema.makeFilter((path) => !/^(before|after|[A-Za-z0-9]{0,4})$|│/.test(path)))

/** Words that start an entry of another form, or of another tool. None of them can be an anchor. */
const VERBS = new Set([
  "in",
  "delete",
  "remove",
  "insert",
  "replace",
  ...Side.literals,
  "every",
  "indent",
  "dedent",
  "rename_file",
  "delete_file",
])

/**
 * `[from, to, text]` is told apart by hand, since it is the form that comes in thousands: through the union, 10,000 of them
 * took 66 ms, a third as long as all the rest of their call.
 */
const isReplacement = (given: unknown): given is [from: string, to: string, text: string] =>
  Array.isArray(given) && given.length === 3 && given.every(Predicate.isString) && !VERBS.has(given[0]!)

/** The other forms that the model is told of. */
const Entry = Schema.Union([
  form(Tuple([Side, Text, Text]), ([side, anchor, text], path) => ({ kind: "insert", path, side, anchor, text })),
  form(Tuple([Literal("in"), Text, Text, Text]), ([, anchor, find, text], path) => ({
    kind: "words",
    path,
    anchor,
    find,
    text,
  })),
  form(
    Tuple([Literals(["move", "copy"]), Text, Text, Side, Text, optional(Text)]),
    ([kind, from, to, side, anchor, into], path) => ({ kind, path, from, to, side, anchor, into: into || path }),
  ),
  form(Tuple([Literals(["move", "copy"]), Text, Text, NewPath]), ([kind, from, to, into], path) => ({
    kind,
    path,
    from,
    to,
    side: "after",
    anchor: "",
    into,
  })),
  form(Tuple([Literal("every"), Sought, Text, optional(Text)]), ([kind, find, text, include], path) => ({
    kind,
    path,
    find,
    text,
    include,
  })),
  form(Tuple([Literal("every"), Sought, Text, Text, Text]), ([kind, find, text, ...range], path) => ({
    kind,
    path,
    find,
    text,
    range,
  })),
  form(Tuple([Literals(["indent", "dedent"]), Text, Text, optional(Unit)]), ([kind, from, to, unit], path) => ({
    kind,
    path,
    from,
    to,
    unit: unit || undefined,
  })),
  form(Tuple([Literal("rename_file"), Text]), ([, into], path) => ({ kind: "rename", path, into })),
  form(Tuple([Literal("delete_file")]), (_, path) => ({ kind: "delete", path })),
])

const Blank = optional(Literal(""))
/** An empty file has no text or anchor to name, so every field that says where may be sent empty. */
const NOWHERE = { from: Blank, to: Blank, after: Blank, before: Blank, replace_all: optional(Literal(true)) }

/** The forms that models send instead, with their fields under the usual names. */
const Fields = Schema.Union([
  form(
    Struct({ old_string: Text, text: Text, ...NOWHERE }),
    ({ old_string: find, text, replace_all: all = false }, path) => ({ kind: "string", path, find, text, all }),
  ),
  form(
    Struct({ text: Text, ...NOWHERE }).check(
      Schema.makeFilter(({ from, after, before }) => [from, after, before].includes("")),
    ),
    ({ text }, path) => ({ kind: "replace", path, from: "", to: "", text }),
  ),
  form(Struct({ after: Text, text: Text }), ({ after: anchor, text }, path) => ({
    kind: "insert",
    path,
    side: "after",
    anchor,
    text,
  })),
  form(Struct({ before: Text, text: Text }), ({ before: anchor, text }, path) => ({
    kind: "insert",
    path,
    side: "before",
    anchor,
    text,
  })),
  form(Struct({ from: Text, to: optional(Text), text: Text }), ({ from, to = from, text }, path) => ({
    kind: "replace",
    path,
    from,
    to,
    text,
  })),
  form(
    Struct({ from: Text, to: optional(Text), old_string: Text, text: Text }).check(
      Schema.makeFilter(({ from, to = from }) => from === to),
    ),
    ({ from: anchor, old_string: find, text }, path) => ({ kind: "words", path, anchor, find, text }),
  ),
])

// Each form takes only its own fields. One more, such as `after: true`, would change what the others mean.
const decode = Schema.decodeUnknownOption(Schema.Union([Entry, Fields]), { onExcessProperty: "error" })

/** The edit that an array of strings, or an object of fields, stands for in the file at `path`. */
export const editFrom = (given: unknown, path: string): Edit | undefined =>
  isReplacement(given)
    ? { kind: "replace", path, from: given[0], to: given[1], text: given[2] }
    : Option.getOrUndefined(decode(given))?.(path)
