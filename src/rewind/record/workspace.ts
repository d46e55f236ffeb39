/** Opens the caller's workspace for snapshots: straight from the disk where that is allowed, and else through `Files`. */
import * as Effect from "effect/Effect"
import { type FileRef, Files, type FilesService } from "../../ports/Files.ts"
import { type PathInfo, WorkspaceDisk, type WorkspaceTree } from "../../ports/WorkspaceDisk.ts"
import { asBuffer } from "../../text/Document.ts"
import { makePace, type Pace } from "../../walk/pace.ts"
import { MAX_FILE_BYTES } from "../entries.ts"
import { RewindUnavailable } from "../errors.ts"

const CONCURRENCY = 16
/** For a file that is listed and then denied. */
const DENIED: PathInfo = { type: "other", size: 0, version: "", settled: false }

export interface Workspace {
  readonly folder: FileRef
  readonly files: FilesService
  readonly tree: WorkspaceTree
  readonly pace: Pace
}

const throughFiles = (files: FilesService): WorkspaceTree => {
  const at = <A>(path: string, use: (file: FileRef) => Effect.Effect<A, unknown>, otherwise?: A) =>
    Effect.orElseSucceed(Effect.flatMap(files.resolve(`./${path}`), use), () => otherwise)
  // A wrapper can change what a read gives and leave the disk's version as it is. A folder's version may say nothing.
  const stat = (file: FileRef): Effect.Effect<PathInfo | undefined, unknown> =>
    Effect.map(files.stat(file), (info) => info && { ...info, settled: !files.local && info.type === "file" })
  return {
    list: (folder) => at(folder, files.list),
    stat: (paths) => Effect.forEach(paths, (path) => at(path, stat, DENIED), { concurrency: CONCURRENCY }),
    read: (path) => at(path, (file) => Effect.map(files.read(file, MAX_FILE_BYTES), asBuffer)),
  }
}

export const openWorkspace = Effect.gen(function* () {
  const [files, disk, pace] = [yield* Files, yield* WorkspaceDisk, makePace()]
  const folder = yield* files.resolve(".")
  if (files.local && disk.holdsHome(folder.key)) return yield* new RewindUnavailable({ reason: "HomeFolder" })
  return { folder, files, pace, tree: (yield* disk.open(folder, pace)) ?? throughFiles(files) } satisfies Workspace
})

export const statOne = ({ tree }: Workspace, path: string): Effect.Effect<PathInfo | undefined> =>
  Effect.map(tree.stat([path]), ([info]) => info)
