/** Which of the logged changes a rewind takes back. */
import * as Effect from "effect/Effect"
import { resolve } from "node:path"
import { PointStore } from "../../ports/stores/PointStore.ts"
import type { LoggedChange, StoredTurn } from "../../ports/stores/SnapshotStore.ts"
import { pathWithin } from "../../text/pathWithin.ts"
import { RewindUnavailable, UnknownTurn } from "../errors.ts"
import type { History } from "../record/History.ts"
import { pinnedPoint } from "../record/pins.ts"

export interface Selection {
  readonly turns: ReadonlyArray<StoredTurn>
  readonly point?: string | undefined
  /** Oldest first. */
  readonly changes: ReadonlyArray<LoggedChange>
  /** Paths with a change that is left in place because it may be somebody else's. */
  readonly unsure: ReadonlyArray<string>
}

/** A host that announces its tools has told all that can be known. With any other, a turn owns all that changed in it. */
export const isOwnedBy = (change: LoggedChange, turns: ReadonlyMap<string | undefined, StoredTurn>): boolean =>
  change.by.some(({ turn }) => turns.has(turn) && !(change.unsure && turns.get(turn)!.reportsTools))

/** A rewind's change to a file, and the changes that it took back there, add up to nothing if all of them are going. */
const withoutCancelled = (changes: ReadonlyArray<LoggedChange>, turns: ReadonlyMap<string | undefined, StoredTurn>) => {
  const cancelled = new Map<string, Set<string | undefined>>()
  return changes
    .toReversed()
    .filter(({ path, by }) => {
      if (by.some(({ turn }) => cancelled.get(path)?.has(turn))) return false
      const { turns: undone = [], point } = turns.get(by[0]?.turn)?.rewinds ?? {}
      if (point || undone.length === 0 || !undone.every((id) => turns.has(id))) return true
      cancelled.set(path, new Set([...(cancelled.get(path) ?? []), ...undone]))
      return false
    })
    .reverse()
}

export const selectTurns = Effect.fnUntraced(function* (history: History, agent: string, id: string) {
  const own = (yield* history.store.turns(history.root, "all")).filter(
    (turn) => turn.agent === agent && turn.state !== "applying",
  )
  const at = own.findIndex((turn) => turn.id === id)
  if (at < 0) return yield* new UnknownTurn({ id })
  const turns = own.slice(at)
  const { problem, since } = turns[0]!
  if (problem) return yield* new RewindUnavailable({ reason: "NoSnapshot", detail: problem })
  const byId = new Map<string | undefined, StoredTurn>(turns.map((turn) => [turn.id, turn]))
  const log = (yield* history.changesAfter(since)).filter(({ by }) => by.some(({ turn }) => byId.has(turn)))
  return {
    turns,
    changes: withoutCancelled(
      log.filter((change) => isOwnedBy(change, byId)),
      byId,
    ),
    unsure: log.filter((change) => !isOwnedBy(change, byId)).map(({ path }) => path),
  } satisfies Selection
})

/**
 * Everything since the stash that the Point's own conversation did, on any of its branches, and whatever the user did
 * to the files that the conversation had changed. Other sessions' work stays, as does the user's on other files.
 */
export const selectSincePoint = Effect.fnUntraced(function* (history: History, agent: string, point: string) {
  const [points, { store, root }] = [yield* PointStore, history]
  const pins = Array.from(yield* store.pins(root), ([name, seq]) => ({ ...pinnedPoint(root, name), seq }))
  const { seq: pin, pointsRoot = root } = pins.find((each) => each.point === point) ?? {}
  const chain = pin === undefined ? [] : yield* points.chain(pointsRoot, point)
  if (pin === undefined || chain.length === 0) return yield* new RewindUnavailable({ reason: "NoPointFiles" })
  const changed = chain.flatMap(({ files }) => files.filter((file) => file.changed))
  const itsFiles = new Set(changed.map(({ path }) => pathWithin(resolve(root), resolve(pointsRoot, path))))
  const log = yield* history.changesAfter(pin)

  const family = new Set(chain.map(({ session }) => session))
  for (const other of new Set(log.flatMap(({ by }) => by.map((author) => author.agent)))) {
    const head = family.has(other) ? undefined : yield* points.head(pointsRoot, other)
    if (head && (yield* points.findInChain(pointsRoot, head.point.id, chain[0]!.id)).length > 0) family.add(other)
  }
  // Whoever restored one of the conversation's Points acted for it.
  const all = yield* store.turns(root, "all")
  const restorings = new Set<string | undefined>(
    all.filter((turn) => turn.rewinds?.point && turn.agent === agent).map(({ id }) => id),
  )
  const byId = new Map<string | undefined, StoredTurn>(all.map((turn) => [turn.id, turn]))
  const goes = (change: LoggedChange): boolean => {
    const { by, unsure, path } = change
    if (!by.every((author) => family.has(author.agent) || restorings.has(author.turn))) return false
    return (by.length > 0 && (!unsure || isOwnedBy(change, byId))) || itsFiles.has(path)
  }
  const changes = log.filter(goes)
  const taken = new Set(changes.flatMap(({ by }) => by.map(({ turn }) => turn)))
  const unsure = log.filter((change) => !goes(change) && change.by.some((author) => family.has(author.agent)))
  return {
    point,
    changes,
    turns: all.filter(({ id }) => taken.has(id)),
    unsure: unsure.map(({ path }) => path),
  } satisfies Selection
})
