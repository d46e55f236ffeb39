/** Phrases that the results of reads and changes share. */
import type { Span } from "../../hashline/ledger/View.ts"

export const describeLines = ({ start, end }: Span): string =>
  end - start === 1 ? `line ${end}` : `lines ${start + 1}-${end}`

/** Where others changed the file, or nothing. */
export const describeUnseen = ([first, ...others]: ReadonlyArray<Span>): string => {
  const more = others.length > 0 ? ` and ${others.length} more places` : ""
  return first ? `Changed on disk since you read it: ${describeLines(first)}${more}.` : ""
}
