/** Takes a snapshot: brings the stored one level with the disk, and logs each difference with its author. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Change, Entry, KnownFile, ToolWrite } from "../../ports/stores/SnapshotStore.ts"
import { eachPaced } from "../../walk/pace.ts"
import { ancestorsOf, entryAt, IGNORED, sameEntry } from "../entries.ts"
import { type Authorship, authorsOf, type Candidate, NOBODY, settleWrites, splitChange } from "./attribution.ts"
import type { History } from "./History.ts"
import { readEntry } from "./readEntry.ts"
import { scan, type ScanOptions } from "./scan.ts"
import { statOne, type Workspace } from "./workspace.ts"

/** Saving holds the event loop, so a large snapshot is saved in parts. Each path is whole in one of them. */
const PART = { paths: 400, bytes: 2 * 1024 * 1024 }

const emptyPart = () => ({
  contents: new Map<string, Uint8Array>(),
  files: new Map<string, KnownFile | null>(),
  newChanges: [] as Array<Change>,
  writes: new Map<string, null>(),
})

export interface CaptureOptions extends Pick<ScanOptions, "home" | "maxBytes"> {
  readonly open: ReadonlyArray<Candidate>
  /** Paths that a rewind has left half done, and which stay as they are in the snapshot until that is undone. */
  readonly frozen: ReadonlySet<string>
}

/** A deleted path has no time of its own, but the folder that it was in changed then, or later. */
const latestChangeTo = Effect.fnUntraced(function* (workspace: Workspace, path: string) {
  for (const place of [path, ...ancestorsOf(path), ""]) {
    const info = yield* statOne(workspace, place)
    if (info) return info.changedAt
  }
  return undefined
})

/** The folders that a tool made on its way to a new file are that tool's. */
const foldersMadeBy = (writes: ReadonlyArray<ToolWrite>): Map<string, Authorship> =>
  new Map(
    writes
      .filter(({ before }) => before === null)
      .toReversed()
      .flatMap(({ path, by }) => ancestorsOf(path).map((folder) => [folder, { by: [by] }] as const)),
  )

export const capture = Effect.fnUntraced(function* (history: History, workspace: Workspace, options: CaptureOptions) {
  const { store, root, snapshot, takenAt } = history
  const { open, frozen } = options
  const time = yield* Clock.currentTimeMillis
  const doneBefore = new Set((yield* store.writes(root)).filter(({ done }) => done).map(({ id }) => id))
  const { suspects, listings } = yield* scan(workspace, { ...options, snapshot, listings: history.listings })
  history.listings = listings
  // Only a Point ever needs the changes that belong to nobody.
  const keepsAll = suspects.size > 0 && (yield* store.pins(root)).size > 0
  const anyDead = open.some(({ until }) => until !== undefined)
  const byOpenTurns = authorsOf(open, undefined)

  // Asked before any part is saved, because it depends on how the folders above a path stood.
  const ignoredBefore = new Set<string>()
  yield* eachPaced(suspects.keys(), workspace.pace, (path) => {
    if (snapshot.size > 0 && entryAt(snapshot, path)?.kind === "ignored") ignoredBefore.add(path)
  })
  const isUnderIgnored = (path: string): boolean =>
    ancestorsOf(path).some((folder) =>
      suspects.has(folder) ? suspects.get(folder) === "ignored" : snapshot.get(folder)?.entry.kind === "ignored",
    )

  const gapsBy = Effect.fnUntraced(function* (path: string, before: Entry | null, after: Entry | null) {
    const rulesChanged = before?.kind === "ignored" || after?.kind === "ignored"
    if (!anyDead && !rulesChanged) return byOpenTurns
    const changedAt = yield* latestChangeTo(workspace, path)
    // A file that only came under an ignore rule, or out from under one, was not changed.
    return rulesChanged && (changedAt ?? Infinity) < takenAt ? NOBODY : authorsOf(open, changedAt)
  })

  let [part, partBytes] = [emptyPart(), 0]
  let found: Array<{ path: string; before: Entry | null; after: Entry | null; by: Authorship }> = []

  /** Writes are asked for after the files were read, so that none which the reading saw is missed. */
  const savePart = Effect.fnUntraced(function* (isLast: boolean) {
    const noted = yield* store.writes(root)
    const [writes, folders] = [Map.groupBy(noted, ({ path }) => path), foldersMadeBy(noted)]
    for (const path of isLast ? writes.keys() : []) {
      const entry = entryAt(snapshot, path)
      if (!suspects.has(path) && !frozen.has(path)) found.push({ path, before: entry, after: entry, by: byOpenTurns })
    }
    for (const { path, before, after, by } of found) {
      const { made, settled } = settleWrites(writes.get(path) ?? [], doneBefore, after, time)
      for (const { id } of settled) part.writes.set(id, null)
      if ([before, after].every((entry) => !entry || entry.kind === "ignored") && (before || after)) continue
      const authors = (!before && after?.kind === "folder" && folders.get(path)) || by
      const isIgnored = [before, after].some((entry) => entry?.kind === "ignored")
      const changes = splitChange({ path, before, after }, isIgnored ? [] : made, authors, time)
      for (const change of changes) if (keepsAll || change.by.length > 0) part.newChanges.push(change)
    }
    yield* history.save(part, isLast ? time : undefined)
    ;[part, partBytes, found] = [emptyPart(), 0, []]
    yield* workspace.pace
  })

  // The mark of a folder that was ignored is replaced last, so that a snapshot which is cut short still has it.
  const isMark = (path: string): boolean => snapshot.get(path)?.entry.kind === "ignored"
  const [first, last] = [[], []] as [Array<string>, Array<string>]
  yield* eachPaced(
    suspects.keys(),
    workspace.pace,
    (path) => frozen.has(path) || (isMark(path) ? last : first).push(path),
  )
  for (const path of first.concat(last)) {
    const [info, known] = [suspects.get(path)!, snapshot.get(path)]
    const { entry, bytes } =
      info === "ignored" ? { entry: IGNORED } : yield* readEntry(workspace, path, info ?? undefined)
    const version = info && info !== "ignored" && info.settled && entry?.kind !== "folder" ? info.version : undefined
    const before = known?.entry ?? (ignoredBefore.has(path) ? IGNORED : null)
    const after = entry ?? (isUnderIgnored(path) ? IGNORED : null)
    if (!sameEntry(known?.entry ?? null, entry) || known?.version !== version)
      part.files.set(path, entry && { entry, version })
    if (bytes && entry && entry.id !== before?.id) {
      part.contents.set(entry.id, bytes)
      partBytes += bytes.length
    }
    found.push({ path, before, after, by: yield* gapsBy(path, before, after) })
    yield* found.length >= PART.paths || partBytes >= PART.bytes ? savePart(false) : workspace.pace
  }
  yield* savePart(true)
})
