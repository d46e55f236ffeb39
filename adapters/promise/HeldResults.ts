/** The results that each agent's model has now, as far as its host has reported. */
export class HeldResults {
  readonly #byAgent = new Map<string, Array<string>>()

  of(agent: string): ReadonlyArray<string> {
    return this.#byAgent.get(agent) ?? []
  }

  add(agent: string, text: string): void {
    const results = this.#byAgent.get(agent) ?? []
    results.push(text)
    this.#byAgent.set(agent, results)
  }

  keepOnly(agent: string, texts: ReadonlySet<string | undefined>): void {
    this.drop(
      agent,
      this.of(agent).filter((text) => !texts.has(text)),
    )
  }

  /** A text that is not among the results may be any of them, reworded by the host, so then all are dropped. */
  drop(agent: string, dropped?: ReadonlyArray<string>): void {
    const [held, gone] = [new Set(this.of(agent)), new Set(dropped)]
    const areKnown = dropped !== undefined && Array.from(gone).every((text) => held.has(text))
    const kept = areKnown ? this.of(agent).filter((text) => !gone.has(text)) : []
    if (kept.length > 0) this.#byAgent.set(agent, kept)
    else this.#byAgent.delete(agent)
  }
}
