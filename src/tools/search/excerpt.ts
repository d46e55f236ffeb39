/** How a line that was found is shown: whole, or the part around its match. */

const CHARS_BEFORE = 150
const CHARS_SHOWN = 500
const MAX_CHAR_BYTES = 4

/** A NUL would end the text for many a host. */
const printable = (text: string): string => text.replaceAll("\0", "␀")

export const excerptOf = (line: Buffer, matchStart: number, maxChars: number): string => {
  const start = line.toString("utf8", 0, (maxChars + 2) * MAX_CHAR_BYTES).replace(/\r$/, "")
  if (start.length <= maxChars) return printable(start)
  const before = line.toString("utf8", Math.max(0, matchStart - (CHARS_BEFORE + 2) * MAX_CHAR_BYTES), matchStart)
  const after = line.toString("utf8", matchStart, matchStart + (CHARS_SHOWN + 1) * MAX_CHAR_BYTES).replace(/\r$/, "")
  const shown = (before.slice(-CHARS_BEFORE) + after).slice(0, CHARS_SHOWN).toWellFormed()
  return `${before.length > CHARS_BEFORE ? "..." : ""}${printable(shown)}... (line truncated to ${shown.length} chars)`
}
