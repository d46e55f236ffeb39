/** What a harness hands to folding, and what it gets back. Plain types that need no `effect`. */
import type { AssistantEvent, PromptEvent, ToolResultEvent, UnseenEvent } from "../ports/Point.ts"

/** What the provider reported of the request that a message answered. */
export interface Usage {
  /** All the tokens of the request, cached or not. */
  readonly input: number
  /** Those that came from the cache. Leave it out if the provider does not say. */
  readonly cached?: number | undefined
}

/** A neutral event, as for Points. A result always has its own text, never a stub. */
export type FoldEvent =
  | PromptEvent
  | UnseenEvent
  | (AssistantEvent & { readonly usage?: Usage | undefined })
  | (ToolResultEvent & { readonly folded?: boolean | undefined })

export interface FoldOptions {
  /**
   * Set by a host that stores its stubs, and marks each result that has one as `folded`. For any other, the earlier folds
   * are worked out from the events, so the same conversation gets the same stubs after a restart or in a fork.
   */
  readonly keepsStubs?: boolean | undefined
  /** With `keepsStubs`: the provider's cache will miss anyway, as after a compaction. */
  readonly cold?: boolean | undefined
  /** With `keepsStubs`: the time of this request in milliseconds, if it is later than that of the last event. */
  readonly now?: number | undefined
  /** With `keepsStubs`: the requests that were made before the first of these events, and that compaction has removed. */
  readonly earlierRequests?: number | undefined
}

export interface Replacement {
  /** The result's place among the events that were given. */
  readonly index: number
  readonly callId: string
  /** The stub to send in place of the result's text. */
  readonly text: string
  /** Whether this request is the first to have it. */
  readonly isNew: boolean
}

/** Tokens are estimated, at four bytes of UTF-8 each. */
export interface Folding {
  /** Every stub of the next request, in order. */
  readonly replacements: ReadonlyArray<Replacement>
  /** How much shorter they make that request. */
  readonly sparedTokens: number
  /** The tokens of that request which the new stubs turn from cached into fresh. */
  readonly refreshedTokens: number
}

export interface Recalled {
  readonly text: string
  /** For a read whose file could be checked: the runs of its rows that the file no longer has, by first and last anchor. */
  readonly changed?: { readonly path: string; readonly runs: ReadonlyArray<readonly [string, string]> } | undefined
}
