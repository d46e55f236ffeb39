/** Counts by model, in memory. */
import { LRUCache } from "lru-cache"
import { MAX_MODELS, type ModelCounts } from "../ports/stores/StatsStore.ts"

export class Tally {
  readonly #models = new LRUCache<string, ModelCounts & { readonly counts: Map<string, number> }>({ max: MAX_MODELS })

  add(model: string, since: number, counts: Iterable<readonly [string, number]>): void {
    const known = this.#models.get(model) ?? { model, since, counts: new Map<string, number>() }
    for (const [name, count] of counts) known.counts.set(name, (known.counts.get(name) ?? 0) + count)
    this.#models.set(model, known)
  }

  addAll(batch: ReadonlyArray<ModelCounts>): void {
    for (const { model, since, counts } of batch) this.add(model, since, counts)
  }

  /** A copy, with the latest used last. */
  list(): Array<ModelCounts> {
    return Array.from(this.#models.values(), (known) => ({ ...known, counts: new Map(known.counts) })).reverse()
  }
}
