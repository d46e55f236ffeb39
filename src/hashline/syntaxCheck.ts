/**
 * Finds a syntax error that an edit added. Only the statements that it touched are parsed, so the cost follows the edit
 * and not the file. What they suggest is then checked against the rest, because a part can mislead.
 */
import * as Effect from "effect/Effect"
import type { Document } from "../files/Document.ts"
import { hasSyntaxCheck } from "../syntax/grammars.ts"
import type { Outlines, SyntaxFault } from "../syntax/Outlines.ts"
import { dialectOf } from "./dialects.ts"
import { isInsideText } from "./lineKeys.ts"
import type { Spot } from "./splice.ts"
import { parsableText, wholeStatements } from "./statements.ts"
import type { Span } from "./View.ts"

/** The most that is parsed for one edit, and so the largest file that is ever parsed whole. */
const MAX_PARSED_BYTES = 128 * 1024
const DEADLINE_MS = 3000

/** The touched statements in each version; `undefined` if they are too many or their ends cannot be found. */
const touched = (after: Document, spots: ReadonlyArray<Spot>): Array<{ before: Span; after: Span }> | undefined => {
  const parts: Array<{ before: Span; after: Span }> = []
  let bytes = 0
  for (const spot of spots) {
    const last = parts.at(-1)
    const wide = last && spot.after.end < last.after.end ? last.after : wholeStatements(after, spot.after)
    if (!wide) return undefined
    const joined = last && wide.start <= last.after.end ? parts.pop() : undefined
    bytes += after.slice(joined?.after.end ?? wide.start, wide.end).length
    if (bytes > MAX_PARSED_BYTES) return undefined
    parts.push({
      before: {
        start: joined?.before.start ?? wide.start + spot.before.start - spot.after.start,
        end: wide.end + spot.before.end - spot.after.end,
      },
      after: { start: joined?.after.start ?? wide.start, end: wide.end },
    })
  }
  return parts
}

const inFile = (fault: SyntaxFault, spans: ReadonlyArray<Span>): SyntaxFault => {
  let rest = fault.line
  for (const { start, end } of spans) {
    if (rest <= end - start) return { ...fault, line: start + rest }
    rest -= end - start
  }
  return { ...fault, line: spans.at(-1)!.end }
}

const nearest = (faults: ReadonlyArray<SyntaxFault>, spots: ReadonlyArray<Spot>): SyntaxFault | undefined => {
  const distance = ({ line }: SyntaxFault): number =>
    spots.reduce((least, { after }) => Math.min(least, Math.max(0, after.start + 1 - line, line - after.end)), Infinity)
  return faults.toSorted((a, b) => distance(a) - distance(b))[0]
}

export const addedFault = Effect.fnUntraced(
  function* (
    outlines: Outlines["Service"],
    key: string,
    before: Document,
    after: Document,
    spots: ReadonlyArray<Spot>,
  ) {
    const parts = hasSyntaxCheck(key) ? touched(after, spots) : undefined
    if (!parts) return undefined
    const [oldSpans, newSpans] = [parts.map((part) => part.before), parts.map((part) => part.after)]
    // The parser keeps one tree for each name, and that of the whole file is the one worth keeping.
    const partName = `part:${key}`
    const found = yield* outlines.faults(partName, parsableText(key, after, newSpans))
    if (!found?.length) return undefined
    const had = yield* outlines.faults(partName, parsableText(key, before, oldSpans))
    if (!had || had.length >= found.length) return undefined

    if (after.bytes.length > MAX_PARSED_BYTES) {
      const dialect = dialectOf(key)
      const misleads =
        had.length > 0 ||
        !dialect ||
        isInsideText(
          after,
          dialect,
          newSpans.flatMap(({ start, end }) => [start, end]),
        )
      return misleads
        ? undefined
        : nearest(
            found.map((fault) => inFile(fault, newSpans)),
            spots,
          )
    }
    const all = (yield* outlines.faults(key, after.text())) ?? []
    const earlier = all.length > 0 ? yield* outlines.faults(key, before.text()) : undefined
    return earlier && earlier.length < all.length ? nearest(all, spots) : undefined
  },
  Effect.timeoutOrElse({ duration: DEADLINE_MS, orElse: () => Effect.undefined }),
)
