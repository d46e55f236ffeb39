/** Which files a conversation read and changed, how they stood at the stash, and whether they still do. */
import * as Effect from "effect/Effect"
import { isString } from "effect/Predicate"
import { resolve } from "node:path"
import { argumentsIn, fileNamedBy } from "../../text/callArguments.ts"
import { Files } from "../../ports/Files.ts"
import { pathWithin } from "../../platform/node/files/localPaths.ts"
import type { InnerCall, PointFile, StoredEvent, ToolCallBlock } from "../../ports/Point.ts"
import { shortHash } from "./hashes.ts"
import { blocksOf, plainText } from "../digest/transcript.ts"

const MAX_HASHED_BYTES = 8 * 1024 * 1024
const concurrency = 16

const READERS = new Set(["read", "read_image"])
const WRITERS = new Set(["edit", "write", "undo_last_edit", "str_replace_editor", "apply_patch"])

const CHANGED_FILE = /^(?:Edited|Undid the last edit of) (.+)$/gm
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.*\S)/gm
const NO_CHANGE = "No change (no-op)"

const touchedBy = ({
  name,
  arguments: given,
  content,
  isError,
}: InnerCall): Array<[path: string, changed: boolean]> => {
  if (isError || !(READERS.has(name) || WRITERS.has(name))) return []
  const { input: patch } = argumentsIn(given) ?? {}
  if (name === "apply_patch") return Array.from(String(patch).matchAll(PATCHED_FILE), ([, path]) => [path!, true])
  const report = plainText(content)
  const changed = WRITERS.has(name) && argumentsIn(given)?.command !== "view" && !report.startsWith(NO_CHANGE)
  // One edit can change several files, and only its report names them all.
  const reported = changed ? Array.from(report.matchAll(CHANGED_FILE), ([, path]) => path) : []
  return (reported.length > 0 ? reported : fileNamedBy(given)).filter(isString).map((path) => [path, changed])
}

const portable = (root: string, path: string): string => pathWithin(resolve(root), resolve(root, path)) ?? path

/** Whether each file was changed, the most recently touched last. */
const touchedFiles = (root: string, events: ReadonlyArray<StoredEvent>): Map<string, boolean> => {
  const touched = new Map<string, boolean>()
  let blocks = blocksOf([])
  for (const event of events) {
    if (event.type === "assistant") blocks = blocksOf(event.content)
    if (event.type !== "tool-result" || !event.call) continue
    const { name, arguments: args } = blocks[event.call.block] as ToolCallBlock
    const calls = [{ name, arguments: args, content: event.content, isError: event.isError }, ...(event.inner ?? [])]
    for (const [named, changed] of calls.flatMap(touchedBy)) {
      const path = portable(root, event.folder ? resolve(event.folder, named) : named)
      const before = touched.get(path) ?? false
      touched.delete(path)
      touched.set(path, before || changed)
    }
  }
  return touched
}

type Fingerprint = Pick<PointFile, "version" | "hash">

const MISSING: Fingerprint = { version: null, hash: null }

const fingerprint = Effect.fnUntraced(
  function* (path: string, known?: Fingerprint) {
    const files = yield* Files
    const file = yield* files.resolve(path)
    const info = yield* files.stat(file)
    if (info?.type !== "file") return MISSING
    if (info.version === known?.version) return known
    const hash = info.size > MAX_HASHED_BYTES ? null : shortHash(yield* files.read(file, MAX_HASHED_BYTES))
    return { version: info.version, hash }
  },
  // A file that cannot be reached is as good as gone, and no reason to lose a conversation.
  Effect.orElseSucceed(() => MISSING),
)

export const recordFiles = (
  root: string,
  events: ReadonlyArray<StoredEvent>,
): Effect.Effect<Array<PointFile>, never, Files> =>
  Effect.forEach(
    touchedFiles(root, events),
    ([path, changed]) => Effect.map(fingerprint(path), ({ version, hash }) => ({ path, changed, version, hash })),
    { concurrency },
  )

export interface FileNow {
  readonly path: string
  readonly changed: boolean
  /** How the file on disk compares with the one at the stash. A file that was only touched is the same. */
  readonly since: "same" | "modified" | "deleted"
}

const compare = (then: Fingerprint, now: Fingerprint): FileNow["since"] => {
  if (now.version === then.version || (now.hash !== null && now.hash === then.hash)) return "same"
  return now.version === null ? "deleted" : "modified"
}

export const checkFiles = (recorded: Iterable<PointFile>): Effect.Effect<Array<FileNow>, never, Files> =>
  Effect.forEach(
    recorded,
    (file) =>
      Effect.map(fingerprint(file.path, file), (now) => ({
        path: file.path,
        changed: file.changed,
        since: compare(file, now),
      })),
    { concurrency },
  )
