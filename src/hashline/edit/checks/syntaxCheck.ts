/**
 * Finds a syntax error that a change added. In code, only the statements that it touched are parsed, so the cost follows
 * the edit and not the file. What they suggest is then checked against the rest, because a part can mislead.
 */
import * as Effect from "effect/Effect"
import type { Document } from "../../../text/Document.ts"
import type { Outlines, SyntaxFault } from "../../../syntax/Outlines.ts"
import { type Checker, languageOf } from "../../../text/languages.ts"
import { dialectOf } from "../../tracking/dialects.ts"
import { isInsideText } from "../../tracking/lineKeys.ts"
import type { ChangedRange } from "../splice.ts"
import { enclosingBlock, parsableText, wholeStatements } from "./statements.ts"
import type { Span } from "../../ledger/View.ts"

/** The error that a change added, why it could not be checked, or `undefined` if there is nothing to say. */
export type Verdict = SyntaxFault | "too large" | "the parser gave no answer" | undefined

interface Versions {
  readonly before: Document
  readonly after: Document
  readonly ranges: ReadonlyArray<ChangedRange>
}

const KIB = 1024
/** The most touched statements that are parsed apart from their file. */
const MAX_PARSED_BYTES = 128 * KIB
const DEADLINE_MS = 5000

/** The largest file that is parsed whole. */
const MAX_WHOLE_BYTES: Record<Checker, number> = {
  grammar: 512 * KIB,
  javascript: 1024 * KIB,
  typescript: 1024 * KIB,
  python: 1024 * KIB,
  yaml: 256 * KIB,
  toml: 1024 * KIB,
  json: 4096 * KIB,
  json5: 256 * KIB,
  jsonl: 1024 * KIB,
}

/** The same piece of the file, in each version. */
interface Part {
  readonly before: Span
  readonly after: Span
}

/** The touched statements in each version; `undefined` if they are too many or their ends cannot be found. */
const touched = ({ after, ranges }: Versions, checker: Checker): Array<Part> | undefined => {
  const parts: Array<Part> = []
  let bytes = 0
  for (const range of ranges) {
    const last = parts.at(-1)
    const widen = (): Span | undefined => (checker === "jsonl" ? range.after : wholeStatements(after, range.after))
    const wide = last && range.after.end < last.after.end ? last.after : widen()
    if (!wide) return undefined
    const joined = last && wide.start <= last.after.end ? parts.pop() : undefined
    bytes += after.slice(joined?.after.end ?? wide.start, wide.end).length
    if (bytes > MAX_PARSED_BYTES) return undefined
    parts.push({
      before: {
        start: joined?.before.start ?? wide.start + range.before.start - range.after.start,
        end: wide.end + range.before.end - range.after.end,
      },
      after: { start: joined?.after.start ?? wide.start, end: wide.end },
    })
  }
  return parts
}

const touchedBlock = ({ before, after, ranges }: Versions): Array<Part> | undefined => {
  const [first, last] = [ranges[0]!, ranges.at(-1)!]
  const old = { start: first.before.start, end: last.before.end }
  const block = enclosingBlock(before, after, old, { start: first.after.start, end: last.after.end })
  return block && [{ before: { ...block, end: block.end + last.before.end - last.after.end }, after: block }]
}

/** What can be parsed in place of the whole file, if anything can. */
const partsOf = (versions: Versions, checker: Checker): Array<Part> | undefined => {
  if (checker === "json" || checker === "json5" || checker === "toml") return undefined
  return checker === "yaml" ? touchedBlock(versions) : touched(versions, checker)
}

const inFile = (fault: SyntaxFault, spans: ReadonlyArray<Span>): SyntaxFault => {
  let rest = fault.line
  for (const { start, end } of spans) {
    if (rest <= end - start) return { ...fault, line: start + rest }
    rest -= end - start
  }
  return { ...fault, line: spans.at(-1)!.end }
}

