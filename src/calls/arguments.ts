/** Reads a tool call's arguments as a model sent them, before any tool has checked them. */
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"

const parseJson = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Unknown))

/** A call's arguments by name, from an object or its JSON. Models in strict mode send `null` for one left out. */
export const argumentsIn = (args: unknown): Record<string, unknown> | undefined => {
  const given = typeof args === "string" ? Option.getOrUndefined(parseJson(args)) : (args ?? {})
  if (!Predicate.isObject(given)) return undefined
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null && value !== undefined))
}

export const PATH_FIELDS = ["file_path", "path", "file", "filePath"]

/** The file that these arguments name, as written, in a list of one or none. */
export const fileNamedBy = (args: unknown): Array<string> => {
  const given = argumentsIn(args)
  const path = PATH_FIELDS.map((name) => given?.[name]).find((value) => value !== undefined)
  return typeof path === "string" ? [path] : []
}
