import { RECALL_NOTICE } from "../../text/foldedText.ts"
import { BAR, bareRow } from "../anchors/rows.ts"

/** A recalled result may be older than one that is still folded, and show lines that the model later saw removed. */
const isRecalled = (result: string): boolean => result.startsWith(RECALL_NOTICE)

/** The rows that stand, whole, in the tool results that a model has. Each result is looked through once. */
export class HeldRows {
  #results: Array<string> = []
  #rows = new Set<string>()

  /** Says, by its index, whether a row of `rows` is held. */
  among(rows: string, context: ReadonlyArray<string>): (index: number) => boolean {
    // A read is most often repeated as it was, and one search then answers for all its rows.
    const together = `\n${rows}\n`
    if (context.findLast((result) => result.includes(together) && !isRecalled(result)) !== undefined) return () => true
    const [held, each] = [this.#within(context), rows.split("\n")]
    return (index) => held.has(each[index]!)
  }

  #within(context: ReadonlyArray<string>): ReadonlySet<string> {
    const hasLostResults = this.#results.some((result, index) => result !== context[index])
    if (hasLostResults) {
      this.#results = []
      this.#rows = new Set()
    }
    for (const result of context.slice(this.#results.length)) {
      this.#results.push(result)
      if (!result.includes(BAR) || isRecalled(result)) continue
      for (const line of result.split("\n")) {
        const row = bareRow(line)
        if (row !== "") this.#rows.add(row)
      }
    }
    return this.#rows
  }
}
