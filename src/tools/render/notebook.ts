/**
 * Shortens the rows of a notebook's encoded outputs, such as images. Only lines that a row cuts anyway are touched, so
 * they keep their anchors, and do not count as seen.
 */
import { hasCutLine, isCut, type Lines, linesOf } from "../../hashline/anchors/rows.ts"

/** Base64 up to where the row ends. Older notebooks break it with escaped line ends. */
const ENCODED = /(?:"|base64,)(?=(?:[A-Za-z0-9+/=]|\\n){500,}$)/

export const ENCODED_NOTE = "Encoded outputs are left out. Their lines can be moved or deleted by anchor."

const shortened = (line: string): string => {
  const opening = isCut(line) ? ENCODED.exec(line.replace(/(?:\\|",?)$/, "")) : null
  return opening ? `${line.slice(0, opening.index + opening[0].length)}... (line truncated)` : line
}

/** Gives `lines` itself if there is nothing to leave out. */
export const withoutEncodedOutputs = <L extends Lines>(path: string, lines: L): L => {
  if (!/\.ipynb$/i.test(path) || lines.page || !hasCutLine(lines.text)) return lines
  const text = linesOf(lines).map(shortened).join("\n")
  return text === lines.text ? lines : { ...lines, text }
}
