/** For a host that tells a tool nothing of the conversation, but keeps a record of it that Belay can read. */
import * as Effect from "effect/Effect"
import type { Guards } from "../../guards/guardedFiles.ts"
import { rowsIn } from "../../hashline/anchors/rows.ts"
import { blocksOf, isToolCall, plainText } from "../../points/digest/transcript.ts"
import type { CallerInfo, Owner } from "../../ports/Caller.ts"
import type { AssistantEvent, VisibleEvent } from "../../ports/Point.ts"
import { LedgerStore } from "../../ports/stores/LedgerStore.ts"

/** What the record says of a call that is under way. */
export interface CallRecord {
  /** The tool results that the model is proved to have, exactly as it has them. */
  readonly held: ReadonlyArray<string>
}

/** Where the conversation works, and what it may do there. */
export interface TurnState {
  readonly folder?: string | undefined
  readonly readOnly?: boolean | undefined
  readonly pathRules?: () => Pick<Guards, "denyRead" | "denyWrite">
}

/** The methods throw if the record cannot be read. */
export interface Transcript {
  /** Reads what the host has added. Gives nothing until the call is there. */
  readonly find: (call: string, window?: string) => CallRecord | undefined
  /** As of the last `find`, if the record tells. */
  readonly state?: () => TurnState
  /** The whole conversation. A result's `source` is the agent that made its call: in a fork, at first another. */
  readonly events: () => ReadonlyArray<VisibleEvent>
}

/** Hosts record an answer block by block, with results in between. A Point needs each call in the answer before its result. */
export const withWholeAnswers = (pieces: Iterable<VisibleEvent>): Array<VisibleEvent> => {
  const events: Array<VisibleEvent> = []
  const unanswered = new Set<string>()
  let last = -1
  for (const piece of pieces) {
    const joins = piece.type === "assistant" && last >= 0 && (last === events.length - 1 || unanswered.size > 0)
    if (joins) {
      const answer = events[last] as AssistantEvent
      events[last] = { ...answer, content: [...blocksOf(answer.content), ...blocksOf(piece.content)] }
    } else events.push(piece)
    if (piece.type === "user") unanswered.clear()
    if (piece.type === "tool-result") unanswered.delete(piece.callId)
    if (piece.type !== "assistant") continue
    if (!joins) last = events.length - 1
    for (const { id } of blocksOf(piece.content).filter(isToolCall)) unanswered.add(id)
  }
  return events
}

export const hasLedger = (owner: Owner): Effect.Effect<boolean, never, LedgerStore> =>
  LedgerStore.use((store) => store.revision(owner)).pipe(
    Effect.map((revision) => revision !== undefined),
    Effect.orElseSucceed(() => true),
  )

/**
 * Whom an agent without a ledger inherits from: the one whose call brought the conversation's last rows. That passes over
 * forks that never made a call. If it is the agent itself, its ledger is lost, and no other can stand in for it.
 */
export const forkOrigin = (
  transcript: Transcript,
  agent: string,
): Effect.Effect<Pick<CallerInfo, "parent" | "beforeFork">> =>
  Effect.try(() => {
    const results = transcript.events().filter(({ type }) => type === "tool-result")
    const parent = results.findLast(({ content }) => rowsIn(plainText(content)).length > 0)?.source
    if (typeof parent !== "string" || parent === agent) return {}
    return { parent, beforeFork: () => results.map(({ content }) => plainText(content)) }
  }).pipe(Effect.orElseSucceed(() => ({})))

const PAUSE_MS = 20
const MAX_PAUSES = 50
/** A host may keep no record, or leave some calls out of it. After this many in a row, Belay stops waiting for them. */
const MAX_MISSES = 2

/** Finds calls in a transcript, which the host writes a little late. */
export const callFinder = (transcript: Transcript) => {
  let misses = 0
  return Effect.fnUntraced(function* (call: string, window: string | undefined, { waits }: { waits: boolean }) {
    const look = Effect.try(() => transcript.find(call, window)).pipe(Effect.orElseSucceed(() => undefined))
    let found = yield* look
    for (let pauses = 0; !found && waits && misses < MAX_MISSES && pauses < MAX_PAUSES; pauses++) {
      found = yield* Effect.delay(look, PAUSE_MS)
    }
    misses = found ? 0 : misses + Number(waits)
    return found
  })
}
