/**
 * Every anchor that an agent was given, in any workspace. A store belongs to a workspace's path, so a workspace that is
 * moved starts with an empty one, while its agent still has the old rows. The log is text that only grows: several
 * processes can append to it, and damage to one part costs only the anchors there. The workspace's store has the same
 * anchors, so a log that cannot be used never fails a call.
 */
import * as Effect from "effect/Effect"
import type { AnchorLogStoreService, StoredLog } from "../../ports/stores/AnchorLogStore.ts"
import { type CallerInfo, forkedFrom } from "../../ports/Caller.ts"
import type { AnchorPool } from "../anchors/AnchorPool.ts"
import { anchorText, parseAnchor } from "../anchors/anchors.ts"

/** A new member of a family avoids about the last 20,000 of its anchors. Avoiding more would leave it only dear ones. */
const FAMILY_BYTES = 80_000

export interface AnchorLog {
  /** Before a call: retires what the agent has been given in other workspaces since the last one. */
  readonly catchUp: Effect.Effect<void>
  /** After a call, and before the model has its rows. */
  readonly record: Effect.Effect<void>
}

/** Gives the number of bytes added. */
const append = (log: StoredLog, anchors: ReadonlyArray<number>) => {
  const text = ` ${anchors.map(anchorText).join(" ")}`
  return anchors.length === 0 ? Effect.succeed(0) : Effect.as(log.append(text), text.length)
}

export const openAnchorLog = Effect.fnUntraced(function* (
  { logOf }: AnchorLogStoreService,
  caller: CallerInfo,
  pool: AnchorPool,
) {
  const { agent, family, transcript } = caller
  // An agent whose host has the conversation needs no log: its anchors are retired from there.
  const own = transcript ? undefined : logOf("agent", agent)
  const ofFamily = family === undefined ? undefined : logOf("family", family)
  let bytesRead = 0

  const retire = (log: StoredLog, start: number, end: number) =>
    Effect.map(log.slice(start, end), (text) => {
      const anchors = text.split(" ").flatMap((word) => parseAnchor(word) ?? [])
      for (const anchor of anchors) pool.retire(anchor)
      return anchors
    })

  const appendOwn = Effect.fnUntraced(function* (log: StoredLog, anchors: ReadonlyArray<number>) {
    const length = bytesRead + (yield* append(log, anchors))
    // If the length is any other, the agent was also at work elsewhere, and the next call reads what it added there.
    if (length > bytesRead && (yield* log.length) === length) bytesRead = length
  })

  /** A new log starts with what the agent has from elsewhere: from its parent, or from a store that is older. */
  const start = Effect.fnUntraced(function* (log: StoredLog) {
    if ((yield* log.length) > 0) return
    for (const ancestor of forkedFrom(caller)) {
      const inherited = logOf("agent", ancestor)
      if (inherited && (yield* retire(inherited, 0, yield* inherited.length)).length > 0) break
    }
    if (!ofFamily) yield* appendOwn(log, pool.all())
  })

  const avoidFamily = Effect.fnUntraced(function* (log: StoredLog) {
    const length = yield* log.length
    const recent = yield* retire(log, Math.max(0, length - FAMILY_BYTES), length)
    if (length >= 10 * FAMILY_BYTES) yield* Effect.andThen(log.clear, append(log, recent))
  })

  const catchUp = Effect.fnUntraced(function* (log: StoredLog) {
    const length = yield* log.length
    if (length === bytesRead) return
    const wasLost = length < bytesRead
    yield* retire(log, wasLost ? 0 : bytesRead, length)
    bytesRead = length
    if (wasLost) yield* appendOwn(log, pool.all())
  })

  if (own) yield* Effect.ignore(start(own))
  if (ofFamily) yield* Effect.ignore(avoidFamily(ofFamily))
  return {
    catchUp: own ? Effect.ignore(Effect.suspend(() => catchUp(own))) : Effect.void,
    record: Effect.gen(function* () {
      const anchors = pool.unlogged.splice(0)
      if (own) yield* Effect.ignore(appendOwn(own, anchors))
      if (ofFamily) yield* Effect.ignore(append(ofFamily, anchors))
    }),
  } satisfies AnchorLog
})
