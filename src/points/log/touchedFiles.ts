/** Which files a conversation read and changed, how they stood at the stash, and whether they still do. */
import * as Effect from "effect/Effect"
import { isObject, isString } from "effect/Predicate"
import { resolve } from "node:path"
import { argumentsIn, fileNamedBy, parseModelJson } from "../../text/callArguments.ts"
import { isHandle } from "../../text/foldedText.ts"
import { Files } from "../../ports/Files.ts"
import { pathWithin } from "../../text/pathWithin.ts"
import type { InnerCall, PointFile, StoredEvent, ToolCallBlock, ToolResultEvent } from "../../ports/Point.ts"
import { shortHash } from "./hashes.ts"
import { blocksOf, plainText } from "../digest/transcript.ts"

const MAX_HASHED_BYTES = 8 * 1024 * 1024
const concurrency = 16

const READERS = new Set(["read", "read_image"])
const WRITERS = new Set(["edit", "write", "undo_last_edit", "str_replace_editor", "apply_patch"])

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.*\S)/gm
/** In a log that has only the text of its results, nothing else tells that a call left its file as it was. */
const NO_CHANGE = "No change (no-op)"
const MAX_NESTING = 4

const entriesIn = (edits: unknown): ReadonlyArray<unknown> => {
  try {
    const given = isString(edits) ? parseModelJson(edits) : (edits ?? [])
    return Array.isArray(given) && !isString(given[0]) ? given : [given]
  } catch {
    return []
  }
}

/** The files that the arguments of a call would write. One edit can name several, and the source of a copy is only read. */
const filesWrittenBy = (args: unknown, outer: Array<string> = [], depth = 0): Array<string> => {
  let current = fileNamedBy(args).concat(outer).slice(0, 1)
  const entries = depth < MAX_NESTING ? entriesIn(argumentsIn(args)?.edits) : []
  if (entries.length === 0) return current
  return entries.flatMap((entry) => {
    if (isObject(entry)) return filesWrittenBy(entry, current, depth + 1)
    const [verb, file, , , , into] = Array.isArray(entry) ? entry : []
    if (verb === "file" && (entry as Array<unknown>).length === 2) {
      current = [file].filter(isString)
      return []
    }
    return into && isString(into) ? [...(verb === "move" ? current : []), into] : current
  })
}

type Call = InnerCall & Pick<ToolResultEvent, "changedPaths">

const touchedBy = ({
  name,
  arguments: given,
  content,
  isError,
  changedPaths,
}: Call): Array<[path: string, changed: boolean]> => {
  if (isError || !(READERS.has(name) || WRITERS.has(name)) || fileNamedBy(given).some(isHandle)) return []
  const { input: patch, command } = argumentsIn(given) ?? {}
  if (name === "apply_patch") return Array.from(String(patch).matchAll(PATCHED_FILE), ([, path]) => [path!, true])
  const writes = WRITERS.has(name) && command !== "view"
  const changed = writes
    ? (changedPaths ?? (plainText(content).startsWith(NO_CHANGE) ? [] : filesWrittenBy(given)))
    : []
  return (changed.length > 0 ? [...new Set(changed)] : fileNamedBy(given)).map((path) => [path, changed.length > 0])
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
    const calls = [{ ...event, name, arguments: args }, ...(event.inner ?? [])]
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
