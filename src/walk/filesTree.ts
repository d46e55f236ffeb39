/**
 * A folder as a `Files` shows it, for one that is remote or that a host has wrapped. What it denies or hides is
 * left out of the listing, so a map is the one that the folder would have without it.
 */
import * as Effect from "effect/Effect"
import { asBuffer } from "../text/Document.ts"
import type { FileError, FileRef, FilesService, FolderEntry } from "../ports/Files.ts"
import type { EntryInfo, Tree } from "../ports/LocalDisk.ts"

const CONCURRENCY = 16
const WITHHELD = new Set<FileError["reason"]>(["Denied", "OutsideRoots", "NotFound"])

export const filesTree = (files: FilesService, root: FileRef): Tree => {
  const locate = (path: string) => files.resolve(`${root.path}/${path || "."}`)
  const at = <A>(path: string, use: (file: FileRef) => Effect.Effect<A, unknown>): Effect.Effect<A | undefined> =>
    Effect.orElseSucceed(Effect.flatMap(locate(path), use), () => undefined)

  // What `isVisible` learned, so that nothing is asked twice. A file that it could not read has no info.
  const infos = new Map<string, EntryInfo>()
  const listings = new Map<string, ReadonlyArray<FolderEntry>>()

  const isVisible = Effect.fnUntraced(
    function* (path: string, { type }: FolderEntry) {
      const file = yield* locate(path)
      const info = yield* files.stat(file)
      if (!info) return false
      if (type === "directory") listings.set(path, yield* files.list(file))
      if (type !== "file" || info.type !== "file") return true
      // A stat may pass where a read does not, and the index may know the file from a caller who could read it.
      yield* Effect.catchIf(
        files.read(file, 1),
        ({ reason }) => reason === "TooLarge",
        () => Effect.void,
      )
      // A wrapper can change what a read gives and leave the disk's version as it is.
      infos.set(path, { isFile: true, size: info.size, version: files.local ? undefined : info.version })
      return true
    },
    Effect.catch(({ reason }) => Effect.succeed(!WITHHELD.has(reason))),
  )

  return {
    localPath: undefined,
    concurrency: CONCURRENCY,
    isVisible,
    list: (folder) =>
      Effect.suspend(() => (listings.has(folder) ? Effect.succeed(listings.get(folder)) : at(folder, files.list))),
    stat: (path) => Effect.sync(() => infos.get(path)),
    read: (path, maxBytes, use) =>
      at(path, (file) => Effect.map(files.read(file, maxBytes), (bytes) => use(asBuffer(bytes)))),
  }
}
