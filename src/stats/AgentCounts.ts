/** Turns what one agent does into counts. It remembers how much Belay has spared the context, which each request bills. */
import { EDITS_PASSED, EDITS_TRIED, REFUSALS, REQUESTS, type Source, type Spared, tokensName } from "./counts.ts"

export type Counts = Array<readonly [name: string, count: number]>

export interface CountedCall {
  readonly spared?: Spared | undefined
  /** The code, if the call was refused. */
  readonly refusal?: string | undefined
  /** For a call of `edit`. The path only tells a first try from a later one, and is not stored. */
  readonly edit?: { readonly form: string; readonly path: string } | undefined
}

export interface CountedFolding {
  readonly sparedTokens: number
  readonly refreshedTokens: number
}

const MAX_REFUSED_PATHS = 64

export class AgentCounts {
  /** The model that answered the last request. */
  model: string | undefined
  /** Spared since the last request, and before it. */
  readonly #recent = new Map<Source, number>()
  readonly #earlier = new Map<Source, number>()
  #standing = 0
  #folding: CountedFolding = { sparedTokens: 0, refreshedTokens: 0 }
  /** The files whose last edit was refused, each with the batch of that edit. */
  readonly #refused = new Map<string, string | undefined>()

  /** Tokens count as fresh at once, so that they count once where the host reports no request. */
  call({ spared = {}, refusal, edit }: CountedCall, batch: string | undefined): Counts {
    const counts: Counts = refusal === undefined ? [] : [[REFUSALS + refusal, 1]]
    for (const [source, tokens] of Object.entries(spared) as Array<[Source, number]>) {
      if (tokens === 0) continue
      counts.push([tokensName(source, "fresh"), tokens])
      if (source === "arguments") counts.push([tokensName(source, "typed"), tokens])
      this.#recent.set(source, (this.#recent.get(source) ?? 0) + tokens)
    }
    if (!edit) return counts
    // Calls of one batch were all made before the model saw any refusal.
    const isSameBatch = batch !== undefined && this.#refused.get(edit.path) === batch
    if (isSameBatch || !this.#refused.has(edit.path)) {
      counts.push([EDITS_TRIED + edit.form, 1], [EDITS_PASSED + edit.form, refusal === undefined ? 1 : 0])
    }
    if (refusal === undefined && !isSameBatch) this.#refused.delete(edit.path)
    if (refusal !== undefined) {
      if (this.#refused.size >= MAX_REFUSED_PATHS) this.#refused.clear()
      this.#refused.set(edit.path, batch)
    }
    return counts
  }

  /** Notes the stubs of the next request. They count once it is made. */
  fold({ sparedTokens, refreshedTokens }: CountedFolding): void {
    this.#folding = { sparedTokens, refreshedTokens: this.#folding.refreshedTokens + refreshedTokens }
  }

  request(standing: number): Counts {
    const { sparedTokens, refreshedTokens } = this.#folding
    const cachedStanding = Math.min(standing, this.#standing)
    const counts: Counts = [
      [REQUESTS, 1],
      [tokensName("standing", "fresh"), cachedStanding - standing],
      [tokensName("standing", "cached"), -cachedStanding],
      // What follows a new stub is billed as fresh instead of as cached.
      [tokensName("folding", "fresh"), -refreshedTokens],
      [tokensName("folding", "cached"), sparedTokens + refreshedTokens],
    ]
    for (const [source, tokens] of this.#earlier) counts.push([tokensName(source, "cached"), tokens])
    for (const [source, tokens] of this.#recent) this.#earlier.set(source, (this.#earlier.get(source) ?? 0) + tokens)
    this.#recent.clear()
    this.#standing = standing
    this.#folding = { sparedTokens: 0, refreshedTokens: 0 }
    return counts
  }

  compacted(): void {
    this.#recent.clear()
    this.#earlier.clear()
  }
}
