/** Follows one agent's context from request to request, so that each event is examined once. */
import { isDeepStrictEqual } from "node:util"
import { Conversation, type Decision, type Prices } from "./Conversation.ts"
import { soleText } from "./results.ts"
import type { FoldEvent, Folding, FoldOptions } from "./types.ts"

/** A host may build its events anew for each request, or change them in place. */
const essenceOf = (event: FoldEvent): string => {
  if (!("content" in event)) return event.type
  return soleText(event.content) ?? JSON.stringify(event.content)
}

export class FoldState {
  readonly #start: () => Conversation
  #conversation: Conversation
  #seen: Array<string> = []
  #keepsStubs = false
  /** Whether the request after the last event has been decided on. */
  #isDecided = false

  constructor(root: string, prices: Prices) {
    this.#start = () => new Conversation(root, prices)
    this.#conversation = this.#start()
  }

  /** The texts of the last events that were given. */
  get texts(): ReadonlyArray<string> {
    return this.#seen
  }

  next(events: ReadonlyArray<FoldEvent>, options: FoldOptions): Folding {
    const { keepsStubs = false } = options
    const essences = events.map(essenceOf)
    const goesOn = isDeepStrictEqual(this.#seen, essences.slice(0, this.#seen.length))
    // A decision on a request that was never answered is not one that the events would lead to again.
    const wasAnswered = (events[this.#seen.length]?.type ?? "assistant") === "assistant"
    if (!goesOn || keepsStubs !== this.#keepsStubs || !(keepsStubs || wasAnswered)) {
      this.#conversation = this.#start()
      this.#seen = []
      this.#isDecided = false
    }
    const conversation = this.#conversation
    for (const event of events.slice(this.#seen.length)) {
      if (event.type === "assistant" && !keepsStubs && !this.#isDecided) conversation.decide()
      conversation.add(event)
      this.#isDecided = false
    }
    this.#seen = essences
    this.#keepsStubs = keepsStubs

    let decision: Decision = { entries: [], refreshedTokens: 0 }
    if (keepsStubs) {
      for (const entry of conversation.entries) entry.isFolded = Object(events[entry.index]).folded === true
      decision = conversation.decide(options)
    } else if (!this.#isDecided) decision = conversation.decide()
    this.#isDecided = true

    const added = new Set(decision.entries)
    return {
      replacements: conversation.entries.flatMap((entry) => {
        const { index, callId, stub: text, isFolded } = entry
        return isFolded && text !== undefined ? [{ index, callId, text, isNew: added.has(entry) }] : []
      }),
      sparedTokens: conversation.sparedTokens,
      refreshedTokens: decision.refreshedTokens,
    }
  }
}
