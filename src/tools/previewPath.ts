/** The preview of a call that changes no file: the path that it names. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { withoutChanges } from "../hashline/edit/preview.ts"
import { FileError, Files } from "../ports/Files.ts"
import type { Refusal } from "../ports/Refusal.ts"

/**
 * A `file_path` must be a file. A `path` may be a folder, and is the workspace if the tool `takesPath` and got none.
 * `refusal` is one that the call has met already.
 */
export const previewPath = Effect.fnUntraced(function* (input: unknown, takesPath: boolean, refusal?: Refusal) {
  const { file_path, path: folder } = Object(input) as { file_path?: string; path?: string }
  const named = file_path ?? (takesPath ? folder || "." : undefined)
  const files = Option.getOrUndefined(yield* Effect.serviceOption(Files))
  if (named === undefined || !files) return withoutChanges([], refusal)
  const place = yield* files.resolve(named)
  const { path } = place
  const { type } = (yield* files.stat(place)) ?? {}
  const isUsable = type === "file" || (type === "directory" && takesPath)
  const missing = isUsable ? undefined : new FileError({ reason: type ? "NotFile" : "NotFound", path })
  return withoutChanges([path], refusal ?? missing)
})
