/** One agent's context, event by event: where each result stands, since when it could be folded, and whether it is. */
import type { Content, ToolCallBlock } from "../ports/Point.ts"
import { documentsNamedIn } from "./foldable.ts"
import { type Candidate, chooseBatch } from "./policy.ts"
import { describeResult, type Result, supersededBy, tokensOf } from "./results.ts"
import type { FoldEvent, FoldOptions, Usage } from "./types.ts"

/** For this many requests a result is recent, and a file that a call has named is in use. */
const RECENT = 10

/** Assumed chances that the model wants a folded result again. They rise in a session that recalls more often. */
const RECALL_CHANCE = { superseded: 0.02, file: 0.2, other: 0.05 }
/** The assumption counts for as much as this many recalls that were observed. */
const ASSUMED_RECALLS = 2
/** After this many requests in a row with nothing from the cache, the provider is taken to have none. */
const MISSES = 3

export interface Prices {
  readonly cachedPrice: number
  /** After a pause of this many milliseconds, the cache is cold. */
  readonly cacheLifetime: number
}

export interface Entry extends Result {
  readonly index: number
  readonly callId: string
  readonly spared: number
  /** Where it would start if nothing were folded, in tokens. */
  readonly offset: number
  /** How many requests had been made when it came, and when another superseded it. */
  readonly cameAt: number
  supersededAt?: number
  isFolded: boolean
}

export interface Decision {
  readonly entries: ReadonlyArray<Entry>
  readonly refreshedTokens: number
}

const textIn = (content: Content): string =>
  typeof content === "string" ? content : content.map((block) => ("text" in block ? block.text : "")).join("\n")

const assumedChance = ({ supersededAt, kind }: Entry): number =>
  RECALL_CHANCE[supersededAt !== undefined ? "superseded" : kind === "read" ? "file" : "other"]

export class Conversation {
  readonly entries: Array<Entry> = []
  readonly #root: string
  readonly #prices: Prices
  /** Providers reuse call ids, so a result answers the newest call with its id. */
  readonly #calls = new Map<string, ToolCallBlock>()
  readonly #lastUse = new Map<string, number>()
  /** Documents that the user, the host or instructions named. They count as instructions too, unless the model changes them. */
  readonly #toFollow = new Set<string>()
  readonly #changed = new Set<string>()
  #length = 0
  #requests = 0
  #recalls = 0
  #misses = 0
  #tokens = 0
  /** The context's size at the last request, with nothing folded. */
  #sentTokens = 0
  #usage: Usage | undefined
  #answeredAt: number | undefined
  /** The time of the newest event. The clock is not asked, so that the same events always give the same folds. */
  #now: number | undefined

  constructor(root: string, prices: Prices) {
    this.#root = root
    this.#prices = prices
  }

  add(event: FoldEvent): void {
    const index = this.#length++
    if (!("content" in event)) return
    if (event.type === "assistant") this.#addAnswer(event)
    if (event.type === "tool-result") this.#addResult(event, index)
    if (event.type === "user" || event.type === "context") this.#noteDocuments(event.content)
    this.#tokens += tokensOf(event.content)
    this.#now = event.time ?? this.#now
  }

