/** An engine may read the disk itself, so each file is opened through `Files` before anything of it is shown or named. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { holdsSecrets } from "../../text/secrets/secretFiles.ts"
import { contentKind } from "../../text/contentKind.ts"
import { asBuffer } from "../../text/Document.ts"
import { SNIFFED_BYTES } from "../../text/encodings.ts"
import type { FilesService } from "../../ports/Files.ts"

const MAX_WHOLE_BYTES = 1024 * 1024

export const inspect = Effect.fnUntraced(function* (files: FilesService, key: string) {
  const file = yield* files.resolve(key)
  yield* files.stat(file)
  const start = Effect.map(Stream.runHead(files.stream(file)), (chunk) => Option.getOrElse(chunk, () => Buffer.of()))
  const bytes = asBuffer(
    yield* Effect.catchIf(
      files.read(file, MAX_WHOLE_BYTES),
      ({ reason }) => reason === "TooLarge",
      () => start,
    ),
  )
  return { path: file.path, isSecret: holdsSecrets(key, bytes), ...contentKind(bytes.subarray(0, SNIFFED_BYTES)) }
})

/** Asks for no bytes, so only a file that may be read is found too large. */
export const mayRead = (files: FilesService, key: string): Effect.Effect<boolean> =>
  files.resolve(key).pipe(
    Effect.flatMap((file) => Effect.andThen(files.stat(file), files.read(file, 0))),
    Effect.match({ onSuccess: () => true, onFailure: ({ reason }) => reason === "TooLarge" }),
  )
