/** Keeps a result within the bytes that its host passes on, so that no row counts as shown which the host would cut. */
import { linesOf, type RowBlock, rowsIn } from "../../hashline/anchors/rows.ts"
import { greatest } from "./readingMapBudget.ts"
import type { Rendered } from "./rendered.ts"

const CUT = "\n(The rest does not fit in a result.)"

const fits = (text: string, maxBytes: number): boolean => maxBytes === Infinity || Buffer.byteLength(text) <= maxBytes

/** Renders as many of `count` items as fit. */
export const mostThatFit = <Value>(
  count: number,
  render: (count: number) => Rendered<Value>,
  maxBytes: number,
): Rendered<Value> => {
  const whole = render(count)
  if (fits(whole.text, maxBytes)) return whole
  return render(greatest(count - 1, (fewer) => fits(render(fewer).text, maxBytes)))
}

const rowsAmong = (block: RowBlock, anchors: ReadonlySet<number>): Array<RowBlock> => {
  const count = block.anchors.findIndex((anchor) => !anchors.has(anchor))
  if (count < 0) return [block]
  const text = linesOf(block).slice(0, count).join("\n")
  return count === 0 ? [] : [{ ...block, count, text, anchors: block.anchors.subarray(0, count) }]
}

/** The last resort, for a text whose notes or names are too long: it ends after a whole line, if there is one. */
export const cutToFit = <Result extends Pick<Rendered<unknown>, "text" | "shown">>(
  result: Result,
  maxBytes: number,
): Result => {
  const { text, shown } = result
  if (fits(text, maxBytes)) return result
  const start = text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - CUT.length)).read)
  const wholeLines = start.slice(0, Math.max(0, start.lastIndexOf("\n")))
  const anchors = new Set(rowsIn(wholeLines).map(({ anchor }) => anchor))
  const rows = shown?.rows.flatMap((block) => rowsAmong(block, anchors))
  return { ...result, text: (wholeLines || start) + CUT, ...(shown && { shown: { notices: shown.notices, rows } }) }
}
