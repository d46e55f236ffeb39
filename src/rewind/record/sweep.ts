/** Keeps a workspace's history within its age limit and its budget. The latest snapshot, and what Points need, stay. */
import * as Effect from "effect/Effect"
import {
  type Change,
  isUnfinished,
  type LiveTurn,
  type LoggedChange,
  type Step,
} from "../../ports/stores/SnapshotStore.ts"
import { eachPaced, makePace } from "../../walk/pace.ts"
import { sameEntry } from "../entries.ts"
import { allPages, type History } from "./History.ts"

/** A sweep frees more than it must, so that the next is not due at once. */
const FILL = 0.75
const ROWS_AT_ONCE = 200

export interface SweepLimits {
  readonly oldest: number
  readonly maxBytes: number
  readonly pointExists: (id: string) => Effect.Effect<boolean>
}

const idsIn = ({ before, after }: Step): Array<string> => [before?.id ?? "", after?.id ?? ""]

const agentsOf = ({ by, unsure }: Change): string => JSON.stringify([unsure, by.map(({ agent }) => agent)])

/**
 * The log once only `turns` are left. Of the other changes a Point needs those since its stash, and not the versions in
 * between: a run of changes to one file, by one agent and with no stash among them, becomes one change.
 */
const remaining = Effect.fnUntraced(function* (
  log: ReadonlyArray<LoggedChange>,
  turns: ReadonlyArray<LiveTurn>,
  pins: ReadonlyArray<number>,
) {
  const ids = new Set<string | undefined>(turns.map(({ id }) => id))
  const kept = new Map<number, LoggedChange>()
  const runs = new Map<string, LoggedChange>()
  let pinsPassed = 0
  yield* eachPaced(log, makePace(), (change) => {
    for (; (pins[pinsPassed] ?? Infinity) < change.seq; pinsPassed++) runs.clear()
    const run = runs.get(change.path)
    runs.delete(change.path)
    if (change.by.some(({ turn }) => ids.has(turn))) kept.set(change.seq, change)
    else if (pinsPassed > 0) {
      const continues = run && sameEntry(run.after, change.before) && agentsOf(run) === agentsOf(change)
      const joined = continues ? { ...run, after: change.after } : change
      kept.set(joined.seq, joined)
      runs.set(change.path, joined)
    }
  })
  return kept
})

const inParts = <A, E>(items: ReadonlyArray<A>, save: (part: Array<A>) => Effect.Effect<void, E>) =>
  Effect.gen(function* () {
    for (let at = 0, pace = makePace(); at < items.length; at += ROWS_AT_ONCE) {
      yield* Effect.andThen(save(items.slice(at, at + ROWS_AT_ONCE)), pace)
    }
  })

export const sweep = Effect.fnUntraced(function* (history: History, { oldest, maxBytes, pointExists }: SweepLimits) {
  const { store, root } = history
  const all = yield* store.turns(root, "all")
  const hasExpired = (turn: LiveTurn): boolean => !isUnfinished(turn) && turn.startedAt < oldest
  if (!all.some(hasExpired) && (yield* store.bytes(root)) <= maxBytes) return

  const [pins, unpinned] = [[] as Array<number>, new Map<string, null>()]
  for (const [point, seq] of yield* store.pins(root)) {
    if (yield* pointExists(point)) pins.push(seq)
    else unpinned.set(point, null)
  }
  pins.sort((a, b) => a - b)
  const log = yield* history.changesAfter(0)
  const contents = yield* allPages<{ hash: string; size: number }>((last) => store.contents(root, last?.hash ?? ""))

  const leaving = Effect.fnUntraced(function* (dropped: number) {
    const turns = all.filter((turn, at) => isUnfinished(turn) || (at >= dropped && !hasExpired(turn)))
    const changes = yield* remaining(log, turns, pins)
    const [needed, unused, pace] = [
      new Set(turns.flatMap(({ steps = [] }) => steps.flatMap(idsIn))),
      [] as Array<string>,
      makePace(),
    ]
    yield* eachPaced(history.snapshot.values(), pace, ({ entry }) => needed.add(entry.id))
    yield* eachPaced(changes.values(), pace, (change) => idsIn(change).forEach((id) => needed.add(id)))
    let bytes = 0
    yield* eachPaced(contents, pace, ({ hash, size }) => (needed.has(hash) ? (bytes += size) : unused.push(hash)))
    return { turns: new Set(turns), changes, unused, fits: bytes <= maxBytes * FILL }
  })

  // The oldest turns go first. The newest always stays.
  let [fewest, most] = [0, Math.max(0, all.length - 1)]
  while (fewest < most) {
    const middle = (fewest + most) >> 1
    if ((yield* leaving(middle)).fits) most = middle
    else fewest = middle + 1
  }
  const { turns, changes, unused } = yield* leaving(fewest)

  // Turns go before their changes, and changes before their contents, so that a kill leaves nothing half there.
  yield* history.save({
    pins: unpinned,
    turns: new Map(all.filter((turn) => !turns.has(turn)).map(({ id }) => [id, null])),
  })
  const byPath = Map.groupBy(
    log.filter((change) => changes.get(change.seq) !== change),
    ({ path }) => path,
  )
  yield* inParts([...byPath.values()], (part) =>
    history.save({ changes: new Map(part.flat().map(({ seq }) => [seq, changes.get(seq) ?? null])) }),
  )
  yield* inParts(unused, (part) => store.removeContents(root, part))
})
