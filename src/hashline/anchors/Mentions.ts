import { indentationAt } from "../tracking/indentation.ts"
import { mentionsIn } from "./rows.ts"

/** The anchors in some texts, oldest text first, and the neighbours that each had when it was last shown with one. */
export class Mentions {
  readonly anchors = new Set<number>()
  /** As each row was last shown. */
  readonly indentation = new Map<number, number>()
  readonly #above = new Map<number, number>()
  readonly #below = new Map<number, number>()
  /** By the number of the text: where an anchor last stood, and where it last had a row above it. */
  readonly #lastShown = new Map<number, number>()
  readonly #lastPaired = new Map<number, number>()

  constructor(texts: Iterable<string>) {
    let number = 0
    for (const text of texts) {
      number++
      for (const { anchor, above, start } of mentionsIn(text)) {
        this.anchors.add(anchor)
        this.indentation.set(anchor, indentationAt(text, start))
        this.#lastShown.set(anchor, number)
        if (above === undefined) continue
        this.#lastPaired.set(anchor, number)
        this.#above.set(anchor, above)
        this.#below.set(above, anchor)
      }
    }
  }

  stoodTogether(above: number, below: number): boolean {
    return this.#below.get(above) === below && this.#above.get(below) === above
  }

  /** Whether the two were shown together after `other` was last shown. */
  stoodTogetherSince(other: number, above: number, below: number): boolean {
    return this.stoodTogether(above, below) && this.#lastPaired.get(below)! > this.#lastShown.get(other)!
  }

  /** Whether one of the two had some other neighbour on that side. The ends of two pages had none. */
  stoodApart(above: number, below: number): boolean {
    return (this.#below.get(above) ?? below) !== below || (this.#above.get(below) ?? above) !== above
  }
}
