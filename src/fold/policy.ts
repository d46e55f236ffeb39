/**
 * When folding pays. Every cost is in fresh tokens. A provider caches the start of a request, so a fold spares its tokens
 * in every later request, but makes all that follows it fresh once more.
 */

/** A result that could be folded now. */
export interface Candidate {
  /** Where it starts in the context, in tokens. */
  readonly start: number
  readonly tokens: number
  /** Its tokens less those of its stub. */
  readonly spared: number
  /** For how many requests it has been a candidate. */
  readonly waited: number
  readonly recallChance: number
  /** Where a batch that has it must start, at the latest. */
  readonly latestStart: number
}

export interface Situation {
  /** The price of a cached token, as a share of a fresh one's. */
  readonly cachedPrice: number
  /** How many requests the session has made. */
  readonly requests: number
  readonly contextTokens: number
  /** Where the part of the context that the provider has cached ends. */
  readonly cachedEnd: number
}

export interface Batch<C> {
  readonly results: ReadonlyArray<C>
  readonly refreshedTokens: number
}

/** A session of fewer requests is never folded. */
export const SHORT_SESSION = 40
/** Even where a fold is free, the conversation is not rewritten for less. */
const MIN_BATCH_TOKENS = 2000
/** The call that recalls a result: about 30 tokens, each at four times the price of a fresh one. */
const RECALL_CALL = 120

/** With nothing else known of a session, it is as likely to be in its first half as in its second. */
const expectedRequests = ({ requests }: Situation): number => requests

/** A recall takes one more request, and sends the text fresh. On average, the text then stays for half the time left. */
const expectedGain = ({ spared, tokens, recallChance }: Candidate, situation: Situation): number => {
  const { cachedPrice, contextTokens } = situation
  const keeping = cachedPrice * expectedRequests(situation)
  const recall = RECALL_CALL + cachedPrice * contextTokens + tokens * (1 + keeping / 2)
  return spared * keeping - recallChance * recall
}

/**
 * The results to fold now, if any. `candidates` are in the order of the context.
 *
 * A batch runs from some candidate to the last, and starts where it gains most. It is held back until keeping its results
 * has cost as much as folding them would: the usual rule for sizing a batch whose every run has a fixed cost.
 */
export const chooseBatch = <C extends Candidate>(
  candidates: ReadonlyArray<C>,
  situation: Situation,
): Batch<C> | undefined => {
  const { cachedPrice, requests, cachedEnd } = situation
  if (requests < SHORT_SESSION) return undefined
  const worthwhile = candidates.filter((candidate) => expectedGain(candidate, situation) > 0)
  let [spared, gain, rent, latestStart] = [0, 0, 0, Infinity]
  let best: { from: number; net: number; refreshedTokens: number } | undefined
  for (let from = worthwhile.length - 1; from >= 0; from--) {
    const candidate = worthwhile[from]!
    spared += candidate.spared
    gain += expectedGain(candidate, situation)
    rent += cachedPrice * candidate.spared * candidate.waited
    latestStart = Math.min(latestStart, candidate.latestStart)
    const refreshedTokens = Math.max(0, cachedEnd - candidate.start - spared)
    const cost = refreshedTokens * (1 - cachedPrice)
    const isDue = spared >= MIN_BATCH_TOKENS && rent >= cost && candidate.start <= latestStart
    if (isDue && gain - cost > (best?.net ?? 0)) best = { from, net: gain - cost, refreshedTokens }
  }
  return best && { results: worthwhile.slice(best.from), refreshedTokens: best.refreshedTokens }
}
