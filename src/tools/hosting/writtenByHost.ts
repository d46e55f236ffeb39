/** For a host that must write a file with its own tool, because only that runs its formatter. */
import * as Effect from "effect/Effect"
import { FileError, type FilesService } from "../../ports/Files.ts"
import { describeCause } from "../../ports/Refusal.ts"
import { asBuffer } from "../../text/Document.ts"

/** Takes the file's real path. Rejects if it has not written the file. */
export type WriteFile = (path: string, bytes: Uint8Array) => Promise<void>

export const writtenByHost = (files: FilesService, writeFile: WriteFile): FilesService => ({
  ...files,
  write: Effect.fnUntraced(function* (file, bytes, expected) {
    const { key, path } = file
    yield* files.checkWritable(file)
    if ((yield* files.stat(file))?.version !== expected) return yield* new FileError({ reason: "Changed", path })
    yield* Effect.tryPromise({
      try: () => writeFile(key, bytes),
      catch: (cause) => new FileError({ reason: "Denied", path, detail: describeCause(cause) }),
    })
    const version = (yield* files.stat(file))?.version
    const isAsSent = yield* Effect.match(files.read(file, bytes.length), {
      onSuccess: (now) => asBuffer(now).equals(bytes),
      onFailure: () => false,
    })
    // The ledger holds `bytes` under this version. One that no file has makes the next call follow what the host changed.
    return isAsSent && version !== undefined ? version : `before ${version}`
  }),
})
