/** Creating, renaming and deleting a file within an edit. A rename is a creation and a removal that go together. */
import * as Effect from "effect/Effect"
import { basename, dirname } from "node:path"
import { type FileRef, Files } from "../../../ports/Files.ts"
import { holdsSecrets, isSecretFile } from "../../../text/secrets/secretFiles.ts"
import { objectionToCreating, objectionToFolderPath } from "../../read/nearMisses.ts"
import { type Change, creationFrom, fromHunks, removalOf } from "../changes.ts"
import { type Edit, refuse } from "../edits.ts"
import type { Target } from "../Target.ts"
import { windowsNameProblem } from "../../../text/windowsNames.ts"

type FileEdit = Extract<Edit, { kind: "rename" | "delete" }>

const isFileEdit = (edit: Edit): edit is FileEdit => edit.kind === "rename" || edit.kind === "delete"

export const onlyByShell = (why: string) =>
  refuse("E_UNSUPPORTED", `${why} Use a shell command to rename or delete it. Nothing was written.`)

/** The paths, as written, that these edits create if they are missing. */
export const newPathsIn = (edits: ReadonlyArray<Edit>): Array<string> =>
  edits.flatMap((edit) => (edit.kind === "rename" || ("into" in edit && edit.anchor === "") ? [edit.into] : []))

/** The paths, as written, that these edits take away. */
export const removedPathsIn = (edits: ReadonlyArray<Edit>): Array<string> =>
  edits.filter(isFileEdit).map(({ path }) => path)

/** Whether `file` is missing. A new path that looks mistyped is refused. */
export const isToBeCreated = Effect.fnUntraced(function* (file: FileRef) {
  const files = yield* Files
  if (yield* files.stat(file)) return false
  const objection = yield* objectionToCreating(files, file)
  return objection ? yield* refuse("E_BAD_PATH", objection) : true
})

/** A link's key is that of the file that it leads to, so removing by key would take that file and leave the link. */
export const checkRemovable = Effect.fnUntraced(function* ({ key, path }: FileRef) {
  const files = yield* Files
  if (!files.remove) return yield* onlyByShell(`This host cannot remove ${path}.`)
  if (windowsNameProblem(key, 1))
    return yield* onlyByShell(`Windows forbids the name ${path}, so undo could not bring it back.`)
  const folder = Effect.flatMap(files.resolve(dirname(path)), files.list)
  const entries = yield* Effect.catchIf(
    folder,
    ({ reason }) => reason === "NotFound",
    () => Effect.succeed([]),
  )
  const name = basename(path).toLowerCase()
  if (entries.some((entry) => entry.type === "link" && entry.name.toLowerCase() === name)) {
    return yield* onlyByShell(`${path} is a link.`)
  }
})

/** Whether `edit` puts text into `target`, or changes some, by name. Taking lines out does not count. */
const writesInto = (edit: Edit, target: Target, targetOf: (path: string) => Target): boolean =>
  !isFileEdit(edit) && edit.kind !== "every" && targetOf("into" in edit ? edit.into : edit.path) === target

const conflict = (message: string) => refuse("E_OVERLAP", `${message} Nothing was written.`)

/** `changes` with the call's renames and deletions. A renamed file takes along what the other edits did to it. */
export const withFileEdits = Effect.fnUntraced(function* (
  changes: ReadonlyArray<Change>,
  edits: ReadonlyArray<Edit>,
  targetOf: (path: string) => Target,
) {
  for (const path of newPathsIn(edits)) {
    const objection = objectionToFolderPath(path)
    if (objection) return yield* refuse("E_BAD_PATH", `${path} ${objection}`)
  }
  const byKey = new Map(changes.map((change) => [change.file.key, change]))
  for (const edit of edits.filter(isFileEdit)) {
    const target = targetOf(edit.path)
    const { file, stored } = target
    const edited = byKey.get(file.key)
    if (stored.version === undefined || edited?.removes)
      return yield* conflict(`${file.path} is created, renamed or deleted twice.`)
    // Undo would need all of it in the store, and under another name it would be searched.
    if (isSecretFile(file.path) || holdsSecrets(file.key, stored.document.bytes))
      return yield* onlyByShell(`${file.path} holds secrets.`)
    // Without its access list, the new file or the one that undo brings back could be open to more people.
    if (yield* (yield* Files).hasAttributes?.(file) ?? Effect.succeed(false))
      return yield* onlyByShell(`${file.path} has an access list or extended attributes.`)
    const removal = yield* removalOf(file, stored)
    byKey.set(file.key, removal)
    if (edit.kind === "delete") {
      if (edits.some((other) => writesInto(other, target, targetOf)))
        return yield* conflict(`${file.path} is both edited and deleted.`)
      continue
    }
    const { file: into, stored: there } = targetOf(edit.into)
    if (into.key === file.key) return yield* onlyByShell(`${edit.into} names the same file as ${file.path}.`)
    if (there.version !== undefined || byKey.has(into.key)) {
      return yield* refuse(
        "E_EXISTS",
        `${into.path} is taken, and a rename never overwrites. Choose another path, or delete that file in an earlier call. Nothing was written.`,
      )
    }
    byKey.set(into.key, creationFrom(into, edited ?? (yield* fromHunks(file, stored, [])), removal.mode))
  }
  return [...byKey.values()]
})
