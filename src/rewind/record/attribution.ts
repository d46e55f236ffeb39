/** Whose a change is. A write by Belay's tools is known exactly. Any other is judged by who was at work at the time. */
import type { Change, Entry, LiveTurn, Step, ToolWrite } from "../../ports/stores/SnapshotStore.ts"
import { isWithheld, sameContent, sameEntry } from "../entries.ts"

export interface Candidate {
  readonly turn: LiveTurn
  /** For a turn whose process is gone: the last moment at which it can have changed anything. */
  readonly until: number | undefined
}

export type Authorship = Pick<Change, "by" | "unsure">

export const NOBODY: Authorship = { by: [] }

/** Who made a change that no tool of Belay's made. `changedAt` is the latest that it can have been made, if known. */
export const authorsOf = (open: ReadonlyArray<Candidate>, changedAt: number | undefined): Authorship => {
  const turns = open
    .filter(({ until }) => until === undefined || (changedAt ?? Infinity) <= until)
    .map(({ turn }) => turn)
  const named = (found: ReadonlyArray<LiveTurn>, unsure = found.length > 1): Authorship => ({
    by: found.map(({ id, agent }) => ({ agent, turn: id })),
    ...(unsure && { unsure }),
  })
  const inTool = turns.filter(({ runningTools }) => runningTools)
  if (inTool.length > 0) return named(inTool)
  const silent = turns.filter(({ reportsTools }) => !reportsTools)
  if (silent.length > 0) return named(silent)
  // The user, or a job that one of these left running in the background.
  const ranTools = turns.filter(({ runningTools }) => runningTools === 0)
  return ranTools.length > 0 ? named(ranTools, true) : NOBODY
}

/** A write that is still not done after this long belongs to a process that died. */
const WRITE_MS = 60_000

/**
 * Sorts one path's noted writes into those that the scan saw, and those that were never made. The rest came after it,
 * and wait for the next snapshot. `doneBefore` has the ids of the writes that were done before the scan began.
 */
export const settleWrites = (
  writes: ReadonlyArray<ToolWrite>,
  doneBefore: ReadonlySet<string>,
  found: Entry | null,
  now: number,
): { made: Array<ToolWrite>; settled: Array<ToolWrite> } => {
  const seen = writes.findLastIndex(({ id, after }) => doneBefore.has(id) || sameContent(after, found))
  // Writers hold the file's lock, so one that is not done and has a successor is dead. That successor saw what it left.
  const wasMade = ({ done, after }: ToolWrite, at: number): boolean =>
    done || at === seen || sameContent(after, writes[at + 1]!.before)
  return {
    made: writes.slice(0, seen + 1).filter(wasMade),
    settled: writes.filter(({ done, time }, at) => at <= seen || (!done && now - time > WRITE_MS)),
  }
}

/** Splits what happened to a path between two snapshots into the tools' writes, and the gaps around them. */
export const splitChange = (
  { path, before, after }: Step,
  writes: ReadonlyArray<ToolWrite>,
  gapsBy: Authorship,
  time: number,
): Array<Change> => {
  const changes: Array<Change> = []
  let current = before
  const moveTo = (next: Entry | null, authorship: Authorship): void => {
    if (!sameEntry(current, next)) changes.push({ path, before: current, after: next, time, ...authorship })
    current = next
  }
  // A tool leaves a file's mode as it is. A file that has no copy has no mode on record.
  const withMode = (entry: Entry | null): Entry | null =>
    !entry || isWithheld(entry) ? entry : { ...entry, mode: current?.mode ?? before?.mode ?? after?.mode }
  for (const write of writes) {
    moveTo(withMode(write.before), gapsBy)
    moveTo(withMode(write.after), { by: [write.by] })
  }
  moveTo(after, gapsBy)
  return changes
}
