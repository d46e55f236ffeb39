/** What a snapshot holds for one path, and how two of those compare. */
import type { Entry, KnownFile, Step } from "../ports/stores/SnapshotStore.ts"
import { digestOf } from "../text/Document.ts"
import { holdsSecrets } from "../text/secrets/secretFiles.ts"
import { folderOf } from "../walk/paths.ts"

export const MAX_FILE_BYTES = 8 * 1024 * 1024
export const MAX_PATHS = 100_000

export const FOLDER: Entry = { kind: "folder", id: "" }
export const IGNORED: Entry = { kind: "ignored", id: "" }

export type Snapshot = ReadonlyMap<string, KnownFile>

export const hasContent = (entry: Entry | null): boolean => entry?.kind === "file" || entry?.kind === "link"

/** Whether there is, or may be, a file here that has no copy. */
export const isWithheld = (entry: Entry | null): boolean =>
  entry !== null && !hasContent(entry) && entry.kind !== "folder"

export const sameContent = (a: Entry | null, b: Entry | null): boolean => a?.kind === b?.kind && a?.id === b?.id

export const sameEntry = (a: Entry | null, b: Entry | null): boolean => sameContent(a, b) && a?.mode === b?.mode

/** `null` for a folder: lists that people read hold only files. */
export const asFile = (entry: Entry | null): Entry | null => (entry?.kind === "folder" ? null : entry)

export const changesFile = ({ before, after }: Step): boolean => !sameEntry(asFile(before), asFile(after))

/** A file's entry, if its bytes may be copied. */
export const copyableEntry = (path: string, bytes: Buffer, digest = () => digestOf(bytes)): Entry | undefined =>
  bytes.length > MAX_FILE_BYTES || holdsSecrets(path, bytes) ? undefined : { kind: "file", id: digest() }

/** The folders that hold `path`, innermost first, without the workspace itself. */
export const ancestorsOf = (path: string): Array<string> => {
  const folders: Array<string> = []
  for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder)) folders.push(folder)
  return folders
}

export const entryAt = (snapshot: Snapshot, path: string): Entry | null =>
  snapshot.get(path)?.entry ??
  (ancestorsOf(path).some((folder) => snapshot.get(folder)?.entry.kind === "ignored") ? IGNORED : null)

/** One path's steps, with each joined to the next wherever nobody else came between them. */
export const joinSteps = (steps: ReadonlyArray<Step>): Array<Step> => {
  const joined: Array<Step> = []
  for (const { path, before, after } of steps) {
    const last = joined.at(-1)
    const start = last && sameEntry(last.after, before) ? joined.pop()!.before : before
    if (!sameEntry(start, after) || isWithheld(after)) joined.push({ path, before: start, after })
  }
  return joined
}
