/** Moves lines in or out by one level. */
import type { Document } from "../../../text/Document.ts"
import type { Span } from "../../ledger/View.ts"
import { MAX_INDENTATION } from "../../tracking/indentation.ts"
import type { Edit } from "../edits.ts"
import { EditProblem, type Target } from "../Target.ts"

/** The unit is judged from this many lines on each side of the range's start. */
const SAMPLED_LINES = 1000

const isBlank = (line: string): boolean => line.trim() === ""
const leadOf = (line: string): string => /^[ \t]*/.exec(line)![0]

/** What most often takes a line deeper than the one above it. A single space only aligns, as in a block comment. */
const unitNear = (document: Document, line: number): string | undefined => {
  const [start, end] = [Math.max(0, line - SAMPLED_LINES), Math.min(document.lineCount, line + SAMPLED_LINES)]
  const leads = document
    .lineStarts(start, end, MAX_INDENTATION)
    .filter((text) => !isBlank(text))
    .map(leadOf)
  const steps = leads.map((lead, at) =>
    at > 0 && lead.startsWith(leads[at - 1]!) ? lead.slice(leads[at - 1]!.length) : "",
  )
  const units = Map.groupBy(
    steps.filter((step) => /^(\t| {2,8})$/.test(step)),
    (step) => step,
  )
  return [...units].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || a.length - b.length)[0]?.[0]
}

/** The lines of `span` at their new depth. Blank lines stay as they are. */
export const reindented = (
  target: Target,
  span: Span,
  edit: Extract<Edit, { kind: "indent" | "dedent" }>,
): Array<string> => {
  const { document } = target.view
  const { path } = target.file
  const unit = edit.unit ?? unitNear(document, span.start)
  if (unit === undefined) {
    const message = `${path} has no indentation to go by. Append the unit, as in ["${edit.kind}", from, to, "  "].`
    throw new EditProblem("E_BAD_TEXT", message, target)
  }
  return document.lines(span.start, span.end).map((text, index) => {
    if (isBlank(text)) return text
    // Tabs come before spaces, whichever of them is the unit.
    const at = unit.startsWith(" ") ? /^\t*/.exec(text)![0].length : 0
    if (edit.kind === "indent") return text.slice(0, at) + unit + text.slice(at)
    if (text.startsWith(unit, at)) return text.slice(0, at) + text.slice(at + unit.length)
    const line = span.start + index
    const message = `Line ${line + 1} of ${path} is not indented by ${JSON.stringify(unit)}. Leave it out of the range, or append another unit.`
    throw new EditProblem("E_NO_MATCH", message, target, [{ start: line, end: line + 1 }])
  })
}
