/** The text that answers a recall: one line on how current the result is, and then the result exactly as it was. */
import type { Recalled } from "../../fold/types.ts"
import { BAR } from "../../hashline/anchors/rows.ts"
import { RECALL_NOTICE } from "../../text/foldedText.ts"
import type { ReadValue } from "./readText.ts"
import type { Rendered } from "./rendered.ts"

const MAX_RUNS = 8

const describeChanges = ({ text, changed }: Recalled): string => {
  if (!changed) return text.includes(BAR) ? " Its rows may have changed or gone since." : ""
  if (changed.runs.length === 0) return " The file still has each of these rows, and may have gained others."
  const named = changed.runs.slice(0, MAX_RUNS).map(([first, last]) => (first === last ? first : `${first} to ${last}`))
  const more = changed.runs.length > MAX_RUNS ? " and more" : ""
  return ` Changed or gone since: ${named.join(", ")}${more}. Read the file for its current text.`
}

/** The rows are old, so they do not count as shown again. */
export const renderRecall = (recalled: Recalled, handle: string): Rendered<ReadValue> => {
  const note = `${RECALL_NOTICE}${describeChanges(recalled)}]`
  const totalLines = recalled.text.split("\n").length
  const value = { path: handle, offset: 1, end: totalLines, totalLines, rows: recalled.text, note }
  return { value, text: `${note}\n${recalled.text}` }
}
