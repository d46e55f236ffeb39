/**
 * When folding pays. Every cost is in fresh tokens. A provider caches the start of a request, so a fold spares its tokens
 * in every later request, but makes all that follows it fresh once more.
 */

/** A result that could be folded, now or later. */
export interface Candidate {
  /** Where it starts in the context, in tokens. */
  readonly start: number
  readonly tokens: number
  /** Its tokens less those of its stub. */
  readonly spared: number
  /** For how many requests it could have been folded; negative while it must wait. */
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
  /** How many of those this context has seen: fewer, after a compaction. */
  readonly age: number
  readonly contextTokens: number
  /** Where the recent results start. */
  readonly recentStart: number
  /** Where the part of the context that the provider has cached ends. */
  readonly cachedEnd: number
}

export interface Batch<C> {
  readonly results: ReadonlyArray<C>
  readonly refreshedTokens: number
}

/** A session of fewer requests is never folded. */
const SHORT_SESSION = 40
/** Even where a fold is free, the conversation is not rewritten for less. */
const MIN_BATCH_TOKENS = 2000
/** The call that recalls a result: about 30 tokens, each at four times the price of a fresh one. */
const RECALL_CALL = 120

/** With nothing else known of a context, it is as likely to be in the first half of its life as in the second. */
const expectedRequests = ({ age }: Situation): number => age

/** A recall takes one more request, and sends the text fresh. On average, the text then stays for half the time left. */
const expectedGain = ({ spared, tokens, recallChance }: Candidate, situation: Situation): number => {
  const { cachedPrice, contextTokens } = situation
  const keeping = cachedPrice * expectedRequests(situation)
  const recall = RECALL_CALL + cachedPrice * contextTokens + tokens * (1 + keeping / 2)
  return spared * keeping - recallChance * recall
}

interface Option {
  /** The index of the batch's first result. */
  readonly from: number
  readonly spared: number
  /** What keeping its results has cost since they could have been folded. */
  readonly rent: number
  readonly refreshedTokens: number
}

/** Of the batches that run from one of `results` to the last, the one that is expected to gain most, if any gains. */
const bestBatch = (results: ReadonlyArray<Candidate>, situation: Situation): Option | undefined => {
  const { cachedPrice, cachedEnd } = situation
  let [spared, gain, rent, latestStart, bestNet] = [0, 0, 0, Infinity, 0]
  let best: Option | undefined
  for (let from = results.length - 1; from >= 0; from--) {
    const result = results[from]!
    spared += result.spared
    gain += expectedGain(result, situation)
    rent += cachedPrice * result.spared * result.waited
    latestStart = Math.min(latestStart, result.latestStart)
    const refreshedTokens = Math.max(0, cachedEnd - result.start - spared)
    const net = gain - refreshedTokens * (1 - cachedPrice)
    if (net > bestNet && result.start <= latestStart) [best, bestNet] = [{ from, spared, rent, refreshedTokens }, net]
  }
  return best
}

const sparedFrom = (results: ReadonlyArray<Candidate>, position: number): number =>
  results.reduce((sum, { start, spared }) => sum + (start >= position ? spared : 0), 0)

/** Where the batch after `results` is expected to start. */
const startOfNext = (
  waiting: ReadonlyArray<Candidate>,
  results: ReadonlyArray<Candidate>,
  situation: Situation,
): number => {
  // By then `results` are gone, so each waiting result is that much nearer to the end.
  const moved = waiting.map((result) => {
    const start = result.start + sparedFrom(results, result.start)
    return { ...result, start, latestStart: start }
  })
  return waiting[bestBatch(moved, situation)?.from ?? -1]?.start ?? Infinity
}

/**
 * The results to fold now, if any. `candidates` are in the order of the context.
 *
 * Some of the tokens that a batch makes fresh would be made fresh once whenever it came. Others follow a result that must
 * still wait, so the next batch makes them fresh again: they are the price of folding often. As with any job that has a
 * fixed cost for each run, the total is lowest if a batch is held back until keeping its results has cost that much.
 */
export const chooseBatch = <C extends Candidate>(
  candidates: ReadonlyArray<C>,
  situation: Situation,
): Batch<C> | undefined => {
  if (situation.requests < SHORT_SESSION) return undefined
  const worthwhile = candidates.filter((candidate) => expectedGain(candidate, situation) > 0)
  const ready = worthwhile.filter(({ waited }) => waited >= 0)
  const batch = bestBatch(ready, situation)
  if (!batch || batch.spared < MIN_BATCH_TOKENS) return undefined

  const results = ready.slice(batch.from)
  const waiting = worthwhile.filter(({ waited }) => waited < 0)
  const nextStart = Math.min(situation.recentStart, startOfNext(waiting, results, situation))
  const refreshedTwice = Math.min(
    batch.refreshedTokens,
    situation.cachedEnd - nextStart - sparedFrom(results, nextStart),
  )
  const isDue = batch.rent >= refreshedTwice * (1 - situation.cachedPrice)
  return isDue ? { results, refreshedTokens: batch.refreshedTokens } : undefined
}
