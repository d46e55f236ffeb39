import { AnchorSet } from "./anchors.ts"
import { anchorTiers } from "./anchorTiers.ts"

const HASHED_CHARS = 6
const FNV_PRIME = 0x01000193
const RANDOM_TRIES = 6
/** A prime that divides no tier's size: a sweep meets every place, and gives neighbours unlike anchors. */
const STRIDE = 7919

/** Thirty well-mixed bits: few enough for the remainder to be taken in integers. */
const scramble = (seed: number): number => {
  const mixed = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad)
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
  return (again ^ (again >>> 15)) >>> 2
}

/** One agent's anchors. Taking one costs the same however many are gone, and however many lines are alike. */
export class AnchorPool {
  readonly salt: number
  /** The anchors taken since the owner last emptied this list. */
  unsaved: Array<number> = []
  /** Likewise, for the log in the home. */
  readonly unlogged: Array<number> = []
  readonly #tiers = anchorTiers()
  readonly #retired = new AnchorSet()
  #taken = 0
  #tier = 0
  #swept = 0

  constructor(salt: number) {
    this.salt = salt
  }

  has(anchor: number): boolean {
    return this.#retired.has(anchor)
  }

  all(): Array<number> {
    return this.#retired.all()
  }

  /** Makes sure that `anchor` is never given out. */
  retire(anchor: number): void {
    this.#retired.add(anchor)
  }

  /** A new anchor for the line that stands in `text` from `start` up to `end`. */
  take(text: string, start = 0, end = text.length): number {
    let seed = this.salt ^ (end - start)
    for (let at = Math.max(start, end - HASHED_CHARS); at < end; at++) {
      seed = Math.imul(seed ^ text.charCodeAt(at), FNV_PRIME)
    }
    const anchor = this.#free(scramble(seed))
    this.retire(anchor)
    this.unsaved.push(anchor)
    this.unlogged.push(anchor)
    this.#taken++
    return anchor
  }

  /** A few tries at random find an anchor until a tier is nearly full. One sweep then finds the rest of it. */
  #free(hash: number): number {
    while (this.#tier < this.#tiers.length) {
      const tier = this.#tiers[this.#tier]!
      for (let tries = 0, place = hash; tries < RANDOM_TRIES; tries++, place = scramble(place + this.#taken + 1)) {
        const anchor = tier.at(place % tier.size)
        if (anchor !== undefined && !this.has(anchor)) return anchor
      }
      while (this.#swept < tier.size) {
        const anchor = tier.at(((this.salt >>> 0) + this.#swept++ * STRIDE) % tier.size)
        if (anchor !== undefined && !this.has(anchor)) return anchor
      }
      this.#tier++
      this.#swept = 0
    }
    throw new Error("this agent has been shown over 60 million lines; start a new one")
  }
}
