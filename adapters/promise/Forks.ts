/** Who was forked from whom. The store learns of an agent only at its first call, which a fork may never make. */
import { LRUCache } from "lru-cache"

const MAX_FORKS = 10_000
const MAX_DEPTH = 100

export class Forks {
  readonly #ancestors = new LRUCache<string, ReadonlyArray<string>>({ max: MAX_FORKS })

  /** Notes a fork, and gives the agents above its parent, nearest first. */
  add(id: string, parent: string): ReadonlyArray<string> {
    const above = this.#ancestors.get(parent) ?? []
    this.#ancestors.set(id, [parent, ...above].slice(0, MAX_DEPTH))
    return above
  }
}
