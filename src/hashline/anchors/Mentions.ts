import { indentationAt } from "../tracking/indentation.ts"
import { mentionsIn } from "./rows.ts"

/** The anchors in some texts, oldest text first, and the neighbours that each had when it was last shown with one. */
export class Mentions {
  readonly anchors = new Set<number>()
  /** As each row was last shown. */
  readonly indentation = new Map<number, number>()
  readonly #above = new Map<number, number>()
  readonly #below = new Map<number, number>()

  constructor(texts: Iterable<string>) {
    for (const text of texts) {
      for (const { anchor, above, start } of mentionsIn(text)) {
        this.anchors.add(anchor)
        this.indentation.set(anchor, indentationAt(text, start))
        if (above === undefined) continue
        this.#above.set(anchor, above)
        this.#below.set(above, anchor)
      }
    }
  }

  stoodTogether(above: number, below: number): boolean {
    return this.#below.get(above) === below && this.#above.get(below) === above
  }

  /** Whether one of the two had some other neighbour on that side. The ends of two pages had none. */
  stoodApart(above: number, below: number): boolean {
    return (this.#below.get(above) ?? below) !== below || (this.#above.get(below) ?? above) !== above
  }
}
