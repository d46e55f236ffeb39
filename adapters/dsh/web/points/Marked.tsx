import { escape as escapeRegExp } from "effect/RegExp"
import type { ReactNode } from "react"

/** The text between matches, and the matches, in turn. Case is ignored, as it is by the host's search. */
export const splitAt = (text: string, query: string): Array<string> =>
  query ? text.split(new RegExp(`(${escapeRegExp(query)})`, "iu")) : [text]

export const Marked = ({ text, query }: { text: string; query: string }): ReactNode =>
  splitAt(text, query).map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part))

/** A row is narrow, so its snippet starts only this many characters before the match. */
const LEAD = 12

export const Snippet = ({ text, query }: { text: string; query: string }): ReactNode => {
  const [before = "", ...rest] = splitAt(text, query)
  const lead = Array.from(before)
  const isCut = rest.length > 0 && lead.length > LEAD
  return <Marked text={isCut ? `…${lead.slice(-LEAD).join("")}${rest.join("")}` : text} query={query} />
}
