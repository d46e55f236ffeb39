/** Which files a conversation read and changed, how they stood at the stash, and whether they still do. */
import * as Effect from "effect/Effect"
import { isObject, isString } from "effect/Predicate"
import { resolve } from "node:path"
import { argumentsIn, fileNamedBy, parseModelJson } from "../../text/callArguments.ts"
import { isHandle } from "../../text/foldedText.ts"
import { modifiedMs } from "../../cache/VersionTokens.ts"
import { Sights } from "../../ports/Sights.ts"
import { Files } from "../../ports/Files.ts"
import { pathWithin } from "../../text/pathWithin.ts"
import type { InnerCall, Point, PointFile, StoredEvent, ToolCallBlock, ToolResultEvent } from "../../ports/Point.ts"
import { eachPaced, makePace, sortPaced } from "../../walk/pace.ts"
import { shortHash } from "./hashes.ts"
import { blocksOf, plainText } from "../digest/transcript.ts"
import { storedSpelling } from "./storedSpelling.ts"

const MAX_HASHED_BYTES = 8 * 1024 * 1024
/** A shell command can change any number of files, and a Point lists and hashes each. */
const MAX_SNAPSHOT_FILES = 2000
const concurrency = 16

const READERS = new Set(["read", "read_image", "Read"])
const WRITERS = new Set(["edit", "write", "undo_last_edit", "str_replace_editor", "apply_patch", "Edit", "Write"])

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
  arguments: args,
  content,
  isError,
  changedPaths,
}: Call): Array<[path: string, changed: boolean]> => {
  if (isError || !(READERS.has(name) || WRITERS.has(name))) return []
  // Arguments that are JSON text may hold a whole file, so they are parsed once.
  const given = argumentsIn(args)
  if (fileNamedBy(given).some(isHandle)) return []
  const { input: patch, command } = given ?? {}
  if (name === "apply_patch") return Array.from(String(patch).matchAll(PATCHED_FILE), ([, path]) => [path!, true])
  const writes = WRITERS.has(name) && command !== "view"
  const changed = writes
    ? (changedPaths ?? (plainText(content).startsWith(NO_CHANGE) ? [] : filesWrittenBy(given)))
    : []
  return (changed.length > 0 ? [...new Set(changed)] : fileNamedBy(given)).map((path) => [path, changed.length > 0])
}

const portable = (root: string, path: string): string => pathWithin(resolve(root), resolve(root, path)) ?? path

/** One call's use of one file. */
interface Touch {
  readonly path: string
  readonly changed: boolean
  readonly agent: string
  readonly time: number | undefined
}

function* touchesIn(root: string, agent: string, events: ReadonlyArray<StoredEvent>): Generator<Touch> {
  let blocks = blocksOf([])
  for (const event of events) {
    if (event.type === "assistant") blocks = blocksOf(event.content)
    const call = event.call && (blocks[event.call.block] as ToolCallBlock | undefined)
    if (event.type !== "tool-result" || !call) continue
    const calls = [{ ...event, name: call.name, arguments: call.arguments }, ...(event.inner ?? [])]
    for (const [named, changed] of calls.flatMap(touchedBy)) {
      const path = portable(root, event.folder ? resolve(event.folder, named) : named)
      yield { path, changed, agent, time: event.time }
    }
  }
}

/** Keeps each file's last touch, which counts as a change if any did. The most recently touched file comes last. */
const noteTouch = (last: Map<string, Touch>, touch: Touch): Map<string, Touch> => {
  const changed = touch.changed || (last.get(touch.path)?.changed ?? false)
  last.delete(touch.path)
  return last.set(touch.path, { ...touch, changed })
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

/** Stored events of the session, or of one of its subagents. */
export interface Work {
  readonly agent: string
  readonly events: ReadonlyArray<StoredEvent>
}

/** For a file that no ledger knows. It cannot tell a change from a write of the same bytes. */
const wasWrittenAfter = (version: string | null, time: number | undefined): boolean =>
  version !== null && time !== undefined && (modifiedMs(version) ?? 0) > time + 1

const recordFile = Effect.fnUntraced(function* (root: string, { path, changed, agent, time }: Touch) {
  const { version, hash } = yield* fingerprint(path)
  const byLedger = yield* (yield* Sights).hasUnseenChanges({ root, agent }, path)
  return { path, changed, version, hash, unseen: byLedger ?? wasWrittenAfter(version, time) }
})

/** `inSnapshots` are the files that snapshots show the session to have changed, by whatever means. They may be absolute. */
export const recordFiles = Effect.fnUntraced(function* (
  root: string,
  all: ReadonlyArray<Work>,
  inSnapshots: ReadonlyArray<string> = [],
): Effect.fn.Return<Array<PointFile>, never, Files> {
  const [pace, last] = [makePace(), new Map<string, Touch>()]
  let touches: Array<Touch> = []
  for (const { agent, events } of all)
    yield* eachPaced(touchesIn(root, agent, events), pace, (touch) => touches.push(touch), 1)
  if (touches.every(({ time }) => time !== undefined))
    touches = yield* sortPaced(touches, pace, (a, b) => a.time! - b.time!)
  for (const path of inSnapshots.slice(0, MAX_SNAPSHOT_FILES)) {
    noteTouch(last, { path: portable(root, path), changed: true, agent: all[0]!.agent, time: undefined })
  }
  yield* eachPaced(touches, pace, (touch) => noteTouch(last, touch))
  const respell = (touch: Touch) =>
    Effect.map(Effect.andThen(pace, storedSpelling(root, touch.path)), (path) => ({ ...touch, path }))
  const byFile = (yield* Effect.forEach(last.values(), respell, { concurrency })).reduce(
    noteTouch,
    new Map<string, Touch>(),
  )
  return yield* Effect.forEach(byFile.values(), (touch) => recordFile(root, touch), { concurrency })
})

/** For the files of a Point that did not record `unseen`. `events` are its last ones, and need not be all. */
export const withUnseenChanges = (root: string, files: Point["files"], events: Work["events"]): Array<PointFile> => {
  const last = [...touchesIn(root, "", events)].reduce(noteTouch, new Map<string, Touch>())
  return files.map((file) => ({
    unseen: wasWrittenAfter(file.version, (last.get(file.path) ?? events[0])?.time),
    ...file,
  }))
}

export interface FileNow {
  readonly path: string
  readonly changed: boolean
  /** How the file on disk compares with the one that was last read or edited. A file that was only touched is the same. */
  readonly since: "same" | "modified" | "deleted"
}

const compare = (then: PointFile, now: Fingerprint): FileNow["since"] => {
  if (now.version === null) return "deleted"
  const isAsStashed = now.version === then.version || (now.hash !== null && now.hash === then.hash)
  return isAsStashed && !then.unseen ? "same" : "modified"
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
