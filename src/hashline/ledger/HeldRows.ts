import { USUAL_ANCHOR_CHARS } from "../anchors/anchors.ts"
import { BAR, parseRow } from "../anchors/rows.ts"

/** The row in a line of a result, without the sign or the line number before it; `""` if there is none. */
const bareRow = (line: string): string => {
  if (line[USUAL_ANCHOR_CHARS] === BAR) return line
  const row = parseRow(line)
  return row ? line.slice(row.lead.length) : ""
}

/** The rows that stand, whole, in the tool results that a model has. Each result is looked through once. */
export class HeldRows {
  #results: Array<string> = []
  #rows = new Set<string>()

  /** Says, by its index, whether a row of `rows` is held. */
  among(rows: string, context: ReadonlyArray<string>): (index: number) => boolean {
    // A read is most often repeated as it was, and one search then answers for all its rows.
    const together = `\n${rows}\n`
    if (context.findLast((result) => result.includes(together)) !== undefined) return () => true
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
      if (!result.includes(BAR)) continue
      for (const line of result.split("\n")) {
        const row = bareRow(line)
        if (row !== "") this.#rows.add(row)
      }
    }
    return this.#rows
  }
}