/** In lines, from the nearest changed one. */
const distance = ({ line }: SyntaxFault, ranges: ReadonlyArray<ChangedRange>): number =>
  ranges.reduce((least, { after }) => Math.min(least, Math.max(0, after.start + 1 - line, line - after.end)), Infinity)

/** Where a line of the old version is in the new. One that was replaced is at the start of its replacement. */
const lineNow = (line: number, ranges: ReadonlyArray<ChangedRange>): number => {
  const range = ranges.findLast(({ before }) => before.start < line)
  if (!range) return line
  return line > range.before.end ? line + range.after.end - range.before.end : range.after.start + 1
}

/**
 * Which of the faults `found` now is not among those that the file `had`. An old fault can hide others below it, so in a
 * broken file a fault counts only on a changed line or above the first old one, and only if there are more of its kind.
 */
const added = (
  found: ReadonlyArray<SyntaxFault>,
  had: ReadonlyArray<SyntaxFault>,
  ranges: ReadonlyArray<ChangedRange>,
): SyntaxFault | undefined => {
  const firstOld = had[0] ? lineNow(had[0].line, ranges) : Infinity
  const isNew = (fault: SyntaxFault): boolean => {
    const count = (faults: ReadonlyArray<SyntaxFault>): number =>
      faults.filter(({ message }) => message === fault.message).length
    return (fault.line < firstOld || distance(fault, ranges) <= 1) && count(found) > count(had)
  }
  return found.filter(isNew).sort((a, b) => distance(a, ranges) - distance(b, ranges))[0]
}

const checkWhole = Effect.fnUntraced(function* (
  outlines: Outlines["Service"],
  key: string,
  { before, after, ranges }: Versions,
): Effect.fn.Return<Verdict | "broken before"> {
  const found = yield* outlines.faults(key, after.text())
  if (found?.length === 0) return undefined
  const had = found && (before.lineCount === 0 ? [] : yield* outlines.faults(key, before.text()))
  if (!found || !had) return "the parser gave no answer"
  return added(found, had, ranges) ?? "broken before"
})

export const checkSyntax = Effect.fnUntraced(
  function* (outlines: Outlines["Service"], key: string, versions: Versions): Effect.fn.Return<Verdict> {
    const { before, after, ranges } = versions
    const { checker } = languageOf(key)
    if (!checker) return undefined
    const fitsWhole = after.bytes.length <= MAX_WHOLE_BYTES[checker]
    // A file that is written whole has no rest to check its statements against.
    const isRewritten = ranges[0]?.after.start === 0 && ranges[0].after.end === after.lineCount
    const parts = fitsWhole && isRewritten ? undefined : partsOf(versions, checker)
    const [oldSpans, newSpans] = [parts?.map((part) => part.before), parts?.map((part) => part.after)]
    // The parser keeps one tree for each name, and that of the whole file is the one worth keeping.
    const faultsIn = (document: Document, spans: ReadonlyArray<Span>) =>
      outlines.faults(`part:/${key}`, parsableText(key, document, spans))

    const found = newSpans && (yield* faultsIn(after, newSpans))
    if (newSpans && !found) return "the parser gave no answer"
    if (found?.length === 0) return undefined
    const verdict = fitsWhole ? yield* checkWhole(outlines, key, versions) : "too large"
    if (verdict !== "broken before" && verdict !== "too large") return verdict

    // The parts alone must decide, which they can if they were valid before and were not cut out of a string.
    const dialect = dialectOf(key)
    if (found && oldSpans && dialect && (yield* faultsIn(before, oldSpans))?.length === 0) {
      const ends = newSpans.flatMap(({ start, end }) => [start, end])
      const inLines = found.map((fault) => inFile(fault, newSpans))
      if (!isInsideText(after, dialect, ends)) return added(inLines, [], ranges)
    }
    return fitsWhole ? undefined : "too large"
  },
  Effect.timeoutOrElse({ duration: DEADLINE_MS, orElse: () => Effect.succeed<Verdict>("the parser gave no answer") }),
)
