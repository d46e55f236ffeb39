/** Turns and rewinds as a person sees them: lists of files, and diffs. */
import * as Effect from "effect/Effect"
import { isUtf8 } from "node:buffer"
import { diffsOf } from "../hashline/edit/diffs.ts"
import {
  type Entry,
  isUnfinished,
  type LoggedChange,
  type Step,
  type StoredTurn,
} from "../ports/stores/SnapshotStore.ts"
import { Document } from "../text/Document.ts"
import { makePace } from "../walk/pace.ts"
import { compareText } from "../walk/paths.ts"
import { asFile, changesFile, hasContent, isWithheld, joinSteps } from "./entries.ts"
import { type Contents, withoutSteps } from "./restore/Contents.ts"
import type { Plan } from "./restore/plan.ts"
import { isOwnedBy } from "./restore/selection.ts"
import type { RewindPreview, SnapshotDiff, Turn, TurnFile } from "./types.ts"

const statusOf = ({ before, after }: Step) => (!asFile(before) ? "created" : !asFile(after) ? "deleted" : "modified")

/** For each file that these changes leave different, one step from its first state to its last. */
export const netSteps = (changes: ReadonlyArray<Step>): Array<Step> =>
  [...Map.groupBy(changes, ({ path }) => path)]
    .flatMap(([path, steps]) => {
      const joined = joinSteps(steps)
      return joined.length > 0 ? [{ path, before: joined[0]!.before, after: joined.at(-1)!.after }] : []
    })
    .filter(changesFile)
    .sort((a, b) => compareText(a.path, b.path))

/** A file that went and one that came with the same content are one that was renamed. */
const filesIn = (steps: ReadonlyArray<Step>): Array<TurnFile> => {
  const deleted = steps.filter((step) => statusOf(step) === "deleted" && hasContent(step.before))
  const sources = Map.groupBy(deleted.toReversed(), ({ before }) => before!.id)
  const renamed = new Set<string>()
  const files = steps.map((step): TurnFile => {
    const { path, before, after } = step
    const from = statusOf(step) === "created" ? sources.get(after!.id)?.pop()?.path : undefined
    if (from !== undefined) renamed.add(from)
    const notRestorable = [before, after].find(isWithheld)?.kind as TurnFile["notRestorable"]
    return from === undefined
      ? { path, status: statusOf(step), ...(notRestorable && { notRestorable }) }
      : { path, status: "renamed", from }
  })
  return files.filter(({ path }) => !renamed.has(path))
}

export const changesByTurn = (turns: ReadonlyArray<StoredTurn>, log: ReadonlyArray<LoggedChange>) => {
  const own = new Map(
    turns.map((turn) => [
      turn.id as string | undefined,
      { alone: new Map([[turn.id, turn]]), changes: [] as Array<Step> },
    ]),
  )
  for (const change of log) {
    for (const { turn } of change.by)
      if (own.has(turn) && isOwnedBy(change, own.get(turn)!.alone)) own.get(turn)!.changes.push(change)
  }
  return (id: string): ReadonlyArray<Step> => own.get(id)?.changes ?? []
}

export const describeTurns = (turns: ReadonlyArray<StoredTurn>, log: ReadonlyArray<LoggedChange>): Array<Turn> => {
  const changesOf = changesByTurn(turns, log)
  const takenBack = new Set<string>()
  for (const { id, rewinds } of turns.toReversed())
    if (!takenBack.has(id)) rewinds?.turns.forEach((other) => takenBack.add(other))
  return turns.map((turn) => {
    const { id, agent, label, startedAt, state, rewinds, problem } = turn
    return {
      id,
      agent,
      label,
      startedAt: new Date(startedAt).toISOString(),
      state: isUnfinished(turn) ? "running" : (state as Turn["state"]),
      takenBack: takenBack.has(id),
      ...(rewinds && { rewinds }),
      ...(problem && { problem }),
      files: filesIn(netSteps(changesOf(id))),
    }
  })
}

