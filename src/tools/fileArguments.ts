/** The arguments that the file tools share, and the other spellings of them that models send. */
import * as Schema from "effect/Schema"

export const FilePath = Schema.String.check(Schema.isPattern(/\S/, { message: "Expected a path" }))

export const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))

export const pathIn = (args: Readonly<Record<string, unknown>>): unknown =>
  args.file_path ?? args.path ?? args.file ?? args.filePath

export const withFilePath = (args: Record<string, unknown>): Record<string, unknown> => {
  const path = pathIn(args)
  return path === undefined ? args : { ...args, file_path: path }
}
