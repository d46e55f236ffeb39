/**
 * Makes a rewind's steps on disk. Each goes through the caller's `Files` where that can make it. What it cannot make,
 * such as a link, is made directly if the disk is this machine's and `Files` allows a write there.
 */
import * as Effect from "effect/Effect"
import { isUtf8 } from "node:buffer"
import { FileError } from "../../ports/Files.ts"
import type { Entry, Step } from "../../ports/stores/SnapshotStore.ts"
import { childOf } from "../../walk/paths.ts"
import { ancestorsOf, asFile, entryAt, sameContent, sameEntry, type Snapshot } from "../entries.ts"
import { readEntry } from "../record/readEntry.ts"
import { statOne, type Workspace } from "../record/workspace.ts"
import type { ConflictReason } from "../types.ts"
import type { Contents } from "./Contents.ts"

export const refOf = ({ files }: Workspace, path: string) => files.resolve(`./${path}`)

/** Whether what is there must go before the new entry can come. A file is replaced in one move. */
const needsRemoval = ({ before, after }: Step): boolean =>
  before !== null && !(before.kind === "file" && after?.kind === "file")

/** Why this step cannot be made, if it cannot. */
export const obstacleTo = Effect.fnUntraced(function* (
  workspace: Workspace,
  snapshot: Snapshot,
  step: Step,
  bytes: Buffer | undefined,
): Effect.fn.Return<ConflictReason | undefined> {
  const { files, tree } = workspace
  const { path, before, after } = step
  if (!tree.direct) {
    const cannotRemove = before?.kind !== "folder" && needsRemoval(step) && !files.remove
    const hasLink = before?.kind === "link" || after?.kind === "link"
    if (cannotRemove || hasLink || (files.utf8Only && bytes && !isUtf8(bytes))) return "unsupported"
  }
  // `Files` cannot answer for a link, a folder, or a path below a file. It is asked about a new file beside that.
  const isFolder = (folder: string): boolean => folder.isWellFormed() && entryAt(snapshot, folder)?.kind === "folder"
  const isPlain =
    path.isWellFormed() &&
    (before === null || before.kind === "file") &&
    ancestorsOf(path).every((folder) => !asFile(entryAt(snapshot, folder)))
  const asked = isPlain ? path : childOf(ancestorsOf(path).find(isFolder) ?? "", ".belay-rewind.tmp")
  return yield* Effect.match(Effect.flatMap(refOf(workspace, asked), files.checkWritable), {
    onSuccess: () => undefined,
    onFailure: ({ reason }): ConflictReason => (reason === "BadPath" ? "unsupported" : "denied"),
  })
})

/** What is at `path` now. Below a link or a file there is nothing, whatever the link leads to. */
export const entryOnDisk = Effect.fnUntraced(function* (workspace: Workspace, path: string) {
  const [info, ...above] = yield* workspace.tree.stat([path, ...ancestorsOf(path)])
  if (above.some((folder) => folder?.type !== "directory")) return null
  if (info && info.type !== "link" && workspace.tree.direct?.isSpelledSo(path) === false) return null
  return (yield* readEntry(workspace, path, info)).entry
})

const changed = (path: string): FileError => new FileError({ reason: "Changed", path })

/** Gives the file's version for `Files`, once it is certain that the path still holds `expected`. */
const checked = Effect.fnUntraced(function* (workspace: Workspace, path: string, expected: Entry | null) {
  const isPlain = path.isWellFormed() && (expected === null || expected.kind === "file")
  const file = isPlain ? yield* refOf(workspace, path) : undefined
  const version = file && expected ? (yield* workspace.files.stat(file))?.version : undefined
  const above = yield* workspace.tree.stat(ancestorsOf(path))
  const isBelowLink = above.some((folder) => folder?.type === "link")
  if (isBelowLink || !sameContent(yield* entryOnDisk(workspace, path), expected)) return yield* changed(path)
  return { file, version }
})

const remove = Effect.fnUntraced(function* (workspace: Workspace, { path, before, after }: Step) {
  const { files, tree } = workspace
  if (before?.kind === "folder") {
    // Something may have been put in it a moment ago. That matters only if a file is to take its place.
    const removal = tree.direct?.remove(path) ?? Effect.void
    return yield* after ? removal : Effect.ignore(removal)
  }
  const { file, version } = yield* checked(workspace, path, before)
  yield* file && files.remove ? files.remove(file, version!) : (tree.direct?.remove(path) ?? changed(path))
})

const put = Effect.fnUntraced(function* (workspace: Workspace, contents: Contents, step: Step, after: Entry) {
  const {
    files,
    tree: { direct },
  } = workspace
  const { path } = step
  if (after.kind === "folder") return yield* direct?.makeFolder(path) ?? Effect.void
  const before = needsRemoval(step) ? null : step.before
  const { file, version } = yield* checked(workspace, path, before)
  if (!sameContent(before, after)) {
    const bytes = yield* contents.of(after)
    if (!bytes) return yield* new FileError({ reason: "Io", path, detail: "Its copy is gone from the store." })
    if (after.kind === "file" && file && (!files.utf8Only || isUtf8(bytes))) yield* files.write(file, bytes, version)
    else yield* direct?.[after.kind === "link" ? "link" : "write"](path, bytes) ?? changed(path)
  }
  if (direct && after.mode !== undefined && (yield* statOne(workspace, path))?.mode !== after.mode) {
    yield* direct.setMode(path, after.mode)
  }
})

/** Removals first, from the inside out. `each` wraps every single write. */
export const makeSteps = Effect.fnUntraced(function* <E>(
  workspace: Workspace,
  contents: Contents,
  steps: ReadonlyArray<Step>,
  each: (write: ReturnType<typeof put>) => Effect.Effect<void, E>,
) {
  for (const step of steps.filter(needsRemoval).reverse())
    yield* Effect.andThen(each(remove(workspace, step)), workspace.pace)
  for (const step of steps)
    if (step.after) yield* Effect.andThen(each(put(workspace, contents, step, step.after)), workspace.pace)
})

/**
 * Puts back whatever of `steps` was made, in whole or in part, and gives what it could not. A path that holds anything
 * else is somebody's later work, and is left alone.
 */
export const undoSteps = Effect.fnUntraced(function* (
  workspace: Workspace,
  contents: Contents,
  steps: ReadonlyArray<Step>,
) {
  const back: Array<Step> = []
  for (const step of steps) {
    const { path, before, after } = step
    const now = yield* entryOnDisk(workspace, path)
    const isOurs = sameContent(now, after) || (now === null && needsRemoval(step))
    if (isOurs && !sameEntry(now, before)) back.push({ path, before: now, after: before })
    yield* workspace.pace
  }
  const failures: Array<string> = []
  yield* makeSteps(
    workspace,
    contents,
    back,
    Effect.catch(({ message }) => Effect.sync(() => void failures.push(message))),
  )
  return failures
})
