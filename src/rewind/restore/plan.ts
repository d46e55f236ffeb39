/** Works out what a rewind writes, from the latest snapshot. It changes nothing. */
import * as Effect from "effect/Effect"
import { hash } from "node:crypto"
import type { Entry, Step } from "../../ports/stores/SnapshotStore.ts"
import { eachPaced } from "../../walk/pace.ts"
import { compareText } from "../../walk/paths.ts"
import { ancestorsOf, asFile, changesFile, entryAt, hasContent, sameEntry, type Snapshot } from "../entries.ts"
import type { History } from "../record/History.ts"
import type { Workspace } from "../record/workspace.ts"
import type { ConflictReason } from "../types.ts"
import { Contents, withoutSteps } from "./Contents.ts"
import type { Selection } from "./selection.ts"
import { obstacleTo } from "./writes.ts"

export interface Plan {
  readonly selection: Selection
  /** In the order of their paths, so that a folder comes before what is in it. */
  readonly steps: ReadonlyArray<Step>
  readonly conflicts: ReadonlyMap<string, ConflictReason>
  readonly contents: Contents
  readonly fingerprint: string
}

/** Drops the steps that would remove a folder with something left in it, or put something below a file or a link. */
const blockedSteps = Effect.fnUntraced(function* (snapshot: Snapshot, steps: Map<string, Step>, { pace }: Workspace) {
  const blocked: Array<Step> = []
  const block = (step: Step): void => {
    steps.delete(step.path)
    blocked.push(step)
  }
  const keepFoldersOf = (path: string): void => {
    for (const folder of ancestorsOf(path)) if (steps.get(folder)?.before?.kind === "folder") block(steps.get(folder)!)
  }
  if ([...steps.values()].some(({ before }) => before?.kind === "folder")) {
    yield* eachPaced(snapshot.keys(), pace, (path) => steps.get(path)?.after === null || keepFoldersOf(path))
  }
  const isFolderThen = (path: string): boolean =>
    asFile(steps.has(path) ? steps.get(path)!.after : entryAt(snapshot, path)) === null
  yield* eachPaced([...steps.values()], pace, (step) => {
    if (!step.after) return
    keepFoldersOf(step.path)
    if (!ancestorsOf(step.path).every(isFolderThen)) block(step)
  })
  return blocked
})

const FINGERPRINT_CHARS = 20

/** In hex, so that it can be typed after an option. */
const fingerprintOf = (steps: ReadonlyArray<Step>): string => {
  const fields = (entry: Entry | null) => entry && [entry.kind, entry.id, entry.mode]
  const text = JSON.stringify(steps.map(({ path, before, after }) => [path, fields(before), fields(after)]))
  return hash("sha256", text).slice(0, FINGERPRINT_CHARS)
}

export const planRewind = Effect.fnUntraced(function* (history: History, workspace: Workspace, selection: Selection) {
  const contents = new Contents(history)
  const [steps, conflicts] = [new Map<string, Step>(), new Map<string, ConflictReason>()]
  const byPath = Map.groupBy(selection.changes, ({ path }) => path)
  for (const path of [...byPath.keys()].sort(compareText)) {
    const [changes, before] = [byPath.get(path)!, entryAt(history.snapshot, path)]
    const after = yield* withoutSteps(contents, before, changes)
    yield* workspace.pace
    if (typeof after === "string") {
      if (changes.some(changesFile)) conflicts.set(path, after)
    } else if (!sameEntry(before, after)) {
      const step = { path, before, after }
      const bytes = yield* contents.of(after)
      // Without a copy of what is there now, the rewind could not be taken back.
      const isLost = (hasContent(after) && !bytes) || (hasContent(before) && !(yield* contents.of(before)))
      const obstacle = isLost ? "lost" : yield* obstacleTo(workspace, history.snapshot, step, bytes)
      if (!obstacle) steps.set(path, step)
      else if (changesFile(step)) conflicts.set(path, obstacle)
    }
  }
  for (const step of yield* blockedSteps(history.snapshot, steps, workspace)) {
    if (changesFile(step)) conflicts.set(step.path, "blocked")
  }
  for (const path of selection.unsure) {
    const isFolder = history.snapshot.get(path)?.entry.kind === "folder"
    if (!isFolder && !steps.has(path) && !conflicts.has(path)) conflicts.set(path, "unsure")
  }
  const fingerprint = fingerprintOf([...steps.values()])
  return { selection, steps: [...steps.values()], conflicts, contents, fingerprint } satisfies Plan
})
