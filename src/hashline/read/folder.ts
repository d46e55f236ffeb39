/** What a read of a folder gives: the names in it. */
import * as Effect from "effect/Effect"
import { FileError, Files, type FolderEntry } from "../../ports/Files.ts"
import type { ReadRequest } from "./Reader.ts"

const MAX_ENTRIES = 300

export interface Listing {
  readonly path: string
  /** How many entries come before `entries`, and how many there are in all. */
  readonly start: number
  readonly total: number
  /** Folders first, each group in the order of its names. */
  readonly entries: ReadonlyArray<FolderEntry>
}

export const listFolder = Effect.fnUntraced(function* ({ path, offset = 1, limit = MAX_ENTRIES }: ReadRequest) {
  const files = yield* Files
  const folder = yield* files.resolve(path)
  if ((yield* files.stat(folder))?.type !== "directory") {
    return yield* new FileError({ reason: "NotFile", path: folder.path })
  }
  const isFolder = ({ type }: FolderEntry): number => Number(type === "directory")
  const all = (yield* files.list(folder)).toSorted((a, b) => isFolder(b) - isFolder(a) || (a.name < b.name ? -1 : 1))
  const entries = all.slice(offset - 1, offset - 1 + Math.min(limit, MAX_ENTRIES))
  return { path: folder.path, start: offset - 1, total: all.length, entries } satisfies Listing as Listing
})