  #noteDocuments(content: Content): void {
    for (const name of documentsNamedIn(textIn(content))) this.#toFollow.add(name)
  }

  #addAnswer({ content, usage, time }: Extract<FoldEvent, { type: "assistant" }>): void {
    this.#requests++
    this.#sentTokens = this.#tokens
    this.#usage = usage
    this.#misses = usage?.cached === 0 && usage.input > 0 ? this.#misses + 1 : 0
    this.#answeredAt = time
    for (const block of typeof content === "string" ? [] : content) {
      if (block.type === "tool-call") this.#calls.set((block as ToolCallBlock).id, block as ToolCallBlock)
    }
  }

  #addResult(event: Extract<FoldEvent, { type: "tool-result" }>, index: number): void {
    const { callId } = event
    const result = describeResult(event, this.#calls.get(callId), this.#root)
    const supersedes = supersededBy(result, event)
    for (const entry of this.entries) if (supersedes(entry)) entry.supersededAt ??= this.#requests
    for (const name of result.names) {
      this.#lastUse.set(name, this.#requests)
      if ((result.kind === "edit" || result.kind === "write") && !event.isError) this.#changed.add(name)
    }
    if (result.isInstructions) this.#noteDocuments(event.content)
    if (result.isRecall) this.#recalls++
    const spared = result.stub === undefined ? 0 : result.tokens - tokensOf(result.stub)
    this.entries.push({
      ...result,
      index,
      callId,
      spared,
      offset: this.#tokens,
      cameAt: this.#requests,
      isFolded: false,
    })
  }

  /** The number of requests from which on the result may be folded, as things stand. */
  #foldableAt({ cameAt, supersededAt, names, tokens, spared }: Entry): number {
    // A stub that is not much shorter than its result would only cost a recall.
    if (spared <= tokens / 2 || names.some((name) => this.#toFollow.has(name) && !this.#changed.has(name)))
      return Infinity
    const idleAt = names.reduce((latest, name) => Math.max(latest, this.#lastUse.get(name)! + RECENT), 0)
    return Math.max(cameAt + RECENT, Math.min(idleAt, supersededAt ?? Infinity))
  }

  #candidates(): Array<Candidate & { readonly entry: Entry }> {
    const expectedRecalls = this.entries.reduce((sum, entry) => sum + (entry.isFolded ? assumedChance(entry) : 0), 0)
    const correction = Math.max(1, (this.#recalls + ASSUMED_RECALLS) / (expectedRecalls + ASSUMED_RECALLS))
    // If a later read of a file went and an earlier one stayed, the model would be left with the older text of the two.
    const firstReads = new Map<string | undefined, number>()
    const candidates = []
    let spared = 0
    for (const entry of this.entries) {
      if (entry.isFolded) {
        spared += entry.spared
        continue
      }
      const [start, waited] = [entry.offset - spared, this.#requests - this.#foldableAt(entry)]
      if (entry.kind === "read" && entry.ends && !firstReads.has(entry.file)) firstReads.set(entry.file, start)
      if (waited === -Infinity) continue
      const recallChance = Math.min(1, assumedChance(entry) * correction)
      const latestStart = firstReads.get(entry.file) ?? start
      candidates.push({ entry, start, tokens: entry.tokens, spared: entry.spared, waited, recallChance, latestStart })
    }
    return candidates
  }

  get sparedTokens(): number {
    return this.entries.reduce((sum, { isFolded, spared }) => sum + (isFolded ? spared : 0), 0)
  }

  /** Folds what should be folded before the next request. */
  decide({ cold = false, now = this.#now, earlierRequests = 0 }: FoldOptions = {}): Decision {
    const { cachedPrice, cacheLifetime } = this.#prices
    const pause = (now ?? 0) - (this.#answeredAt ?? Infinity)
    const spared = this.sparedTokens
    const batch = chooseBatch(this.#candidates(), {
      cachedPrice: this.#misses >= MISSES ? 1 : cachedPrice,
      requests: earlierRequests + this.#requests,
      age: this.#requests,
      recentStart:
        (this.entries.find(({ cameAt }) => cameAt + RECENT > this.#requests)?.offset ?? this.#tokens) - spared,
      contextTokens: this.#usage?.input || this.#tokens - spared,
      cachedEnd: cold || pause > cacheLifetime || this.#misses >= MISSES ? 0 : this.#sentTokens - spared,
    })
    const entries = batch?.results.map(({ entry }) => entry) ?? []
    for (const entry of entries) entry.isFolded = true
    return { entries, refreshedTokens: batch?.refreshedTokens ?? 0 }
  }
}
