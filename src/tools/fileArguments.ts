/** The arguments that the file tools share, and the other spellings of them that models send. */
import * as Schema from "effect/Schema"
import { pathIn } from "../calls/arguments.ts"

export const FilePath = Schema.String.check(Schema.isPattern(/\S/, { message: "Expected a path" }))

export const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))

export const withFilePath = (args: Record<string, unknown>): Record<string, unknown> => {
  const path = pathIn(args)
  return path === undefined ? args : { ...args, file_path: path }
}

/** Models often quote a number. */
export const withCounts = (args: Record<string, unknown>, names: ReadonlyArray<string>): Record<string, unknown> => {
  const quoted = names.filter((name) => typeof args[name] === "string" && /^\d+$/.test(args[name]))
  return { ...args, ...Object.fromEntries(quoted.map((name) => [name, Number(args[name])])) }
}
