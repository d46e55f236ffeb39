/** What the renderers share. A renderer is a pure function from a service's data to what the model reads. */
import type { Shown } from "../../hashline/ledger/Delivery.ts"
import type { Span } from "../../hashline/ledger/View.ts"

export interface Rendered<Value> {
  /** Plain JSON, with no `undefined` in it. */
  readonly value: Value
  readonly text: string
  /** The rows that fitted in the text. */
  readonly shown?: Shown
}

export const shownPath = (path: string): string => (/\p{Cc}/u.test(path) ? JSON.stringify(path) : path)

export const describeLines = ({ start, end }: Span): string =>
  end - start === 1 ? `line ${end}` : `lines ${start + 1}-${end}`

/** Where others changed the file, or nothing. */
export const describeUnseen = ([first, ...others]: ReadonlyArray<Span>): string => {
  const more = others.length > 0 ? ` and ${others.length} more places` : ""
  return first ? `Changed on disk since you read it: ${describeLines(first)}${more}.` : ""
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`
