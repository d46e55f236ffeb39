/** The arguments that tools share, and the other spellings of them that models send. */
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

export const FilePath = Schema.String.check(Schema.isPattern(/\S/, { message: "Expected a path" }))

export const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))

export const PATH_FIELDS = ["file_path", "path", "file", "filePath"]

export const pathIn = (args: Readonly<Record<string, unknown>>): unknown =>
  PATH_FIELDS.map((name) => args[name]).find((value) => value !== undefined && value !== null)

export const withFilePath = (args: Record<string, unknown>): Record<string, unknown> => {
  const path = pathIn(args)
  return path === undefined ? args : { ...args, file_path: path }
}

/** The file that these arguments name, as written, in a list of one or none. */
export const fileNamedBy = (args: unknown): Array<string> =>
  [pathIn(argumentsIn(args) ?? {})].filter(Predicate.isString)

/** Models often quote a number. */
export const withCounts = (args: Record<string, unknown>, names: ReadonlyArray<string>): Record<string, unknown> => {
  const quoted = names.filter((name) => typeof args[name] === "string" && /^\d+$/.test(args[name]))
  return { ...args, ...Object.fromEntries(quoted.map((name) => [name, Number(args[name])])) }
}
