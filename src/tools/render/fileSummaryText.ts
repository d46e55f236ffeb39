/** What a result says, without rows, of replacements that are only counted and of files that came or went. */
import { posix } from "node:path"
import type { ChangedFile, Committed } from "../../hashline/edit/commit.ts"
import { counted } from "./rendered.ts"

/** A line for each folder, whose name is then paid for once. */
const describeCounts = (files: ReadonlyArray<ChangedFile>, kind: Committed["kind"]): Array<string> => {
  if (files.length === 0) return []
  const total = counted(
    files.reduce((sum, { replaced = 0 }) => sum + replaced, 0),
    "replacement",
  )
  const verb = kind === "undo" ? "Undid" : "Made"
  if (files.length === 1) return [`${verb} ${total} in ${files[0]!.path}.`]
  const heading = `${verb} ${total} in ${files.length} files`
  if (kind === "undo") return [`${heading}.`]
  const folders = Map.groupBy(files, ({ path }) => posix.dirname(path))
  const counts = (inFolder: ReadonlyArray<ChangedFile>): string =>
    inFolder.map(({ path, replaced }) => `${posix.basename(path)} ${replaced}`).join(", ")
  return [`${heading}:`, ...Array.from(folders, ([folder, inFolder]) => `${folder}/ ${counts(inFolder)}`)]
}

export const describeFileSummaries = ({ kind, files, removed }: Committed): Array<string> => {
  const renamed = files.filter(({ renamedFrom }) => renamedFrom !== undefined)
  const deleted = removed.filter((path) => !renamed.some(({ renamedFrom }) => renamedFrom === path))
  return [
    ...renamed.map(({ path, renamedFrom }) => `Renamed ${renamedFrom} to ${path}.`),
    ...deleted.map((path) => (kind === "undo" ? `Undid the creation of ${path}; it is removed.` : `Deleted ${path}.`)),
    ...files.filter(({ created }) => created && kind === "undo").map(({ path }) => `Restored ${path}.`),
    ...describeCounts(
      files.filter(({ replaced }) => replaced),
      kind,
    ),
  ]
}
