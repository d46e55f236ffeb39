import { anchorsMentioned } from "./rows.ts"

const pairOf = (above: number, below: number): number => above * 2 ** 26 + below

/** The anchors in some texts, and which of them stood on rows next to each other. */
export class Mentions {
  readonly anchors = new Set<number>()
  readonly #pairs = new Set<number>()
  readonly #hadAbove = new Set<number>()
  readonly #hadBelow = new Set<number>()

  constructor(texts: Iterable<string>) {
    for (const text of texts) {
      let above: number | undefined
      for (const anchor of anchorsMentioned(text)) {
        this.anchors.add(anchor)
        if (above !== undefined) {
          this.#pairs.add(pairOf(above, anchor))
          this.#hadBelow.add(above)
          this.#hadAbove.add(anchor)
        }
        above = anchor
      }
    }
  }

  stoodTogether(above: number, below: number): boolean {
    return this.#pairs.has(pairOf(above, below))
  }

  /** Whether one of the two only ever had some other neighbour on that side. The ends of two pages had none. */
  stoodApart(above: number, below: number): boolean {
    return !this.stoodTogether(above, below) && (this.#hadBelow.has(above) || this.#hadAbove.has(below))
  }
}
