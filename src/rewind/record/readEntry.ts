import * as Effect from "effect/Effect"
import type { Entry } from "../../ports/stores/SnapshotStore.ts"
import type { PathInfo } from "../../ports/WorkspaceDisk.ts"
import { digestOf } from "../../text/Document.ts"
import { isSecretFile } from "../../text/secrets/secretFiles.ts"
import { copyableEntry, FOLDER, MAX_FILE_BYTES } from "../entries.ts"
import { statOne, type Workspace } from "./workspace.ts"

/** What is at a path that is not ignored, and its bytes if they may be copied. */
export const readEntry = Effect.fnUntraced(function* (
  workspace: Workspace,
  path: string,
  info: PathInfo | undefined,
): Effect.fn.Return<{ entry: Entry | null; bytes?: Buffer }> {
  if (!info || info.type === "directory") return { entry: info ? FOLDER : null }
  // The version stands in for a hash, from which a short secret could be guessed.
  const withheld = (kind: Entry["kind"]) => ({ entry: { kind, id: String(info.version) } })
  if (info.type === "file" && isSecretFile(path)) return withheld("secret")
  if (info.size > MAX_FILE_BYTES) return withheld("large")
  const bytes = info.type === "other" ? undefined : yield* workspace.tree.read(path, info)
  if (!bytes) return (yield* statOne(workspace, path)) ? withheld("unreadable") : { entry: null }
  if (info.type === "link") return { entry: { kind: "link", id: digestOf(bytes) }, bytes }
  const entry = copyableEntry(path, bytes)
  return entry ? { entry: { ...entry, mode: info.mode }, bytes } : withheld("secret")
})
