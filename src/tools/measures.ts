/** What a result spares the model or adds, beside tools that number their lines and edit by old and new text. */
import { formatRows } from "../hashline/anchors/rows.ts"
import type { HasSizes } from "../hashline/edit/diffs.ts"
import type { Edit } from "../hashline/edit/edits.ts"
import type { Shown } from "../hashline/ledger/Delivery.ts"
import type { Reading } from "../hashline/read/Reader.ts"
import { BYTES_PER_TOKEN, type Spared, tokensIn } from "../stats/counts.ts"

/** What `ve7│` and `12: ` add to a line. `docs/stats.md` has the measurement. */
const ANCHOR_TOKENS = 3.1
const LINE_NUMBER_TOKENS = 2.1
/** Two anchors in an edit, with their quotes and commas. */
const ADDRESS_TOKENS = 6

const anchorsIn = (shown: Shown | undefined): number =>
  ANCHOR_TOKENS * (shown?.rows.reduce((sum, { count }) => sum + count, 0) ?? 0)

/** A search hit keeps its line number, so all of its anchor is added. */
export const measureHits = (shown: Shown | undefined): Spared => ({ anchors: -anchorsIn(shown) })

/** Other tools answer an edit with a sentence, so all of each row is added. */
export const measureChangeRows = (shown: Shown | undefined): Spared => ({
  changeRows: -anchorsIn(shown) - (shown?.rows.reduce((sum, { text }) => sum + tokensIn(text), 0) ?? 0),
})

export const measureRead = ({ lines, held }: Pick<Reading, "lines" | "held">): Spared => {
  if (!("anchors" in lines)) return {}
  const leftOut = held.reduce((sum, { start, end }) => sum + end - start, 0)
  const anchors = (LINE_NUMBER_TOKENS - ANCHOR_TOKENS) * (lines.count - leftOut)
  if (leftOut === 0) return { anchors }
  const whole = tokensIn(lines.text) + LINE_NUMBER_TOKENS * lines.count
  return { anchors, rereads: Math.max(0, whole - anchors - tokensIn(formatRows(lines, held))) }
}

/**
 * An edit by old and new text types out every line that it removes and adds. A call that looks for text is given no
 * credit: it types some of a line, as that edit would.
 */
export const measureArguments = (edits: ReadonlyArray<Edit>, { changedBytes }: HasSizes): Spared => {
  if (!changedBytes || edits.some((edit) => "find" in edit || edit.kind === "rename" || edit.kind === "delete"))
    return {}
  const typed = edits.reduce((sum, edit) => sum + ("text" in edit ? Buffer.byteLength(edit.text) : 0), 0)
  const untyped = changedBytes.removed + Math.max(0, changedBytes.added - typed)
  return { arguments: untyped / BYTES_PER_TOKEN - ADDRESS_TOKENS * edits.length }
}

/** A call's form is the kind of its edits. */
export const formOf = ([first, ...others]: readonly [Edit, ...Array<Edit>]): string =>
  others.every(({ kind }) => kind === first.kind) ? first.kind : "mixed"