const diffOf = Effect.fnUntraced(function* (contents: Contents, step: Step) {
  const { path, before, after } = step
  const textOf = (entry: Entry | null) =>
    Effect.map(asFile(entry) ? contents.of(entry) : Effect.succeed(Buffer.of()), (bytes) =>
      bytes && !bytes.includes(0) && isUtf8(bytes) ? new Document(bytes) : undefined,
    )
  const [old, now, status] = [yield* textOf(before), yield* textOf(after), statusOf(step)] as const
  const notes = {
    ...((before?.kind === "link" || after?.kind === "link") && { link: true as const }),
    ...(before?.mode !== undefined &&
      after?.mode !== undefined &&
      before.mode !== after.mode && { mode: { before: before.mode, after: after.mode } }),
  }
  if (!old || !now)
    return { path, status, added: 0, removed: 0, hunks: [], binary: true, ...notes } satisfies SnapshotDiff
  const whole = { before: { start: 0, end: old.lineCount }, after: { start: 0, end: now.lineCount } }
  return {
    ...diffsOf([{ path, status, before: old, after: now, ranges: [whole] }])[0]!,
    ...notes,
  } satisfies SnapshotDiff
})

const diffsFor = (contents: Contents, steps: ReadonlyArray<Step>) => {
  const pace = makePace()
  return Effect.forEach(steps, (step) => Effect.tap(diffOf(contents, step), pace))
}

/** Where others changed a file between two of these changes, their lines are kept out of its diff if they can be. */
export const diffsOfChanges = Effect.fnUntraced(function* (contents: Contents, changes: ReadonlyArray<Step>) {
  const byPath = Map.groupBy(changes, ({ path }) => path)
  const steps = yield* Effect.forEach(netSteps(changes), (step) =>
    Effect.map(withoutSteps(contents, step.after, byPath.get(step.path)!), (before) =>
      typeof before === "string" ? step : { ...step, before },
    ),
  )
  return yield* diffsFor(contents, steps)
})

export const describePlan = Effect.fnUntraced(function* ({ selection, steps, conflicts, contents, fingerprint }: Plan) {
  const fileSteps = steps.filter(changesFile)
  const restored = fileSteps.map(({ path }) => path)
  const doubted = new Set(selection.changes.filter(({ by }) => by.length > 1).map(({ path }) => path))
  return {
    restored,
    conflicts: [...conflicts.keys()].sort(compareText),
    reasons: Object.fromEntries(conflicts),
    shared: restored.filter((path) => doubted.has(path)),
    diffs: yield* diffsFor(contents, fileSteps),
    turns: selection.turns.map(({ id }) => id),
    fingerprint,
  } as RewindPreview
})

/** A name that could pass for several, or for markup, is quoted. */
export const quotedPath = (path: string): string => (/[\p{Cc}\p{Cs},<>]/u.test(path) ? JSON.stringify(path) : path)

const NAMED_FILES = 8

const named = (paths: ReadonlyArray<string>): string =>
  paths.slice(0, NAMED_FILES).map(quotedPath).join(", ") +
  (paths.length > NAMED_FILES ? ` and ${paths.length - NAMED_FILES} more` : "")

/** The line for the model. There is none if no file changed. */
export const noticeOf = (
  { turns, point }: Plan["selection"],
  { restored, conflicts }: RewindPreview,
): string | undefined => {
  if (restored.length === 0) return undefined
  const count = turns.filter(({ rewinds }) => !rewinds).length
  const what = point
    ? `restored the files of Point ${point}`
    : turns[0]?.rewinds
      ? `took back a rewind${count > 0 ? " and your changes since" : ""}`
      : `took back the file changes of your last ${count === 1 ? "turn" : `${count} turns`}`
  return `The user ${what}: ${named(restored)}.${conflicts.length > 0 ? ` Not restored: ${named(conflicts)}.` : ""}`
}
